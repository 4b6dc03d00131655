package theory

import (
	"testing"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/solver"
)

// world is a finite sort with some sets over it.
type world struct {
	*smt.Builder
	th      *Theory
	sort    *smt.Sort
	size    *smt.Term
	a, b, c set
}

type set func(x *smt.Term) *smt.Term

func newWorld() *world {
	w := &world{Builder: smt.NewBuilder()}
	w.th = New(w.Builder)
	w.sort, w.size = w.th.FiniteSort("Node")
	for _, s := range []*set{&w.a, &w.b, &w.c} {
		symbol := w.NewSymbol("set", smt.Bool, w.sort)
		*s = func(x *smt.Term) *smt.Term { return w.App(symbol, x) }
	}
	return w
}

func (w *world) count(s set) *smt.Term {
	x := w.Var(w.sort)
	return w.th.Count([]*smt.Term{x}, s(x))
}

func (w *world) meet(sets ...set) *smt.Term {
	x, all := w.Var(w.sort), w.True
	for _, s := range sets {
		all = w.And(all, s(x))
	}
	return w.Exists([]*smt.Term{x}, all)
}

func (w *world) majority(s set) *smt.Term { return w.Lt(w.size, w.Mul(w.Num(2), w.count(s))) }

// someSubset says that a subset of which the predicate holds exists.
func (w *world) someSubset(holds func(set) *smt.Term) *smt.Term {
	x := w.Var(w.sort)
	subset, has := w.th.AnySubset(x)
	return w.th.Exists([]*smt.Term{subset}, holds(func(y *smt.Term) *smt.Term { return w.th.at(has, x, y) }))
}

func (w *world) not(s set) set { return func(x *smt.Term) *smt.Term { return w.Not(s(x)) } }

func TestWhatFollowsOfFiniteSets(t *testing.T) {
	for _, c := range []struct {
		name  string
		valid bool
		claim func(w *world) *smt.Term
	}{
		{"two majorities meet", true, func(w *world) *smt.Term {
			return w.Implies(w.And(w.majority(w.a), w.majority(w.b)), w.meet(w.a, w.b))
		}},
		{"three majorities meet", false, func(w *world) *smt.Term {
			return w.Implies(w.And(w.majority(w.a), w.majority(w.b), w.majority(w.c)), w.meet(w.a, w.b, w.c))
		}},
		{"two halves meet", false, func(w *world) *smt.Term {
			return w.Implies(w.And(w.Le(w.size, w.Add(w.count(w.a), w.count(w.b)))), w.meet(w.a, w.b))
		}},
		{"a set has a non-member", false, func(w *world) *smt.Term { return w.meet(w.not(w.a)) }},
		{"there are two members", false, func(w *world) *smt.Term { return w.Le(w.Num(2), w.size) }},
		{"a new member counts one", true, func(w *world) *smt.Term {
			n := w.Fresh("n", w.sort)
			with := func(x *smt.Term) *smt.Term { return w.Or(w.a(x), w.Eq(x, n)) }
			return w.Eq(w.Eq(w.count(with), w.Add(w.count(w.a), w.Num(1))), w.Not(w.a(n)))
		}},
		{"a union counts at most both", true, func(w *world) *smt.Term {
			return w.Le(w.count(func(x *smt.Term) *smt.Term { return w.Or(w.a(x), w.b(x)) }), w.Add(w.count(w.a), w.count(w.b)))
		}},
		{"a set has a subset of each smaller size", true, func(w *world) *smt.Term {
			k := w.Fresh("k", smt.Int)
			exists := w.someSubset(func(q set) *smt.Term { return w.And(w.Eq(w.count(q), k), w.Not(w.meet(q, w.not(w.a)))) })
			return w.Eq(exists, w.And(w.Le(w.Num(0), k), w.Le(k, w.count(w.a))))
		}},
		{"a majority stays one when a member of it joins", true, func(w *world) *smt.Term {
			n := w.Fresh("n", w.sort)
			after := w.someSubset(func(q set) *smt.Term {
				replied := func(x *smt.Term) *smt.Term { return w.Or(w.And(q(x), w.a(x)), w.And(q(n), w.Eq(x, n))) }
				return w.And(w.majority(q), w.Not(w.meet(q, w.not(replied))))
			})
			return w.Eq(after, w.majority(func(x *smt.Term) *smt.Term { return w.Or(w.a(x), w.Eq(x, n)) }))
		}},
		{"a subset that is chosen for another is that other", false, func(w *world) *smt.Term {
			n := w.Fresh("n", w.sort)
			subset, has := w.th.AnySubset(n)
			chosen := w.App(has.Symbol, w.Fresh("chosen", subset.Sort, subset), n)
			return w.Not(w.th.Exists([]*smt.Term{subset}, w.And(has, w.Not(chosen))))
		}},
		{"some majority avoids a set", false, func(w *world) *smt.Term {
			return w.someSubset(func(q set) *smt.Term { return w.And(w.majority(q), w.Not(w.meet(q, w.a))) })
		}},
		{"the majorities of a family meet", true, func(w *world) *smt.Term {
			voted := w.NewSymbol("voted", smt.Bool, smt.Int, w.sort)
			in := func(round *smt.Term) set { return func(x *smt.Term) *smt.Term { return w.App(voted, round, x) } }
			round := w.Var(smt.Int)
			return w.Implies(w.Forall([]*smt.Term{round}, w.majority(in(round))), w.meet(in(w.Fresh("i", smt.Int)), in(w.Fresh("j", smt.Int))))
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			z3, err := solver.Start(t.Context(), smt.Config{Workload: smt.Quantified})
			if err != nil {
				t.Fatal(err)
			}
			defer z3.Close()
			w := newWorld()
			claim := c.claim(w)
			z3.Assert(w.And(w.Not(claim), w.th.Background(claim)))
			want := smt.Sat
			if c.valid {
				want = smt.Unsat
			}
			if got, err := z3.Check(t.Context(), 1000*tuning.Tick); got != want || err != nil {
				t.Errorf("the negation gives %v, %v; want %v", got, err, want)
			}
		})
	}
}
