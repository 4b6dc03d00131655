package sizing

// Whether the members of a set are used as numbers is found by unification (after Steensgaard): values that meet in
// an equation, a set, a variable or a parameter are in one class, and so are their parts. Classes are too large
// rather than too small, and then the members stay the integers that they are.

import (
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// class is a set of expressions whose values may meet.
type class struct {
	parent  *class
	numeric bool
	parts   map[string]*class // members, keys, values, and each field of a record or tuple by its printed key
}

const members, keys, values = "<members>", "<keys>", "<values>"

func (c *class) root() *class {
	for c.parent != nil {
		c = c.parent
	}
	return c
}

func (c *class) part(name string) *class {
	part := &class{}
	return c.join(&class{parts: map[string]*class{name: part}}).parts[name]
}

// join unites two classes, and returns the root. The fields of a function that is applied to any key are its values.
func (c *class) join(other *class) *class {
	for pending := [][2]*class{{c, other}}; len(pending) > 0; pending = pending[1:] {
		a, b := pending[0][0].root(), pending[0][1].root()
		if a == b {
			continue
		}
		if b.parent, a.numeric = a, a.numeric || b.numeric; a.parts == nil {
			a.parts = map[string]*class{}
		}
		for name, part := range b.parts {
			if known := a.parts[name]; known != nil {
				pending = append(pending, [2]*class{known, part})
			} else {
				a.parts[name] = part
			}
		}
		for name, part := range a.parts {
			if name[0] != '<' && a.parts[values] != nil {
				pending = append(pending, [2]*class{a.parts[values], part})
				if name[0] != '"' && a.parts[keys] != nil {
					a.parts[keys].root().numeric = true
				}
			}
		}
	}
	return c.root()
}

func number() *class { return &class{numeric: true} }

func with(name string, part *class) *class { return &class{parts: map[string]*class{name: part}} }

func function(key, val *class) *class {
	return &class{parts: map[string]*class{keys: key, values: val}}
}

// flow gives classes to the variables, constants, bound names and definitions of a model.
type flow struct {
	family    *Family
	variables map[*core.Variable]*class
	constants map[*core.Constant]*class
	locals    map[*core.Local]*class
	defs      map[*core.Def]*class
}

// isNumeric says that the model may compute with the members of a set, or compare them with a number.
func (f *Family) isNumeric(set *core.Constant) bool {
	w := &flow{f, map[*core.Variable]*class{}, map[*core.Constant]*class{}, map[*core.Local]*class{}, map[*core.Def]*class{}}
	for _, root := range f.roots() {
		if root != nil {
			w.of(root)
		}
	}
	return w.of(core.ConstOf(set)).part(members).root().numeric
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
	return classOf(w.defs, e.Def, func() *class {
		parts := []*class{w.of(e.Def.Body)}
		for _, param := range e.Def.Params {
			parts = append(parts, w.local(param))
		}
		return tuple(parts)
	})
}

func tuple(parts []*class) *class {
	c := &class{parts: map[string]*class{}}
	for i, part := range parts {
		c.parts[value.Int(i+1).String()] = part
	}
	return c
}

func literal(v value.Value) *class {
	c := &class{numeric: v.Kind() == value.KindInt}
	switch v := v.(type) {
	case *value.Set:
		for _, member := range v.Elems() {
			c.part(members).join(literal(member))
		}
	case *value.Func:
		for i, key := range v.Keys() {
			c.join(function(literal(key), literal(v.Vals()[i])))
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
	sequence := func(c *class) *class { return c.join(function(number(), &class{})) }
	switch e.Op {
	case core.Lit:
		return literal(e.Value)
	case core.VarRef:
		return classOf(w.variables, e.Var, nil)
	case core.ConstRef:
		if w.family.isOpen(e.Const) || e.Const.Value == nil {
			return classOf(w.constants, e.Const, func() *class { return &class{numeric: w.family.index(e.Const) >= 0} })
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
			c.join(args[i])
		}
		if len(args)%2 == 1 {
			c.join(args[len(args)-1])
		}
	case core.Eq, core.Subseteq:
		args[0].join(args[1])
	case core.Union, core.Intersect, core.Diff, core.Merge:
		return args[0].join(args[1])
	case core.In:
		args[1].part(members).join(args[0])
	case core.Forall, core.Exists, core.Choose, core.Filter, core.Map, core.Func, core.RecFunc, core.Fold:
		return w.binder(e, args)
	case core.SelectSeq:
		sequence(args[0]).part(values).join(w.local(e.Bound[0]))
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
	case core.PowerSet:
		return with(members, args[0])
	case core.BigUnion:
		return args[0].part(members)
	case core.FuncSet:
		return with(members, function(args[0].part(members), args[1].part(members)))
	case core.Permutations:
		return with(members, function(args[0].part(members), args[0].part(members)))
	case core.SeqSet:
		return with(members, function(number(), args[0].part(members)))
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
		return args[0].join(function(number(), args[1]))
	case core.Concat:
		return sequence(args[0].join(args[1]))
	case core.Head:
		return sequence(args[0]).part(values)
	case core.Tail, core.SubSeq:
		numbers(args[1:])
		return sequence(args[0])
	case core.Len:
		sequence(args[0])
		return number()
	case core.Cardinality:
		return number()
	case core.Native, core.Random, core.Effect:
		// What these do is not known here, so each part of what they take or give may be a number.
		c.numeric, c.parts = true, map[string]*class{members: c, keys: c, values: c}
		for _, arg := range args {
			c.join(arg)
		}
	case core.Range, core.NatSet, core.IntSet:
		return with(members, numbers(args))
	case core.Neg, core.Add, core.Sub, core.Mul, core.Div, core.Mod, core.Pow, core.BitAnd, core.BitOr, core.BitXor,
		core.Less, core.LessEq, core.Greater, core.GreaterEq:
		return numbers(args)
	}
	return c
}

func numbers(operands []*class) *class {
	for _, operand := range operands {
		operand.join(number())
	}
	return number()
}

func row(e *core.Expr, parts []*class) *class {
	if e.Fields == nil {
		return tuple(parts)
	}
	c := &class{parts: map[string]*class{}}
	for i, part := range parts {
		c.parts[e.Fields[i].String()] = part
	}
	return c
}

func (w *flow) binder(e *core.Expr, args []*class) *class {
	x, body := w.local(e.Bound[0]), args[len(args)-1]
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
	return &class{}
}
