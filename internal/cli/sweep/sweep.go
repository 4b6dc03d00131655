// Package sweep checks a model at many points.
//
// Workers take the points in order, each with the lemmas of the latest proof as candidates. Beside them, one
// worker looks for proofs that cover whole ranges (cover.go). Whichever settles a point first gives its row,
// and stops the other's work on it.
package sweep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"time"

	"kinduct/internal/base/fault"
	"kinduct/internal/check"
	"kinduct/internal/cli/grid"
	"kinduct/internal/cli/report"
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
)

// Sweep says what to check. Its functions are called one at a time.
type Sweep struct {
	Model   *check.Model
	Points  []grid.Point
	Options check.Options
	// TimeLimit is for each point, and for each attempt at a proof of many.
	TimeLimit time.Duration
	// Separate checks every point by itself, with no proof of many.
	Separate bool
	// Journal, if set, gets each row as it ends. The points that it holds already are not checked again.
	Journal *Journal
	// Show gets the rows in the order of the points.
	Show func(Row)
	// Keep gets each result that a row comes from.
	Keep func(*check.Result) error
}

// Outcome is what a sweep ends with.
type Outcome struct {
	Rows    []Row // in order; a point that was not reached has none
	Resumed int   // the rows that came from the journal
	Stale   int   // the journal's rows of another spec or other options, which were not used
}

type run struct {
	Sweep
	digest string
	fail   context.CancelCauseFunc

	mu      sync.Mutex
	rows    []*Row
	shown   int
	running map[int]context.CancelFunc
	lemmas  []*core.Expr
}

var errFinished = errors.New("every point has its row")

// Run checks the points. When ctx ends, it returns the rows that it has.
func (s Sweep) Run(parent context.Context) (Outcome, error) {
	ctx, fail := context.WithCancelCause(parent)
	defer fail(nil)
	r := &run{
		Sweep:   s,
		digest:  digest(s.Model, s.Options),
		fail:    fail,
		rows:    make([]*Row, len(s.Points)),
		running: map[int]context.CancelFunc{},
	}
	outcome := r.resume()
	r.showReady()
	r.work(ctx)
	for i, row := range r.rows {
		if row == nil {
			continue
		}
		if i >= r.shown {
			r.Show(*row)
		}
		outcome.Rows = append(outcome.Rows, *row)
	}
	if err := context.Cause(ctx); err != errFinished && parent.Err() == nil {
		return outcome, err
	}
	return outcome, nil
}

func (r *run) work(ctx context.Context) {
	all := make([]int, len(r.Points))
	for i := range all {
		all[i] = i
	}
	open := r.open(all)
	queue := make(chan int, len(open))
	for _, i := range open {
		queue <- i
	}
	close(queue)
	cores := cmp.Or(r.Options.Workers, runtime.GOMAXPROCS(0))
	workers := min(cores, len(open))
	r.Options.Workers = cores / max(workers, 1)
	var group sync.WaitGroup
	for worker := range workers {
		group.Go(func() {
			if worker == 0 && r.mayCover() {
				r.cover(ctx, open)
			}
			for i := range queue {
				r.checkPoint(ctx, i)
			}
		})
	}
	group.Wait()
}

// open returns those of the points that have no row yet.
func (r *run) open(points []int) []int {
	r.mu.Lock()
	defer r.mu.Unlock()
	var open []int
	for _, i := range points {
		if r.rows[i] == nil {
			open = append(open, i)
		}
	}
	return open
}

func (r *run) checkPoint(ctx context.Context, i int) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	r.mu.Lock()
	settled := r.rows[i] != nil
	r.running[i] = cancel
	r.mu.Unlock()
	if settled || ctx.Err() != nil {
		return
	}
	if r.excludeIfTooSmall(ctx, i) {
		return
	}
	result, err := r.check(ctx, r.Points[i].Of(r.Model))
	switch {
	case ctx.Err() != nil && (err != nil || result.Verdict == engine.Unknown || result.Verdict == engine.Bounded):
		// The point did not get its time, so it gets no row that a resumed sweep would trust.
	case errors.Is(err, fault.Stopped):
		r.settle(i, Row{Verdict: Verdict(engine.Unknown), Status: report.StatusUnknown, Reason: err.Error()})
	case err != nil:
		r.fail(fmt.Errorf("at %s: %w", r.Points[i], err))
	default:
		r.keep(result)
		r.settle(i, summarise(result))
	}
}

// excludeIfTooSmall settles a point whose sets cannot hold the members that the model names.
func (r *run) excludeIfTooSmall(ctx context.Context, i int) bool {
	reason := r.Points[i].Of(r.Model).TooSmall(ctx)
	if reason != "" {
		r.settle(i, Row{Verdict: Excluded, Reason: reason})
	}
	return reason != ""
}

func (r *run) check(ctx context.Context, model *check.Model) (*check.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, r.TimeLimit)
	defer cancel()
	options := r.Options
	r.mu.Lock()
	options.Candidates = r.lemmas
	r.mu.Unlock()
	return model.Check(ctx, options)
}

func (r *run) keep(result *check.Result) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if lemmas := result.Lemmas; len(lemmas) > 0 {
		r.lemmas = lemmas
	}
	if err := r.Keep(result); err != nil {
		r.fail(err)
	}
}

// settle gives a point its row, unless it has one.
func (r *run) settle(i int, row Row) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.rows[i] != nil {
		return
	}
	row.Version, row.Digest, row.TimeLimit = Version, r.digest, r.TimeLimit.Seconds()
	if row.unlucky {
		row.TimeLimit = 0 // it has not had its time, so a resumed sweep tries again
	}
	r.rows[i] = r.place(i, row)
	if cancel := r.running[i]; cancel != nil {
		cancel()
	}
	if r.Journal != nil {
		if err := r.Journal.Append(*r.rows[i]); err != nil {
			r.fail(err)
		}
	}
	r.showReady()
}

func (r *run) place(i int, row Row) *Row {
	row.At, row.Point = r.Points[i], r.Points[i].String()
	row.Sizes, row.Constants = report.Extents(row.At)
	return &row
}

func (r *run) showReady() {
	for ; r.shown < len(r.rows) && r.rows[r.shown] != nil; r.shown++ {
		r.Show(*r.rows[r.shown])
	}
	if r.shown == len(r.rows) {
		r.fail(errFinished)
	}
}
