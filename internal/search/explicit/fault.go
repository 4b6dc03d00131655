package explicit

import (
	"cmp"
	"slices"

	"kinduct/internal/kernel/witness"
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
)

// ending is why a search stopped checking a goal.
type ending struct {
	Faulty bool
	Trace  []uint64 // the hashes of the states that lead to the fault
	Reason string   // if there is none
}

func (s *search) goalOfKind(kind engine.Kind) *watched {
	for _, goal := range s.goals {
		if goal.Kind == kind {
			return goal
		}
	}
	return nil
}

// failStep handles an error of Init, Next, a constraint or the view.
func (w *worker) failStep(err error) {
	if !witness.IsFault(err) {
		w.giveUp(err.Error())
		return
	}
	w.miss("the search could not get past an error: " + err.Error())
	w.fault(w.goalOfKind(engine.Evaluation), nil)
}

func (w *worker) failProperty(goal *watched, next core.State, err error) {
	if err == nil || witness.IsFault(err) {
		w.fault(goal, next)
	} else if !goal.dropped.Swap(true) && w.ctx.Err() == nil {
		w.abandon(goal, err.Error())
	}
}

func (s *search) abandon(goal *watched, reason string) {
	goal.ending = ending{Reason: reason}
	postUnknown(s.job, goal.Goal, reason)
}

// fault reports the trace to the state that is being expanded, and on to next unless that is nil.
func (w *worker) fault(goal *watched, next core.State) {
	if goal == nil || w.ctx.Err() != nil || goal.dropped.Swap(true) {
		return
	}
	ev := eval.New(w.ctx, w.job.Instance)
	states, err := w.retrace(ev, w.position)
	if err != nil {
		if w.abandon(goal, err.Error()); !w.job.Options.KeepGoing {
			w.giveUp(err.Error())
		}
		return
	}
	if next != nil {
		states = append(states, slices.Clone(next))
	}
	goal.ending = ending{Faulty: true}
	for _, state := range states {
		goal.ending.Trace = append(goal.ending.Trace, state.Hash())
	}
	postFault(w.job, ev, goal.Goal, states)
}

// endAgain repeats what an earlier run concluded of a goal. Its fault is replayed like any other.
func (s *search) endAgain(goal *watched, e ending) {
	goal.dropped.Store(true)
	if !e.Faulty {
		s.abandon(goal, cmp.Or(e.Reason, "the search in the checkpoint had left it to another engine"))
		return
	}
	ev := eval.New(s.ctx, s.job.Instance)
	states, err := follow(ev, len(e.Trace), func(i int, _, next core.State) match { return matchIf(next.Hash() == e.Trace[i]) })
	if err != nil {
		s.abandon(goal, err.Error())
		return
	}
	goal.ending = e
	postFault(s.job, ev, goal.Goal, states)
}
