package model

// Some operators have no value in TLA+ alone. Each is made a function of its arguments as far as can be, so that
// all engines check one model and a trace can be replayed:
//
//   - A file or the environment is read once, unless the spec may write.
//   - A random draw follows from its salt: the seed, its place, the names that are bound around it and, in Next,
//     the state.
//   - An operator that writes is an Effect. It too takes the state in Next, so no engine takes it for a constant.

import (
	"slices"
	"time"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/native"
	"kinduct/internal/tla/source"
	"kinduct/internal/tla/value"
)

func natives(arities map[string]int) (out []primitive) {
	for name, arity := range arities {
		out = append(out, primitive{name, make([]int, arity), func(m *module, pos source.Pos, args []*core.Expr) *core.Expr {
			switch kind := native.KindOf(name); {
			case kind == native.Writes && !m.options.AllowEffects:
				return m.refuse(pos, core.ConstantLevel, "%s writes a file or runs a command; pass --allow-effects to let it", name)
			case kind != native.Pure && m.options.AllowEffects:
				return m.salted(core.Effect, name, pos, args, nil)
			}
			return m.native(core.Native, name, pos, args)
		}})
	}
	return out
}

func (m *module) native(op core.Op, name string, pos source.Pos, args []*core.Expr) *core.Expr {
	return m.checked(&core.Expr{Op: op, Value: m.operatorNames.Str(name), Args: args, Pos: pos})
}

func (m *module) salted(op core.Op, name string, pos source.Pos, args, salt []*core.Expr) *core.Expr {
	m.impure = true
	return m.native(op, name, pos, append(slices.Clip(args), m.node(core.Tuple, pos, salt...)))
}

func draws(arities map[string]int) (out []primitive) {
	for name, arity := range arities {
		out = append(out, primitive{name, make([]int, arity), func(m *module, pos source.Pos, args []*core.Expr) *core.Expr {
			var salt []*core.Expr
			for _, n := range []int64{m.options.Seed, int64(pos.Line), int64(pos.Column)} {
				salt = append(salt, literal(value.FromInt(n), pos))
			}
			for _, b := range m.shadowed {
				if s := m.names[b.name]; s != nil && s.expr != nil && s.expr.Op == core.LocalRef {
					salt = append(salt, s.expr)
				}
			}
			return m.salted(core.Random, name, pos, args, salt)
		}})
	}
	return out
}

func javaTime(m *module, pos source.Pos, _ []*core.Expr) *core.Expr {
	if m.started.IsZero() {
		m.started = time.Now()
		m.warnf(pos, "JavaTime is the time at which the spec was loaded, and does not advance")
	}
	return literal(value.FromInt(m.started.Unix()), pos)
}

// provided is Provided(condition, message, value): the value, or an error with the message, which is a literal.
func provided(m *module, pos source.Pos, args []*core.Expr) *core.Expr {
	return m.checked(&core.Expr{Op: core.Case, Value: m.operatorNames.Str(args[1].Value.(*value.Atom).Text()), Args: []*core.Expr{args[0], args[2]}, Pos: pos})
}

func assertError(m *module, pos source.Pos, args []*core.Expr) *core.Expr {
	if message, ok := args[0].Value.(*value.Atom); !ok || native.Culprit(message.Text()) == "" {
		m.warnf(pos, "this AssertError may hold of any evaluation error: its message is in TLC's words, and names nothing that can be compared")
	}
	return m.native(core.Native, core.AssertError, pos, args)
}

// pickSuccessor is true where TLC would not ask its user.
func pickSuccessor(m *module, pos source.Pos, args []*core.Expr) *core.Expr {
	return m.node(core.If, pos, args[0], literal(value.Bool(true), pos),
		m.refuse(pos, core.ConstantLevel, "PickSuccessor (a question at the terminal) is not supported"))
}

// definitionByName is TLCEvalDefinition, for a literal that names an earlier definition of the root module.
func definitionByName(m *module, pos source.Pos, args []*core.Expr) *core.Expr {
	if name, ok := args[0].Value.(*value.Atom); ok && args[0].Op == core.Lit && len(m.in.substitutes) == 0 {
		if s := m.names[name.Text()]; s != nil && s.def != nil && len(s.params) == 0 {
			return m.use(s, pos, nil, nil)
		}
	}
	return m.refuse(pos, core.ConstantLevel, "TLCEvalDefinition is supported only for a string that names an earlier definition")
}

// outside is the loader's record of the operators of this file.
type outside struct {
	operatorNames *value.Names // apart from the model's, whose order CHOOSE shows
	impure        bool         // there is an Effect or a Random
	asksRun       bool         // there is a TLCGet
	caches        int          // uses of TLCCache so far
	started       time.Time
}

// isFixed says that TLC evaluates a definition once, before it starts.
func isFixed(def *core.Def) bool {
	return def != nil && !def.Local && len(def.Params) == 0 && def.Body.Level == core.ConstantLevel
}

// settleImpure runs once the behaviour is known.
func (l *loader) settleImpure() {
	if !l.impure {
		return
	}
	defs, m := defsOf(l.symbols), l.model
	stateless := []*core.Expr{m.Init}
	for _, a := range m.Assumptions {
		stateless = append(stateless, a.Expr)
	}
	for i, def := range defs {
		if !isFixed(def) {
			continue
		}
		stateless = append(stateless, def.Body)
		if slices.ContainsFunc(impureIn(def.Body), func(e *core.Expr) bool { return e.Op == core.Effect }) && def.Body.Op != core.Func && def.Body.Op != core.RecFunc {
			def.Body = l.root.native(core.Native, core.Once, def.Pos, []*core.Expr{def.Body, literal(value.FromInt(int64(i)), def.Pos)})
		}
	}
	shared := impureIn(stateless...)
	for _, e := range impureIn(m.Next) {
		if slices.Contains(shared, e) {
			continue
		}
		salt := slices.Clone(e.Args[len(e.Args)-1].Args)
		for _, v := range m.Variables {
			salt = append(salt, core.Ref(v))
		}
		e.Args = append(slices.Clone(e.Operands()), l.root.node(core.Tuple, e.Pos, salt...))
	}
	core.Relevel(append(defs, &core.Def{Body: &core.Expr{Op: core.And, Args: l.searched()}})...)

	used := l.searched()
	for _, c := range m.Constants {
		used = append(used, c.Value)
	}
	for _, e := range impureIn(used...) {
		if e.Op == core.Random {
			l.warnf(e.Pos, "%s makes the model a random sample: a verdict holds for the draws of this --seed", e.NativeName())
			return
		}
	}
}

// impureIn lists the Effects and Randoms that some expressions reach. An expression may be nil.
func impureIn(roots ...*core.Expr) (found []*core.Expr) {
	all := &core.Expr{Op: core.Tuple, Args: slices.DeleteFunc(slices.Clone(roots), func(e *core.Expr) bool { return e == nil })}
	core.WalkCalls(all, func(e *core.Expr) bool {
		if (e.Op == core.Effect || e.Op == core.Random) && !slices.Contains(found, e) {
			found = append(found, e)
		}
		return true
	})
	return found
}
