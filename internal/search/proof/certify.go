package proof

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/kernel"
	"kinduct/internal/kernel/obligation"
	"kinduct/internal/search/engine"
)

// opening is a prover of the kernel's, once done is closed.
type opening struct {
	done   chan struct{}
	prover *kernel.Prover
	err    error
}

// Expect has the kernel get ready for some claims on another core, if there is one, while the search goes on.
func (c *Checker) Expect(ctx context.Context, claims ...*Claim) {
	if c.job.Options.Workers > 1 {
		c.open(ctx, claims)
	}
}

func (c *Checker) open(ctx context.Context, claims []*Claim) {
	if c.opening != nil {
		return
	}
	o, style, expected := &opening{done: make(chan struct{})}, c.Domain.Style(), plain(claims)
	c.opening = o
	// What it spends must not steer the search, which would see more or less of it from run to run.
	aside := *c.job
	aside.Meter = nil
	go func() {
		defer close(o.done)
		defer func() {
			if problem := recover(); problem != nil {
				o.err = &kernel.Mismatch{What: fmt.Sprint(problem)}
			}
		}()
		if o.prover, o.err = kernel.Open(ctx, aside.Family, style, aside.Kernel()); o.err == nil && len(expected) > 0 {
			_ = o.prover.Prepare(ctx, expected) // a proof meets the error again
		}
	}()
}

// kernel gives the prover that checks what the checker finds.
func (c *Checker) kernel(ctx context.Context) (*kernel.Prover, error) {
	defer c.job.InKernel()()
	c.open(ctx, nil)
	<-c.opening.done
	return c.opening.prover, c.opening.err
}

func (o *opening) close() {
	if <-o.done; o.prover != nil {
		o.prover.Close()
	}
}

// Evidence tells the kernel how the roots are proved, once Check has passed them.
func (c *Checker) Evidence(limit tuning.Work, roots ...*Claim) kernel.Induction {
	cone := c.Cone(c.Covering(roots...)...)
	claims := slices.DeleteFunc(slices.Clone(c.claims), func(claim *Claim) bool { return !slices.Contains(cone, claim) })
	evidence := kernel.Induction{Claims: plain(claims), Limit: tuning.KernelPatience * limit}
	hints := map[*argument]int{}
	for _, claim := range claims {
		for _, d := range c.entries[claim].duties {
			if _, known := hints[d.argument]; !known {
				hints[d.argument] = len(evidence.Hints)
				evidence.Hints = append(evidence.Hints, kernel.Hint{Claim: d.Claim, Needs: plain(d.needs), Instances: d.instances, Expected: d.took})
			}
			hint := &evidence.Hints[hints[d.argument]]
			hint.Places = append(hint.Places, d.Place)
		}
	}
	// The kernel proves only what a goal's hints need, and a lemma may be wanted for its own sake.
	wanted := slices.DeleteFunc(slices.Clone(roots), func(root *Claim) bool { return root.Kind != obligation.Lemma })
	evidence.Hints = append(evidence.Hints, kernel.Hint{Claim: Evaluable.Claim, Needs: plain(wanted)})
	return evidence
}

// certify has the kernel prove a goal whose claims are the roots. It gives nil if that refuses.
func (c *Checker) certify(ctx context.Context, limit tuning.Work, goal *engine.Goal, roots []*Claim) (*kernel.Theorem, error) {
	for {
		if failure, err := c.Prove(ctx, limit, roots...); failure != nil || err != nil {
			return nil, err
		}
		var theorem *kernel.Theorem
		prover, err := c.kernel(ctx)
		if err == nil {
			stop := c.job.InKernel()
			theorem, err = prover.Induct(ctx, goal, c.Evidence(limit, roots...))
			stop()
		}
		if !c.job.Refused(err) {
			return theorem, err
		}
		if mended, err := c.Mend(ctx, limit, err); !mended {
			return nil, err
		}
	}
}

// Mend tries another argument for an obligation that the kernel has refused, and says whether there is one. An unsat
// core may have left out a lemma, and a solver that has seen other queries may lose its way among the quantifiers.
func (c *Checker) Mend(ctx context.Context, limit tuning.Work, refusal error) (bool, error) {
	r, _ := errors.AsType[*kernel.Refusal](refusal)
	if r == nil || r.Obligation == nil {
		return false, nil
	}
	c.job.Board.Stats().Add("refusals of the kernel", 1)
	for _, claim := range c.claims {
		for _, d := range c.entries[claim].duties {
			switch {
			case d.Claim != r.Obligation.Claim || d.Place != r.Obligation.Place || d.argument == nil:
			case len(d.needs) < len(d.offered):
				d.needs = d.offered
				return true, nil
			case d.instances == nil:
				answer, err := c.askGround(ctx, tuning.GroundFactor*limit, d, d.offered)
				return answer == smt.Unsat, err
			}
		}
	}
	return false, nil
}
