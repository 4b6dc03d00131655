//go:build unix

package solver_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"kinduct/internal/formula/smt"
	"kinduct/solver"
)

func TestOneProcessServesSessionsAlike(t *testing.T) {
	starts := filepath.Join(t.TempDir(), "starts")
	command := script(t, `printf x >>'`+starts+`'; exec z3 "$@"`)
	// session is closed after its context has ended, as those of an engine are.
	session := func(workload smt.Workload, seed int64, asks bool) (outcome string) {
		ctx, cancel := context.WithCancel(t.Context())
		s, err := solver.Start(ctx, smt.Config{Command: command, Workload: workload, Seed: seed})
		if err != nil {
			t.Fatal(err)
		}
		defer s.Close()
		defer cancel()
		if !asks {
			return ""
		}
		b := smt.NewBuilder()
		var terms []*smt.Term
		for range 30 {
			terms = append(terms, b.Fresh("p", smt.Bool))
		}
		for i := range 80 {
			s.Assert(b.Or(terms[i%30], b.Not(terms[(7*i+3)%29]), terms[(11*i+5)%23]))
		}
		want(t, s, smt.Sat)
		return fmt.Sprint(s.Spent())
	}
	workloads := []smt.Workload{smt.Unrolling, smt.Incremental, smt.Quantified}
	first := map[smt.Workload]string{}
	for round := range 3 {
		for _, workload := range workloads {
			got := session(workload, 1, true)
			if round == 0 {
				first[workload] = got
			} else if got != first[workload] {
				t.Errorf("workload %v took the work %s at first, and %s later", workload, first[workload], got)
			}
			session(workloads[round], 7, round > 0)
		}
	}
	if text, _ := os.ReadFile(starts); len(text) != 1 {
		t.Errorf("%d processes were started", len(text))
	}
}
