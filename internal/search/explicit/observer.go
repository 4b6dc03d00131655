package explicit

import (
	"fmt"
	"io"
	"math"
	"strings"

	"kinduct/internal/search/spill"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
)

// Observer is shown the graph of the states within the constraints. It takes notes of each state, which the search
// keeps for it, on disk and in checkpoints if need be.
type Observer interface {
	// Subject says what the notes are about. Those of a checkpoint are used only if it is the same.
	Subject() string
	// Noter makes one worker's part. Unless it needsTargets, an Edge has no State.
	Noter(ev *eval.Evaluator, room int) (note Noter, needsTargets bool)
	// Level is called, with the workers idle, each time that a level has been expanded.
	Level(Findings)
	// End is called once the search is over.
	End(Findings, Extent)
}

// Noter appends its notes on a state. The node is valid only during the call.
type Noter func(notes []byte, node *Node) []byte

// Node is a state with all its steps, perhaps with repeats.
type Node struct {
	Fingerprint uint64
	State       core.State
	Initial     bool
	Edges       []Edge
}

// Edge is a step. Under a VIEW, State may differ from that of the node that has the fingerprint.
type Edge struct {
	To     uint64
	Action int
	State  core.State
}

type notes struct {
	log  *spill.Log
	read int64
}

// Findings is a search as its observer sees it. It is valid until End returns.
type Findings struct{ s *search }

// Space is where the observer keeps what grows with the search.
func (f Findings) Space() *spill.Space { return f.s.space }

// Expanded is the number of states that have been expanded.
func (f Findings) Expanded() int64 {
	return f.s.history.size - f.Waiting()
}

// Waiting is the number of states that are yet to be.
func (f Findings) Waiting() int64 { return f.s.queue.current.size + f.s.queue.next.size }

// Resumed says that some of the notes were taken by an earlier run.
func (f Findings) Resumed() bool { return f.s.resumed }

// CanRepeat says that a second search would do no harm: nothing of this one shows but its result.
func (f Findings) CanRepeat() bool {
	model := f.s.job.Instance
	roots := append([]*core.Expr{model.Init, model.Next, model.Constraint, model.ActionConstraint, model.View}, model.Fairness...)
	for _, p := range model.Properties {
		roots = append(append(roots, p.Initially, p.Always, p.Step), p.Live...)
	}
	options := f.s.job.Options.Enumeration
	return options.Checkpoint == "" && options.Dump == nil && !hasEffects(roots...)
}

// Read passes on the notes that have not been read yet.
func (f Findings) Read(read func(*io.SectionReader) error) error {
	n := &f.s.notes
	size := n.log.Size()
	err := read(io.NewSectionReader(n.log, n.read, size-n.read))
	if n.read = size; f.s.keeper == nil {
		n.log.Close()
		*n = notes{log: f.s.space.NewLog()}
	}
	return err
}

// Explain words an error of the Space as the reason for an unknown verdict.
func (f Findings) Explain(err error) string { return f.s.explain(err) }

// AdmitTrace refuses a trace of so many states if it could not be replayed within the memory limit.
func (f Findings) AdmitTrace(states int) error { return f.s.admitTrace(states) }

// Retrace finds a behaviour whose states have these fingerprints. Under a VIEW several steps may do, and of those it
// takes one that suits, if there is one.
func (f Findings) Retrace(ev *eval.Evaluator, path []uint64, suits func(i int, before, next core.State) bool) ([]core.State, error) {
	prints := newFingerprinter(ev, f.s.group, 0)
	return follow(ev, len(path), func(i int, before, next core.State) match {
		switch {
		case !prints.isWithin(before, next, path[i], math.MaxUint64):
			return noMatch
		case i > 0 && !suits(i, before, next):
			return passable
		}
		return exact
	})
}

// dump is the Noter of --dump. As in TLC's, an initial state is filled.
func dump(ev *eval.Evaluator) Noter {
	quoted := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")
	return func(text []byte, node *Node) []byte {
		text = fmt.Appendf(text, `  s%x [label="`, node.Fingerprint)
		for i, v := range ev.Instance().Variables {
			text = fmt.Appendf(text, `%s = %s\l`, quoted.Replace(v.Name), quoted.Replace(node.State[i].String()))
		}
		if text = append(text, '"'); node.Initial {
			text = append(text, " style=filled"...)
		}
		text = append(text, "]\n"...)
		type arrow struct {
			to     uint64
			action int
		}
		drawn := map[arrow]bool{}
		for _, edge := range node.Edges {
			if a := (arrow{edge.To, edge.Action}); !drawn[a] {
				drawn[a] = true
				text = fmt.Appendf(text, "  s%x -> s%x [label=\"%s\"]\n", node.Fingerprint, edge.To, quoted.Replace(ev.ActionNames()[edge.Action]))
			}
		}
		return text
	}
}
