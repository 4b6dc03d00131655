package engine

import (
	"context"
	"slices"
	"sync"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/sizing"
)

// Board is where the engines of one job meet. All its methods are safe for concurrent use.
type Board struct {
	*ledger
	family    *sizing.Family
	keepGoing bool
	goals     []*Goal

	mu         sync.Mutex
	entries    map[*Goal]*entry
	stopped    bool
	changed    chan struct{}
	invariants []*core.Expr
	search     *Search
	warnings   []string
}

type entry struct {
	decided   *Outcome
	undecided []Outcome
	safety    *Outcome
	live      *Outcome
	bound     int
}

// Search is the account of an explicit search.
type Search struct {
	Complete  bool // every reachable state was seen
	Distinct  int64
	Generated int64
	Depth     int       // the states of the longest shortest trace, as TLC counts
	Collision float64   // the chance that two states shared a fingerprint
	Coverage  *Coverage // if it was asked for
	// Met says of some of the Premises, by name, whether they were true or failed in any state.
	Met map[string]bool
}

// NewBoard makes a board for goals in all the instances of a family. Without keepGoing, the first violation or error closes every goal.
func NewBoard(family *sizing.Family, goals []*Goal, keepGoing bool) *Board {
	return newBoard(&ledger{}, family, goals, keepGoing)
}

// Fork makes a board for a side job. It shares candidate lemmas, statistics and progress with b.
func (b *Board) Fork(goals []*Goal) *Board { return newBoard(b.ledger, b.family, goals, b.keepGoing) }

func newBoard(l *ledger, family *sizing.Family, goals []*Goal, keepGoing bool) *Board {
	b := &Board{ledger: l, family: family, keepGoing: keepGoing, goals: goals, entries: map[*Goal]*entry{}, changed: make(chan struct{})}
	for _, goal := range goals {
		b.entries[goal] = &entry{bound: -1}
	}
	return b
}

// Goals lists all goals, in the order of the report.
func (b *Board) Goals() []*Goal { return b.goals }

// Open lists the goals that are still to be decided.
func (b *Board) Open() []*Goal {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(b.goals), func(goal *Goal) bool { return !b.isOpen(goal) })
}

// IsOpen says that the goal is still to be decided.
func (b *Board) IsOpen(goal *Goal) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.isOpen(goal)
}

func (b *Board) isOpen(goal *Goal) bool {
	e := b.entries[goal]
	return e != nil && e.decided == nil && !b.stopped
}

// OpenLive lists the open goals that have Live parts of which there is no proof yet.
func (b *Board) OpenLive() []*Goal {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(b.goals), func(goal *Goal) bool {
		return !b.isOpen(goal) || !goal.IsLive() || b.entries[goal].live != nil
	})
}

// Safety gives the proof of a goal's safety parts, if there is one yet.
func (b *Board) Safety(goal *Goal) (Outcome, bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if e := b.entries[goal]; e != nil && e.safety != nil {
		return *e.safety, true
	}
	return Outcome{}, false
}

// Outcome gives a goal's decisive outcome. Failing that it gives the last other one, and failing that Unknown.
func (b *Board) Outcome(goal *Goal) Outcome {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch e := b.entries[goal]; {
	case e.decided != nil:
		return *e.decided
	case len(e.undecided) > 0:
		return e.undecided[len(e.undecided)-1]
	}
	return Outcome{Verdict: Unknown}
}

// Attempts lists the Unknown and Bounded outcomes of a goal, oldest first.
func (b *Board) Attempts(goal *Goal) []Outcome {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.entries[goal].undecided)
}

// Reach records that no trace of at most so many steps violates the goal's safety parts.
func (b *Board) Reach(goal *Goal, steps int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if e := b.entries[goal]; e != nil {
		e.bound = max(e.bound, steps)
	}
}

// Bound is the most steps given to Reach, or -1.
func (b *Board) Bound(goal *Goal) int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.entries[goal].bound
}

// Establish publishes predicates that are proved of every reachable state within the constraints, in every
// instance that the job covers. A proof that uses one proves it again, on its own encoding.
func (b *Board) Establish(invariants ...*core.Expr) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.invariants = AppendNew(b.invariants, invariants...)
	b.signal()
}

// Invariants lists what was given to Establish. The list only grows.
func (b *Board) Invariants() []*core.Expr {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clip(b.invariants)
}

// SetSearch records what an explicit search covered. A complete one is not replaced.
func (b *Board) SetSearch(search Search) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.search == nil || !b.search.Complete {
		b.search = &search
	}
}

// Search gives what was given to SetSearch, or nil.
func (b *Board) Search() *Search {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.search
}

// NeverFires is the warning of an action that is enabled in no reachable state, less its full stop.
func NeverFires(action string) string {
	return "The action " + action + " can never fire, so the result says nothing about it"
}

// NoInitialState is the warning that every verdict is vacuous.
const NoInitialState = "The model has no initial state within its constraints, so every property holds of nothing."

// Warn records a whole sentence for the user, once. Those of a Fork, being about a side job, are not shown.
func (b *Board) Warn(warning string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.warnings = AppendNew(b.warnings, warning)
}

// Warnings lists what was given to Warn.
func (b *Board) Warnings() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clip(b.warnings)
}

// Changed gives a channel that is closed when next a goal is settled or anything else is proved.
// Take it before reading the board, so that no change is missed.
func (b *Board) Changed() <-chan struct{} {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.changed
}

func (b *Board) signal() {
	close(b.changed)
	b.changed = make(chan struct{})
}

// While gives a context that also ends once none of the goals is open.
func (b *Board) While(ctx context.Context, goals ...*Goal) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		defer cancel()
		for {
			changed := b.Changed()
			if !slices.ContainsFunc(goals, b.IsOpen) {
				return
			}
			select {
			case <-changed:
			case <-ctx.Done():
				return
			}
		}
	}()
	return ctx, cancel
}
