package liveness

import (
	"iter"
	"slices"
	"sync"

	"kinduct/internal/search/explicit"
	"kinduct/internal/tla/core"
)

// graph is the states and steps that a search has found so far. Every state has a stuttering step, so a
// cycle of the graph is a behaviour even while the graph is incomplete.
type graph struct {
	mu      sync.Mutex
	nodes   []node
	steps   []step
	initial []int32
	// targets is kept under a VIEW, where a step may end in another state than the one that its node holds.
	targets []core.State
	viewed  bool
}

type node struct {
	state      core.State
	stutter    int32
	first, end int32 // its other steps
	latest     int32 // the last step added that leads to it
}

type step struct{ from, to int32 }

// Initial adds an initial state.
func (g *graph) Initial(id int32, state core.State) {
	g.addNode(id, state)
	g.initial = append(g.initial, id)
}

// Expanded adds the steps from a state, each once.
func (g *graph) Expanded(id int32, edges []explicit.Edge) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, edge := range edges {
		g.addNode(edge.To, edge.State)
	}
	first := int32(len(g.steps))
	for _, edge := range edges {
		if !g.hasStep(id, first, edge) {
			g.nodes[edge.To].latest = int32(len(g.steps))
			g.addStep(id, edge.To, edge.State)
		}
	}
	g.nodes[id].first, g.nodes[id].end = first, int32(len(g.steps))
}

// hasStep says that an edge stutters, or repeats a step from first on. Under a VIEW it may miss a repeat.
func (g *graph) hasStep(from, first int32, edge explicit.Edge) bool {
	same := func(s int32) bool { return !g.viewed || g.targets[s].Equal(edge.State) }
	to := &g.nodes[edge.To]
	return edge.To == from && same(to.stutter) || to.latest >= first && same(to.latest)
}

func (g *graph) addNode(id int32, state core.State) {
	for int(id) >= len(g.nodes) {
		g.nodes = append(g.nodes, node{})
	}
	if g.nodes[id].state == nil {
		g.nodes[id] = node{state: slices.Clone(state), stutter: int32(len(g.steps)), latest: noStep}
		g.addStep(id, id, state)
	}
}

func (g *graph) addStep(from, to int32, target core.State) {
	g.steps = append(g.steps, step{from, to})
	if g.viewed {
		g.targets = append(g.targets, slices.Clone(target))
	}
}

func (g *graph) stutters(s int32) bool { return g.nodes[g.steps[s].from].stutter == s }

func (g *graph) source(s int32) core.State { return g.nodes[g.steps[s].from].state }

func (g *graph) target(s int32) core.State {
	if g.viewed {
		return g.targets[s]
	}
	return g.nodes[g.steps[s].to].state
}

// stepsFrom yields the steps of a node, the stuttering one first.
func (g *graph) stepsFrom(id int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		n := &g.nodes[id]
		for s, more := n.first, yield(n.stutter); more && s < n.end; s++ {
			more = yield(s)
		}
	}
}

// pathTo gives a shortest path to a node: the node where it starts, and its steps.
func (g *graph) pathTo(goal int32) (start int32, steps []int32) {
	reachedBy := map[int32]int32{}
	queue := slices.Clone(g.initial)
	for _, id := range queue {
		reachedBy[id] = noStep
	}
	for ; queue[0] != goal; queue = queue[1:] {
		for s := range g.stepsFrom(queue[0]) {
			if _, seen := reachedBy[g.steps[s].to]; !seen {
				reachedBy[g.steps[s].to] = s
				queue = append(queue, g.steps[s].to)
			}
		}
	}
	for start = goal; reachedBy[start] != noStep; start = g.steps[reachedBy[start]].from {
		steps = append(steps, reachedBy[start])
	}
	slices.Reverse(steps)
	return start, steps
}

const noStep int32 = -1
