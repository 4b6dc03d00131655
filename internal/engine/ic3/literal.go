package ic3

// A state is described by the encoder's atoms, and by what they leave out: bounds on its integers, and the
// members of sets that have no finite universe. Each literal carries the guards under which it can be
// evaluated, so that any clause of literals is a lemma that never fails.

import (
	"math"
	"slices"

	"kinduct/internal/core"
	"kinduct/internal/smt"
	"kinduct/internal/value"
)

type literal struct {
	expr        *core.Expr
	now         *smt.Term
	next, first *smt.Term // after a step, and in an initial state; nil until needed
	samples     bitset    // where it holds; nil until needed
	bound       *bound    // if it is one
}

// cube is a conjunction of literals.
type cube []*literal

// bound says that above - below >= gap. A place that is nil counts as 0.
type bound struct {
	above, below *place
	gap          int64
}

// place is a variable, or a part of one that keys lead to.
type place struct {
	expr *core.Expr
	// guards must hold for it to have a value that is not a model value.
	guards []*core.Expr
	keys   []value.Value
	parts  []*place
	blanks []value.Value // the model values that stand here in some sample
	ready  bool
	parent *place
}

type vocabulary struct {
	atoms     []*core.Expr
	atomTerms []*smt.Term
	polar     [][2]*literal // of each atom, the negation and itself; nil until needed
	complete  bool          // the atoms tell all states apart
	integers  bool          // some place holds an integer
	places    []*place      // of the variables
	literals  map[*smt.Term]*literal
	bounds    map[bound]*literal
	all       bitset
}

func (r *round) listAtoms() {
	r.literals, r.bounds = map[*smt.Term]*literal{}, map[bound]*literal{}
	r.all = newBitset(len(r.samples.states), func(int) bool { return true })
	r.atoms, r.complete = r.sys.Atoms()
	r.polar = make([][2]*literal, len(r.atoms))
	for _, atom := range r.atoms {
		r.atomTerms = append(r.atomTerms, r.holds(atom, r.now, nil))
	}
	for i, v := range r.job.Instance.Variables {
		r.places = append(r.places, &place{expr: core.Ref(v)})
		for _, state := range r.samples.states {
			r.survey(r.places[i], state[i])
		}
	}
}

func (r *round) survey(p *place, v value.Value) {
	switch v := v.(type) {
	case value.Int:
		r.integers = true
	case *value.Atom:
		if v.Kind() == value.KindModel && !slices.Contains(p.blanks, value.Value(v)) {
			p.blanks = append(p.blanks, v)
		}
	case *value.Func:
		for i, key := range v.Keys() {
			r.survey(p.part(key, i), v.Vals()[i])
		}
	}
}

// part returns the place under a key, which is most often the one at the hint.
func (p *place) part(key value.Value, hint int) *place {
	if hint < len(p.keys) && value.Equal(p.keys[hint], key) {
		return p.parts[hint]
	}
	at := slices.IndexFunc(p.keys, func(k value.Value) bool { return value.Equal(k, key) })
	if at < 0 {
		at = len(p.keys)
		p.keys = append(p.keys, key)
		p.parts = append(p.parts, &place{expr: core.New(core.Apply, p.expr, core.Literal(key)), parent: p})
	}
	return p.parts[at]
}

func (r *round) guardsOf(p *place) []*core.Expr {
	if p == nil {
		return nil
	}
	if !p.ready {
		p.ready, p.guards = true, slices.Clone(r.guardsOf(p.parent))
		add := func(guard *core.Expr) {
			if f := must(r.sys.Holds(guard, r.now, nil)); r.b.Or(f.True, f.Fails) != r.b.True {
				p.guards = append(p.guards, guard)
			}
		}
		if p.parent != nil {
			add(core.New(core.In, p.expr.Args[1], core.New(core.Domain, p.parent.expr)))
		}
		for _, blank := range p.blanks {
			add(core.Negate(core.New(core.Eq, p.expr, core.Literal(blank))))
		}
	}
	return p.guards
}

func (r *round) guarded(test *core.Expr, places ...*place) *literal {
	var parts []*core.Expr
	for _, p := range places {
		parts = append(parts, r.guardsOf(p)...)
	}
	return r.literal(core.Conj(append(parts, test)...))
}

// literal returns the literal of a predicate. Those that mean the same to the solver are one.
func (r *round) literal(e *core.Expr) *literal {
	now := r.holds(e, r.now, nil)
	if r.literals[now] == nil {
		r.literals[now] = &literal{expr: e, now: now}
	}
	return r.literals[now]
}

