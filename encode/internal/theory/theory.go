// Package theory adds to the solver's logic what finite sets need: sizes, counting, sums, subsets and choice.
//
// Each is an uninterpreted symbol with facts that are true of its intended meaning in every state. A query
// with these facts therefore still has every real behaviour among its models, and unsat is a proof.
package theory

import (
	"kinduct/internal/formula/smt"
	"slices"
)

// Theory holds the symbols of one system, and the facts about them.
type Theory struct {
	b         *smt.Builder
	always    []*smt.Term
	facts     map[*smt.Symbol]*smt.Term
	sizes     map[*smt.Sort]*smt.Term
	families  map[*smt.Term]*family
	counters  map[*smt.Symbol]*family
	sums      map[*smt.Symbol]*family
	subsets   map[*smt.Sort]*smt.Symbol
	remainder *smt.Symbol
	constants map[*smt.Symbol]bool
	wholes    map[*smt.Term][]total // by one of their parts
	venns     map[string]*smt.Term
}

// New returns a theory with no symbols.
func New(b *smt.Builder) *Theory {
	return &Theory{
		b:         b,
		facts:     map[*smt.Symbol]*smt.Term{},
		sizes:     map[*smt.Sort]*smt.Term{},
		families:  map[*smt.Term]*family{},
		counters:  map[*smt.Symbol]*family{},
		sums:      map[*smt.Symbol]*family{},
		subsets:   map[*smt.Sort]*smt.Symbol{},
		constants: map[*smt.Symbol]bool{},
		wholes:    map[*smt.Term][]total{},
		venns:     map[string]*smt.Term{},
	}
}

// FiniteSort makes a sort with finitely many members, and the term for their number.
func (th *Theory) FiniteSort(name string) (*smt.Sort, *smt.Term) {
	b := th.b
	sort, size := b.NewSort(name), b.Fresh(name+".size", smt.Int)
	th.sizes[sort], size.Symbol.Natural = size, true
	all := counted{members: []*smt.Term{b.Var(sort)}, holds: b.True, count: size}
	th.Define(size.Symbol, b.And(b.Le(b.Num(1), size), th.atLeast(all, 2, up|down), th.atLeast(all, 3, up|down)))
	return sort, size
}

// Natural makes a symbol one whose values are not negative.
func (th *Theory) Natural(symbol *smt.Symbol) {
	b := th.b
	var args []*smt.Term
	for _, sort := range symbol.Params {
		args = append(args, b.Var(sort))
	}
	symbol.Natural = true
	th.Define(symbol, b.Forall(args, b.Le(b.Num(0), b.App(symbol, args...))))
}

// Constant notes that a symbol is the same in all states.
func (th *Theory) Constant(symbol *smt.Symbol) { th.constants[symbol] = true }

// IsConstant says that Constant has noted the symbol.
func (th *Theory) IsConstant(symbol *smt.Symbol) bool { return th.constants[symbol] }

// Assume adds a fact to every Background.
func (th *Theory) Assume(fact *smt.Term) { th.always = append(th.always, fact) }

// Define adds a fact to every Background in which the symbol occurs.
func (th *Theory) Define(symbol *smt.Symbol, fact *smt.Term) { th.facts[symbol] = fact }

// Background is the conjunction of the facts that bear on the terms.
func (th *Theory) Background(terms ...*smt.Term) *smt.Term { return th.background(terms, false) }

// Query restates assertions for a solver that is to show that they cannot hold together, and adds their background.
// It names the witnesses that they speak of, so that more of the counted sets are fixed ones.
func (th *Theory) Query(assertions ...*smt.Term) (restated []*smt.Term) {
	for _, t := range assertions {
		restated = append(restated, th.b.Skolemise(t))
	}
	return append(restated, th.b.Skolemise(th.background(restated, true)))
}

// background leaves out, if the terms are all that is asserted, the facts that could not contradict them.
func (th *Theory) background(terms []*smt.Term, asserted bool) *smt.Term {
	if len(th.facts)+len(th.counters)+len(th.sums)+len(th.always) == 0 {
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
			if f := th.aggregate(t); f != nil {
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
	if asserted {
		use.pressures = th.pressuresOf(slices.Concat(terms, facts))
	}
	return th.b.And(slices.Concat(facts, th.countingFacts(use), th.summingFacts(use))...)
}
