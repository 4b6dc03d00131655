package delta

// Tree is a decision tree. Each result in it lies below all the probes that its evaluation noted, so it is the result
// of any state that gets there. The zero Tree is empty.
type Tree[R any] struct{ root *Node[R] }

// Node fits in one cache line. Most have at most two children, and the commonest leaves are shared.
type Node[R any] struct {
	probe  *Probe // nil in a leaf
	near   [2]edge[R]
	far    *table[R]
	result *R
}

type edge[R any] struct {
	answer uint64
	to     *Node[R]
}

// table is open-addressed, and always has a free slot.
type table[R any] struct {
	edges []edge[R]
	used  int
}

// Leaf makes a leaf, which any number of trees may share.
func Leaf[R any](result *R) *Node[R] { return &Node[R]{result: result} }

// Result is that of a leaf.
func (n *Node[R]) Result() *R { return n.result }

// Find gives the result for the reader's state, or nil.
func (t *Tree[R]) Find(r *Reader) *R {
	for n := t.root; n != nil; {
		p := n.probe
		if p == nil {
			return n.result
		} else if p.epoch != r.epoch {
			p.ask()
		}
		switch {
		case n.near[0].answer == p.hash:
			n = n.near[0].to
		case n.near[1].answer == p.hash:
			n = n.near[1].to
		case n.far == nil:
			return nil
		default:
			n = n.far.slot(p.hash).to
		}
	}
	return nil
}

func (t *table[R]) slot(answer uint64) *edge[R] {
	mask := uint64(len(t.edges) - 1)
	for at := answer & mask; ; at = (at + 1) & mask {
		if e := &t.edges[at]; e.answer == answer || e.to == nil {
			return e
		}
	}
}

// Add stores the result of the evaluation that was just recorded, in a state for which Find has none.
// Evaluations need not note their probes in the same order: a path that asks more than it must is still right.
func (t *Tree[R]) Add(r *Reader, leaf *Node[R]) {
	const nodeBytes, edgeBytes = 64, 32
	notes, at := r.notes, &t.root
	for r.Record(); *at != nil; at = (*at).child() {
		(*at).probe.noted = r.recording
	}
	for _, p := range notes {
		if !p.follows() {
			*at = &Node[R]{probe: p}
			at = (*at).child()
			r.Size += nodeBytes
		}
	}
	*at = leaf
	r.Size += edgeBytes
}

// child gives the place of the subtree for the present answer. If it is empty, the caller fills it.
func (n *Node[R]) child() **Node[R] {
	n.probe.Value()
	answer := n.probe.hash
	for i := range n.near {
		if e := &n.near[i]; e.answer == answer || e.to == nil {
			e.answer = answer
			return &e.to
		}
	}
	if n.far == nil {
		n.far = &table[R]{edges: make([]edge[R], 4)}
	}
	t := n.far
	if e := t.slot(answer); e.to != nil {
		return &e.to
	}
	if t.used++; 2*t.used > len(t.edges) {
		old := t.edges
		t.edges = make([]edge[R], 2*len(old))
		for _, e := range old {
			if e.to != nil {
				*t.slot(e.answer) = e
			}
		}
	}
	e := t.slot(answer)
	e.answer = answer
	return &e.to
}
