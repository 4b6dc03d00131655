package engine

import (
	"cmp"
	"slices"
	"sync"

	"kinduct/internal/formula/smt"
	"kinduct/internal/tla/core"
)

// ledger is the part of a Board that holds across instances, and that a Fork therefore shares.
type ledger struct {
	stats Stats

	lock     sync.Mutex
	lemmas   []*core.Expr
	bug      string
	mishaps  smt.Mishaps
	listener func(Progress)
}

// Progress is a sign of life from an engine. Fields that mean nothing to it are zero.
type Progress struct {
	Engine   Name
	Phase    string // a few words, such as "sampling at Replicas=2"
	Depth    int
	Distinct int64 // states
	Queued   int64
	Lemmas   int
	// Closed is how many of the Obligations, each a conjunct under an action, have their support.
	Closed, Obligations int
	Stopped             bool // the engine has met a limit, and what it reported before is over
}

// Share offers candidate lemmas to the other engines, which prove them before they use them.
func (l *ledger) Share(lemmas ...*core.Expr) {
	l.lock.Lock()
	defer l.lock.Unlock()
	l.lemmas = AppendNew(l.lemmas, lemmas...)
}

// Lemmas lists the candidates. The list only grows, so a reader can keep its place in it.
func (l *ledger) Lemmas() []*core.Expr {
	l.lock.Lock()
	defer l.lock.Unlock()
	return slices.Clip(l.lemmas)
}

// Listen has the listener called for each Report, one call at a time. It must not use the board.
func (l *ledger) Listen(listener func(Progress)) {
	l.lock.Lock()
	defer l.lock.Unlock()
	l.listener = listener
}

// Report tells of progress. Engines call it a few times a second at most.
func (l *ledger) Report(progress Progress) {
	l.lock.Lock()
	defer l.lock.Unlock()
	if l.listener != nil {
		l.listener(progress)
	}
}

// Alarm records a bug of kinduct's that the kernel has caught. The first is kept.
func (l *ledger) Alarm(bug string) {
	l.lock.Lock()
	defer l.lock.Unlock()
	l.bug = cmp.Or(l.bug, bug)
}

// Bug gives what Alarm has kept, or "".
func (l *ledger) Bug() string {
	l.lock.Lock()
	defer l.lock.Unlock()
	return l.bug
}

// Suffer records what has befallen a solver.
func (l *ledger) Suffer(mishaps smt.Mishaps) {
	l.lock.Lock()
	defer l.lock.Unlock()
	l.mishaps |= mishaps
}

// Mishaps gives all that was given to Suffer.
func (l *ledger) Mishaps() smt.Mishaps {
	l.lock.Lock()
	defer l.lock.Unlock()
	return l.mishaps
}

// Stats gives the statistics of the run.
func (l *ledger) Stats() *Stats { return &l.stats }

// AppendNew appends the items that the list does not have.
func AppendNew[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
