package core

import "kinduct/internal/tla/value"

// New makes a node that has only arguments. It takes the position of the first.
func New(op Op, args ...*Expr) *Expr {
	e := &Expr{Op: op, Args: args}
	if len(args) > 0 {
		e.Pos = args[0].Pos
	}
	return Finish(e)
}

// Bind makes a binder of one name.
func Bind(op Op, local *Local, domain, body *Expr) *Expr {
	return Finish(&Expr{Op: op, Bound: []*Local{local}, Args: []*Expr{domain, body}, Pos: body.Pos})
}

// Literal makes the expression of a value.
func Literal(v value.Value) *Expr { return &Expr{Op: Lit, Value: v} }

// Ref makes a reference to a state variable.
func Ref(v *Variable) *Expr { return &Expr{Op: VarRef, Level: StateLevel, Var: v} }

// Use makes a reference to a bound variable or parameter.
func Use(l *Local) *Expr { return &Expr{Op: LocalRef, Local: l} }

// ConstOf makes a reference to a constant.
func ConstOf(c *Constant) *Expr { return &Expr{Op: ConstRef, Const: c, Pos: c.Pos} }

// CallOf makes a call of a definition.
func CallOf(def *Def, args ...*Expr) *Expr {
	return Finish(&Expr{Op: Call, Def: def, Args: args, Pos: def.Pos})
}

// With returns a copy of e that has other arguments.
func (e *Expr) With(args ...*Expr) *Expr {
	c := *e
	c.Args = args
	return Finish(&c)
}

// Conj makes a flat conjunction, without nil and TRUE. Of nothing it is TRUE.
func Conj(es ...*Expr) *Expr { return junction(And, true, es) }

// Disj makes a flat disjunction, without nil and FALSE. Of nothing it is FALSE.
func Disj(es ...*Expr) *Expr { return junction(Or, false, es) }

func junction(op Op, unit value.Bool, es []*Expr) *Expr {
	var args []*Expr
	for _, e := range es {
		switch {
		case e == nil, e.Op == Lit && e.Value == value.Value(unit):
		case e.Op == op:
			args = append(args, e.Args...)
		default:
			args = append(args, e)
		}
	}
	switch len(args) {
	case 0:
		return Literal(unit)
	case 1:
		return args[0]
	}
	return New(op, args...)
}

// Same says that two values are equal. Unlike Eq it does not fail if their kinds differ. It is spelt
// ToString(a) = ToString(b), since a lemma must print as TLA+ that TLC can evaluate. The evaluator and the
// encoder know that form by SameOperands, and compare the values themselves.
func Same(a, b *Expr) *Expr { return New(Eq, New(ToString, a), New(ToString, b)) }

// SameOperands returns a and b if e is Same(a, b).
func SameOperands(e *Expr) (a, b *Expr, ok bool) {
	if e.Op != Eq || e.Args[0].Op != ToString || e.Args[1].Op != ToString {
		return nil, nil, false
	}
	return e.Args[0].Args[0], e.Args[1].Args[0], true
}

// Negate makes the negation of a Boolean expression. It cancels a Not, and turns a comparison round.
func Negate(e *Expr) *Expr {
	var opposite Op
	switch e.Op {
	case Not:
		return e.Args[0]
	case Less:
		opposite = GreaterEq
	case LessEq:
		opposite = Greater
	case Greater:
		opposite = LessEq
	case GreaterEq:
		opposite = Less
	default:
		if b, ok := e.Value.(value.Bool); ok {
			return Literal(!b)
		}
		return New(Not, e)
	}
	c := *e
	c.Op = opposite
	return &c
}

// SaysEnabled is true of the operators that bind the next state: ENABLED, WF and SF.
func (op Op) SaysEnabled() bool { return op == Enabled || op == WeakFair || op == StrongFair }

// IsComposition says that e is Args[0] \cdot Args[1]. It is Refused to all but the evaluator.
func (e *Expr) IsComposition() bool { return e.Op == Refused && len(e.Args) == 2 }

// FairStep returns the <<A>>_v and the ENABLED <<A>>_v of a WF or an SF. The second binds what the condition binds,
// which New(Enabled, step) would not.
func FairStep(fair *Expr) (step, enabled *Expr) {
	step = New(Angle, fair.Args...)
	return step, Finish(&Expr{Op: Enabled, Args: []*Expr{step}, Defs: fair.Defs, Pos: step.Pos})
}
