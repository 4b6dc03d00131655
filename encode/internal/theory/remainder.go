package theory

import "kinduct/internal/formula/smt"

// Remainder is x % y for a positive y, as a symbol. A solver gets nowhere with a remainder by a term, and a ring needs
// only what is linear of it: it is in range, it is x if that is at most one turn away, and numbers that are less than a
// turn apart keep their distance.
func (th *Theory) Remainder(x, y *smt.Term) *smt.Term {
	if th.remainder == nil {
		th.remainder = th.b.NewSymbol("remainder", smt.Int, smt.Int, smt.Int)
		th.Define(th.remainder, th.remainderFacts())
	}
	return th.b.App(th.remainder, x, y)
}

func (th *Theory) remainderFacts() *smt.Term {
	b := th.b
	x, z, y := b.Var(smt.Int), b.Var(smt.Int), b.Var(smt.Int)
	r, s := b.App(th.remainder, x, y), b.App(th.remainder, z, y)
	inRange := func(n *smt.Term) *smt.Term { return b.And(b.Le(b.Num(0), n), b.Lt(n, y)) }
	fact := b.Implies(b.Lt(b.Num(0), y), inRange(r))
	for _, rest := range []*smt.Term{x, b.Sub(x, y), b.Add(x, y)} {
		fact = b.And(fact, b.Implies(inRange(rest), b.Eq(r, rest)))
	}
	ahead := b.Add(r, b.Sub(z, x))
	apart := b.Implies(b.And(b.Lt(x, z), b.Le(z, b.Add(x, y))), b.Eq(s, b.Ite(b.Lt(ahead, y), ahead, b.Sub(ahead, y))))
	return b.And(b.ForallOn([]*smt.Term{x, y}, []*smt.Term{r}, fact), b.ForallOn([]*smt.Term{x, z, y}, []*smt.Term{r, s}, apart))
}
