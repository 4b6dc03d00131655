package ground_test

import (
	"math/rand/v2"
	"os/exec"
	"slices"
	"testing"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/kernel"
	"kinduct/internal/search/ground"
	"kinduct/solver"
)

const limit = 5000 * tuning.Tick

func start(t *testing.T) smt.Solver {
	t.Helper()
	if _, err := exec.LookPath("z3"); err != nil {
		t.Skip("z3 is not installed")
	}
	z3, err := solver.Start(t.Context(), smt.Config{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(z3.Close)
	return z3
}

// check decides some terms in a scope of their own.
func check(t *testing.T, z3 smt.Solver, terms ...*smt.Term) smt.Answer {
	t.Helper()
	z3.Push()
	defer z3.Pop()
	answer, err := z3.Check(t.Context(), limit/5, terms...)
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

type query struct{ Facts, Hypotheses, Likely []*smt.Term }

// decide also says which of the hypotheses a refutation used.
func decide(t *testing.T, b *smt.Builder, z3 smt.Solver, limit tuning.Work, q query) (smt.Answer, []bool) {
	t.Helper()
	var likely []bool
	for _, h := range q.Hypotheses {
		likely = append(likely, slices.Contains(q.Likely, h))
	}
	z3.Push()
	defer z3.Pop()
	answer, used, err := ground.Decide(t.Context(), z3, limit, kernel.NewInstances(b, q.Facts, q.Hypotheses), likely)
	if err != nil {
		t.Fatal(err)
	}
	return answer, used
}

// rounds has a voter for each round that is held, and a round that is held for each voter, so witnesses never end.
type rounds struct {
	*smt.Builder
	node                *smt.Sort
	held, voted, latest *smt.Symbol
	hypotheses          []*smt.Term
}

func newRounds() *rounds {
	b := smt.NewBuilder()
	node := b.NewSort("Node")
	w := &rounds{
		Builder: b, node: node,
		held: b.NewSymbol("held", smt.Bool, smt.Int), voted: b.NewSymbol("voted", smt.Bool, smt.Int, node), latest: b.NewSymbol("latest", smt.Int, node),
	}
	r, n := b.Var(smt.Int), b.Var(node)
	w.hypotheses = []*smt.Term{
		b.Forall([]*smt.Term{r}, b.Implies(b.App(w.held, r), b.Exists([]*smt.Term{n}, b.App(w.voted, r, n)))),
		b.Forall([]*smt.Term{r, n}, b.Implies(b.App(w.voted, r, n), b.Le(r, b.App(w.latest, n)))),
		b.Forall([]*smt.Term{n}, b.App(w.held, b.App(w.latest, n))),
	}
	return w
}

func (w *rounds) noneAfter(round *smt.Term) *smt.Term {
	n := w.Var(w.node)
	return w.Forall([]*smt.Term{n}, w.Le(w.App(w.latest, n), round))
}

func TestACycleOfQuantifiersEndsBothWays(t *testing.T) {
	z3, w := start(t), newRounds()
	query := query{Facts: []*smt.Term{w.App(w.held, w.Num(5)), w.noneAfter(w.Num(4))}, Hypotheses: w.hypotheses}
	answer, used := decide(t, w.Builder, z3, limit, query)
	if answer != smt.Unsat || !used[0] || !used[1] {
		t.Errorf("round 5 has a voter whose latest is 4 at most: got %v, %+v", answer, used)
	}
	query.Facts[1] = w.noneAfter(w.Num(7))
	if answer, _ := decide(t, w.Builder, z3, limit, query); answer != smt.Sat {
		t.Errorf("round 5 can be the last: got %v", answer)
	}
}

func TestAnInfiniteModelGivesUnknown(t *testing.T) {
	z3, w := start(t), newRounds()
	r, n := w.Var(smt.Int), w.Var(w.node)
	later := w.Forall([]*smt.Term{r, n}, w.Implies(w.App(w.voted, r, n), w.Lt(r, w.App(w.latest, n))))
	query := query{Facts: []*smt.Term{w.App(w.held, w.Num(0)), later}, Hypotheses: w.hypotheses}
	if answer, _ := decide(t, w.Builder, z3, 30*tuning.Tick, query); answer != smt.Unknown {
		t.Errorf("got %v", answer)
	}
}

// randomFormula is over one sort, with a predicate and a relation.
func randomFormula(b *smt.Builder, random *rand.Rand, p, r *smt.Symbol, terms []*smt.Term, depth int) *smt.Term {
	term := func() *smt.Term { return terms[random.IntN(len(terms))] }
	var f *smt.Term
	switch kind := random.IntN(4); {
	case depth == 0:
		f = []*smt.Term{b.App(p, term()), b.App(r, term(), term()), b.App(r, term(), term()), b.Eq(term(), term())}[kind]
	case kind == 0:
		f = b.Or(randomFormula(b, random, p, r, terms, depth-1), randomFormula(b, random, p, r, terms, depth-1))
	default:
		v := b.Var(terms[0].Sort)
		f = b.Forall([]*smt.Term{v}, randomFormula(b, random, p, r, append(slices.Clip(terms), v, v), depth-1))
	}
	if random.IntN(2) == 0 {
		return b.Not(f)
	}
	return f
}

func TestAgreesWithTheSolverOnRandomFormulas(t *testing.T) {
	z3, b, random := start(t), smt.NewBuilder(), rand.New(rand.NewPCG(1, 1))
	sort := b.NewSort("S")
	p, r, c := b.NewSymbol("p", smt.Bool, sort), b.NewSymbol("r", smt.Bool, sort, sort), b.Fresh("c", sort)
	answers := map[smt.Answer]int{}
	for i := range 80 {
		var terms []*smt.Term
		for range 4 {
			terms = append(terms, randomFormula(b, random, p, r, []*smt.Term{c}, 4))
		}
		got, _ := decide(t, b, z3, limit/100, query{Facts: terms[:2], Hypotheses: terms[2:], Likely: terms[3:]})
		if want := check(t, z3, terms...); got != smt.Unknown && want != smt.Unknown && got != want {
			t.Fatalf("formula %d: got %v, want %v\n%s", i, got, want, smt.Script("", terms...))
		}
		answers[got]++
	}
	if answers[smt.Sat] < 15 || answers[smt.Unsat] < 15 {
		t.Errorf("too few of each answer: %v", answers)
	}
}
