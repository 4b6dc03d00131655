// Package liveness decides the Live parts of properties on the graph of an explicit search.
//
// A violation is a fair behaviour of the property's negation. What of that formula depends on the course
// of a behaviour goes into a tableau; the rest, fairness included, is a condition on the cycles of the
// product of graph and tableau. The graph is searched for such a cycle each time that it has grown some
// fold, so that a violation in a large or infinite model is found early, at little cost to a proof.
package liveness

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/search/engine"
	"kinduct/internal/search/explicit"
	"kinduct/internal/search/spill"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/temporal"
)

// property is a goal that the engine looks after.
type property struct {
	goal       *engine.Goal
	evaluation temporal.Evaluation
	cases      []temporal.Case
	fair       []temporal.Case // what every fair behaviour satisfies
	searched   int             // the steps that the graph had when it was last searched
	cleared    bool            // by the sketch, so far
}

type checker struct {
	*graph
	job        *engine.Job
	ev         *eval.Evaluator
	crew       crew
	properties []*property
	nextLook   int64
	levelled   int64 // the states that were expanded at the last level
	findings   explicit.Findings
	stop       context.CancelFunc // ends the search

	alphabet alphabet
	screened int  // the letters that it had when the sketch was last searched
	lacking  bool // the graph is needed after all, and there are no notes of it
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
	if c.explore(ctx); c.lacking && ctx.Err() == nil {
		job.Board.Stats().Add("searches repeated for liveness", 1)
		c = newChecker(ctx, job)
		c.forgoSketch()
		c.explore(ctx)
	}
	return nil
}

func (c *checker) explore(ctx context.Context) {
	ctx, c.stop = context.WithCancel(ctx)
	defer c.stop()
	explicit.Explore(ctx, c.job, c)
}

func newChecker(ctx context.Context, job *engine.Job) *checker {
	c := &checker{job: job, graph: &graph{}, ev: eval.New(ctx, job.Instance), nextLook: tuning.LivenessFirstLook}
	c.crew = crew{ctx: ctx, pace: func() {
		job.Pace()
		c.space.Trim()
	}}
	for range job.Options.Workers {
		c.crew.readers = append(c.crew.readers, &reader{graph: c.graph})
	}
	parser := temporal.NewParser(temporal.Listed(c.ev))
	var broken []*engine.Goal
	c.properties, broken = parse(parser, job)
	for _, goal := range broken {
		c.postFault(c.ev, goal, nil)
	}
	c.layout, c.alphabet.letters = newLayout(parser.Atoms()), map[letter]bool{}
	return c
}

// parse reads the open Live parts, and sets aside the goals in which that raises an error.
func parse(parser *temporal.Parser, job *engine.Job) (properties []*property, broken []*engine.Goal) {
	for _, goal := range job.Board.OpenLive() {
		negation, fairness, err := parser.Violation(job.Instance.Fairness, goal.Property.Live)
		if err != nil {
			broken = append(broken, goal)
			continue
		}
		properties = append(properties, &property{
			goal: goal, evaluation: parser.Evaluation(negation, fairness),
			cases: parser.Cases(negation, fairness), fair: parser.Cases(parser.Join(temporal.And), fairness), cleared: true,
		})
	}
	return properties, broken
}

// Subject stands for the atoms, in their order.
func (c *checker) Subject() string {
	sum := sha256.New()
	for _, atom := range slices.Concat(c.predicates, c.actions) {
		fmt.Fprintln(sum, atom.Expr)
	}
	return hex.EncodeToString(sum.Sum(nil))
}

// Noter evaluates the atoms.
func (c *checker) Noter(ev *eval.Evaluator, room int) (explicit.Noter, bool) {
	n := newNoter(c.layout, ev, room)
	n.speller = &speller{alphabet: &c.alphabet, known: map[letter]bool{}}
	return n.note, len(c.actions) > 0
}

// Level searches the graph if it has grown enough. That of a small model is searched once, when it is complete.
func (c *checker) Level(findings explicit.Findings) {
	c.findings, c.space = findings, findings.Space()
	// When the levels shrink the search may be near its end, and the look is put off.
	expanded, width := findings.Expanded(), findings.Expanded()-c.levelled
	ending := findings.Waiting() < width && expanded < tuning.LivenessGrowth*c.nextLook
	if c.levelled = expanded; expanded >= c.nextLook && !ending || c.alphabet.alone {
		c.look()
		c.nextLook = tuning.LivenessGrowth * expanded
	}
	if expanded >= tuning.SketchTrusted && expanded-width < tuning.SketchTrusted {
		c.trustSketch()
	}
	if c.lacking || len(c.properties) == 0 && !slices.ContainsFunc(c.job.Board.Open(), (*engine.Goal).HasSafety) {
		c.stop()
	}
}

