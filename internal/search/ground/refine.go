package ground

// The quantifiers are evaluated in the model, over its members. A value may be open, because a variable has not been
// set yet or a function has no value there. An instance is worth adding unless it is true.

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
)

// outcome is a value, unless it is open.
type outcome struct {
	value int64
	open  bool
}

var (
	isFalse = outcome{value: 0}
	isTrue  = outcome{value: 1}
	isOpen  = outcome{open: true}
)

func truth(holds bool) outcome {
	if holds {
		return isTrue
	}
	return isFalse
}

type binding struct {
	variable *smt.Term
	member
}

type evaluator struct {
	*model
	bound []binding
	steps int
	// withheld says that something was left out for its age.
	withheld bool
}

// refine adds the youngest instances that a model breaks, and says whether there are any. A quantifier with triggers
// is an axiom of some function, with many instances that lead nowhere, so it waits until the others have none.
func (q *query) refine(m *model) bool {
	for known := len(q.asserted); ; q.oldest++ {
		e := &evaluator{model: m}
		for _, axioms := range []bool{false, true} {
			for _, all := range m.met {
				if m.values[all.proxy] == 1 && axioms == (len(all.forall.Triggers) > 0) {
					e.addInstances(all)
				}
			}
			if len(q.asserted) > known {
				return true
			}
		}
		if !e.withheld {
			return false
		}
	}
}

func (e *evaluator) addInstances(all *quantifier) {
	most := len(all.instances) + tuning.InstancesPerModel
	e.steps = 0
	e.assign(all.forall, all.forall.Vars, func(result outcome) bool {
		var args []*smt.Term
		age := 0
		for _, b := range e.bound {
			args, age = append(args, b.term), max(age, b.age)
		}
		// An instance that is plainly false brings in no new member, however old its quantifier.
		if result.open || all.forall.Args[0].Quantified {
			age = max(age, e.ages[all.proxy]-1)
		}
		if result.open {
			age++
		}
		if age > e.oldest {
			e.withheld = true
		} else {
			e.instantiate(all, args)
		}
		return len(all.instances) < most
	})
	e.work += e.steps / tuning.GroundStepsPerTerm
}

// assign visits the members for some variables of a quantifier at which its body is not true, until told to stop.
func (e *evaluator) assign(forall *smt.Term, vars []*smt.Term, visit func(outcome) (more bool)) (more bool) {
	if slices.ContainsFunc(forall.Triggers, func(t *smt.Term) bool { return e.isSet(t) && e.eval(t).open }) {
		return true
	}
	result := e.eval(forall.Args[0])
	if result == isTrue {
		return true
	} else if len(vars) == 0 {
		return visit(result)
	}
	for _, m := range e.membersOf(vars[0].Sort) {
		e.bound = append(e.bound, binding{vars[0], m})
		more = e.steps < tuning.GroundSteps && e.assign(forall, vars[1:], visit)
		if e.bound = e.bound[:len(e.bound)-1]; !more {
			return false
		}
	}
	return true
}

// membersOf gives at least one member, since no sort is empty.
func (e *evaluator) membersOf(sort *smt.Sort) []member {
	if sort == smt.Bool {
		return []member{{0, e.b.False, 0}, {1, e.b.True, 0}}
	}
	if len(e.members[sort]) == 0 {
		e.members[sort] = []member{{term: e.anyOf(sort)}}
	}
	return e.members[sort]
}

func (e *evaluator) lookUp(variable *smt.Term) outcome {
	for _, b := range slices.Backward(e.bound) {
		if b.variable == variable {
			return outcome{value: b.value}
		}
	}
	return isOpen
}

// isSet says that all the variables of a term are.
func (e *evaluator) isSet(t *smt.Term) bool {
	return !slices.ContainsFunc(t.Free, func(v *smt.Term) bool { return e.lookUp(v).open })
}

func (e *evaluator) forall(t *smt.Term) outcome {
	if !e.isSet(t) {
		return isOpen
	}
	// Its variables may have the names of some that are set outside it.
	outside := e.bound
	e.bound = slices.DeleteFunc(slices.Clone(outside), func(b binding) bool { return !t.Mentions(b.variable) })
	result := isTrue
	e.assign(t, t.Vars, func(body outcome) bool {
		result = body
		return body != isFalse
	})
	e.bound = outside
	return result
}

func (e *evaluator) eval(t *smt.Term) outcome {
	if e.steps++; e.steps > tuning.GroundSteps {
		return isOpen
	}
	switch t.Op {
	case smt.OpTrue, smt.OpFalse:
		return truth(t.Op == smt.OpTrue)
	case smt.OpNum:
		return outcome{value: t.Num.Int64()}
	case smt.OpVar:
		return e.lookUp(t)
	case smt.OpForall:
		return e.forall(t)
	case smt.OpApp:
		return e.apply(t)
	case smt.OpAnd, smt.OpOr:
		return e.junction(t)
	case smt.OpIte:
		if condition := e.eval(t.Args[0]); !condition.open {
			return e.eval(t.Args[2-condition.value])
		}
		return isOpen
	}
	return e.strict(t)
}

func (e *evaluator) junction(t *smt.Term) outcome {
	decisive, result := truth(t.Op == smt.OpOr), truth(t.Op == smt.OpAnd)
	for _, arg := range t.Args {
		if part := e.eval(arg); part == decisive {
			return part
		} else if part.open {
			result = part
		}
	}
	return result
}

// apply reads a table. A predicate is false already if no row can come to match.
func (e *evaluator) apply(t *smt.Term) outcome {
	args, whole := make([]outcome, 0, 8), true
	for _, arg := range t.Args {
		value := e.eval(arg)
		if value.open && e.isSet(arg) {
			return isOpen
		}
		args, whole = append(args, value), whole && !value.open
	}
	for _, r := range e.tables[t.Symbol] {
		matches := slices.EqualFunc(args, r.args, func(arg outcome, value int64) bool { return arg.open || arg.value == value })
		if matches && whole {
			return outcome{value: r.result}
		} else if matches && r.result != 0 {
			return isOpen
		}
	}
	if t.Sort == smt.Bool {
		return isFalse
	}
	return isOpen
}

// strict evaluates an operator that needs all its arguments.
func (e *evaluator) strict(t *smt.Term) outcome {
	args := make([]int64, 0, 8)
	for _, arg := range t.Args {
		value := e.eval(arg)
		if value.open {
			return isOpen
		}
		args = append(args, value.value)
	}
	switch t.Op {
	case smt.OpNot:
		return truth(args[0] == 0)
	case smt.OpEq:
		return truth(args[0] == args[1])
	case smt.OpLe:
		return truth(args[0] <= args[1])
	case smt.OpSum:
		sum := t.Num.Int64()
		for i, arg := range args {
			sum += t.Coefs[i].Int64() * arg
		}
		return outcome{value: sum}
	}
	return isOpen
}
