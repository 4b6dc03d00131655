package delta

// Tree is a decision tree. Each result in it lies below all the probes that its evaluation noted, so it is the result
// of any state that gets there. The zero Tree is empty.
type Tree[R any] struct{ root edge[R] }

// node fits in one cache line. Most have at most two children.
type node[R any] struct {
	probe *Probe
	near  [2]edge[R]
	far   *table[R]
}

// edge leads to a node or to a result, or is free.
type edge[R any] struct {
	answer uint64
	to     *node[R]
	result *R
}

func (e *edge[R]) isFree() bool { return e.to == nil && e.result == nil }

// table is open-addressed, and always has a free slot.
type table[R any] struct {
	edges []edge[R]
	used  int
}

// Constant gives the result if it depends on nothing, and otherwise nil.
func (t *Tree[R]) Constant() *R { return t.root.result }

// Find gives the result for the reader's state, or nil.
func (t *Tree[R]) Find(r *Reader) *R {
	e, epoch := &t.root, r.epoch
	for n := e.to; n != nil; n = e.to {
		p := n.probe
		if p.epoch != epoch {
			p.ask(epoch)
		}
		switch {
		case n.near[0].answer == p.hash:
			e = &n.near[0]
		case n.near[1].answer == p.hash:
			e = &n.near[1]
		case n.far == nil:
			return nil
		default:
			e = n.far.slot(p.hash)
		}
	}
	return e.result
}

func (t *table[R]) slot(answer uint64) *edge[R] {
	mask := uint64(len(t.edges) - 1)
	for at := answer & mask; ; at = (at + 1) & mask {
		if e := &t.edges[at]; e.answer == answer || e.isFree() {
			return e
		}
	}
}

// Add stores the result of the evaluation that was just recorded, in a state for which Find has none.
// Evaluations need not note their probes in the same order: a path that asks more than it must is still right.
func (t *Tree[R]) Add(r *Reader, result *R) {
	const nodeBytes, edgeBytes = 64, 48
	notes, at := r.notes, &t.root
	for r.Record(); at.to != nil; at = at.to.child() {
		at.to.probe.noted = r.recording
	}
	for _, p := range notes {
		if !p.follows() {
			at.to = &node[R]{probe: p}
			at = at.to.child()
			r.Size += nodeBytes
		}
	}
	at.result = result
	r.Size += edgeBytes
}

// child gives the edge for the present answer. If it is free, the caller fills it.
func (n *node[R]) child() *edge[R] {
	n.probe.Value()
	answer := n.probe.hash
	for i := range n.near {
		if e := &n.near[i]; e.answer == answer || e.isFree() {
			e.answer = answer
			return e
		}
	}
	if n.far == nil {
		n.far = &table[R]{edges: make([]edge[R], 4)}
	}
	t := n.far
	if e := t.slot(answer); !e.isFree() {
		return e
	}
	if t.used++; 2*t.used > len(t.edges) {
		old := t.edges
		t.edges = make([]edge[R], 2*len(old))
		for _, e := range old {
			if !e.isFree() {
				*t.slot(e.answer) = e
			}
		}
	}
	e := t.slot(answer)
	e.answer = answer
	return e
}
