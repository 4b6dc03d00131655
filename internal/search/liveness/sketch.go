package liveness

// Some properties hold for local reasons: the goal of a ~> is met wherever its premise is, or the fairness that is
// asked for follows, step by step, from the one that is assumed. The sketch shows that with no graph of the states.
// It has a node for each row of truths that a state has had, and each kind of step that left such a state leads to
// every node. So each behaviour has a path there with the same truths, and if the sketch has no fault, none has.

import (
	"bytes"
	"context"
	"io"
	"maps"
	"math"
	"slices"
	"sync"

	"kinduct/internal/base/tuning"
	"kinduct/internal/search/spill"
)

// letter is a kind of step: its role, the row of its source, and its own row.
type letter string

// The roles of a step.
const (
	stuttersLater byte = iota
	stuttersInitially
	moves
)

// alphabet is the letters of all the steps so far. The workers add to it, and it is read while they are idle.
type alphabet struct {
	mu      sync.Mutex
	letters map[letter]bool
	closed  bool // no property has a use for it any more
	alone   bool // no other notes are kept
}

// speller passes on the letters that one worker meets.
type speller struct {
	*alphabet
	known map[letter]bool
	room  []byte
}

// spellAll takes the noted steps of a state, each of a width.
func (s *speller) spellAll(initial bool, state row, steps []byte, width int) {
	role := stuttersLater
	if initial {
		role = stuttersInitially
	}
	s.spell(role, state, steps[8:width])
	for at := width; at < len(steps); at += width {
		if step := steps[at+8 : at+width]; at == width || !bytes.Equal(step, steps[at+8-width:at]) {
			s.spell(moves, state, step)
		}
	}
}

func (s *speller) spell(role byte, state, step row) {
	s.room = append(append(append(s.room[:0], role), state...), step...)
	if s.known[letter(s.room)] || len(s.known) > tuning.SketchSteps { // past which no sketch is drawn
		return
	}
	s.known[letter(s.room)] = true
	s.mu.Lock()
	defer s.mu.Unlock()
	s.letters[letter(s.room)] = true
}

// sketch gives the notes of the sketch, or false if it is too large.
func (a *alphabet) sketch(l *layout) (notes []byte, ok bool) {
	// States with one row may differ in their stuttering steps, and each kind of those gets a node.
	var nodes []letter
	leaving := map[letter][]letter{}
	for _, each := range slices.Sorted(maps.Keys(a.letters)) {
		if state := each[1:][:l.stateWidth]; each[0] == moves {
			leaving[state] = append(leaving[state], each)
		} else {
			nodes = append(nodes, each)
		}
	}
	if len(nodes)*len(a.letters) > tuning.SketchSteps {
		return nil, false
	}
	for id, node := range nodes {
		state := node[1:][:l.stateWidth]
		notes = appendHead(notes, nodeName(id), node[0] == stuttersInitially, row(state))
		first := len(notes)
		notes = appendStep(notes, nodeName(id), row(node[1+l.stateWidth:]))
		for _, each := range leaving[state] {
			for to := range nodes {
				notes = appendStep(notes, nodeName(to), row(each[1+l.stateWidth:]))
			}
		}
		notes = l.endSteps(notes, first)
	}
	return notes, true
}

// nodeName stands in for a fingerprint.
func nodeName(id int) uint64 { return uint64(id+1) * 0x9e3779b97f4a7c15 }

// screen updates which properties the sketch clears. One that it does not clear, it never will.
func (c *checker) screen() {
	a := &c.alphabet
	if c.findings.Resumed() { // the letters of the earlier runs are not known
		c.forgoSketch()
	}
	if a.closed || len(a.letters) == c.screened {
		return
	}
	c.screened = len(a.letters)
	notes, ok := a.sketch(c.layout)
	g := &graph{layout: c.layout, space: spill.NewSpace(spill.Limits{Memory: math.MaxInt64})}
	defer g.space.Close()
	ok = ok && g.read(bytes.NewReader(notes), c.crew.proceed) == nil
	a.closed = true
	for _, p := range c.properties {
		if p.cleared = p.cleared && ok && isFaultless(c.crew.ctx, g, p); p.cleared {
			a.closed = false
		}
	}
}

func (c *checker) forgoSketch() {
	c.alphabet.closed = true
	for _, p := range c.properties {
		p.cleared = false
	}
}

func (c *checker) isCleared() bool {
	return !slices.ContainsFunc(c.properties, func(p *property) bool { return !p.cleared })
}

// trustSketch stops the notes if the sketch has cleared every property. Should it cease to, the search is repeated.
func (c *checker) trustSketch() {
	model := c.job.Instance
	mayBeVacuous := len(model.Fairness) > 0 && (model.Constraint != nil || model.ActionConstraint != nil) // which only the graph tells
	if c.alphabet.closed || mayBeVacuous || !c.findings.CanRepeat() {
		return
	}
	if c.screen(); c.isCleared() {
		c.alphabet.alone = c.findings.Read(func(*io.SectionReader) error { return nil }) == nil
	}
}

// isFaultless gives up after some work, since a sketch may reach far more of a tableau than the model does.
func isFaultless(ctx context.Context, sketch *graph, p *property) bool {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	batches := 0
	c := crew{ctx: ctx, readers: []*reader{{graph: sketch}}, pace: func() {
		if batches++; batches > tuning.SketchBatches {
			cancel()
		}
	}}
	if failed, err := c.firstFailure(p.evaluation, 0); failed != noStep || err != nil {
		return false
	}
	for _, each := range p.cases {
		if lasso, err := c.lasso(each); lasso != nil || err != nil {
			return false
		}
	}
	return true
}