func (r *round) boundLiteral(b bound) *literal {
	if l := r.bounds[b]; l != nil {
		return l
	}
	number := func(n int64) *core.Expr { return core.Literal(value.Int(n)) }
	var test *core.Expr
	switch {
	case b.below == nil:
		test = core.New(core.GreaterEq, b.above.expr, number(b.gap))
	case b.above == nil:
		test = core.New(core.LessEq, b.below.expr, number(-b.gap))
	case b.gap == 0:
		test = core.New(core.GreaterEq, b.above.expr, b.below.expr)
	case b.gap == 1:
		test = core.New(core.Greater, b.above.expr, b.below.expr)
	case b.gap > 0:
		test = core.New(core.Greater, b.above.expr, core.New(core.Add, b.below.expr, number(b.gap-1)))
	default:
		test = core.New(core.GreaterEq, core.New(core.Add, b.above.expr, number(-b.gap)), b.below.expr)
	}
	// It is its own literal even if an atom means the same here, since it says more at other sizes.
	l := *r.guarded(test, b.above, b.below)
	l.expr = core.Conj(append(slices.Concat(r.guardsOf(b.above), r.guardsOf(b.below)), test)...)
	l.bound, l.next, l.first, l.samples = &b, nil, nil, nil
	r.bounds[b] = &l
	return &l
}

// describe returns a cube of which the state in the solver's model is the one member.
func (r *round) describe() cube {
	truths := r.bools(r.atomTerms)
	var c cube
	if r.integers || !r.complete {
		for i, v := range r.decode(r.now) {
			c = r.describePlace(c, r.places[i], v)
		}
	}
	for i, holds := range truths {
		side := 0
		if holds {
			side = 1
		}
		if r.polar[i][side] == nil {
			r.polar[i] = r.polarities(i)
		}
		c = append(c, r.polar[i][side])
	}
	seen := map[*smt.Term]bool{r.b.True: true}
	return slices.DeleteFunc(c, func(l *literal) bool {
		repeated := seen[l.now]
		seen[l.now] = true
		return repeated
	})
}

// polarities gives the literals for where an atom is not true, and where it is.
func (r *round) polarities(i int) [2]*literal {
	atom := r.atoms[i]
	if must(r.sys.Holds(atom, r.now, nil)).Fails == r.b.False {
		return [2]*literal{r.literal(core.Negate(atom)), r.literal(atom)}
	}
	// Where kinds are mixed, an atom that is not true may have no value, and no predicate says just that.
	absent := &literal{expr: core.Negate(atom), now: r.b.Not(r.atomTerms[i])}
	absent.next = r.know(r.b.Not(r.holds(atom, r.step.Next, nil)))
	absent.first = r.know(r.b.Not(r.holds(atom, r.init.Next, nil)))
	present := r.literal(atom)
	absent.samples = newBitset(len(r.samples.states), func(at int) bool { return !r.samplesOf(present).has(at) })
	return [2]*literal{absent, present}
}

func (r *round) describePlace(c cube, p *place, v value.Value) cube {
	switch v := v.(type) {
	case value.Int:
		if math.MinInt32 < v && v < math.MaxInt32 {
			return append(c, r.boundLiteral(bound{above: p, gap: int64(v)}), r.boundLiteral(bound{below: p, gap: -int64(v)}))
		}
		return append(c, r.guarded(core.New(core.Eq, p.expr, core.Literal(v)), p))
	case *value.BigInt:
		return append(c, r.guarded(core.New(core.Eq, p.expr, core.Literal(v)), p))
	case *value.Func:
		for i, key := range v.Keys() {
			c = r.describePlace(c, p.part(key, i), v.Vals()[i])
		}
	case *value.Set:
		if !r.complete {
			for _, member := range v.Elems() {
				c = append(c, r.guarded(core.New(core.In, core.Literal(member), p.expr), p))
			}
			c = append(c, r.guarded(core.New(core.Subseteq, p.expr, core.Literal(v)), p))
		}
	}
	return c
}

func (r *round) samplesOf(l *literal) bitset {
	if l.samples == nil {
		test := r.ev.Compile(l.expr)
		l.samples = newBitset(len(r.samples.states), func(at int) bool {
			holds, _ := test.Holds(r.samples.states[at], nil) // as for the solver, what fails does not hold
			return holds
		})
	}
	return l.samples
}

func (r *round) samplesIn(c cube) bitset {
	in := slices.Clone(r.all)
	for _, l := range c {
		if in.intersect(in, r.samplesOf(l)).first() < 0 {
			break
		}
	}
	return in
}

func (c cube) before() []*smt.Term {
	terms := make([]*smt.Term, len(c))
	for i, l := range c {
		terms[i] = l.now
	}
	return terms
}

func (r *round) after(c cube) []*smt.Term {
	terms := make([]*smt.Term, len(c))
	for i, l := range c {
		if l.next == nil {
			l.next = r.holds(l.expr, r.step.Next, nil)
		}
		terms[i] = l.next
	}
	return terms
}

func (r *round) initially(c cube) []*smt.Term {
	terms := make([]*smt.Term, len(c))
	for i, l := range c {
		if l.first == nil {
			l.first = r.holds(l.expr, r.init.Next, nil)
		}
		terms[i] = l.first
	}
	return terms
}

func (r *round) startsIn(c cube) bool { return r.sat(append(r.initially(c), r.starts)...) }

func (c cube) without(i int) cube { return slices.Delete(slices.Clone(c), i, i+1) }

func (c cube) includes(part cube) bool {
	return !slices.ContainsFunc(part, func(l *literal) bool { return !slices.Contains(c, l) })
}
