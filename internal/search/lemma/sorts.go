// Sorts tell which terms are worth comparing. Two places have the same sort if a value can flow from one to the
// other, or if the spec compares them: an offset and a version are both integers, but of different sorts. They
// are found by unification. Constants such as 0 and Nil get a new sort at each use, so that they join nothing.

package lemma

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

type sort struct {
	parent *sort

	member, size *sort // of a set
	key, entry   *sort // of a function that is applied to varying keys
	fields       []sortField
	marks        []*core.Expr // the constants that flow into it
	scales       []*core.Expr // the constants by which the spec multiplies it
	moduli       []*core.Expr // the constants of which it is a remainder
	named        []*core.Expr // the literals at which the spec applies a function
	limits       []*core.Expr // the constant ends of the ranges that it is drawn from
	ordered      bool         // the spec does arithmetic on it, or compares it by size
}

type sortField struct {
	key  value.Value
	sort *sort
}

func (s *sort) root() *sort {
	for s.parent != nil {
		s = s.parent
	}
	return s
}

func (s *sort) is(other *sort) bool { return s.root() == other.root() }

func part(slot **sort) *sort {
	if *slot == nil {
		*slot = &sort{}
	}
	return (*slot).root()
}

func (s *sort) members() *sort { return part(&s.root().member) }
func (s *sort) sizes() *sort   { return part(&s.root().size) }
func (s *sort) keys() *sort    { return part(&s.root().key) }

func (s *sort) entries() *sort {
	s = s.root()
	entry, fields := part(&s.entry), s.fields
	s.fields = nil
	for _, f := range fields {
		unify(f.sort, entry)
	}
	return entry.root()
}

func (s *sort) field(key value.Value) *sort {
	if s = s.root(); s.entry != nil {
		return s.entry.root()
	}
	for _, f := range s.fields {
		if value.Equal(f.key, key) {
			return f.sort.root()
		}
	}
	s.fields = append(s.fields, sortField{key, &sort{}})
	return s.fields[len(s.fields)-1].sort
}

// unify merges b into a. A part that may be new is passed as b, or a sort that contains itself would be copied for ever.
func unify(a, b *sort) *sort {
	if a, b = a.root(), b.root(); a == b {
		return a
	}
	old := *b
	b.parent = a
	a.marks, a.limits = appendDistinct(a.marks, old.marks...), appendDistinct(a.limits, old.limits...)
	a.scales, a.moduli = appendDistinct(a.scales, old.scales...), appendDistinct(a.moduli, old.moduli...)
	a.named = appendDistinct(a.named, old.named...)
	a.ordered = a.ordered || old.ordered
	for _, p := range []struct {
		from *sort
		to   func() *sort
	}{{old.member, a.members}, {old.size, a.sizes}, {old.key, a.keys}, {old.entry, a.entries}} {
		if p.from != nil {
			unify(p.from, p.to())
		}
	}
	for _, f := range old.fields {
		unify(f.sort, a.field(f.key))
	}
	return a.root()
}

func appendDistinct(list []*core.Expr, items ...*core.Expr) []*core.Expr {
	for _, item := range items {
		if !slices.ContainsFunc(list, func(e *core.Expr) bool { return core.Equal(e, item) }) {
			list = append(list, item)
		}
	}
	return list
}

func setOf(member *sort) *sort { return &sort{member: member} }

func ordered(s *sort) *sort {
	s.root().ordered = true
	return s
}

// sorter gives the expressions of a spec their sorts.
type sorter struct {
	constant  func(*core.Expr) value.Value // the value of a closed constant expression, or nil
	variables map[*core.Variable]*sort
	constants map[*core.Constant]*sort
	locals    map[*core.Local]*sort
	exprs     map[*core.Expr]*sort
	bodies    map[*core.Expr]*core.Expr
}

func newSorter(constant func(*core.Expr) value.Value) *sorter {
	return &sorter{
		constant: constant, variables: map[*core.Variable]*sort{}, constants: map[*core.Constant]*sort{},
		locals: map[*core.Local]*sort{}, exprs: map[*core.Expr]*sort{}, bodies: map[*core.Expr]*core.Expr{},
	}
}

func sortAt[K comparable](sorts map[K]*sort, key K) *sort {
	if sorts[key] == nil {
		sorts[key] = &sort{}
	}
	return sorts[key].root()
}

// body unfolds a call, a LET or an IF that the constants decide, always to the same expression, or gives nil.
func (s *sorter) body(e *core.Expr) *core.Expr {
	if e.Op == core.If && e.Args[0].Op == core.ConstRef {
		if taken, ok := s.constant(e.Args[0]).(value.Bool); ok && bool(taken) {
			return e.Args[1]
		} else if ok {
			return e.Args[2]
		}
	}
	if e.Op != core.Call && e.Op != core.Let {
		return nil
	}
	body, known := s.bodies[e]
	if !known && len(s.bodies) < tuning.SortUnfoldings {
		if unfolded, ok := core.Unfold(e); ok {
			body = unfolded
		}
		s.bodies[e] = body
	}
	return body
}

// isMark says that an expression is a constant number, string or model value.
func (s *sorter) isMark(e *core.Expr) bool {
	switch e.Op {
	case core.Lit, core.ConstRef, core.Neg, core.Add, core.Sub, core.Mul, core.Div, core.Cardinality, core.Call:
		if e.Level == core.ConstantLevel && (e.Op != core.Call || len(e.Args) == 0) && len(core.FreeLocals(e)) == 0 {
			return isScalar(s.constant(e))
		}
	}
	return false
}

