package ic3

// A state is described by the encoder's atoms, and by what they leave out: bounds on its integers, and the
// members of sets that have no finite universe. Each literal carries the guards under which it can be
// evaluated, so that any clause of literals is a lemma that never fails.

import (
	"slices"

	"kinduct/internal/base/bitset"
	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

type literal struct {
	expr        *core.Expr
	now         *smt.Term
	next, first *smt.Term  // after a step, and in an initial state; nil until needed
	samples     bitset.Set // where it holds; nil until needed
	bound       *bound     // if it is one
}

// cube is a conjunction of literals.
type cube []*literal

type vocabulary struct {
	atoms     []*core.Expr
	atomTerms []*smt.Term
	polar     [][2]*literal // of each atom, the negation and itself; nil until needed
	complete  bool          // the atoms tell all states apart
	integers  bool          // some place holds an integer
	places    []*place      // of the variables
	literals  map[*smt.Term]*literal
	bounds    map[bound]*literal
}

func (r *round) listAtoms() {
	r.literals, r.bounds = map[*smt.Term]*literal{}, map[bound]*literal{}
	r.atoms, r.complete = r.sys.Atoms()
	for i, v := range r.job.Instance.Variables {
		r.places = append(r.places, &place{expr: core.Ref(v), variable: v})
		for _, v := range r.table.columns[i].values {
			r.integers = r.places[i].survey(v) || r.integers
		}
		r.project(r.places[i])
	}
	r.polar = make([][2]*literal, len(r.atoms))
	for _, atom := range r.atoms {
		r.atomTerms = append(r.atomTerms, r.holds(atom, r.now, nil))
	}
}

func (r *round) guarded(test *core.Expr, p *place) *literal {
	return r.literal(core.Conj(append(slices.Clone(r.guardsOf(p)), test)...))
}

// literal returns the literal of a predicate. Those that mean the same to the solver are one.
func (r *round) literal(e *core.Expr) *literal {
	now := r.holds(e, r.now, nil)
	if r.literals[now] == nil {
		r.literals[now] = &literal{expr: e, now: now}
	}
	return r.literals[now]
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
	untrue := &literal{expr: core.Negate(atom), now: r.b.Not(r.atomTerms[i])}
	untrue.next = r.know(r.b.Not(r.holds(atom, r.step.Next, nil)))
	untrue.first = r.know(r.b.Not(r.holds(atom, r.init.Next, nil)))
	present := r.literal(atom)
	untrue.samples = r.table.all.Minus(r.samplesOf(present))
	return [2]*literal{untrue, present}
}

func (r *round) describePlace(c cube, p *place, v value.Value) cube {
	switch v := v.(type) {
	case value.Int:
		if p.composite {
			return c // here an integer stands for no value, and an atom tells it
		}
		if isBounded(v) {
			return append(c, r.boundLiteral(bound{x: addend{p, false}, least: int64(v)}), r.boundLiteral(bound{x: addend{p, true}, least: -int64(v)}))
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

func (r *round) samplesOf(l *literal) bitset.Set {
	switch {
	case l.samples != nil:
	case l.bound != nil:
		x, y := l.bound.x.at(r.table), l.bound.y.at(r.table)
		l.samples = bitset.Of(r.table.rows, func(row int) bool { return x(row)+y(row) >= l.bound.least })
	default:
		test := r.ev.Compile(l.expr)
		l.samples = r.table.where(core.Variables(l.expr), func(state core.State) bool {
			holds, _ := test.Holds(state, nil) // as for the solver, what fails does not hold
			return holds
		})
	}
	return l.samples
}

func (r *round) samplesIn(c cube) bitset.Set { return r.rowsIn(r.table.real, c) }

func (r *round) rowsIn(rows bitset.Set, c cube) bitset.Set {
	in := slices.Clone(rows)
	for _, l := range c {
		if !in.Intersect(in, r.samplesOf(l)) {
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
	return r.termsIn(r.step.Next, c, func(l *literal) **smt.Term { return &l.next })
}

func (r *round) initially(c cube) []*smt.Term {
	return r.termsIn(r.init.Next, c, func(l *literal) **smt.Term { return &l.first })
}

// termsIn encodes the literals in a state, each once.
func (r *round) termsIn(state system.State, c cube, memo func(*literal) **smt.Term) []*smt.Term {
	terms := make([]*smt.Term, len(c))
	for i, l := range c {
		known := memo(l)
		if *known == nil {
			*known = r.holds(l.expr, state, nil)
		}
		terms[i] = *known
	}
	return terms
}

func (r *round) startsIn(c cube) bool { return r.sat(append(r.initially(c), r.starts)...) }

func (c cube) without(i int) cube { return slices.Delete(slices.Clone(c), i, i+1) }

func (c cube) includes(part cube) bool {
	return !slices.ContainsFunc(part, func(l *literal) bool { return !slices.Contains(c, l) })
}
