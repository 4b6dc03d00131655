package engine

import (
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/source"
)

// Standing is what is known of an obligation. Of several, the greatest stands for them all.
type Standing uint8

// The standings.
const (
	Holds Standing = iota + 1
	Undecided
	Fails // with a counterexample to induction that the evaluator has confirmed
)

func (s Standing) String() string { return [...]string{"none", "holds", "undecided", "fails"}[s] }

// MarshalText returns the standing's name.
func (s Standing) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// Cell says whether an action keeps one conjunct of an invariant, given all of them.
type Cell struct {
	Lemma    string
	Pos      source.Pos
	Action   string
	Standing Standing
	Breach   *Breach // if it Fails
}

// Subject names the conjunct, or gives its place if it has no name and is long.
func (c Cell) Subject() string {
	const longest = 50
	switch {
	case c.Pos.File == nil:
		return "the claim that " + c.Lemma
	case len(c.Lemma) > longest:
		return "the conjunct at " + c.Pos.String()
	}
	return c.Lemma
}

// Breach is a counterexample to induction. Its first state may be unreachable.
type Breach struct {
	Action string // with its arguments, if they are known
	// There is no Before for Init, and no After at a deadlock or an error.
	Before, After core.State
	Error         string           // that the step or the conjunct raises, if any
	Matter        []*core.Variable // the variables that the action and the conjunct read, or that change
	Sizes         string           // of its instance, as in "Node=2"
}
