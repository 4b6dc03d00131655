package obligation

// k-induction (Sheeran, Singh and Stålmarck). The base shows that no claim breaks in Init or at the first k-1
// states of a behaviour. The step shows that none breaks at the last of any k distinct states in a row, if all
// held at each of them. A shortest counterexample has distinct states, so one of the two would find it.
//
// A path has no step that may fail, while the obligations show only that the step after its last state does not. That
// is enough for a real failure. One that the encoding overstates may be absent there, where the state is more concrete.
// So an arbitrary path also stands for its starts that end in such a failure, and these break Evaluates.

import (
	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
)

// Path is some states in a row, all within the constraints. Its Facts only grow.
type Path struct {
	*Encoding
	Frames []Frame
	Facts  []*smt.Term

	arbitrary bool
	// lost[i] says that a step before frame i has an overstated failure. Nothing is then known from that frame on.
	lost []*smt.Term
}

// Base makes a path that starts in Init. Each failure of its steps must be ruled out before it is lengthened.
func (e *Encoding) Base() *Path { return &Path{Encoding: e, Facts: []*smt.Term{e.Given}} }

// Arbitrary makes a path of distinct states that starts anywhere.
func (e *Encoding) Arbitrary() *Path {
	return &Path{Encoding: e, Facts: []*smt.Term{e.Given}, arbitrary: true}
}

// Last is the last frame, or nil.
func (p *Path) Last() *Frame {
	if len(p.Frames) == 0 {
		return nil
	}
	return &p.Frames[len(p.Frames)-1]
}

// Lengthen adds a state.
func (p *Path) Lengthen() (err error) {
	b := p.b
	var before system.State
	step, lost := p.Start, b.False
	if last := p.Last(); last != nil {
		before = last.State
		if step, _, err = p.AnyOf(last.Steps); p.arbitrary {
			lost = b.Or(p.lost[len(p.lost)-1], p.overstated(last.Steps))
		}
	} else if p.arbitrary {
		step.Guard = b.True
		step.Next, err = p.Fresh()
	}
	if err != nil {
		return err
	}
	within, err := p.Within(before, step.Next)
	if err != nil {
		return err
	}
	frame, err := p.FrameAt(step.Next)
	if err != nil {
		return err
	}
	facts := []*smt.Term{b.Or(lost, b.And(step.Guard, within.True))}
	for i := 0; p.arbitrary && i < len(p.Frames); i++ {
		same, err := p.Same(p.Frames[i].State, frame.State)
		if err != nil {
			return err
		}
		facts = append(facts, b.Or(lost, b.Not(same)))
	}
	p.Frames, p.lost, p.Facts = append(p.Frames, frame), append(p.lost, lost), append(p.Facts, facts...)
	return nil
}

func (p *Path) overstated(steps []system.Step) *smt.Term {
	var fails []*smt.Term
	for _, step := range steps {
		if step.Overstated {
			fails = append(fails, step.Fails)
		}
	}
	return p.b.Or(fails...)
}

// Consecution says that a claim held at every state of an arbitrary path, and that it breaks at the last.
func (p *Path) Consecution(c Claim) (held, broken *smt.Term, err error) {
	b := p.b
	held = b.True
	for i := 0; c.IsHypothesis() && i < len(p.Frames); i++ {
		inv, err := p.Predicate(c, p.Frames[i].State)
		if err != nil {
			return nil, nil, err
		}
		held = b.And(held, b.Or(p.lost[i], inv.Given))
	}
	obligations, err := p.At(c, p.Last(), true)
	lost, broken := p.lost[len(p.lost)-1], p.AnyBroken(obligations...)
	if c.Kind == Evaluates {
		return held, b.Or(lost, broken), err
	}
	return held, b.And(b.Not(lost), broken), err
}

// Moves says that no step of the path stutters.
func (p *Path) Moves() (*smt.Term, error) {
	moves := p.b.True
	for i := 1; i < len(p.Frames); i++ {
		same, err := p.Same(p.Frames[i-1].State, p.Frames[i].State)
		if err != nil {
			return nil, err
		}
		moves = p.b.And(moves, p.b.Not(same))
	}
	return moves, nil
}
