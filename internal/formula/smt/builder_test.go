package smt

import (
	"maps"
	"math/rand/v2"
	"testing"
)

// The tests give every sort the members 0 to 2, except Int. Their integer variables are bounded by the
// formula, within a window that the evaluation covers.
const window = 3

type assignment map[*Term]int64

func truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

// interpret gives a symbol an arbitrary meaning that depends on the seed.
func interpret(seed uint64, symbol *Symbol, args ...int64) int64 {
	for _, c := range symbol.Name {
		seed = seed*31 + uint64(c)
	}
	for _, a := range args {
		seed = seed*131 + uint64(a)
	}
	n := rand.New(rand.NewPCG(seed, 1)).Int64()
	switch symbol.Result {
	case Bool:
		return n % 2
	case Int:
		return n%5 - 2*truth(!symbol.Natural)
	}
	return n % 3
}

func forAll(vars []*Term, at assignment, holds func(assignment) bool) bool {
	if len(vars) == 0 {
		return holds(at)
	}
	lo, hi := int64(0), int64(2)
	if vars[0].Sort == Int {
		lo, hi = -window, window
	}
	at = maps.Clone(at)
	for at[vars[0]] = lo; at[vars[0]] <= hi; at[vars[0]]++ {
		if !forAll(vars[1:], at, holds) {
			return false
		}
	}
	return true
}

func valueOf(t *Term, seed uint64, at assignment) int64 {
	if t.Op == OpForall {
		return truth(forAll(t.Vars, at, func(at assignment) bool { return valueOf(t.Args[0], seed, at) == 1 }))
	}
	args, sum := make([]int64, len(t.Args)), int64(0)
	for i, a := range t.Args {
		if args[i] = valueOf(a, seed, at); t.Op == OpSum {
			args[i] *= t.Coefs[i].Int64()
		}
		sum += args[i]
	}
	switch t.Op {
	case OpNum, OpSum:
		return t.Num.Int64() + sum
	case OpApp:
		return interpret(seed, t.Symbol, args...)
	case OpVar:
		return at[t]
	case OpNot:
		return 1 - sum
	case OpAnd:
		return truth(sum == int64(len(args)))
	case OpOr:
		return truth(sum > 0)
	case OpIte:
		return args[2-args[0]]
	case OpEq:
		return truth(args[0] == args[1])
	case OpLe:
		return truth(args[0] <= args[1])
	}
	return truth(t.Op == OpTrue)
}

// sample is a term, with what it should mean, worked out apart from the builder.
type sample struct {
	*Term
	meaning func(assignment) int64
}

type sampler struct {
	*Builder
	*rand.Rand
	seed    uint64
	node    *Sort
	symbols map[*Sort][]*Symbol
	element *Symbol // of a sequence
}

func (s *sampler) leaf(sort *Sort, scope []*Term) sample {
	for _, i := range s.Perm(len(scope)) {
		if v := scope[i]; v.Sort == sort && s.IntN(4) > 0 {
			return sample{v, func(at assignment) int64 { return at[v] }}
		}
	}
	symbol := s.symbols[sort][s.IntN(len(s.symbols[sort]))]
	if len(symbol.Params) == 0 {
		return sample{s.App(symbol), func(assignment) int64 { return interpret(s.seed, symbol) }}
	}
	arg := s.leaf(s.node, scope)
	return sample{s.App(symbol, arg.Term), func(at assignment) int64 { return interpret(s.seed, symbol, arg.meaning(at)) }}
}

func (s *sampler) number(scope []*Term) sample {
	x, y := s.leaf(Int, scope), s.leaf(Int, scope)
	if index, offset := y, s.Int64N(3)-1; s.IntN(3) == 0 {
		test, other := s.leaf(Bool, scope), x
		x = sample{s.Ite(test.Term, s.App(s.element, s.Add(index.Term, s.Num(offset))), other.Term), func(at assignment) int64 {
			return test.meaning(at)*interpret(s.seed, s.element, index.meaning(at)+offset) + (1-test.meaning(at))*other.meaning(at)
		}}
	}
	j, k, n := s.Int64N(5)-2, s.Int64N(3)-1, s.Int64N(5)-2
	return sample{
		s.Add(s.Mul(s.Num(j), x.Term), s.Mul(y.Term, s.Num(k)), s.Num(n)),
		func(at assignment) int64 { return j*x.meaning(at) + k*y.meaning(at) + n },
	}
}

