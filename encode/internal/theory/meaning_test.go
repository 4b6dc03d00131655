package theory

// Each symbol has an intended meaning. Under it, a sum or a count must have the value that adding up gives, however
// it was rewritten, and every fact must be true. No solver is needed to see that.

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/solver"
)

// A sort has three members. Integers range over a window that holds every set of the test, with room for shifts.
const members, window = 3, 6

type assignment map[*smt.Term]int64

// meaning gives the theory's symbols their intended values, and the others values that depend on a seed.
type meaning struct {
	*world
	seed uint64
}

func number(truth bool) int64 {
	if truth {
		return 1
	}
	return 0
}

func (m meaning) addUp(vars []*smt.Term, t *smt.Term, at assignment) (sum int64) {
	if len(vars) == 0 {
		return m.of(t, at)
	}
	lo, hi := int64(0), int64(members-1)
	if vars[0].Sort == smt.Int {
		lo, hi = -window, window
	}
	at = maps.Clone(at)
	for at[vars[0]] = lo; at[vars[0]] <= hi; at[vars[0]]++ {
		sum += m.addUp(vars[1:], t, at)
	}
	return sum
}

func (m meaning) apply(symbol *smt.Symbol, args []int64) int64 {
	for _, f := range slices.Concat(slices.Collect(maps.Values(m.th.families)), []*family{m.th.counters[symbol], m.th.sums[symbol]}) {
		if f == nil || f.symbol != symbol && f.running != symbol {
			continue
		}
		at := assignment{}
		for i, param := range f.params {
			at[param] = args[i]
		}
		if f.symbol == symbol {
			return m.addUp(f.members, f.holds, at)
		}
		return m.addUp(f.members, m.Ite(m.Le(f.members[0], m.Num(args[len(args)-1])), f.holds, m.Num(0)), at)
	}
	seed := m.seed
	for _, c := range symbol.Name {
		seed = seed*31 + uint64(c)
	}
	for _, arg := range args {
		seed = seed*131 + uint64(arg)
	}
	switch n := rand.New(rand.NewPCG(seed, 1)).Int64(); {
	case symbol == m.th.remainder && args[1] > 0:
		return (args[0]%args[1] + args[1]) % args[1]
	case symbol == m.size.Symbol:
		return members
	case symbol.Result == smt.Bool:
		return n % 2
	case symbol.Result == smt.Int:
		return n%4 - 1
	default:
		return n % members
	}
}

func (m meaning) of(t *smt.Term, at assignment) int64 {
	switch t.Op {
	case smt.OpForall:
		return number(m.addUp(t.Vars, m.Not(t.Args[0]), at) == 0)
	case smt.OpIte:
		return m.of(t.Args[2-m.of(t.Args[0], at)], at)
	case smt.OpAnd, smt.OpOr:
		decisive := number(t.Op == smt.OpOr)
		return number(slices.ContainsFunc(t.Args, func(arg *smt.Term) bool { return m.of(arg, at) == decisive }) == (decisive == 1))
	}
	args, sum := make([]int64, len(t.Args)), int64(0)
	for i, arg := range t.Args {
		if args[i] = m.of(arg, at); t.Op == smt.OpSum {
			sum += args[i] * t.Coefs[i].Int64()
		}
	}
	switch t.Op {
	case smt.OpNum, smt.OpSum:
		return t.Num.Int64() + sum
	case smt.OpApp:
		return m.apply(t.Symbol, args)
	case smt.OpVar:
		return at[t]
	case smt.OpNot:
		return 1 - args[0]
	case smt.OpMul:
		return args[0] * args[1]
	case smt.OpEq:
		return number(args[0] == args[1])
	case smt.OpLe:
		return number(args[0] <= args[1])
	}
	return number(t.Op == smt.OpTrue)
}

