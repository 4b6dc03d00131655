package proof

import (
	"context"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/kernel"
	"kinduct/internal/kernel/obligation"
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
)

// Whole hands the kernel many lemmas that are known to be inductive with some goals, with no search for what each needs:
// that takes longer than it did to find them. They go in bundles, so that the hypotheses are stated only a few times.
// It gives no theorem if the kernel refuses.
func Whole(ctx context.Context, job *engine.Job, domain Domain, goals []*engine.Goal, lemmas []*core.Expr,
	limit tuning.Work) (theorems []*kernel.Theorem, err error) {
	encoding, err := domain.Encode(ctx, job)
	if err != nil {
		return nil, err
	}
	places := make([]int, len(encoding.Actions()))
	for i := range places {
		places[i] = i
	}
	var claims Claims
	for _, goal := range goals {
		claims.OfGoal(goal)
	}
	evidence := kernel.Induction{Claims: plain(append(claims.all, Evaluable)), Limit: limit}
	for bundle := range slices.Chunk(lemmas, 1+len(lemmas)/tuning.Bundles) {
		evidence.Claims = append(evidence.Claims, obligation.Claim{Kind: obligation.Lemma, Expr: core.Conj(bundle...)})
	}
	for _, claim := range evidence.Claims {
		evidence.Hints = append(evidence.Hints, kernel.Hint{Claim: claim, Places: places, Needs: evidence.Claims, Expected: tuning.KernelLaneWork})
	}
	prover, err := job.OpenKernel(ctx, domain.Style())
	if err != nil {
		return nil, err
	}
	defer prover.Close()
	defer job.InKernel()()
	for _, goal := range goals {
		theorem, err := prover.Induct(ctx, goal, evidence)
		if job.Refused(err) {
			break
		} else if err != nil {
			return nil, err
		}
		theorems = append(theorems, theorem)
	}
	return theorems, nil
}