// End gives the verdicts that remain.
func (c *checker) End(findings explicit.Findings, extent explicit.Extent) {
	c.findings, c.space = findings, findings.Space()
	if extent.Complete || findings.Expanded() < tuning.LivenessLastLook {
		c.look()
	}
	if c.lacking {
		return
	}
	var notes []string
	if extent.Complete && extent.Assuming&engine.OnConstraint != 0 && len(c.properties) > 0 && c.isVacuous() {
		notes = []string{"No fair behaviour stays within the constraints, so any liveness property holds. Loosen them, or try --no-constraint."}
	}
	for _, p := range c.properties {
		switch {
		case c.crew.ctx.Err() != nil:
		case extent.Complete:
			if p.cleared {
				c.job.Board.Stats().Add("properties that needed no graph", 1)
			}
			c.postProof(p.goal, extent.Assuming, notes)
		case extent.Reason != "":
			c.postUnknown(p.goal, extent.Reason)
		}
	}
}

// look searches the graph as it is, and keeps the properties that it has searched in full and does not violate.
func (c *checker) look() {
	defer c.job.Board.Stats().Time("liveness search")()
	c.properties = slices.DeleteFunc(c.properties, func(p *property) bool { return !c.job.Board.IsOpen(p.goal) })
	c.screen()
	if len(c.properties) > 0 && c.isCleared() {
		return
	} else if c.alphabet.alone {
		c.lacking = len(c.properties) > 0
		return
	}
	err := c.readNotes(func() {
		c.properties = slices.DeleteFunc(slices.Clone(c.properties), func(p *property) bool {
			return c.crew.ctx.Err() != nil || !p.cleared && p.searched < len(c.steps) && !c.survives(p)
		})
	})
	if err != nil {
		for _, p := range c.properties {
			c.postUnknown(p.goal, c.findings.Explain(err))
		}
		c.properties = nil
	}
}

// readNotes brings the graph up to date, if any property is left, and then uses it. Either may run out of room.
func (c *checker) readNotes(use func()) (err error) {
	defer exhaustion(&err)
	err = c.findings.Read(func(notes *io.SectionReader) error {
		if len(c.properties) == 0 {
			return nil
		}
		c.reserve(int(c.findings.Expanded()), int(c.findings.Waiting()), notes.Size())
		return c.read(notes, c.crew.proceed)
	})
	if err == nil {
		use()
	}
	return err
}

// exhaustion, when deferred, turns a lack of room into *err.
func exhaustion(err *error) {
	switch problem := recover().(type) {
	case nil:
	case spill.Exhausted:
		*err = problem.Err
	default:
		panic(problem)
	}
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
func (c *checker) isVacuous() (vacuous bool) {
	if len(c.job.Instance.Fairness) == 0 {
		return c.findings.Expanded() == 0
	}
	_ = c.readNotes(func() { // an error loses only the note
		lasso, err := c.crew.violation(c.properties[0].fair)
		vacuous = lasso == nil && err == nil
	})
	return vacuous
}

// violation gives the shortest of the lassos that it finds for the cases, or nil. The error is the context's.
func (c crew) violation(cases []temporal.Case) (*walk, error) {
	var best *walk
	for _, each := range cases {
		lasso, err := c.lasso(each)
		if err != nil {
			return nil, err
		}
		if lasso != nil && (best == nil || lasso.length() < best.length()) {
			best = lasso
		}
	}
	return best, nil
}

func (c crew) lasso(of temporal.Case) (*walk, error) {
	p := &product{graph: c.reader().graph}
	defer p.free()
	conditions, err := c.multiply(p, of)
	if err != nil {
		return nil, err
	}
	arcs, err := c.accepted(p, p.components(), conditions)
	if arcs == nil || err != nil {
		return nil, err
	}
	lasso, err := c.shorten(p, arcs, conditions)
	if err != nil {
		return nil, err
	}
	return &lasso, nil
}

// firstFailure gives the first step, of those from some step on, on which an atom raises an error, or noStep.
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
