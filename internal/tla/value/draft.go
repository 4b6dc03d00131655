package value

// Draft is a set or a function with one part changed, of which only the hash has been worked out. Most
// successors of a state have been seen before, and a search can tell so without building them.
// A Draft is not plain, and is reused by its owner: Build it before it is kept or compared.
type Draft struct {
	base Value
	at   int   // the position to replace or remove; -1 to add
	part Value // nil to remove
	hash uint64

	promise Promise
}

// Promise is a value that is worked out only if it is needed.
type Promise interface{ Keep() Value }

// Promised is a Draft of which nothing is known until it is built.
func Promised(p Promise) Value { return &Draft{promise: p} }

// Promise gives what was given to Promised, or nil.
func (d *Draft) Promise() Promise { return d.promise }

// Kind is that of the finished value.
func (d *Draft) Kind() Kind { return d.base.Kind() }

func (d *Draft) String() string { return Build(d).String() }

// Replace is f.Replace(i, v), as d if that saves work. V may be a Draft.
func (d *Draft) Replace(f *Func, i int, v Value) Value {
	h, plain := Summary(v)
	old := Hash(f.vals[i])
	if _, drafted := v.(*Draft); f.opaque || !plain && !drafted || h == old {
		return f.Replace(i, Build(v))
	}
	*d = Draft{base: f, at: i, part: v, hash: f.hash - entryTerm(i, old) + entryTerm(i, h)}
	return d
}

// With is s.With(v), as d if v is not a member. Both must be plain.
func (d *Draft) With(s *Set, v Value) Value {
	if s.Has(v) {
		return s
	}
	*d = Draft{base: s, at: -1, part: v, hash: s.hash + memberTerm(Hash(v))}
	return d
}

// Without is s.Without(v), as d if v is a member. Both must be plain.
func (d *Draft) Without(s *Set, v Value) Value {
	at := s.Index(v)
	if at < 0 {
		return s
	}
	*d = Draft{base: s, at: at, hash: s.hash - memberTerm(Hash(v))}
	return d
}

// Build finishes a Draft, and returns any other value as it is.
func Build(v Value) Value {
	if d, ok := v.(*Draft); ok {
		return d.build()
	}
	return v
}

func (d *Draft) build() Value {
	if d.promise != nil {
		return d.promise.Keep()
	}
	if f, ok := d.base.(*Func); ok {
		return f.Replace(d.at, Build(d.part))
	}
	s := d.base.(*Set)
	if d.at < 0 {
		return s.With(d.part)
	}
	return s.remove(d.at)
}

// Probe is room for a tuple or a record that is only looked for, and so need not be allocated.
type Probe struct{ f Func }

// Load is FuncOn, but shares vals, and its result is valid only until the next Load.
func (p *Probe) Load(domain *Set, vals []Value) *Func {
	p.f.keys, p.f.vals = domain, vals
	return p.f.seal()
}
