package explicit

import (
	"slices"
	"sync/atomic"

	"kinduct/internal/tla/core"
)

// premise is a state predicate that the search looks out for. Until it is met, its negation is checked like an invariant.
type premise struct {
	core.Named
	met atomic.Bool // it was true in a state, or failed there
}

// watchPremises leaves out those whose evaluation would show, by its effects or in the coverage.
func (s *search) watchPremises() {
	for _, p := range s.job.Options.Enumeration.Premises {
		if !s.job.Options.Enumeration.Coverage && !hasEffects(p.Expr) {
			s.premises = append(s.premises, &premise{Named: p})
		}
	}
}

// hasEffects passes over nil.
func hasEffects(es ...*core.Expr) (impure bool) {
	core.WalkCalls(core.New(core.Tuple, slices.DeleteFunc(es, func(e *core.Expr) bool { return e == nil })...), func(e *core.Expr) bool {
		impure = impure || e.IsImpure()
		return !impure
	})
	return impure
}

// lookout is a premise that one worker has not met yet.
type lookout struct {
	*premise
	negation int // among the predicates
}

// lookOut is called for each new state, once the predicates are loaded.
func (w *worker) lookOut() {
	open := w.lookouts[:0]
	for _, l := range w.lookouts {
		if l.met.Load() {
			continue
		}
		if unmet, _ := w.predicates.Holds(l.negation); unmet {
			open = append(open, l)
		} else {
			l.met.Store(true)
		}
	}
	w.lookouts = open
}

// metPremises has no entry for a premise that an earlier run may have met.
func (s *search) metPremises() map[string]bool {
	met := map[string]bool{}
	for _, p := range s.premises {
		if p.met.Load() || !s.resumed {
			met[p.Name] = p.met.Load()
		}
	}
	return met
}