func (s *sampler) formula(depth int, scope []*Term) sample {
	compare := func(x, y sample, op func(x, y *Term) *Term, holds func(x, y int64) bool) sample {
		return sample{op(x.Term, y.Term), func(at assignment) int64 { return truth(holds(x.meaning(at), y.meaning(at))) }}
	}
	equal := func(x, y int64) bool { return x == y }
	part := func() sample { return s.formula(depth-1, scope) }
	switch s.IntN(4) + min(depth, 1)*s.IntN(9) {
	case 0:
		return compare(s.leaf(s.node, scope), s.leaf(s.node, scope), s.Eq, equal)
	case 1:
		return compare(s.number(scope), s.number(scope), s.Eq, equal)
	case 2:
		return compare(s.number(scope), s.number(scope), s.Le, func(x, y int64) bool { return x <= y })
	case 3:
		return s.leaf(Bool, scope)
	case 4:
		return compare(part(), part(), s.Implies, func(x, y int64) bool { return x <= y })
	case 5:
		return compare(part(), part(), func(x, y *Term) *Term { return s.And(x, s.Not(y)) }, func(x, y int64) bool { return x > y })
	case 6:
		return compare(part(), part(), func(x, y *Term) *Term { return s.And(x, y) }, func(x, y int64) bool { return x+y == 2 })
	case 7:
		c, x, y := part(), part(), part()
		return sample{s.Ite(c.Term, x.Term, s.Eq(c.Term, y.Term)), func(at assignment) int64 {
			return c.meaning(at)*x.meaning(at) + (1-c.meaning(at))*(1-y.meaning(at))
		}}
	}
	v, bounded := s.Var(s.node), s.True
	if s.IntN(2) == 0 {
		v = s.Var(Int)
		bounded = s.And(s.Le(s.Num(1-window), v), s.Le(v, s.Num(window-1)))
	}
	body := s.formula(depth-1, append(scope, v))
	return sample{s.Exists([]*Term{v}, s.And(bounded, body.Term)), func(at assignment) int64 {
		return truth(!forAll([]*Term{v}, at, func(at assignment) bool {
			return body.meaning(at) == 0 || v.Sort == Int && max(at[v], -at[v]) == window
		}))
	}}
}

func TestSimplificationKeepsTheMeaning(t *testing.T) {
	b := NewBuilder()
	s := &sampler{Builder: b, Rand: rand.New(rand.NewPCG(1, 2)), node: b.NewSort("Node"), symbols: map[*Sort][]*Symbol{}}
	for _, sort := range []*Sort{Bool, Int, s.node} {
		s.symbols[sort] = []*Symbol{b.NewSymbol("c", sort), b.NewSymbol("d", sort), b.NewSymbol("f", sort, s.node)}
	}
	s.element, s.symbols[Int][0].Natural = b.NewSymbol("element", Int, Int), true
	for i := range 3000 {
		f := s.formula(4, nil)
		if len(f.Free) > 0 {
			t.Fatalf("formula %d has a free variable", i)
		}
		for s.seed = range 3 {
			if got, want := valueOf(f.Term, s.seed, assignment{}), f.meaning(assignment{}); got != want {
				t.Fatalf("formula %d is %d, want %d:\n%s", i, got, want, Script("", f.Term))
			} else if simpler := b.Simplify(f.Term); valueOf(simpler, s.seed, assignment{}) != want {
				t.Fatalf("formula %d changes its value in context:\n%s", i, Script("", f.Term, simpler))
			}
		}
	}
}

func TestBoundNamesDoNotMatter(t *testing.T) {
	b := NewBuilder()
	node := b.NewSort("Node")
	edge := b.NewSymbol("edge", Bool, node, node)
	alternating := func(depth int) *Term {
		var nest func(int, *Term, *Term) *Term
		nest = func(depth int, first, last *Term) *Term {
			if depth == 0 {
				return b.App(edge, last, first)
			}
			next := b.Var(node)
			return b.Forall([]*Term{next}, b.And(b.App(edge, last, next), b.Not(nest(depth-1, first, next))))
		}
		x := b.Var(node)
		return b.Forall([]*Term{x}, nest(depth, x, x))
	}
	// The depth is one at which reopening every quantifier on each renaming would never end.
	if first, second := alternating(30), alternating(30); first != second {
		t.Error("the same formula over other variables is another term")
	}
}

func TestAMajorityNeedsNoQuantifier(t *testing.T) {
	b := NewBuilder()
	taken, votes, all := b.Var(Int), b.Fresh("votes", Int), b.Fresh("all", Int)
	got := b.Exists([]*Term{taken}, b.And(b.Le(taken, votes), b.Lt(all, b.Mul(b.Num(2), taken))))
	if want := b.Lt(all, b.Mul(b.Num(2), votes)); got != want {
		t.Errorf("got %s", Script("", got))
	}
}

func TestHintsBecomeSimpleSymbols(t *testing.T) {
	if got, want := NewBuilder().NewSymbol(`1) (assert "x"|`, Bool).Name, "v1assertx$1"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAQuantifierOverTwoIndexesIsStatedOverEach(t *testing.T) {
	b := NewBuilder()
	s, u, i := b.NewSymbol("s", Int, Int), b.NewSymbol("u", Int, Int), b.Var(Int)
	ordered := func(later *Symbol, index *Term) *Term {
		return b.Forall([]*Term{i}, b.Implies(b.And(b.Le(b.Num(0), i), b.Le(i, b.Num(1))), b.Le(b.App(s, i), b.App(later, index))))
	}
	for _, index := range []*Term{b.Add(i, b.Num(2)), b.Sub(i, b.Num(1)), b.Sub(b.Num(1), i)} {
		given := ordered(u, index)
		restated := b.realigned(given)
		if Find(restated, func(app *Term) bool { return app.Symbol == u && app.Args[0].Op == OpVar }) == nil {
			t.Errorf("u has no plain index in\n%s", Script("", restated))
		}
		for seed := range uint64(200) {
			if valueOf(given, seed, assignment{}) != valueOf(restated, seed, assignment{}) {
				t.Fatalf("these differ:\n%s", Script("", given, restated))
			}
		}
	}
	for _, given := range []*Term{ordered(s, b.Add(i, b.Num(1))), ordered(u, i), ordered(u, b.Add(i, i))} {
		if b.Skolemise(given) != given {
			t.Errorf("this is restated:\n%s", Script("", given))
		}
	}
}
