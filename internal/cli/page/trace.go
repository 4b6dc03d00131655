package page

import (
	"kinduct/internal/check/trace"
	"kinduct/internal/cli/report"
)

// longestLeaf is the longest value that is shown on one line, with no parts to unfold.
const longestLeaf = 60

// stepper is a trace to step through.
type stepper struct {
	Title   string
	Anchor  string // if set, it shows only once a link has led to it
	Notes   []string
	States  []state
	Closing string
}

type state struct {
	Action    string
	Place     string // of its PlusCal label
	InLoop    bool
	Variables []node
}

// change says how a value differs from its counterpart in the state before. It names a style.
type change string

const (
	unchanged change = ""
	changed   change = "changed"
	added     change = "added"
	removed   change = "removed"
)

// node is a value: a leaf with its Text, or a summary of Parts, which is unfolded if one of them changed.
type node struct {
	Label, Text, Was string
	Change           change
	Parts            []node
}

func newStepper(title string, t *trace.Trace) stepper {
	shown := stepper{Title: title}
	for i, s := range t.States {
		next := state{Action: s.Action, Place: s.Place(), InLoop: t.Loop != nil && i >= t.Loop.To}
		for _, v := range s.Variables {
			old, ok := t.States[max(i-1, 0)].Lookup(v.Name)
			if !ok {
				old = v.Value
			}
			next.Variables = append(next.Variables, newNode(v.Name, old, v.Value))
		}
		shown.States = append(shown.States, next)
	}
	if t.Loop != nil {
		shown.Closing = report.Closing(t.Loop)
	}
	return shown
}

func newNode(label string, old, now trace.Value) node {
	n := node{Label: label, Text: now.String()}
	if !old.Equal(now) {
		n.Change = changed
	}
	alike := old.Shape() == now.Shape()
	if n.Change == changed && (!alike || now.Shape() == trace.Scalar) {
		n.Was = old.String()
	}
	if now.Shape() == trace.Scalar || len(n.Text) <= longestLeaf && (n.Change == unchanged || !alike) {
		return n
	}
	if !alike {
		old = now
	}
	n.Text = report.Abridge(n.Text, longestLeaf)
	whole := func(of trace.Value, part trace.Part, how change) node {
		leaf := newNode(partLabel(of, part), part.Value, part.Value)
		leaf.Change = how
		return leaf
	}
	for _, part := range now.Parts() {
		if was, ok := old.At(part.Key); ok {
			n.Parts = append(n.Parts, newNode(partLabel(now, part), was, part.Value))
		} else {
			n.Parts = append(n.Parts, whole(now, part, added))
		}
	}
	for _, part := range report.Missing(now, old) {
		n.Parts = append(n.Parts, whole(old, part, removed))
	}
	return n
}

func partLabel(of trace.Value, part trace.Part) string {
	if of.Shape() == trace.Set {
		return ""
	}
	return report.Selector(of, part)
}
