package portfolio

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"kinduct/internal/formula/smt"
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
)

// survives says that the run can go on after an engine's error: the solver has died, but it has worked before, so
// other sessions may still work, and what has been found stands.
func (r *run) survives(err error) bool {
	_, broken := errors.AsType[*smt.BrokenError](err)
	if !broken || !slices.ContainsFunc(r.job.Board.Stats().Figures(), func(f engine.Figure) bool { return f.Name == "solve" }) {
		return false
	}
	r.job.Board.Suffer(smt.Died)
	r.job.Board.Warn(fmt.Sprintf("An engine was lost, because %v.", err))
	r.lostEngine.Store(true)
	return true
}

// explainMishap gives the reason for an unknown verdict if a solver has failed, and otherwise nothing.
// A crash that a new process made up for is no reason.
func (r *run) explainMishap() string {
	switch {
	case r.job.Board.Mishaps()&smt.OutOfMemory != 0:
		return "the solver ran out of memory; raise --memory"
	case r.lostEngine.Load():
		return "a solver process died; run the check again"
	}
	return ""
}

// keepLemmas passes on the lemmas every second if there are more, and once again when stop is called.
func (r *run) keepLemmas(keep func([]*core.Expr)) (stop func()) {
	if keep == nil {
		return func() {}
	}
	ctx, cancel := context.WithCancel(context.Background())
	var group sync.WaitGroup
	group.Go(func() {
		for kept, more := len(r.job.Board.Lemmas()), true; more; {
			more = sleep(ctx, time.Second)
			if all := engine.AppendNew(r.job.Board.Lemmas(), r.job.Board.Invariants()...); len(all) > kept {
				keep(all)
				kept = len(all)
			}
		}
	})
	return func() {
		cancel()
		group.Wait()
	}
}