func (s *sorter) of(e *core.Expr) *sort {
	if known := s.exprs[e]; known != nil {
		return known.root()
	}
	if s.isMark(e) {
		return &sort{marks: []*core.Expr{e}}
	}
	s.exprs[e] = s.infer(e)
	return s.exprs[e].root()
}

func (s *sorter) infer(e *core.Expr) *sort {
	if body := s.body(e); body != nil {
		return s.of(body)
	}
	if len(e.Bound) > 0 {
		return s.binder(e)
	}
	args := make([]*sort, len(e.Args))
	for i, arg := range e.Args {
		args[i] = s.of(arg)
	}
	result := &sort{}
	switch e.Op {
	case core.VarRef:
		return sortAt(s.variables, e.Var)
	case core.ConstRef:
		return sortAt(s.constants, e.Const)
	case core.LocalRef:
		return sortAt(s.locals, e.Local)
	case core.Prime, core.Tail:
		return args[0]
	case core.If:
		return unify(args[1], args[2])
	case core.Case:
		for i, arg := range args {
			if i%2 == 1 || i == len(args)-1 {
				unify(result, arg)
			}
		}
	case core.Eq, core.Subseteq:
		unify(args[0], args[1])
	case core.Less, core.LessEq, core.Greater, core.GreaterEq:
		ordered(unify(args[0], args[1]))
	case core.Add, core.Sub:
		if s.isMark(e.Args[1]) {
			return ordered(args[0])
		} else if s.isMark(e.Args[0]) {
			return ordered(args[1])
		}
		return ordered(unify(args[0], args[1]))
	case core.Mul:
		for i, factor := range e.Args {
			if other := args[1-i].root(); s.isMark(factor) && !s.isMark(e.Args[1-i]) {
				other.scales = appendDistinct(other.scales, factor)
			}
		}
	case core.Mod, core.Div:
		if ring := args[0].root(); e.Op == core.Mod && s.isMark(e.Args[1]) {
			ring.moduli = appendDistinct(ring.moduli, e.Args[1])
		}
		return ordered(args[0])
	default:
		return s.collection(e, args)
	}
	return result
}

// collection gives the sort of an operator on sets, functions or sequences.
func (s *sorter) collection(e *core.Expr, args []*sort) *sort {
	result := &sort{}
	switch e.Op {
	case core.In:
		unify(args[0], args[1].members())
	case core.Union, core.Intersect, core.Diff, core.Merge, core.Concat:
		return unify(args[0], args[1])
	case core.SetLit:
		for _, arg := range args {
			unify(result.members(), arg)
		}
	case core.PowerSet:
		return setOf(args[0])
	case core.BigUnion:
		return args[0].members()
	case core.Range:
		for i, end := range e.Args {
			if s.isMark(end) {
				result.members().limits = append(result.members().limits, end)
			} else {
				ordered(unify(result.members(), args[i]))
			}
		}
	case core.Cardinality:
		return ordered(args[0].sizes())
	case core.Tuple, core.Record:
		for i, arg := range args {
			unify(result.field(fieldKey(e, i)), arg)
		}
	case core.Product, core.RecordSet:
		for i, arg := range args {
			unify(result.members().field(fieldKey(e, i)), arg.members())
		}
	case core.FuncSet:
		return setOf(&sort{key: args[0].members(), entry: args[1].members()})
	case core.SeqSet:
		return setOf(&sort{entry: args[0].members()})
	case core.MapsTo:
		return &sort{key: args[0], entry: args[1]}
	case core.Apply:
		return s.applied(args[0], e.Args[1])
	case core.Domain:
		return setOf(args[0].keys())
	case core.Len:
		args[0].entries()
		return ordered(args[0].keys())
	case core.Head:
		return args[0].entries()
	case core.Append:
		unify(args[0].entries(), args[1])
		return args[0]
	case core.SubSeq:
		ordered(unify(args[0].keys(), unify(args[1], args[2])))
		return args[0]
	}
	return result
}

func fieldKey(e *core.Expr, i int) value.Value {
	if e.Fields != nil {
		return e.Fields[i]
	}
	return value.Int(i + 1)
}

func (s *sorter) applied(function *sort, key *core.Expr) *sort {
	if key.Op == core.Lit {
		function.root().named = appendDistinct(function.root().named, key)
		return function.field(key.Value)
	}
	unify(function.keys(), s.of(key))
	return function.entries()
}

func (s *sorter) binder(e *core.Expr) *sort {
	first, bound, body := s.of(e.Args[0]), sortAt(s.locals, e.Bound[0]), e.Args[len(e.Args)-1]
	switch e.Op {
	case core.Except:
		unify(bound, s.applied(first, e.Args[1]))
		unify(bound, s.of(body))
		return first
	case core.SelectSeq:
		unify(bound, first.entries())
		s.of(body)
		return first
	case core.Fold:
		unify(bound, first.members())
		return unify(unify(sortAt(s.locals, e.Bound[1]), s.of(e.Args[1])), s.of(body))
	}
	for i, local := range e.Bound {
		unify(sortAt(s.locals, local), s.of(e.Args[i]).members())
	}
	result := s.of(body)
	switch e.Op {
	case core.Choose:
		return bound
	case core.Filter:
		return first
	case core.Map:
		return setOf(result)
	case core.Func, core.RecFunc:
		return &sort{key: bound, entry: result}
	}
	return &sort{}
}
