package proof_test

import (
	"testing"

	"kinduct/internal/search/proof"
)

func TestWholeProvesOnlyWhatIsInductive(t *testing.T) {
	for name, c := range map[string]struct {
		lemmas []string
		proved bool
	}{
		"enough":                 {[]string{"Idle", "Needed"}, true},
		"too few":                {[]string{"Idle"}, false},
		"one that a step breaks": {[]string{"Needed", "Small"}, false},
		"one that Init breaks":   {[]string{"Needed", "Unborn"}, false},
		"a contradiction":        {[]string{"Never"}, false},
	} {
		t.Run(name, func(t *testing.T) {
			job := newJob(t, "INVARIANT Goal CHECK_DEADLOCK FALSE")
			goals := job.Board.Goals()
			theorems, err := proof.Whole(t.Context(), job, proof.Domain{Instance: job.Instance}, goals, calls(t, job, c.lemmas...), limit)
			if err != nil || c.proved && len(theorems) != len(goals) || !c.proved && len(theorems) > 0 {
				t.Errorf("got %d theorems of %d goals, and %v", len(theorems), len(goals), err)
			}
		})
	}
}
