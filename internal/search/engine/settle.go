package engine

import (
	"cmp"
	"fmt"
	"slices"

	"kinduct/internal/kernel"
)

// Settle records an outcome. The first decisive one closes the goal; Unknown and Bounded are only remembered.
// A decisive one comes from Confirm or from another board. It is a bug if it is not of this goal and these instances.
func (b *Board) Settle(goal *Goal, outcome Outcome) {
	if outcome.Verdict == Proved && !b.proves(goal, outcome) || outcome.Verdict.Fault() && !outcome.fault.Shows(goal, b.family) {
		panic(fmt.Sprintf("%s is said to be %s, with no evidence for these sizes", goal.Name, outcome.Verdict))
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if !b.isOpen(goal) {
		return
	}
	e := b.entries[goal]
	if !outcome.Verdict.Decisive() {
		e.undecided = append(e.undecided, outcome)
		return
	}
	e.decided = &outcome
	if outcome.Verdict == Proved {
		e.safety = &outcome
	}
	b.stopped = outcome.Verdict.Fault() && !b.keepGoing
	b.signal()
}

// proves says that an outcome has a theorem for each part of a goal.
func (b *Board) proves(goal *Goal, o Outcome) bool {
	return (o.safety.Covers(goal, kernel.Safety, b.family) || goal.IsLive() && !goal.HasSafety()) &&
		(o.live.Covers(goal, kernel.Live, b.family) || !goal.IsLive())
}

// Prove records a theorem, with the engine, notes and reliance of how. A goal is settled once each of its parts has one.
// It is a bug if the theorem is for other instances than the board's.
func (b *Board) Prove(theorem *kernel.Theorem, how Outcome) {
	goal := theorem.Goal()
	how.Verdict, how.Proof = Proved, theorem.Proof()
	switch {
	case theorem.Covers(goal, kernel.Safety, b.family):
		how.safety = theorem
	case theorem.Covers(goal, kernel.Live, b.family):
		how.live = theorem
	default:
		panic("a theorem is for other sizes than those that were asked for")
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	e := b.entries[goal]
	if e == nil {
		return
	}
	if how.safety != nil {
		e.safety = cmp.Or(e.safety, &how)
	} else {
		e.live = cmp.Or(e.live, &how)
	}
	if whole := joined(e.safety, e.live); b.isOpen(goal) && b.proves(goal, *whole) {
		e.decided = whole
	}
	b.signal()
}

// Theorems lists the theorems of a Proved outcome.
func (o Outcome) Theorems() []*kernel.Theorem {
	return slices.DeleteFunc([]*kernel.Theorem{o.safety, o.live}, func(t *kernel.Theorem) bool { return t == nil })
}

// joined is the proof of two parts, of which one may be nil. It has symbolic evidence only if both do.
func joined(safety, live *Outcome) *Outcome {
	if safety == nil || live == nil {
		return cmp.Or(safety, live)
	}
	whole := *live
	whole.safety = safety.safety
	whole.Assuming, whole.Notes = safety.Assuming|live.Assuming, slices.Concat(safety.Notes, live.Notes)
	if safety.Proof == nil || live.Proof == nil {
		whole.Engine, whole.Proof = Explicit, nil
		return &whole
	}
	proof := *safety.Proof
	proof.Fairness, proof.Lemmas = live.Proof.Fairness, AppendNew(slices.Clip(proof.Lemmas), live.Proof.Lemmas...)
	proof.Queries = slices.Concat(proof.Queries, live.Proof.Queries)
	whole.Proof = &proof
	return &whole
}
