package delta

import (
	"slices"

	"kinduct/internal/tla/value"
)

// Patch is a change to the value at a probe: new entries of a function, members added to and removed from a set,
// or an item appended to a sequence. It is built during a recording, and notes that it fits, so it applies to any
// state that gives the same answers. A method that returns false has met something that is no such change.
type Patch struct {
	at *Probe

	put          value.Value // replaces the whole value
	hash, hashOf uint64      // of the last result, and of the value that it was made from
	entries      []*Patch
	members      []membership
	appended     value.Value
	_            [24]byte // fills two cache lines
}

type membership struct {
	has    *Probe
	hash   uint64
	wanted bool
}

// Patch starts a change of a variable.
func (r *Reader) Patch(index int) *Patch { return &Patch{at: r.variables[index]} }

// IsEmpty says that the patch leaves the value as it is.
func (p *Patch) IsEmpty() bool {
	return p.put == nil && p.entries == nil && p.members == nil && p.appended == nil
}

// Entry gives the patch for the value at a plain key, or nil.
func (p *Patch) Entry(key value.Value) *Patch {
	const bytes = 128
	at := p.at.At(key)
	p.hashOf = 0
	if p.put != nil || p.members != nil || p.appended != nil || at.Value() == nil {
		return nil
	}
	if i := slices.IndexFunc(p.entries, func(e *Patch) bool { return e.at == at }); i >= 0 {
		return p.entries[i]
	}
	at.reader.Size += bytes
	p.entries = append(p.entries, &Patch{at: at})
	return p.entries[len(p.entries)-1]
}

// Put replaces the value with a plain one.
func (p *Patch) Put(v value.Value) bool {
	if p.entries != nil { // each of which has noted that it is there
		return false
	}
	if p.at.parent != nil {
		p.at.child(presence, nil).Note()
	}
	p.at.reader.Size += Weight(v)
	*p = Patch{at: p.at, put: v, hash: value.Hash(v)}
	return true
}

// The shapes of a value.
const (
	shapeless value.Int = iota
	sequence
	kindred // a set whose members all belong to the kin of its probe
)

// mostMembers bounds the cost of telling a set's shape, and mostChanges the size of a patch.
const mostMembers, mostChanges = 1 << 10, 16

func (p *Probe) shapeOf(v value.Value) value.Int {
	switch v := v.(type) {
	case *value.Func:
		if v.IsSeq() {
			return sequence
		}
	case *value.Set:
		if v.Len() <= mostMembers && p.kin.enrol(v) {
			return kindred
		}
	}
	return shapeless
}

// Include adds the members of a plain set or, unless they are wanted, removes them.
func (p *Patch) Include(set *value.Set, wanted bool) bool {
	shape := p.at.shape()
	p.hashOf = 0
	if p.put != nil || shape.Note() != kindred || len(p.members)+set.Len() > mostChanges {
		return false
	}
	for _, v := range set.Elems() {
		has := p.at.Has(v)
		if has.among == nil {
			return false
		}
		p.members = slices.DeleteFunc(p.members, func(m membership) bool { return m.has == has })
		p.members = append(p.members, membership{has, value.Hash(v), wanted})
	}
	return true
}

// Append adds a plain item to the end of a sequence.
func (p *Patch) Append(item value.Value) bool {
	if !p.IsEmpty() || p.at.shape().Note() != sequence {
		return false
	}
	p.at.reader.Size += Weight(item)
	p.appended, p.hashOf = item, 0
	return true
}

// Note is Value, and records that what is being evaluated depends on it.
func (p *Patch) Note() value.Value {
	if p.put == nil {
		p.at.Note()
	}
	return p.Value()
}

// Hash is the hash of Value, which it does not build.
func (p *Patch) Hash() uint64 {
	if p.put == nil {
		if old := p.at.Value(); p.hashOf != p.at.hash {
			p.hash, p.hashOf = p.rehash(old), p.at.hash
		}
	}
	return p.hash
}

func (p *Patch) rehash(old value.Value) uint64 {
	if p.appended != nil {
		return value.HashAppending(old.(*value.Func), value.Hash(p.appended))
	}
	hash := p.at.hash
	for _, e := range p.entries {
		e.at.Value()
		hash = value.HashReplacing(hash, int(e.at.position), e.at.hash, e.Hash())
	}
	for _, m := range p.members {
		switch has := bool(m.has.Value().(value.Bool)); {
		case m.wanted && !has:
			hash = value.HashAdding(hash, m.hash)
		case has && !m.wanted:
			hash = value.HashRemoving(hash, m.hash)
		}
	}
	return hash
}

// built is a slot of a direct-mapped table, by which equal values are built once and then shared.
type built struct {
	hash  uint64
	value value.Value
}

const (
	builtSlots = 1 << 13
	builtAfter = 1 << 10 // states: a small search is over before the table pays
	builtMost  = 1 << 10 // bytes of a value in it
)

// Value is the changed value, in the reader's state.
func (p *Patch) Value() value.Value {
	r := p.at.reader
	if p.put != nil {
		return p.put
	}
	if r.built == nil {
		if r.epoch < builtAfter {
			return p.build()
		}
		r.built = make([]built, builtSlots)
	}
	hash := p.Hash()
	slot := &r.built[hash%builtSlots]
	if slot.hash == hash {
		return slot.value
	}
	v := p.build()
	if Weight(v) <= builtMost {
		*slot = built{hash, v}
	}
	return v
}

func (p *Patch) build() value.Value {
	v := p.at.Value()
	if p.appended != nil {
		return v.(*value.Func).Concat(p.appended)
	}
	for _, e := range p.entries {
		e.at.Value()
		v = v.(*value.Func).Replace(int(e.at.position), e.Value())
	}
	for _, m := range p.members {
		if m.wanted {
			v = v.(*value.Set).With(m.has.key)
		} else {
			v = v.(*value.Set).Without(m.has.key)
		}
	}
	return v
}
