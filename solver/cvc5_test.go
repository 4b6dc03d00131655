package solver_test

import (
	"os/exec"
	"slices"
	"testing"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
)

func TestCVC5(t *testing.T) {
	if _, err := exec.LookPath("cvc5"); err != nil {
		t.Skip("cvc5 is not installed")
	}
	// The second session gets the process of the first.
	for range 2 {
		b, s := smt.NewBuilder(), start(t, smt.Config{Command: "cvc5", Workload: smt.Unrolling})
		flag, n, node := b.Fresh("flag", smt.Bool), b.Fresh("n", smt.Int), b.NewSort("Node")
		s.Assert(flag)
		want(t, s, smt.Sat)
		x, f := b.Var(node), b.NewSymbol("f", smt.Int, node)
		s.Assert(b.Forall([]*smt.Term{x}, b.Eq(b.App(f, x), b.Num(-7))))
		is := b.Eq(n, b.App(f, b.Fresh("c", node)))
		want(t, s, smt.Sat, is)
		if got, err := s.Ints(t.Context(), []*smt.Term{n}); err != nil || got[0].Int64() != -7 {
			t.Errorf("n is %v, %v", got, err)
		}
		positive := b.Lt(b.Num(0), n)
		want(t, s, smt.Unsat, is, positive)
		if core, err := s.Core(t.Context()); err != nil || !slices.Contains(core, is) || !slices.Contains(core, positive) {
			t.Errorf("the core is %v, %v", core, err)
		}
		s.Push()
		s.Assert(pigeons(b))
		if got, err := s.Check(t.Context(), 20*tuning.Tick); got != smt.Unknown || err != nil {
			t.Errorf("past the limit: %v, %v", got, err)
		}
		s.Pop()
		want(t, s, smt.Unsat, b.Not(flag))
		s.Close()
	}
}
