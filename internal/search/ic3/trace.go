package ic3

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
	"kinduct/internal/tla/core"
)

// reached ends the round if a cube of bad states holds a state that is known to be reachable.
func (r *round) reached(o *proofObligation) {
	if at := r.samplesIn(o.cube).First(); at >= 0 {
		r.follow(r.sampler.Trace(at), o.next)
	}
	if r.startsIn(o.cube) {
		r.follow([]core.State{r.decode(r.init.Next)}, o.next)
	}
}

// follow continues a trace through a chain of obligations to a fault, and ends the round.
func (r *round) follow(trace []core.State, o *proofObligation) {
	for ; ; o = o.next {
		var here []*smt.Term
		for i, v := range trace[len(trace)-1] {
			here = append(here, r.holds(core.New(core.Eq, core.Ref(r.job.Instance.Variables[i]), core.Literal(v)), r.now, nil))
		}
		if r.sat(append(here, r.anyFault)...) {
			r.report(trace, r.step, r.faults)
		}
		if o == nil || !r.sat(slices.Concat(here, r.after(o.cube), []*smt.Term{r.moves})...) {
			break
		}
		trace = append(trace, r.decode(r.step.Next))
	}
	// Lifting takes every symbol of a step for a free choice, which those of CHOOSE and counters are not.
	if r.noLifting {
		r.drop("IC3 found a path to a fault that it cannot retrace; try --engine bmc", r.open()...)
	}
	r.noLifting = true
	panic(end{})
}

// report acts on the faults that the solver's model shows for a step from the end of a trace, and ends the round.
func (r *round) report(trace []core.State, step system.Step, faults []fault) {
	terms := make([]*smt.Term, len(faults))
	for i, f := range faults {
		terms[i] = f.term
	}
	var doubted []fault
	progress := false
	for i, shown := range r.bools(terms) {
		if !shown {
			continue
		}
		f, states := faults[i], trace
		if f.onStep {
			states = append(slices.Clip(trace), r.decode(step.Next))
		}
		switch {
		case f.goal == nil:
			r.grow(r.ctx, states)
			progress = true
		case r.confirm(f.goal, states):
			progress = true
		default:
			doubted = append(doubted, f)
		}
	}
	switch cut := r.sys.Truncated(); {
	case progress:
	case cut != nil && r.recursion < tuning.DeepestRecursion:
		r.recursion *= 2
	case cut != nil:
		panic(end{cut})
	default:
		for _, f := range doubted {
			r.drop("the solver sees a fault that the evaluator does not confirm; try --engine explicit", f.goal)
		}
	}
	panic(end{})
}
