package ic3

// Members of a constant set that nothing in the spec names form a class, and are taken to be interchangeable.
// That is only a guess: CHOOSE, for one, singles a member out.

import (
	"slices"
	"strings"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/value"
)

type class struct {
	domain  *core.Expr
	hint    byte
	members []value.Value
}

type symmetry struct {
	classes []*class
	classOf map[value.Value]*class
	named   map[value.Value]*core.Expr // the atoms that are the value of a constant
	taken   map[string]bool            // the names that a bound variable must not have
}

func findSymmetry(ev *eval.Evaluator) *symmetry {
	model := ev.Instance().Model
	s := &symmetry{classOf: map[value.Value]*class{}, named: map[value.Value]*core.Expr{}, taken: map[string]bool{}}
	for _, v := range model.Variables {
		s.taken[v.Name] = true
	}
	for _, def := range model.Defs {
		s.taken[def.Name] = true
	}
	for _, c := range model.Constants {
		s.taken[c.Name] = true
	}
	spec := core.Conj(model.Init, model.Next)
	written := map[value.Value]bool{}
	core.WalkCalls(spec, func(e *core.Expr) bool {
		if e.Op == core.Lit {
			visitAtoms(e.Value, func(atom value.Value) { written[atom] = true })
		}
		return true
	})
	var sets []*core.Constant
	values := map[*core.Constant]value.Value{}
	for _, c := range core.Constants(spec) {
		switch v, _ := ev.Value(core.ConstOf(c)); v.(type) { // one with no value has no members
		case *value.Atom:
			s.named[v] = core.ConstOf(c)
		case *value.Set:
			sets, values[c] = append(sets, c), v
		}
	}
	// The smallest set that holds a member says the most about it.
	slices.SortStableFunc(sets, func(a, b *core.Constant) int { return values[a].(*value.Set).Len() - values[b].(*value.Set).Len() })
	for _, c := range sets {
		s.addClass(c, values[c].(*value.Set), written)
	}
	return s
}

func (s *symmetry) addClass(c *core.Constant, set *value.Set, written map[value.Value]bool) {
	k := &class{domain: core.ConstOf(c), hint: strings.ToLower(c.Name[strings.LastIndexByte(c.Name, '!')+1:])[0]}
	var excepted []*core.Expr
	var others []*class
	for _, member := range set.Elems() {
		if _, ok := member.(*value.Atom); !ok {
			return
		}
		switch other := s.classOf[member]; {
		case other != nil && !slices.Contains(others, other):
			others = append(others, other)
			k.domain = core.New(core.Diff, k.domain, other.domain)
		case other != nil:
		case s.named[member] != nil || written[member]:
			excepted = append(excepted, s.expression(member, nil))
		default:
			k.members = append(k.members, member)
		}
	}
	if len(excepted) > 0 {
		k.domain = core.New(core.Diff, k.domain, core.New(core.SetLit, excepted...))
	}
	for _, member := range k.members {
		s.classOf[member] = k
	}
	s.classes = append(s.classes, k)
}

// generators gives, for each class, the rotation of its members and the swap of the first two.
func (s *symmetry) generators() (moves []func(*value.Atom) *value.Atom) {
	for _, k := range s.classes {
		for _, n := range slices.Compact([]int{min(2, len(k.members)), len(k.members)}) {
			if n < 2 {
				continue
			}
			moves = append(moves, func(a *value.Atom) *value.Atom {
				if i := slices.Index(k.members[:n], value.Value(a)); i >= 0 {
					return k.members[(i+1)%n].(*value.Atom)
				}
				return a
			})
		}
	}
	return moves
}

func visitAtoms(v value.Value, visit func(value.Value)) {
	var parts []value.Value
	switch v := v.(type) {
	case *value.Atom:
		visit(v)
	case *value.Set:
		parts = v.Elems()
	case *value.Func:
		parts = slices.Concat(v.Keys(), v.Vals())
	}
	for _, part := range parts {
		visitAtoms(part, visit)
	}
}

// members lists the members of classes that an expression names, in order.
func (s *symmetry) members(e *core.Expr) (members []value.Value) {
	core.Walk(e, func(e *core.Expr) bool {
		if e.Op == core.Lit {
			visitAtoms(e.Value, func(atom value.Value) {
				if s.classOf[atom] != nil && !slices.Contains(members, atom) {
					members = append(members, atom)
				}
			})
		}
		return true
	})
	return members
}

func (s *symmetry) names(e *core.Expr) bool { return len(s.members(e)) > 0 }

// replace puts expressions for some atoms, and constants for the model values that they name.
func (s *symmetry) replace(e *core.Expr, with map[value.Value]*core.Expr) *core.Expr {
	return core.Rewrite(e, func(e *core.Expr) *core.Expr {
		if e.Op == core.Lit {
			return s.expression(e.Value, with)
		}
		return e
	})
}

func (s *symmetry) expression(v value.Value, with map[value.Value]*core.Expr) *core.Expr {
	all := func(vs []value.Value) []*core.Expr {
		es := make([]*core.Expr, len(vs))
		for i, v := range vs {
			es[i] = s.expression(v, with)
		}
		return es
	}
	switch v := v.(type) {
	case *value.Atom:
		if e := with[v]; e != nil {
			return e
		}
		if e := s.named[v]; e != nil && v.Kind() == value.KindModel {
			return e
		}
	case *value.Set:
		return core.New(core.SetLit, all(v.Elems())...)
	case *value.Func:
		vals := all(v.Vals())
		if v.IsSeq() {
			return core.New(core.Tuple, vals...)
		}
		if v.IsRecord() && !slices.ContainsFunc(v.Keys(), func(key value.Value) bool { return s.classOf[key] != nil }) {
			return core.Finish(&core.Expr{Op: core.Record, Fields: v.Keys(), Args: vals})
		}
		keys := all(v.Keys())
		function := core.New(core.MapsTo, keys[0], vals[0])
		for i := 1; i < len(keys); i++ {
			function = core.New(core.Merge, function, core.New(core.MapsTo, keys[i], vals[i]))
		}
		return function
	}
	return core.Literal(v)
}

// newLocal takes the first free letter from the hint on. A digit would make it look like a model value.
func (s *symmetry) newLocal(hint byte, used []*core.Local) *core.Local {
	const letters = "abcdefghijkmnpqrstuvwxyz"
	for i := max(0, strings.IndexByte(letters, hint)); ; i++ {
		name := strings.Repeat(letters[i%len(letters):][:1], 1+i/(2*len(letters)))
		if !s.taken[name] && !slices.ContainsFunc(used, func(l *core.Local) bool { return l.Name == name }) {
			return &core.Local{Name: name}
		}
	}
}
