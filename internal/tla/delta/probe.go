// Package delta describes a step by the little that it reads and writes, so that what was worked out in one state
// can be used in any other that looks the same from there.
//
// A Probe is a question about a state, such as "what is log[s1].term?". A Patch is a change to a variable, such as
// "add m". A Tree leads from the answers to some probes to a result. Answers are told apart by their 64-bit hashes,
// as states are by their fingerprints.
package delta

import "kinduct/internal/tla/value"

// question is what a probe asks about the answer of its parent.
type question uint8

const (
	variable question = iota
	entry             // the function's value at the key
	domain            // the function's domain
	member            // whether the key is in the set
	presence          // TRUE
	shape             // what kind of patch fits
)

// Probe can be asked of any state. Where the question makes no sense, the answer is nil.
// It fills two cache lines, so it shares none with another goroutine, and most questions need only the first.
type Probe struct {
	epoch uint64 // of the answer
	hash  uint64 // of the answer; 0 for nil
	value value.Value

	parent   *Probe
	askedOf  uint64     // the parent's hash at that time
	keys     *value.Set // of an entry: the last domain that had the key
	position int32      // in that
	question question

	key    value.Value
	kin    *kin    // of a shape
	among  *Probe  // of a membership: the shape of the set, if the key is of its kin
	census *census // instead of a parent and a question

	reader   *Reader
	children map[uint64]*Probe
	noted    uint64 // the last recording that has it
}

// Reader answers probes in one state at a time, each at most once. It belongs to one goroutine.
type Reader struct {
	epoch      uint64
	variables  []*Probe
	recording  uint64 // the one in progress
	recordings uint64
	notes      []*Probe
	built      []built
	// Size estimates the bytes of the probes, patches and trees since the last Reset.
	Size int
}

// NewReader makes a reader for states of so many variables.
func NewReader(variables int) *Reader {
	r := &Reader{variables: make([]*Probe, variables)}
	r.Reset()
	return r
}

// Reset forgets all probes. The patches and trees that hold any must be dropped too.
func (r *Reader) Reset() {
	for i := range r.variables {
		r.variables[i] = &Probe{reader: r}
	}
	r.Size = 0
}

// Load turns to another state, whose values are plain.
func (r *Reader) Load(state []value.Value) {
	r.epoch++
	for i, p := range r.variables {
		p.epoch, p.value, p.hash = r.epoch, state[i], value.Hash(state[i])
	}
}

// Variable is the probe for the whole value of a variable.
func (r *Reader) Variable(index int) *Probe { return r.variables[index] }

// Hash is the hash of a variable's value.
func (r *Reader) Hash(index int) uint64 { return r.variables[index].hash }

// At asks for p[key]. The key is plain.
func (p *Probe) At(key value.Value) *Probe { return p.child(entry, key) }

// Domain asks for DOMAIN p.
func (p *Probe) Domain() *Probe { return p.child(domain, nil) }

// Has asks whether the plain key is in p. It has no answer if that may be an error.
func (p *Probe) Has(key value.Value) *Probe {
	has := p.child(member, key)
	if shape := p.shape(); has.among == nil && shape.kin.admits(key) {
		has.among = shape
	}
	return has
}

func (p *Probe) canCompare(set *value.Set) bool {
	if p.key.Kind() >= value.KindSet {
		return p.among != nil && p.among.Value() == kindred
	}
	_, found := set.Stranger(p.key)
	return !found
}

func (p *Probe) shape() *Probe {
	s := p.child(shape, nil)
	if s.kin == nil {
		s.kin = &kin{judged: map[uint64]int32{}, reader: p.reader}
	}
	return s
}

func (p *Probe) child(q question, key value.Value) *Probe {
	const bytes = 200
	name := value.Hash(key) + uint64(q)
	c := p.children[name]
	if c == nil {
		if p.children == nil {
			p.children = map[uint64]*Probe{}
		}
		c = &Probe{parent: p, question: q, key: key, reader: p.reader}
		p.children[name] = c
		p.reader.Size += bytes + Weight(key)
	}
	return c
}

// Value is the answer in the reader's state.
func (p *Probe) Value() value.Value {
	if p.epoch != p.reader.epoch {
		p.ask(p.reader.epoch)
	}
	return p.value
}

func (p *Probe) ask(epoch uint64) {
	parent := p.parent
	if parent == nil {
		p.set(p.census.take(p.reader))
		p.epoch = epoch
		return
	}
	if parent.epoch != epoch {
		parent.ask(epoch)
	}
	if p.epoch = epoch; p.askedOf == parent.hash {
		return
	}
	p.askedOf = parent.hash
	if f, ok := parent.value.(*value.Func); ok && f.Domain() == p.keys {
		p.value = f.Vals()[p.position]
		p.hash = value.Hash(p.value)
		return
	}
	p.set(p.answer(parent.value))
}

func (p *Probe) set(answer value.Value) {
	if p.value, p.hash = answer, 0; answer != nil {
		p.hash = value.Hash(answer)
	}
}

func (p *Probe) answer(of value.Value) value.Value {
	switch f, isFunc := of.(*value.Func); {
	case of == nil:
	case p.question == entry && isFunc:
		if keys := f.Keys(); int(p.position) >= len(keys) || !value.Equal(keys[p.position], p.key) {
			at := f.Domain().Index(p.key)
			if at < 0 {
				return nil
			}
			p.position = int32(at)
		}
		p.keys = f.Domain()
		return f.Vals()[p.position]
	case p.question == domain && isFunc:
		return f.Domain()
	case p.question == member:
		if set, ok := of.(*value.Set); ok {
			if has := set.Has(p.key); has || p.canCompare(set) {
				return value.Bool(has)
			}
		}
	case p.question == presence:
		return value.Bool(true)
	case p.question == shape:
		return p.shapeOf(of)
	}
	return nil
}

// mostNotes bounds the depth of a tree. A recording that goes on reading is charged with whole variables.
const mostNotes = 32

// Record starts a list of the probes that an evaluation depends on.
func (r *Reader) Record() {
	r.recordings++
	r.recording = r.recordings
	r.notes = r.notes[:0]
}

// Noted is the length of the list.
func (r *Reader) Noted() int { return len(r.notes) }

// Note gives the answer, and records that what is being evaluated depends on it.
func (p *Probe) Note() value.Value {
	r, noted := p.reader, p
	for len(r.notes) >= mostNotes && noted.parent != nil {
		noted = noted.parent
	}
	if !noted.follows() {
		noted.noted, r.notes = r.recording, append(r.notes, noted)
	}
	return p.Value()
}

// follows says that the answer follows from one that is noted.
func (p *Probe) follows() bool {
	for ; p != nil; p = p.parent {
		if p.noted == p.reader.recording {
			return true
		}
	}
	return false
}

// Weight estimates the bytes that a value keeps alive, if it shares its parts with others.
func Weight(v value.Value) int {
	const header, part = 64, 24
	switch v := v.(type) {
	case *value.Set:
		return header + part*v.Len()
	case *value.Func:
		return header + part*v.Len()
	}
	return 0
}
