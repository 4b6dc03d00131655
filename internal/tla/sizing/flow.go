package sizing

// What a model can tell of the members of a set is found by unification (after Steensgaard): values that meet in
// an equation, a set, a variable or a parameter are in one class, and so are their parts. Classes are too large
// rather than too small, and then the members stay what they are.

import (
	"maps"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// flow gives classes to the variables, constants, bound names and definitions of a model.
type flow struct {
	family    *Family
	variables map[*core.Variable]*class
	constants map[*core.Constant]*class
	locals    map[*core.Local]*class
	defs      map[*core.Def]*class
	copies    *int
	ordered   *[]*class // the values that a CHOOSE or a fold takes in their order
}

// classOfMembers gives what the members of a set may meet, if other sized sets have the given values.
func (f *Family) classOfMembers(set *core.Constant, others map[*core.Constant]*core.Expr) *class {
	w := &flow{f, map[*core.Variable]*class{}, map[*core.Constant]*class{}, map[*core.Local]*class{}, map[*core.Def]*class{}, new(0), new([]*class)}
	for _, root := range f.roots() {
		if root != nil {
			w.of(root).join(&class{shown: root != f.Model.View})
		}
	}
	for _, a := range f.SetsOfSets {
		w.of(core.ConstOf(a.Const)).part(members).join(w.of(a.SubsetsOf))
	}
	for other, listed := range others {
		w.of(core.ConstOf(other)).join(w.of(listed))
	}
	for _, other := range f.Params {
		if other.IsSet && other.Const != set {
			w.of(core.ConstOf(other.Const)).part(members).join(&class{mixed: true})
		}
	}
	own := w.of(core.ConstOf(set)).part(members).root()
	for _, c := range *w.ordered {
		c.order()
	}
	return own
}

// classOf gives the class of a name. A new one is joined with that of its meaning, if it has one.
func classOf[K comparable](known map[K]*class, name K, meaning func() *class) *class {
	if known[name] == nil {
		if known[name] = (&class{}); meaning != nil {
			known[name].join(meaning())
		}
	}
	return known[name]
}

func (w *flow) local(l *core.Local) *class { return classOf(w.locals, l, nil) }

// operator is the class of a definition, which is like a tuple of its parameters and its result.
func (w *flow) operator(e *core.Expr) *class {
	if e.Def == nil {
		return w.local(e.Local)
	}
	// Each use has a scope of its own, or a helper such as Range(f) would join all that it is applied to.
	if !e.Def.Local && len(e.Def.Params) > 0 && w.defs[e.Def] == nil && *w.copies < tuning.FlowCopies {
		*w.copies++
		w = &flow{w.family, w.variables, w.constants, maps.Clone(w.locals), maps.Clone(w.defs), w.copies, w.ordered}
	}
	return classOf(w.defs, e.Def, func() *class {
		parts := []*class{w.of(e.Def.Body)}
		for _, param := range e.Def.Params {
			parts = append(parts, w.local(param))
		}
		return tuple(parts)
	})
}

func tuple(parts []*class) *class {
	c := &class{shown: true, parts: map[string]*class{}}
	for i, part := range parts {
		c.parts[value.Int(i+1).String()] = part
	}
	return c
}

func literal(v value.Value) *class {
	if v.Kind() == value.KindString {
		return new(class).meet(v.String())
	}
	c := &class{shown: value.ClassOf(v) != value.Untyped, mixed: true}
	switch v := v.(type) {
	case *value.Set:
		for _, member := range v.Elems() {
			c.part(members).join(literal(member))
		}
	case *value.Func:
		for i, key := range v.Keys() {
			if key.Kind() == value.KindString {
				c.join(with(key.String(), literal(v.Vals()[i])))
			} else {
				c.join(function(literal(key), literal(v.Vals()[i])))
			}
		}
	}
	return c
}

func (w *flow) of(e *core.Expr) *class {
	args, c := make([]*class, len(e.Args)), &class{}
	for i, arg := range e.Args {
		args[i] = w.of(arg)
	}
	at := func() *class { // the value of the function args[0] at the key args[1]
		if key := e.Args[1]; key.Op == core.Lit && (key.Value.Kind() == value.KindString || key.Value.Kind() == value.KindInt) {
			return args[0].part(key.Value.String())
		}
		return args[0].join(function(args[1], &class{})).parts[values]
	}
	sequence := func(c *class) *class { return c.join(function(shown(), &class{})) }
	switch e.Op {
	case core.Lit:
		return literal(e.Value)
	case core.VarRef:
		return classOf(w.variables, e.Var, nil)
	case core.ConstRef:
		if w.family.isOpen(e.Const) || e.Const.Value == nil {
			return classOf(w.constants, e.Const, func() *class { return &class{shown: w.family.index(e.Const) >= 0} })
		}
		return classOf(w.constants, e.Const, func() *class { return w.of(e.Const.Value) })
	case core.LocalRef:
		return w.local(e.Local)
	case core.OpRef:
		return w.operator(e)
	case core.Call, core.CallParam:
		w.operator(e).join(tuple(append([]*class{c}, args...)))
	case core.Let, core.Prime:
		return args[0]
	case core.Print:
		return args[1]
	case core.If, core.Case:
		for i := 1; i < len(args); i += 2 {
			args[i-1].join(shown())
			c.join(args[i])
		}
		if len(args)%2 == 1 {
			c.join(args[len(args)-1])
		}
	case core.Eq:
		args[0].join(args[1])
		return shown()
	case core.Subseteq:
		args[0].join(args[1]).join(shown())
		return shown()
	case core.Union, core.Intersect, core.Diff, core.Merge:
		return args[0].join(args[1]).join(shown())
	case core.In:
		args[1].part(members).join(args[0])
		return shown()
	case core.Forall, core.Exists, core.Choose, core.Filter, core.Map, core.Func, core.RecFunc, core.Fold:
		return w.binder(e, args)
	case core.SelectSeq:
		sequence(args[0]).part(values).join(w.local(e.Bound[0]))
		args[1].join(shown())
		return args[0]
	case core.Except:
		at().join(args[2]).join(w.local(e.Bound[0]))
		return args[0]
	case core.Apply:
		return at()
	case core.SetLit:
		for _, arg := range args {
			c.part(members).join(arg)
		}
		c.root().shown = true // even if it is empty
	case core.PowerSet:
		return with(members, args[0].join(shown()))
	case core.BigUnion:
		return args[0].part(members).join(shown())
	case core.FuncSet:
		return with(members, function(args[0].part(members), args[1].part(members)))
	case core.Permutations:
		return with(members, function(args[0].part(members), args[0].part(members)))
	case core.SeqSet:
		return with(members, function(shown(), args[0].part(members)))
	case core.Product, core.RecordSet:
		for i, arg := range args {
			args[i] = arg.part(members)
		}
		return with(members, row(e, args))
	case core.Tuple, core.Record:
		return row(e, args)
	case core.Domain:
		return with(members, args[0].join(function(&class{}, &class{})).parts[keys])
	case core.MapsTo:
		return function(args[0], args[1])
	case core.Append:
		return args[0].join(function(shown(), args[1]))
	case core.Concat:
		return sequence(args[0].join(args[1]))
	case core.Head:
		return sequence(args[0]).part(values)
	case core.Tail, core.SubSeq:
		showAll(args[1:])
		return sequence(args[0])
	case core.Len:
		sequence(args[0])
		return shown()
	case core.Unchanged:
		return shown()
	case core.Assert, core.Square, core.Angle, core.WeakFair, core.StrongFair:
		return showAll(args[:1]) // a message is only printed, and a subscript compared with itself
	case core.Refused, core.Universe:
	case core.Range, core.NatSet, core.IntSet, core.StringSet:
		return with(members, showAll(args))
	case core.Neg, core.Add, core.Sub, core.Mul, core.Div, core.Mod, core.Pow, core.BitAnd, core.BitOr, core.BitXor,
		core.Less, core.LessEq, core.Greater, core.GreaterEq, core.Cardinality, core.IsFiniteSet,
		core.And, core.Or, core.Not, core.Implies, core.Iff, core.Enabled, core.Always, core.Eventually, core.LeadsTo:
		return showAll(args)
	default:
		// Any other operator, such as ToString or TLCSet, may look at each part of what it takes, and give anything.
		c.shown, c.parts = true, map[string]*class{members: c, keys: c, values: c}
		for _, arg := range args {
			c.join(arg)
		}
	}
	return c
}

func showAll(operands []*class) *class {
	for _, operand := range operands {
		operand.join(shown())
	}
	return shown()
}

func row(e *core.Expr, parts []*class) *class {
	if e.Fields == nil {
		return tuple(parts)
	}
	c := &class{shown: true, parts: map[string]*class{}}
	for i, part := range parts {
		c.parts[e.Fields[i].String()] = part
	}
	return c
}

func (w *flow) binder(e *core.Expr, args []*class) *class {
	x, body := w.local(e.Bound[0]), args[len(args)-1]
	switch e.Op {
	case core.Forall, core.Exists, core.Choose, core.Filter:
		body.join(shown())
	}
	if e.Op == core.Choose || e.Op == core.Fold {
		*w.ordered = append(*w.ordered, x)
	}
	if e.Op == core.Fold {
		args[0].part(members).join(x)
		return args[1].join(body).join(w.local(e.Bound[1]))
	}
	for i, bound := range e.Bound {
		args[i].part(members).join(w.local(bound))
	}
	switch e.Op {
	case core.Choose:
		return x
	case core.Filter:
		return args[0]
	case core.Map:
		return with(members, body)
	case core.Func:
		return function(x, body)
	case core.RecFunc:
		return function(x, body).join(w.local(e.Local))
	}
	return shown()
}
