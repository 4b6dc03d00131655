package kernel

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
	"kinduct/internal/kernel/obligation"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// prober says in terms of an encoding what the evaluator found on a move.
type prober struct {
	*obligation.Encoding
	walk      *walk
	claims    []obligation.Claim
	inductive bool // as for obligation.At
	// frame gives the frame that stands for the state before a move, and what is known of it.
	frame func(move) (*obligation.Frame, []*smt.Term)
}

// choose picks moves, the latest first: some on which a claim has a value that it had on no other and, if asked, steps.
func (pr *prober) choose(steps bool, moves []move) (chosen []move) {
	type sight struct {
		claim obligation.Claim
		holds bool
	}
	pr.walk.ev.Budget(tuning.AuditEvaluation)
	slices.Reverse(moves)
	slices.SortStableFunc(moves, func(a, b move) int { return min(b.depth, 0) - min(a.depth, 0) })
	if steps {
		chosen = varied(moves)
	}
	seen, most := map[sight]bool{}, len(chosen)+tuning.AuditValueProbes
	for i, m := range slices.Concat(chosen, moves) {
		known := len(seen)
		for j := 0; j < len(pr.claims) && m.before != nil && len(chosen) < most; j++ {
			if holds, ok := pr.value(pr.claims[j], m); ok {
				seen[sight{pr.claims[j], holds}] = true
			}
		}
		if len(seen) > known && i >= most-tuning.AuditValueProbes {
			chosen = append(chosen, m)
		}
	}
	return chosen
}

// varied picks distinct steps: first one of each action, then one of each set of variables that an action changes, and
// then the others in turns, since a fault may show on only some of an action's steps.
func varied(moves []move) (chosen []move) {
	type ranked struct {
		move
		rank int
	}
	var all []ranked
	seen, ofAction, ofEffect := map[[2]uint64]bool{}, map[int]int{}, map[string]int{}
	for _, m := range moves {
		key := [2]uint64{m.before.Hash(), m.after.Hash()}
		if m.after == nil || seen[key] {
			continue
		} else if seen[key] = true; m.before == nil {
			m.action = obligation.Initial
		}
		effect := fmt.Sprint(m.action)
		for i, v := range m.before {
			effect += fmt.Sprint(value.Equal(v, m.after[i]))
		}
		all = append(all, ranked{m, min(ofAction[m.action], 1) + ofEffect[effect]})
		ofAction[m.action]++
		ofEffect[effect]++
	}
	slices.SortStableFunc(all, func(a, b ranked) int { return a.rank - b.rank })
	for _, r := range all[:min(len(all), tuning.AuditStepProbes)] {
		chosen = append(chosen, r.move)
	}
	return chosen
}

// value is what the evaluator makes of a claim after a move, or of the move itself. Where it raises an error, the
// encoding may not, if it evaluates in another order.
func (pr *prober) value(c obligation.Claim, m move) (holds, known bool) {
	switch {
	case c.Kind == obligation.Progress:
		some, err := pr.walk.successors(m.before)
		return some, err == nil
	case c.Kind == obligation.Evaluates:
		_, err := pr.walk.successors(m.before)
		return err == nil, IsFault(err)
	case c.Kind == obligation.Fits || m.after == nil:
		return false, false
	}
	state, next := m.after, core.State(nil)
	if c.Kind == obligation.Step {
		state, next = m.before, m.after
	}
	holds, _, err := pr.walk.truth(c.Expr, state, next)
	return holds, err == nil
}

// pinned says that the frame is at the state before a move.
func (pr *prober) pinned(m move) ([]*smt.Term, error) {
	frame, known := pr.frame(m)
	pinned, err := pr.Pin(pr.walk.ev.Instance(), []system.State{frame.State}, []core.State{m.before})
	return append(slices.Clip(known), pinned), err
}

