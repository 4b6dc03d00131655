package liveness

import (
	"bytes"
	"context"
	"math"

	"kinduct/internal/search/engine"
	"kinduct/internal/search/explicit"
	"kinduct/internal/search/spill"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/temporal"
)

// Walks looks for violations among the steps of one random walk at a time. Its graph is a small part of the model's,
// but the atoms, ENABLED included, have their real truths there. So a fair cycle of it is a fair behaviour.
type Walks struct {
	crew       crew
	noter      *noter
	properties []*property
	// Broken lists the goals whose formulas raise an error before any state.
	Broken []*engine.Goal
}

// Suspect is a behaviour that seems to violate a goal, and has yet to be replayed.
type Suspect struct {
	Goal   *engine.Goal
	States []core.State
	// Loop is the state that the last steps back to, or -1 if the formula raises an error at the end of the states.
	Loop int
}

// NewWalks prepares for the job's open Live parts.
func NewWalks(ctx context.Context, job *engine.Job, ev *eval.Evaluator) *Walks {
	const room = 4 << 20
	w := &Walks{crew: crew{ctx: ctx, pace: job.Pace}}
	parser := temporal.NewParser(temporal.Listed(ev))
	w.properties, w.Broken = parse(parser, job)
	w.noter = newNoter(newLayout(parser.Atoms()), ev, room)
	return w
}

// Suspects searches the steps of a walk that stays within the constraints.
func (w *Walks) Suspects(walk []core.State, wanted func(*engine.Goal) bool) (suspects []Suspect) {
	nodes := map[uint64]*explicit.Node{}
	var order []*explicit.Node
	for i, state := range walk {
		hash := state.Hash()
		if nodes[hash] == nil {
			nodes[hash] = &explicit.Node{Fingerprint: hash, State: state, Initial: i == 0}
			order = append(order, nodes[hash])
		}
		if i+1 < len(walk) {
			nodes[hash].Edges = append(nodes[hash].Edges, explicit.Edge{To: walk[i+1].Hash(), State: walk[i+1]})
		}
	}
	var notes []byte
	for _, node := range order {
		notes = w.noter.note(notes, node)
	}
	g := &graph{layout: w.noter.layout, space: spill.NewSpace(spill.Limits{Memory: math.MaxInt64})}
	defer g.space.Close()
	if w.crew.readers = []*reader{{graph: g}}; g.read(bytes.NewReader(notes), w.crew.proceed) != nil {
		return nil
	}
	states := func(start int32, steps []int32) (states []core.State) {
		for _, fingerprint := range g.fingerprints(start, steps) {
			states = append(states, nodes[fingerprint].State)
		}
		return states
	}
	for _, p := range w.properties {
		if !wanted(p.goal) {
			continue
		}
		if failed, _ := w.crew.firstFailure(p.evaluation, 0); failed != noStep {
			suspects = append(suspects, Suspect{p.goal, states(g.pathThrough(failed)), -1})
		} else if lasso, _ := w.crew.violation(p.cases); lasso != nil {
			suspects = append(suspects, Suspect{p.goal, states(lasso.start, lasso.steps())[:lasso.states()], len(lasso.stem)})
		}
	}
	return suspects
}