func TestSumsAndTheirFactsHoldOfRealSums(t *testing.T) {
	for seed := range uint64(60) {
		m, random := meaning{newWorld(), seed}, rand.New(rand.NewPCG(seed, 2))
		pick := func(options ...*smt.Term) *smt.Term { return options[random.IntN(len(options))] }
		sort := []*smt.Sort{m.sort, smt.Int}[seed%2]
		f, g, in := m.NewSymbol("f", smt.Int, sort), m.NewSymbol("g", smt.Int, sort), m.NewSymbol("in", smt.Bool, sort)
		p, q, k, flag := m.Fresh("p", sort), m.Fresh("q", sort), m.Fresh("k", smt.Int), m.Fresh("flag", smt.Bool)
		combination := m.Mul(k, m.size)
		for range 3 {
			x := m.Var(sort)
			holds, index := pick(m.True, m.App(in, x), m.Or(m.App(in, x), m.Eq(x, p)), m.Not(m.Eq(x, q)), m.Or(flag, m.App(in, x))), x
			test := m.Lt(m.App(g, x), k)
			if sort == smt.Int {
				holds = m.And(holds, m.Le(pick(m.Num(-1), p), x), m.Le(x, pick(m.Num(2), q)), pick(m.True, m.Lt(x, k)))
				index, test = pick(x, m.Add(x, m.Num(1)), m.Sub(k, x)), pick(test, m.Le(x, p))
			}
			at := m.App(f, index)
			term := pick(at, at, m.Num(1), k, m.Ite(m.Eq(x, p), k, at), m.Ite(test, at, m.App(g, x)), m.Ite(test, m.Num(0), at),
				m.Sub(m.Mul(k, at), m.App(g, x)))
			sum := m.th.Sum([]*smt.Term{x}, holds, term)
			if got, want := m.of(sum, assignment{}), m.addUp([]*smt.Term{x}, m.Ite(holds, term, m.Num(0)), assignment{}); got != want {
				t.Fatalf("seed %d: a sum of %d is rewritten to %d", seed, want, got)
			}
			combination = m.Sub(sum, combination)
		}
		use := &usage{withNumber: map[*family]bool{}}
		smt.Visit(func(part *smt.Term) bool { m.th.note(use, part); return true }, m.Le(combination, m.Num(0)))
		for _, fact := range m.th.summingFacts(use) {
			if m.of(fact, assignment{}) != 1 {
				t.Fatalf("seed %d: this fact is false:\n%s", seed, smt.Script("", fact))
			}
		}
	}
}

func TestTheFactsOfRemaindersHold(t *testing.T) {
	m := meaning{world: newWorld()}
	r := m.th.Remainder(m.Fresh("x", smt.Int), m.Fresh("y", smt.Int))
	if m.of(m.th.facts[r.Symbol], assignment{}) != 1 {
		t.Error("a fact is false")
	}
}

// Regions have no meaning of their own here, so the solver is told the sets in full and must not refute their sizes.
func TestCountingInRangesAllowsRealSizes(t *testing.T) {
	for seed := range uint64(25) {
		w, random := newWorld(), rand.New(rand.NewPCG(seed, 3))
		n, f, x := w.Fresh("N", smt.Int), w.Fresh("F", smt.Int), w.Var(smt.Int)
		w.th.Constant(n.Symbol)
		w.th.Constant(f.Symbol)
		last, faulty := random.Int64N(5), random.Int64N(6)
		upTo := func(hi *smt.Term) *smt.Term { return w.And(w.Le(w.Num(1), x), w.Le(x, hi)) }
		query := []*smt.Term{w.Eq(n, w.Num(last)), w.Eq(f, w.Num(faulty))}
		for _, hi := range []*smt.Term{n, f} {
			query = append(query, w.Forall([]*smt.Term{x}, w.Implies(upTo(hi), w.Fresh("any", smt.Bool, x))))
		}
		for range 3 {
			in, bounded, listed, size := w.Fresh("in", smt.Bool, x), random.IntN(2) == 0, w.False, int64(0)
			for member := range int64(6) {
				if random.IntN(2) == 0 {
					listed, size = w.Or(listed, w.Eq(x, w.Num(member))), size+number(!bounded || 1 <= member && member <= last)
				}
			}
			count := w.th.Count([]*smt.Term{x}, w.And(in, w.Implies(w.Bool(bounded), upTo(n))))
			query = append(query, w.Forall([]*smt.Term{x}, w.Eq(in, listed)), w.Eq(w.Add(count, f), w.Num(size+faulty)))
		}
		z3, err := solver.Start(t.Context(), smt.Config{Workload: smt.Quantified})
		if err != nil {
			t.Fatal(err)
		}
		z3.Assert(w.And(w.th.Query(query...)...))
		if got, err := z3.Check(t.Context(), 20*tuning.Tick); got == smt.Unsat || err != nil {
			t.Errorf("seed %d: the solver says %v, %v", seed, got, err)
		}
		z3.Close()
	}
}