// terms says that the encoding has the move, or a failure in its place, and that it allows each claim its value.
// With named, only the actions of the move's name are tried.
func (pr *prober) terms(m move, named bool) (terms []*smt.Term, err error) {
	b := pr.Terms()
	pr.walk.ev.Budget(tuning.AuditEvaluation)
	if m.before == nil {
		pinned, err := pr.Pin(pr.walk.ev.Instance(), []system.State{pr.Start.Next}, []core.State{m.after})
		return []*smt.Term{b.Or(pr.Start.Fails, b.And(pr.Start.Guard, cmp.Or(pinned, b.True)))}, err
	}
	frame, known := pr.frame(m)
	if terms, err = pr.stateValues(m, frame); m.after == nil || err != nil {
		pinned, pinErr := pr.pinned(m)
		return append(terms, pinned...), cmp.Or(err, pinErr)
	}
	var ways []*smt.Term
	for _, step := range frame.Steps {
		if named && step.Name != pr.walk.ev.ActionNames()[m.action] {
			continue
		}
		way, err := pr.way(m, frame.State, step)
		if err != nil {
			return nil, err
		}
		ways = append(ways, way)
	}
	return slices.Concat(terms, known, []*smt.Term{b.Or(ways...)}), nil
}

// way says that a step of the encoding is the move.
func (pr *prober) way(m move, from system.State, step system.Step) (*smt.Term, error) {
	b, instance := pr.Terms(), pr.walk.ev.Instance()
	before, err := pr.Pin(instance, []system.State{from}, []core.State{m.before})
	if err != nil || step.Guard == b.False {
		return b.And(cmp.Or(before, b.True), step.Fails), err
	}
	both, err := pr.Pin(instance, []system.State{from, step.Next}, []core.State{m.before, m.after})
	taken := []*smt.Term{step.Guard, both}
	for i := 0; i < len(pr.claims) && err == nil; i++ {
		if holds, known := pr.value(pr.claims[i], m); known && pr.claims[i].Expr != nil {
			var allowed *smt.Term
			if allowed, err = pr.allows(pr.claims[i], holds, from, step.Next); err == nil {
				taken = append(taken, allowed)
			} else if _, unsupported := errors.AsType[*system.Unsupported](err); unsupported {
				err = nil // nothing was proved or assumed of it
			}
		}
	}
	if err != nil {
		return nil, err
	}
	return b.Or(b.And(before, step.Fails), b.And(taken...)), nil
}

// allows says that a true claim may be assumed, or that a false one is not shown.
func (pr *prober) allows(c obligation.Claim, holds bool, from, to system.State) (_ *smt.Term, err error) {
	var inv system.Invariant
	if pr.inductive && c.Kind != obligation.Step {
		inv, err = pr.Predicate(c, to)
	} else {
		if c.Kind != obligation.Step {
			from, to = to, nil
		}
		f, err := pr.Formula(c.Expr, from, to)
		if err != nil {
			return nil, err
		}
		inv = system.Invariant{Shown: f.True, Given: pr.Terms().Or(f.True, f.Fails)}
	}
	if holds || err != nil {
		return inv.Given, err
	}
	return pr.Terms().Not(inv.Shown), nil
}

// stateValues says that the encoding has the deadlock or the error that the evaluator finds before a move.
func (pr *prober) stateValues(m move, frame *obligation.Frame) (terms []*smt.Term, err error) {
	for _, c := range pr.claims {
		if c.Expr != nil {
			continue
		}
		if holds, known := pr.value(c, m); known && !holds {
			obligations, err := pr.At(c, frame, pr.inductive)
			if err != nil {
				return nil, err
			}
			terms = append(terms, pr.AnyBroken(obligations...))
		}
	}
	return terms, nil
}

func (pr *prober) describe(m move) string {
	switch {
	case m.before == nil:
		return fmt.Sprintf("the encoding lacks the initial state %v", m.after)
	case m.after == nil:
		return fmt.Sprintf("the encoding lacks the state %v, or its deadlock or error", m.before)
	}
	return fmt.Sprintf("the encoding lacks the step of %s from %v to %v, or gives a claim another value there",
		pr.walk.ev.ActionNames()[m.action], m.before, m.after)
}
