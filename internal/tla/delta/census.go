package delta

// A set such as that of all messages is seldom the same twice, but what a spec asks of it often has the same answer.
// A census asks how many of its members, or which, meet a condition. Each member has a tree of its own for that.
//
// If the kin is small and the trees together ask few probes, what they said is also kept as sets of bits, by the
// answers to all those probes. A census is then a few operations on words.

import (
	"math/bits"
	"slices"

	"kinduct/internal/tla/value"
)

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

var met, unmet = new(true), new(false)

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
	asked     []*Probe             // by the trees
	unwatched bool                 // they ask too much for returns to be kept
	returns   [returnSlots]returns // direct-mapped
}

// returns is what the trees said of some members, under some answers to the probes that they ask.
type returns struct {
	answers     uint64
	known, meet roll
}

const mostAsked, returnSlots = 8, 8

// Census gives the probe for a poll of the set at p, or nil where that does not pay. The name must differ if the poll
// or the condition does. The probe has no answer if the condition fails on any member.
func (p *Probe) Census(poll *Poll, name uint64, condition func() Condition) *Probe {
	const bytes = 1000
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
	count, ok := c.recall(r, kin, members)
	if !ok {
		if !c.canvass(r, kin, members) {
			return nil
		}
		count = len(c.chosen)
	}
	switch c.Tally {
	case Which:
		return value.CopySet(c.chosen)
	case HowMany:
		return value.FromInt(int64(count))
	case Any:
		return value.Bool(count > 0)
	}
	return value.Bool(count == len(members))
}

// present gives the returns for the reader's state, or nil if none are kept.
func (c *census) present(r *Reader, kin *kin) *returns {
	if c.unwatched || len(kin.sorted) > rollSize {
		return nil
	}
	var answers uint64
	for _, p := range c.asked {
		if p.epoch != r.epoch {
			p.ask(r.epoch)
		}
		answers = value.Mix(answers + p.hash)
	}
	slot := &c.returns[answers%returnSlots]
	if slot.answers != answers {
		*slot = returns{answers: answers}
	}
	return slot
}

// recall counts from the returns, if they cover the members. It sets chosen only if the tally needs it.
func (c *census) recall(r *Reader, kin *kin, members []value.Value) (count int, ok bool) {
	past := c.present(r, kin)
	if past == nil {
		return 0, false
	}
	for i, word := range &kin.roll {
		if word&^past.known[i] != 0 {
			return 0, false
		}
		count += bits.OnesCount64(word & past.meet[i])
	}
	for i := 0; c.Tally == Which && i < len(members); i++ {
		if past.meet.has(kin.numbers[i]) {
			c.chosen = append(c.chosen, members[i])
		}
	}
	return count, true
}

// canvass sets chosen by asking the tree of each member, unless the condition fails on one.
func (c *census) canvass(r *Reader, kin *kin, members []value.Value) (ok bool) {
	var meet roll
	for i, number := range kin.numbers {
		holds := c.trees[number].Find(r)
		if holds == nil {
			if holds = c.record(r, &c.trees[number], members[i]); holds == nil {
				return false
			}
		}
		if holds == met {
			c.chosen = append(c.chosen, members[i])
			meet.add(number)
		}
	}
	if past := c.present(r, kin); past != nil {
		for i := range meet {
			past.known[i] |= kin.roll[i]
			past.meet[i] |= meet[i]
		}
	}
	return true
}

// watch adds the probes of a recording to those that are asked. Another census costs too much to be taken needlessly.
func (c *census) watch(notes []*Probe) {
	for _, p := range notes {
		if c.unwatched = c.unwatched || p.census != nil; !c.unwatched && !slices.Contains(c.asked, p) {
			c.asked, c.returns = append(c.asked, p), [returnSlots]returns{}
			c.unwatched = len(c.asked) > mostAsked
		}
	}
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
	result := unmet
	if holds {
		result = met
	}
	c.watch(r.notes)
	tree.Add(r, result)
	return result
}
