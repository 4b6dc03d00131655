// Package liveness decides the Live parts of properties on the graph of an explicit search.
//
// A violation is a fair behaviour of the property's negation. What of that formula depends on the course
// of a behaviour goes into a tableau; the rest, fairness included, is a condition on the cycles of the
// product of graph and tableau. The graph is searched for such a cycle each time that it has grown some
// fold, so that a violation in a large or infinite model is found early, at little cost to a proof.
package liveness

import (
	"context"
	"slices"

	"kinduct/internal/search/engine"
	"kinduct/internal/search/explicit"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/temporal"
)

const (
	// firstLook is the number of states below which an incomplete graph is not searched.
	firstLook = 300
	// growth is how many times larger the graph gets between two searches.
	growth = 6
	// lastLook is the most states that are searched after a search has given up, perhaps for lack of memory.
	lastLook = 100_000
)

// property is a goal that the engine looks after.
type property struct {
	goal       *engine.Goal
	evaluation temporal.Evaluation
	cases      []temporal.Case
	searched   int // the steps that the graph had when it was last searched
}

type checker struct {
	*table
	job        *engine.Job
	crew       crew
	properties []*property
	nextLook   int
	fair       []temporal.Case // what every fair behaviour satisfies
}

// Run decides the open goals in the job's instance.
func Run(ctx context.Context, job *engine.Job) error {
	if job.Instance == nil || len(job.Board.OpenLive()) == 0 {
		return explicit.Run(ctx, job)
	}
	c := newChecker(ctx, job)
	if len(c.properties) == 0 {
		return explicit.Run(ctx, job)
	}
	if job.Instance.Symmetry != nil {
		job.Board.Warn("SYMMETRY is not used: with a liveness property it can hide a violation, or show one that is not there.")
	}
	search, stop := context.WithCancel(ctx)
	defer stop()
	coverage := explicit.Explore(search, job, observer{c, stop})
	if coverage.Complete || len(c.nodes) < lastLook {
		c.look()
	}
	var notes []string
	if coverage.Complete && coverage.Assuming&engine.OnConstraint != 0 && len(c.properties) > 0 && c.isVacuous() {
		notes = []string{"No fair behaviour stays within the constraints, so any liveness property holds. Loosen them, or try --no-constraint."}
	}
	for _, p := range c.properties {
		switch {
		case ctx.Err() != nil:
		case coverage.Complete:
			c.postProof(p.goal, coverage.Assuming, notes)
		case coverage.Reason != "":
			c.postUnknown(p.goal, coverage.Reason)
		}
	}
	return nil
}

func newChecker(ctx context.Context, job *engine.Job) *checker {
	c := &checker{job: job, table: &table{graph: &graph{viewed: job.Instance.View != nil}}, nextLook: firstLook}
	c.crew = crew{ctx: ctx, pace: job.Pace}
	for range job.Options.Workers {
		c.crew.readers = append(c.crew.readers, &reader{table: c.table, ev: eval.New(ctx, job.Instance)})
	}
	parser := temporal.NewParser(temporal.Listed(c.crew.reader().ev))
	for _, goal := range job.Board.OpenLive() {
		negation, fairness, err := parser.Violation(job.Instance.Fairness, goal.Property.Live)
		if err != nil {
			c.postFault(c.crew.reader().ev, goal, nil)
			continue
		}
		c.properties = append(c.properties, &property{goal: goal, evaluation: parser.Evaluation(negation, fairness), cases: parser.Cases(negation, fairness)})
		c.fair = parser.Cases(parser.Join(temporal.And), fairness)
	}
	c.atoms, c.columns = parser.Atoms(), make([]column, len(parser.Atoms()))
	for _, r := range c.crew.readers {
		r.compiled = make([]*eval.Compiled, len(c.atoms))
	}
	return c
}

// observer is what the explicit search sees of a checker.
type observer struct {
	*checker
	stop context.CancelFunc
}

func (o observer) Level(int) {
	// The graph of a small model is searched once, when it is complete.
	if len(o.nodes) >= o.nextLook {
		o.look()
		o.nextLook = growth * len(o.nodes)
	}
	if len(o.properties) == 0 && !slices.ContainsFunc(o.job.Board.Open(), (*engine.Goal).HasSafety) {
		o.stop()
	}
}

// look searches the graph as it is, and keeps the properties that it does not violate.
func (c *checker) look() {
	defer c.job.Board.Stats().Time("liveness search")()
	c.fit()
	c.properties = slices.DeleteFunc(c.properties, func(p *property) bool {
		return !c.job.Board.IsOpen(p.goal) || c.crew.ctx.Err() != nil || p.searched < len(c.steps) && !c.survives(p)
	})
}

// survives settles a property if the graph shows a fault in it. It says that the search ended and found none.
func (c *checker) survives(p *property) bool {
	c.job.Board.Report(engine.Progress{Engine: engine.Explicit, Phase: "looking for cycles against " + p.goal.Name, Distinct: int64(len(c.nodes))})
	crew := c.crew
	var cancel context.CancelFunc
	crew.ctx, cancel = c.job.Board.While(crew.ctx, p.goal)
	defer cancel()
	from := p.searched
	p.searched = len(c.steps)
	failed, err := crew.firstFailure(p.evaluation, from)
	if err != nil {
		return false
	}
	if failed != noStep {
		c.reportFailure(p.goal, failed)
		return false
	}
	lasso, err := crew.violation(p.cases)
	if lasso != nil {
		c.reportLasso(p.goal, lasso)
	}
	return lasso == nil && err == nil
}

// isVacuous says that the graph has no fair behaviour.
func (c *checker) isVacuous() bool {
	lasso, err := c.crew.violation(c.fair)
	return lasso == nil && err == nil
}

// violation gives the shortest of the lassos that it finds for the cases, or nil. The error is the context's.
func (c crew) violation(cases []temporal.Case) (*walk, error) {
	var best *walk
	for _, each := range cases {
		product, err := c.multiply(each.Course)
		if err != nil {
			return nil, err
		}
		arcs, err := c.accepted(product, product.components(), each.Limits)
		if err != nil {
			return nil, err
		}
		if arcs == nil {
			continue
		}
		lasso, err := c.shorten(product, arcs, each.Limits)
		if err != nil {
			return nil, err
		}
		if best == nil || lasso.length() < best.length() {
			best = &lasso
		}
	}
	return best, nil
}

// firstFailure gives the first step, of those from some step on, on which an atom raises an error, or noStep.
// On the way the whole crew fills in the table that the search for cycles reads.
func (c crew) firstFailure(evaluation temporal.Evaluation, from int) (int32, error) {
	count := len(c.reader().steps) - from
	i, err := c.first(count, func(c crew, i int) (bool, error) {
		return c.reader().fails(evaluation, int32(from+i)), nil
	})
	if i == count {
		return noStep, err
	}
	return int32(from + i), err
}
