// Package theory adds to the solver's logic what finite sets need: sizes, counting, subsets and choice.
//
// Each is an uninterpreted symbol with facts that are true of its intended meaning in every state. A query
// with these facts therefore still has every real behaviour among its models, and unsat is a proof.
package theory

import "kinduct/internal/formula/smt"

// Theory holds the symbols of one system, and the facts about them.
type Theory struct {
	b        *smt.Builder
	always   []*smt.Term
	facts    map[*smt.Symbol]*smt.Term
	sizes    map[*smt.Sort]*smt.Term
	families map[*smt.Term]*family
	counters map[*smt.Symbol]*family
	subsets  map[*smt.Sort]*smt.Symbol
	venns    map[string]*smt.Term
}

// New returns a theory with no symbols.
func New(b *smt.Builder) *Theory {
	return &Theory{
		b:        b,
		facts:    map[*smt.Symbol]*smt.Term{},
		sizes:    map[*smt.Sort]*smt.Term{},
		families: map[*smt.Term]*family{},
		counters: map[*smt.Symbol]*family{},
		subsets:  map[*smt.Sort]*smt.Symbol{},
		venns:    map[string]*smt.Term{},
	}
}

// FiniteSort makes a sort with finitely many members, and the term for their number.
func (th *Theory) FiniteSort(name string) (*smt.Sort, *smt.Term) {
	b := th.b
	sort, size := b.NewSort(name), b.Fresh(name+".size", smt.Int)
	th.sizes[sort] = size
	all := counted{members: []*smt.Term{b.Var(sort)}, holds: b.True, count: size}
	th.Define(size.Symbol, b.And(b.Le(b.Num(1), size), th.atLeast(all, 2), th.atLeast(all, 3)))
	return sort, size
}

// Assume adds a fact to every Background.
func (th *Theory) Assume(fact *smt.Term) { th.always = append(th.always, fact) }

// Define adds a fact to every Background in which the symbol occurs.
func (th *Theory) Define(symbol *smt.Symbol, fact *smt.Term) { th.facts[symbol] = fact }

// Background is the conjunction of the facts that bear on the terms.
func (th *Theory) Background(terms ...*smt.Term) *smt.Term {
	if len(th.facts)+len(th.counters)+len(th.always) == 0 {
		return th.b.True
	}
	facts := append([]*smt.Term{}, th.always...)
	use := &usage{withNumber: map[*family]bool{}}
	seen := map[*smt.Term]bool{}
	known := map[*smt.Symbol]bool{}
	for pending := append(append([]*smt.Term{}, terms...), facts...); len(pending) > 0; {
		roots := pending
		pending = nil
		smt.Visit(func(t *smt.Term) bool {
			if seen[t] {
				return false
			}
			seen[t] = true
			th.note(use, t)
			if f := th.counters[t.Symbol]; f != nil {
				pending = append(pending, f.holds)
				if f.universe != nil {
					pending = append(pending, f.universe.size)
				}
			} else if fact := th.facts[t.Symbol]; fact != nil && !known[t.Symbol] {
				known[t.Symbol] = true
				facts, pending = append(facts, fact), append(pending, fact)
			}
			return true
		}, roots...)
	}
	return th.b.And(append(facts, th.countingFacts(use)...)...)
}
