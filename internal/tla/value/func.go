package value

import "slices"

// Func is a function with a finite domain. Tuples, sequences and records are functions.
type Func struct {
	keys   *Set // shared between functions on one domain
	vals   []Value
	hash   uint64
	opaque bool
}

// NewFunc returns the function that maps keys[i] to vals[i]. Of equal keys, the first counts.
func NewFunc(keys, vals []Value) *Func {
	domain := NewSet(keys...)
	sorted := make([]Value, domain.Len())
	for i := len(keys) - 1; i >= 0; i-- {
		sorted[domain.Index(keys[i])] = vals[i]
	}
	return FuncOn(domain, sorted)
}

// NewTuple returns <<vals...>>.
func NewTuple(vals ...Value) *Func { return FuncOn(Range(1, int64(len(vals))), vals) }

// FuncOn returns the function that maps the members of domain, in order, to vals. It copies the slice.
func FuncOn(domain *Set, vals []Value) *Func {
	f, room := allocate[Func](len(vals))
	copy(room, vals)
	f.keys, f.vals = domain, room
	return f.seal()
}

func (f *Func) seal() *Func {
	hash, opaque := Mix(f.keys.hash+funcSeed), f.keys.opaque
	for i, v := range f.vals {
		h, plain := Summary(v)
		hash += entryTerm(i, h)
		opaque = opaque || !plain
	}
	f.hash, f.opaque = hash, opaque
	return f
}

// Kind is KindFunc.
func (*Func) Kind() Kind { return KindFunc }

// Domain returns the set of keys.
func (f *Func) Domain() *Set { return f.keys }

// Keys returns the domain in order. The caller must not change the slice.
func (f *Func) Keys() []Value { return f.keys.elems }

// Vals returns the values in the order of their keys. The caller must not change the slice.
func (f *Func) Vals() []Value { return f.vals }

// Len is the size of the domain.
func (f *Func) Len() int { return len(f.vals) }

// At returns f[key], if key is in the domain.
func (f *Func) At(key Value) (Value, bool) {
	if i := f.keys.Index(key); i >= 0 {
		return f.vals[i], true
	}
	return nil, false
}

// IsSeq says whether the domain is 1..n. The empty function is a sequence.
func (f *Func) IsSeq() bool { return f.keys.counts }

// IsRecord says whether the domain is a set of strings that is not empty.
func (f *Func) IsRecord() bool {
	keys := f.keys.elems
	return len(keys) > 0 && keys[0].Kind() == KindString && keys[len(keys)-1].Kind() == KindString
}

// IsRecord says that v is a function, and a record.
func IsRecord(v Value) bool {
	f, ok := v.(*Func)
	return ok && f.IsRecord()
}

// Replace returns f with v as the value of its i-th key.
func (f *Func) Replace(i int, v Value) *Func {
	h, plain := Summary(v)
	old := Hash(f.vals[i])
	if h == old && plain && Equal(v, f.vals[i]) {
		return f
	}
	g, room := allocate[Func](len(f.vals))
	copy(room, f.vals)
	room[i] = v
	g.keys, g.vals = f.keys, room
	if f.opaque || !plain {
		return g.seal()
	}
	g.hash = f.hash - entryTerm(i, old) + entryTerm(i, h)
	return g
}

// Concat returns the sequence of the values of f and then of more.
func (f *Func) Concat(more ...Value) *Func {
	g, room := allocate[Func](len(f.vals) + len(more))
	copy(room[copy(room, f.vals):], more)
	g.keys, g.vals = Range(1, int64(len(room))), room
	return g.seal()
}

// Merge returns f @@ g.
func (f *Func) Merge(g *Func) *Func {
	domain := f.keys.Union(g.keys)
	if domain.Len() == f.Len() {
		return f
	}
	merged, room := allocate[Func](domain.Len())
	i, j := 0, 0
	for at, key := range domain.elems {
		if j < g.Len() && Equal(g.keys.elems[j], key) {
			room[at] = g.vals[j]
			j++
		}
		if i < f.Len() && Equal(f.keys.elems[i], key) {
			room[at] = f.vals[i]
			i++
		}
	}
	merged.keys, merged.vals = domain, room
	return merged.seal()
}

// Rename returns v with each atom a replaced by to(a), which must be one to one.
func Rename(v Value, to func(*Atom) *Atom) Value {
	switch v := v.(type) {
	case *Atom:
		return to(v)
	case *Set:
		if elems := renameAll(v.elems, to); elems != nil {
			return SortedSet(Normalize(elems))
		}
	case *Func:
		keys, vals := renameAll(v.keys.elems, to), renameAll(v.vals, to)
		switch {
		case keys != nil && vals != nil:
			return NewFunc(keys, vals)
		case keys != nil:
			return NewFunc(keys, v.vals)
		case vals != nil:
			return FuncOn(v.keys, vals)
		}
	}
	return v
}

// renameAll returns nil if no value changes.
func renameAll(vals []Value, to func(*Atom) *Atom) (renamed []Value) {
	for i, v := range vals {
		if w := Rename(v, to); w != v {
			if renamed == nil {
				renamed = slices.Clone(vals)
			}
			renamed[i] = w
		}
	}
	return renamed
}
