package core

import "slices"

// Passing says when the arguments of a call may be replaced by their values. TLA+ passes them by name, which
// shows only if the callee evaluates one in another state: under a prime, UNCHANGED, ENABLED or \cdot. The callee
// may do so itself, or through an operator that it was given or that it sees around it.
//
// Scope is an evaluator's record of the names around an expression.
type Passing[Scope any] struct {
	// Operator finds the definition that an operator parameter stands for, and the names that this one sees.
	Operator func(Scope, *Local) (*Def, Scope)

	known map[*Def]passingFacts
}

type passingFacts struct {
	shifts    bool
	operators []*Local // those that are free in the definition
}

// ByValue says that a definition, which sees home, cannot tell these arguments of a caller from their values.
func (p *Passing[Scope]) ByValue(def *Def, home Scope, args []*Expr, caller Scope) bool {
	return !p.shifts(def, home) && !slices.ContainsFunc(args, func(arg *Expr) bool {
		if arg.Op != OpRef {
			return false
		} else if arg.Def != nil {
			return p.shifts(arg.Def, caller)
		}
		return p.shifts(p.Operator(caller, arg.Local))
	})
}

func (p *Passing[Scope]) shifts(def *Def, scope Scope) bool {
	facts := p.factsOf(def)
	return facts.shifts || slices.ContainsFunc(facts.operators, func(l *Local) bool { return p.shifts(p.Operator(scope, l)) })
}

func (p *Passing[Scope]) factsOf(def *Def) passingFacts {
	facts, known := p.known[def]
	if known {
		return facts
	}
	WalkCalls(def.Body, func(e *Expr) bool {
		facts.shifts = facts.shifts || e.Op == Prime || e.Op == Unchanged || e.Op == Square || e.Op == Angle || e.Op.SaysEnabled() ||
			e.IsComposition()
		return !facts.shifts
	})
	facts.operators = slices.DeleteFunc(FreeLocals(&Expr{Op: OpRef, Def: def}), func(l *Local) bool { return l.Arity == 0 })
	if p.known == nil {
		p.known = map[*Def]passingFacts{}
	}
	p.known[def] = facts
	return facts
}
