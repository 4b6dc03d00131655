package delta

// Tree is a decision tree. Each result in it lies below all the probes that its evaluation noted, so it is the result
// of any state that gets there. The zero Tree is empty.
type Tree[R any] struct {
	probe  *Probe // nil in a leaf
	edges  []edge[R]
	result *R
	used   int
}

// edge is a slot of an open-addressed table, which always has a free one.
type edge[R any] struct {
	answer uint64
	to     *Tree[R]
}

// Find gives the result for the reader's state, or nil.
func (t *Tree[R]) Find(r *Reader) *R {
	for p := t.probe; p != nil; p = t.probe {
		if p.epoch != r.epoch {
			p.ask()
		}
		if t = t.slot(p.hash).to; t == nil {
			return nil
		}
	}
	return t.result
}

func (t *Tree[R]) slot(answer uint64) *edge[R] {
	mask := uint64(len(t.edges) - 1)
	for at := answer & mask; ; at = (at + 1) & mask {
		if e := &t.edges[at]; e.answer == answer || e.to == nil {
			return e
		}
	}
}

// Add stores the result of the evaluation that was just recorded, in a state for which Find has none.
// Evaluations need not note their probes in the same order: a path that asks more than it must is still right.
func (t *Tree[R]) Add(r *Reader, result *R) {
	notes := r.notes
	r.recording++
	for t.probe != nil {
		t.probe.noted = r.recording
		t = t.descend(r)
	}
	for _, p := range notes {
		if !p.follows() {
			t.probe, t.edges = p, make([]edge[R], 2)
			t = t.descend(r)
		}
	}
	t.result = result
}

// descend gives the subtree for the present answer, which it makes if need be.
func (t *Tree[R]) descend(r *Reader) *Tree[R] {
	const bytes = 96
	t.probe.Value()
	if e := t.slot(t.probe.hash); e.to != nil {
		return e.to
	}
	if t.used++; 4*t.used > 3*len(t.edges) {
		old := t.edges
		t.edges = make([]edge[R], 2*len(old))
		for _, e := range old {
			if e.to != nil {
				*t.slot(e.answer) = e
			}
		}
	}
	r.Size += bytes
	to := &Tree[R]{}
	*t.slot(t.probe.hash) = edge[R]{t.probe.hash, to}
	return to
}
