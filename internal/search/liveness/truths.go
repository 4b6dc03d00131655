package liveness

import (
	"bytes"
	"encoding/binary"
	"slices"

	"kinduct/internal/search/explicit"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/temporal"
)

// The graph holds no states. Every atom is evaluated while the search has the states at hand, and its truth is noted.
//
// The notes on a state are its fingerprint, whether it is initial, a row of the truths of the predicates, and the
// number of its steps. Each step is the fingerprint of its end and a row of the truths of the actions. The first is
// the stuttering step, and no two are alike.

// row holds truths, in two bits each.
type row []byte

func (r row) get(i int) temporal.Truth { return temporal.Truth(r[i/4] >> (i % 4 * 2) & 3) }

func (r row) set(i int, truth temporal.Truth) { r[i/4] |= byte(truth) << (i % 4 * 2) }

// layout says where the truth of each atom is.
type layout struct {
	predicates, actions []*temporal.Atom
	place               []int // by an atom's Index
	isAction            []bool
	// enabled gives, for each action, the predicate that is its ENABLED, or -1. Where that is false, so is the action.
	enabled               []int
	stateWidth, stepWidth int // bytes of a row
}

func newLayout(atoms []*temporal.Atom) *layout {
	l := &layout{}
	for _, atom := range atoms {
		list := &l.predicates
		if atom.IsAction() {
			list = &l.actions
		}
		l.place, l.isAction, *list = append(l.place, len(*list)), append(l.isAction, atom.IsAction()), append(*list, atom)
	}
	for _, action := range l.actions {
		l.enabled = append(l.enabled, slices.IndexFunc(l.predicates, func(p *temporal.Atom) bool { return p.Enables(action) }))
	}
	l.stateWidth, l.stepWidth = (len(l.predicates)+3)/4, (len(l.actions)+3)/4
	return l
}

// noter evaluates the atoms for one goroutine.
type noter struct {
	*layout
	states  *eval.Predicates
	steps   []*eval.Compiled
	viewed  bool
	speller *speller // nil for none

	state, step row
}

func newNoter(l *layout, ev *eval.Evaluator, room int) *noter {
	n := &noter{layout: l, states: ev.Predicates(room), viewed: ev.Instance().View != nil, state: make(row, l.stateWidth), step: make(row, l.stepWidth)}
	for _, atom := range l.predicates {
		n.states.Add(atom.Expr)
	}
	for _, atom := range l.actions {
		n.steps = append(n.steps, ev.Compile(atom.Expr))
	}
	return n
}

// evaluateState fills n.state.
func (n *noter) evaluateState(state core.State) {
	clear(n.state)
	n.states.Load(state)
	for i := range n.predicates {
		n.state.set(i, temporal.TruthOf(n.states.Holds(i)))
	}
}

// evaluateStep fills n.step, after evaluateState. A nil next stutters, unless there are no actions to tell.
func (n *noter) evaluateStep(state, next core.State) {
	clear(n.step)
	for i, atom := range n.actions {
		switch {
		case next == nil && atom.Stuttering != 0:
			n.step.set(i, atom.Stuttering)
		case n.enabled[i] >= 0 && n.state.get(n.enabled[i]) == temporal.False:
			n.step.set(i, temporal.False)
		case next == nil:
			n.step.set(i, temporal.TruthOf(n.steps[i].Holds(state, state)))
		default:
			n.step.set(i, temporal.TruthOf(n.steps[i].Holds(state, next)))
		}
	}
}

func (n *noter) note(notes []byte, node *explicit.Node) []byte {
	start := len(notes)
	n.evaluateState(node.State)
	notes = appendHead(notes, node.Fingerprint, node.Initial, n.state)
	first := len(notes)
	n.evaluateStep(node.State, nil)
	notes = appendStep(notes, node.Fingerprint, n.step)
	width := 8 + n.stepWidth
	for _, edge := range node.Edges {
		// Only under a VIEW can two steps with one end differ. A repeat costs only room, so few steps are searched.
		const reach = 32
		repeats := func(alike func(truths row) bool) bool {
			for at := first; at < len(notes); at = max(at+width, len(notes)-reach*width) {
				if binary.LittleEndian.Uint64(notes[at:]) == edge.To && alike(notes[at+8:at+width]) {
					return true
				}
			}
			return false
		}
		if !n.viewed && repeats(func(row) bool { return true }) {
			continue
		}
		if n.evaluateStep(node.State, edge.State); !n.viewed || !repeats(func(truths row) bool { return bytes.Equal(truths, n.step) }) {
			notes = appendStep(notes, edge.To, n.step)
		}
	}
	if n.speller != nil && !n.speller.closed {
		n.speller.spellAll(node.Initial, n.state, notes[first:], width)
	}
	if n.speller != nil && n.speller.alone {
		return notes[:start]
	}
	return n.endSteps(notes, first)
}

// appendHead starts the notes on a state.
func appendHead(notes []byte, fingerprint uint64, initial bool, truths row) []byte {
	if notes = append(binary.LittleEndian.AppendUint64(notes, fingerprint), 0); initial {
		notes[len(notes)-1] = 1
	}
	return append(append(notes, truths...), 0, 0, 0, 0)
}

func appendStep(notes []byte, to uint64, truths row) []byte {
	return append(binary.LittleEndian.AppendUint64(notes, to), truths...)
}

// endSteps ends the notes on a state, whose head ended at first.
func (l *layout) endSteps(notes []byte, first int) []byte {
	binary.LittleEndian.PutUint32(notes[first-4:], uint32((len(notes)-first)/(8+l.stepWidth)))
	return notes
}

// reader reads the truths of a graph for one goroutine.
type reader struct {
	*graph
	// culprit is the condition that last ruled a component out. It is likely to rule out the next.
	culprit *temporal.Formula
	tries   int // at the parts of disjunctions
}

func (g *graph) stepRow(s int32) row { return g.stepRows[int(s)*g.stepWidth:][:g.stepWidth] }

func (g *graph) truth(atom *temporal.Atom, s int32) temporal.Truth {
	if g.isAction[atom.Index] {
		return g.stepRow(s).get(g.place[atom.Index])
	}
	return row(g.stateRows[int(g.steps[s].from)*g.stateWidth:]).get(g.place[atom.Index])
}

// satisfies evaluates a plain formula on a step.
func (g *graph) satisfies(f *temporal.Formula, s int32) bool {
	return f.Value(func(atom *temporal.Atom) temporal.Truth { return g.truth(atom, s) }) == temporal.True
}

// fails says that an atom raises an error on a step. Each state has one stuttering step.
func (g *graph) fails(e temporal.Evaluation, s int32) bool {
	return g.stutters(s) && !g.satisfies(e.State, s) || !g.satisfies(e.Step, s)
}
