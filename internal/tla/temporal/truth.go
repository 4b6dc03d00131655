package temporal

// As in TLC, every predicate and action of a property or of the fairness is evaluated in every state and on
// every step, whether or not the verdict depends on it, and an error there is the property's verdict. Only a
// neighbour guards it: in a /\ b, and in []a /\ []b, b is evaluated where a holds. So is the action of a weak
// fairness condition where it is enabled. Once that is known to raise no error, a search can take an atom that
// fails for false.

import "kinduct/internal/tla/core"

// Truth is the value of a predicate whose evaluation may fail.
type Truth uint8

// The truths. The zero Truth is none of them.
const (
	False Truth = iota + 1
	True
	Failed
)

// TruthOf sums up the result of an evaluation.
func TruthOf(holds bool, err error) Truth {
	switch {
	case err != nil:
		return Failed
	case holds:
		return True
	}
	return False
}

func (t Truth) not() Truth { return [...]Truth{False: True, True: False, Failed: Failed}[t] }

// Value gives the truth of a plain formula with no quantifiers. It reads the atoms from the left, and stops early.
func (f *Formula) Value(atom func(*Atom) Truth) Truth {
	if f.Op == Literal {
		if f.Negated {
			return atom(f.Atom).not()
		}
		return atom(f.Atom)
	}
	unit := TruthOf(f.Op == And, nil)
	for _, part := range f.Parts {
		if truth := part.Value(atom); truth != unit {
			return truth
		}
	}
	return unit
}

// Evaluation says that formulas raise no error. Both parts are plain, and true wherever they do not fail.
type Evaluation struct {
	State, Step *Formula
}

// Evaluation gives what must be evaluated, in each state and on each step, to check the formulas.
func (p *Parser) Evaluation(formulas ...*Formula) Evaluation {
	var state, step []*Formula
	for _, f := range formulas {
		for _, trial := range p.trials(f) {
			if trial.Expr().Level == core.ActionLevel {
				step = append(step, trial)
			} else {
				state = append(state, trial)
			}
		}
	}
	return Evaluation{p.Join(And, state...), p.Join(And, step...)}
}

func (p *Parser) trials(f *Formula) (trials []*Formula) {
	if f.Plain {
		if f.isEmpty(And) || f.isEmpty(Or) {
			return nil
		}
		return []*Formula{p.intern(Formula{Op: Or, Parts: []*Formula{f, p.truth(true)}})}
	}
	var now, always []*Formula
	for _, part := range f.Parts {
		switch {
		case f.Op == And && part.Plain:
			now = append(now, part)
		case f.Op == And && part.Op == Always && part.Parts[0].Plain:
			always = append(always, part.Parts[0])
		default:
			trials = append(trials, p.trials(part)...)
		}
	}
	for _, neighbours := range [][]*Formula{now, always} {
		trials = append(trials, p.trials(p.Join(And, neighbours...))...)
	}
	if f.Local != nil {
		for i, trial := range trials {
			trials[i] = p.intern(Formula{Op: Forall, Local: f.Local, Domain: f.Domain, Parts: []*Formula{trial}})
		}
	}
	return trials
}

// subscriptFirst writes <<A>>_v and [A]_v so that A is evaluated only on steps that change v, as TLC does in a
// temporal formula, and gives its truth on the other steps. Any other expression stays as it is.
func subscriptFirst(e *core.Expr) (ordered *core.Expr, stuttering Truth) {
	for inner, more := e, e.Level == core.ActionLevel; more; inner, more = core.Unfold(inner) {
		switch inner.Op {
		case core.Angle:
			return core.New(core.And, core.Negate(core.New(core.Unchanged, inner.Args[1])), inner.Args[0]), False
		case core.Square:
			return core.New(core.Or, core.New(core.Unchanged, inner.Args[1]), inner.Args[0]), True
		}
	}
	return e, 0
}
