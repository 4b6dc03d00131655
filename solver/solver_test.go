package solver_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/solver"
)

func start(t *testing.T, config smt.Config) smt.Solver {
	t.Helper()
	s, err := solver.Start(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

func want(t *testing.T, s smt.Solver, answer smt.Answer, assumptions ...*smt.Term) {
	t.Helper()
	if got, err := s.Check(t.Context(), 0, assumptions...); got != answer || err != nil {
		t.Fatalf("got answer %v and error %v, want answer %v", got, err, answer)
	}
}

// pigeons is unsatisfiable, and far too hard to decide.
func pigeons(b *smt.Builder) *smt.Term {
	const holes = 16
	var clauses []*smt.Term
	var taken [holes][]*smt.Term
	for range holes + 1 {
		var row []*smt.Term
		for h := range holes {
			in := b.Fresh("in", smt.Bool)
			for _, other := range taken[h] {
				clauses = append(clauses, b.Not(b.And(in, other)))
			}
			row, taken[h] = append(row, in), append(taken[h], in)
		}
		clauses = append(clauses, b.Or(row...))
	}
	return b.And(clauses...)
}

func TestScopesCoresAndValues(t *testing.T) {
	b, s := smt.NewBuilder(), start(t, smt.Config{})
	x, y, p := b.Fresh("x", smt.Int), b.Fresh("a \") name", smt.Int), b.Fresh("p", smt.Bool)
	shared := b.Ite(p, b.Add(x, y), b.Sub(x, y))
	for range 2 {
		s.Push()
		s.Assert(b.And(b.Le(shared, b.Num(-5)), b.Le(b.Num(-5), shared)))
		low, high := b.Eq(x, b.Num(-7)), b.Eq(y, b.Num(2))
		want(t, s, smt.Sat, low, high)
		values, err := s.Ints(t.Context(), []*smt.Term{shared, b.Div(x, y), b.Mul(x, y), b.Fresh("unused", smt.Int)})
		if err != nil || values[0].Int64() != -5 || values[1].Int64() != -4 || values[2].Int64() != -14 {
			t.Fatalf("got %v, %v", values, err)
		}
		idle := b.Fresh("idle", smt.Bool)
		want(t, s, smt.Unsat, idle, low, high, b.Not(p), b.True)
		core, err := s.Core(t.Context())
		if err != nil || len(core) != 3 || slices.Contains(core, idle) {
			t.Fatalf("got a core of %d, %v", len(core), err)
		}
		s.Pop()
		want(t, s, smt.Sat, b.Eq(shared, b.Num(9)))
		want(t, s, smt.Unsat, b.False)
	}
}

func TestQuantifiers(t *testing.T) {
	b, s := smt.NewBuilder(), start(t, smt.Config{Workload: smt.Quantified})
	node := b.NewSort("Node")
	less := b.NewSymbol("less", smt.Bool, node, node)
	x, y, z := b.Var(node), b.Var(node), b.Var(node)
	c, d := b.Fresh("c", node), b.Fresh("d", node)
	transitive := b.Forall([]*smt.Term{x, y, z}, b.Implies(b.And(b.App(less, x, y), b.App(less, y, z)), b.App(less, x, z)))
	strict := b.ForallOn([]*smt.Term{x}, []*smt.Term{b.App(less, x, x)}, b.Not(b.App(less, x, x)))
	cycle := b.And(b.App(less, c, d), b.App(less, d, c))
	want(t, s, smt.Unsat, transitive, strict, cycle)
	s.Watch(transitive)
	want(t, s, smt.Sat, strict, cycle)
	got, err := s.Bools(t.Context(), []*smt.Term{transitive, b.Eq(c, d), cycle})
	if err != nil || !slices.Equal(got, []bool{false, false, true}) {
		t.Fatalf("got %v, %v", got, err)
	}
}

// Each level uses the one below twice, so that the tree has 2^60 leaves.
func TestSharingKeepsTextSmall(t *testing.T) {
	b := smt.NewBuilder()
	node := b.NewSort("Node")
	f, r := b.NewSymbol("f", node, node, node), b.NewSymbol("r", smt.Bool, node, node)
	x := b.Var(node)
	open, closed, nested := x, b.Fresh("c", node), b.App(r, x, x)
	for range 60 {
		open, closed = b.App(f, open, open), b.App(f, closed, closed)
	}
	for range 4 {
		y := b.Var(node)
		inner := b.Substitution([]*smt.Term{x}, []*smt.Term{y}).Apply(nested)
		nested = b.Eq(b.Forall([]*smt.Term{y}, b.Or(inner, b.App(r, x, y))), b.Forall([]*smt.Term{y}, b.Or(inner, b.App(r, y, x))))
	}
	script := smt.Script("two\rlines (check-sat)", b.Forall([]*smt.Term{x}, b.Or(nested, b.App(r, open, closed))))
	if len(script) > 20_000 || !strings.HasPrefix(script, "; two\n; lines") {
		t.Fatalf("the script has %d bytes and starts %.30q", len(script), script)
	}
}

// A formula over a sort with two members must agree with its expansion, whatever is shared or shadowed.
func TestRandomQuantifiersAgreeWithExpansion(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	b, s := smt.NewBuilder(), start(t, smt.Config{Workload: smt.Quantified})
	node := b.NewSort("Node")
	r := b.NewSymbol("r", smt.Bool, node, node)
	members := []*smt.Term{b.Fresh("c", node), b.Fresh("d", node)}
	vars := []*smt.Term{b.Var(node), b.Var(node), b.Var(node)}
	s.Assert(b.Forall(vars[:1], b.Or(b.Eq(vars[0], members[0]), b.Eq(vars[0], members[1]))))
	type pair struct{ quantified, expanded *smt.Term }
	bind := func(p pair, v []*smt.Term) pair {
		at := func(i int) *smt.Term { return b.Substitution(v, members[i:i+1]).Apply(p.expanded) }
		return pair{b.Forall(v, p.quantified), b.And(at(0), at(1))}
	}
	decided := false
	for range 40 {
		var pool []pair
		for range 4 {
			atom := b.App(r, vars[random.IntN(3)], vars[random.IntN(3)])
			pool = append(pool, pair{atom, atom})
		}
		for range 9 {
			p, q := pool[len(pool)-1], pool[random.IntN(len(pool))]
			if i := random.IntN(9); i < 3 {
				pool = append(pool, bind(p, vars[i:i+1]))
			} else {
				pool = append(pool, pair{b.Not(b.And(p.quantified, q.quantified)), b.Not(b.And(p.expanded, q.expanded))})
			}
		}
		p := bind(bind(bind(pool[len(pool)-1], vars[:1]), vars[1:2]), vars[2:])
		s.Push()
		answer, err := s.Check(t.Context(), 200*tuning.Tick, b.Not(b.Eq(p.quantified, p.expanded)))
		if answer == smt.Sat || err != nil {
			t.Fatalf("got %v, %v for\n%s", answer, err, smt.Script("", p.quantified))
		}
		decided = decided || answer == smt.Unsat && p.quantified.Quantified
		s.Pop()
	}
	if !decided {
		t.Fatal("no formula was decided")
	}
}

func TestSessionOutlivesLimitAndCancellation(t *testing.T) {
	b, s := smt.NewBuilder(), start(t, smt.Config{})
	p, hard := b.Fresh("p", smt.Bool), pigeons(b)
	s.Push()
	s.Assert(p)
	if answer, err := s.Check(t.Context(), 30*tuning.Tick, hard); answer != smt.Unknown || err != nil {
		t.Fatalf("past the limit: %v, %v", answer, err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Millisecond)
	defer cancel()
	if answer, err := s.Check(ctx, 0, hard); answer != smt.Unknown || !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("cancelled: %v, %v", answer, err)
	}
	want(t, s, smt.Unsat, b.Not(p))
	s.Pop()
	want(t, s, smt.Sat, b.Not(p))
}

func TestDumpReplays(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "queries")
	b, s := smt.NewBuilder(), start(t, smt.Config{DumpDir: dir, Label: "Spec"})
	x := b.Fresh("x", smt.Int)
	want(t, s, smt.Unsat, b.Lt(x, b.Num(0)), b.Lt(b.Num(0), x))
	s.Close()
	files, err := os.ReadDir(dir)
	if err != nil || len(files) != 1 {
		t.Fatalf("got %v, %v", files, err)
	}
	if out, err := exec.Command("z3", filepath.Join(dir, files[0].Name())).Output(); !strings.Contains(string(out), "unsat") {
		t.Fatalf("got %q, %v", out, err)
	}
}

func TestMissingSolver(t *testing.T) {
	_, err := solver.Start(t.Context(), smt.Config{Command: "no-such-solver"})
	var missing *smt.MissingError
	if !errors.As(err, &missing) || !strings.Contains(err.Error(), "install z3") {
		t.Fatalf("got %v", err)
	}
}

func TestUnrollingMovesOnFromPropositions(t *testing.T) {
	b, s := smt.NewBuilder(), start(t, smt.Config{Workload: smt.Unrolling})
	p, q, x := b.Fresh("p", smt.Bool), b.Fresh("q", smt.Bool), b.Fresh("x", smt.Int)
	s.Assert(b.Eq(p, q))
	want(t, s, smt.Unsat, p, b.Not(q))
	want(t, s, smt.Sat, p)
	values, err := s.Ints(t.Context(), []*smt.Term{b.Mod(b.Ite(q, b.Sub(x, b.Num(7)), x), b.Num(3))})
	if err != nil || values[0].Int64() != 2 {
		t.Fatalf("got %v, %v", values, err)
	}
	s.Assert(b.Eq(q, b.Lt(x, b.Num(0))))
	want(t, s, smt.Unsat, p, b.Eq(x, b.Num(1)))
}
