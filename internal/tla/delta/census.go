package delta

// A set such as that of all messages is seldom the same twice, but what a spec asks of it often has the same answer.
// A census asks how many of its members, or which, meet a condition. Each member has a tree of its own for that.

import "kinduct/internal/tla/value"

// Tally is what a census tells of the members that meet its condition.
type Tally uint8

// The tallies.
const (
	Which   Tally = iota // the set of them
	HowMany              // their number
	Any                  // whether there is one
	All                  // whether there is no other
)

// Condition evaluates a condition on a member, and notes what else it reads. It is not ok if that fails.
type Condition func(member value.Value) (holds, ok bool)

var met, unmet = Leaf(new(true)), Leaf(new(false))

// Poll is a place in a formula at which censuses are taken. It is given up if its trees miss too often.
type Poll struct {
	Tally          Tally
	finds, records int
}

const pollWarmUp, pollHitRate = 4096, 4

func (p *Poll) isGivenUp() bool { return p.records > pollWarmUp+p.finds/pollHitRate }

type census struct {
	*Poll
	shape     *Probe
	condition Condition
	trees     []Tree[bool] // by the number that the kin has for a member
	chosen    []value.Value
}

// Census gives the probe for a poll of the set at p, or nil where that does not pay. The name must differ if the poll
// or the condition does. The probe has no answer if the condition fails on any member.
func (p *Probe) Census(poll *Poll, name uint64, condition func() Condition) *Probe {
	const bytes = 400
	set, ok := p.Value().(*value.Set)
	if !ok || set.Len() > 0 && set.Elems()[0].Kind() < value.KindSet || poll.isGivenUp() || len(p.reader.notes) >= mostNotes {
		return nil
	}
	shape := p.shape()
	if shape.children == nil {
		shape.children = map[uint64]*Probe{}
	}
	if shape.children[name] == nil {
		// It has no parent, since its answer does not follow from the set alone.
		shape.children[name] = &Probe{reader: p.reader, census: &census{Poll: poll, shape: shape, condition: condition()}}
		p.reader.Size += bytes
	}
	return shape.children[name]
}

func (c *census) take(r *Reader) value.Value {
	const bytes = 16
	if c.isGivenUp() || c.shape.Value() != kindred {
		return nil
	}
	kin, members := c.shape.kin, c.shape.parent.value.(*value.Set).Elems()
	if more := len(kin.sorted) - len(c.trees); more > 0 {
		c.trees = append(c.trees, make([]Tree[bool], more)...)
		r.Size += more * bytes
	}
	c.chosen = c.chosen[:0]
	c.finds += len(members)
	for i, number := range kin.numbers {
		holds := c.trees[number].Find(r)
		if holds == nil {
			if holds = c.record(r, &c.trees[number], members[i]); holds == nil {
				return nil
			}
		}
		if *holds {
			c.chosen = append(c.chosen, members[i])
		}
	}
	switch c.Tally {
	case Which:
		return value.CopySet(c.chosen)
	case HowMany:
		return value.FromInt(int64(len(c.chosen)))
	case Any:
		return value.Bool(len(c.chosen) > 0)
	}
	return value.Bool(len(c.chosen) == len(members))
}

// record may interrupt another recording, which does not depend on what this one notes, but only on the tally.
func (c *census) record(r *Reader, tree *Tree[bool], member value.Value) *bool {
	notes, recording := r.notes, r.recording
	defer func() { r.notes, r.recording = notes, recording }()
	r.notes = nil
	r.Record()
	c.records++
	holds, ok := c.condition(member)
	if !ok {
		c.records += pollHitRate // a failure is evaluated again and again
		return nil
	}
	leaf := unmet
	if holds {
		leaf = met
	}
	tree.Add(r, leaf)
	return leaf.result
}
