package liveness

import (
	"context"
	"sync"

	"kinduct/internal/base/tuning"
)

// crew is the readers that share a piece of work.
type crew struct {
	ctx     context.Context
	pace    func()
	readers []*reader
}

// first gives the least index below n for which test is true, or n. A test gets a crew of one. Every lesser
// index has been tested, and the error of the least index counts, so timing does not change the result.
func (c crew) first(n int, test func(c crew, i int) (bool, error)) (int, error) {
	if n <= tuning.LivenessBatch || len(c.readers) == 1 {
		c.readers = c.readers[:1]
		return c.scan(0, n, test)
	}
	var (
		mu          sync.Mutex
		next, least = 0, n
		fault       error
		crash       any
		group       sync.WaitGroup
	)
	take := func() (from, to int) {
		mu.Lock()
		defer mu.Unlock()
		next += tuning.LivenessBatch
		return next - tuning.LivenessBatch, min(next, least)
	}
	for i := range c.readers {
		member := crew{c.ctx, c.pace, c.readers[i : i+1]}
		group.Go(func() {
			defer func() {
				if problem := recover(); problem != nil {
					mu.Lock()
					defer mu.Unlock()
					crash, least = problem, 0
				}
			}()
			for from, to := take(); from < to; from, to = take() {
				at, err := member.scan(from, to, test)
				mu.Lock()
				if at < to && at < least {
					least, fault = at, err
				}
				mu.Unlock()
			}
		})
	}
	if group.Wait(); crash != nil {
		panic(crash) // on the caller's goroutine, where it can be reported
	}
	return least, fault
}

func (c crew) scan(from, to int, test func(c crew, i int) (bool, error)) (int, error) {
	for i := from; i < to; i++ {
		if i%tuning.LivenessBatch == tuning.LivenessBatch-1 {
			if err := c.proceed(); err != nil {
				return i, err
			}
		}
		if found, err := test(c, i); found || err != nil {
			return i, err
		}
	}
	return to, nil
}

// proceed waits for the engine's turn, and returns the context's error.
func (c crew) proceed() error {
	c.pace()
	return c.ctx.Err()
}

// reader is the one that works for the calling goroutine.
func (c crew) reader() *reader { return c.readers[0] }
