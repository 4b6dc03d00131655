package smt

import (
	"errors"
	"sync"
)

// Deal runs numbered tasks on some sessions, at most so many at once. Task i goes to session i modulo their number,
// whatever the timing, since a session's history bears on its answers. A session stops at a task that says so, or fails.
// Tasks may read terms, but not build them.
func Deal(sessions []Solver, workers, tasks int, run func(s Solver, task int) (more bool, err error)) error {
	var group sync.WaitGroup
	errs, cores := make([]error, len(sessions)), make(chan struct{}, max(1, workers))
	for lane, session := range sessions {
		group.Go(func() {
			more := true
			for task := lane; task < tasks && more && errs[lane] == nil; task += len(sessions) {
				cores <- struct{}{}
				more, errs[lane] = run(session, task)
				<-cores
			}
		})
	}
	group.Wait()
	return errors.Join(errs...)
}
