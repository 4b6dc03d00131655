package obligation

import (
	"kinduct/internal/formula/smt"
)

// Induction is an arbitrary state within the constraints. Claims hold if none breaks in Init, nor by a step from
// such a state in which all of them hold.
//
// An encoding has no successor for a step that may fail, and it may be wrong about that, as where it cuts a recursion
// short. So the claims must include Evaluates. If the state has the shapes of samples, they must include Fits too.
type Induction struct {
	*Encoding
	Frame
	within *smt.Term
}

// Induction encodes the arbitrary state.
func (e *Encoding) Induction() (*Induction, error) {
	state, err := e.Fresh()
	if err != nil {
		return nil, err
	}
	frame, err := e.FrameAt(state)
	if err != nil {
		return nil, err
	}
	within, err := e.Within(nil, state)
	return &Induction{e, frame, within.True}, err
}

// Obligations lists a claim's initiation, and then its consecution under each action that may break it.
func (in *Induction) Obligations(c Claim) ([]Obligation, error) {
	first, err := in.At(c, nil, true)
	if err != nil {
		return nil, err
	}
	rest, err := in.At(c, &in.Frame, true)
	return append(first, rest...), err
}

// Facts says that one of some obligations is not met. Initiation comes alone, since it must not assume
// the constraints, which nothing may satisfy.
func (in *Induction) Facts(obligations ...Obligation) []*smt.Term {
	facts := []*smt.Term{in.Given, in.AnyBroken(obligations...)}
	if obligations[0].Place != Initial {
		facts = append(facts, in.within)
	}
	return facts
}

// Hypothesis is what a consecution may assume of a claim.
func (in *Induction) Hypothesis(c Claim) (*smt.Term, error) {
	before, err := in.Predicate(c, in.State)
	return before.Given, err
}
