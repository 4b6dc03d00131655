// The spec's own expressions are the vocabulary that no grammar would guess. The harvest walks Init, Next and
// the properties through their definitions, and keeps each guard and each derived term as a pattern, with a hole
// for every name that is bound around it.

package lemma

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// pattern is an expression with holes.
type pattern struct {
	expr   *core.Expr
	holes  []*core.Local
	sorts  []*sort
	result *sort
	// isRelation says that it is a definition of the spec that compares two things, and fields lists those that it reads of each.
	isRelation bool
	fields     [2][]sortField
	// surcharge is what an atom costs more for having it as a term.
	surcharge int
	layout    *layout // of a pattern that is not a predicate, once it is known
}

// binding is a name that is bound around an expression.
type binding struct {
	local  *core.Local
	domain *core.Expr
}

type harvest struct {
	*sorter
	seen       map[*core.Expr]bool
	unfolded   map[*core.Expr]bool // the bodies of the calls that were considered
	inProperty bool
	inFunction bool         // the walk is in the body of a definition that gives no Boolean
	shapes     []*core.Expr // the patterns so far, closed, so as to compare them
	predicates []*pattern
	functions  []*pattern
	thresholds []*pattern // predicates of the size of their one hole
	numerals   []*core.Expr
	domains    []*core.Expr // the closed sets that names range over
}

func (h *harvest) walk(e *core.Expr, around []binding) {
	if e == nil || h.seen[e] || e.Op == core.Enabled || e.Op == core.OpRef {
		return
	}
	h.seen[e] = true
	if e.Level <= core.StateLevel {
		h.consider(e, around)
	}
	if body := h.body(e); body != nil {
		h.unfolded[body] = true
		outer := h.inFunction
		h.inFunction = outer || e.Op == core.Call && e.Level == core.StateLevel && !e.Def.Local && !h.isPredicate(e)
		h.walk(body, around)
		h.inFunction = outer
		return
	}
	switch e.Op {
	case core.Choose:
		// What picks the member is no guard of a step, and what it is picked from is mostly a means to that end.
		if e.Args[0].Op != core.Union && e.Args[0].Op != core.Filter && e.Args[0].Op != core.Map {
			h.walk(e.Args[0], around)
		}
		return
	case core.Forall, core.Exists, core.Filter, core.Map, core.Func:
		for i, local := range e.Bound {
			h.noteDomain(local, e.Args[i], e.Op == core.Func)
			around = append(slices.Clip(around), binding{local, e.Args[i]})
		}
	case core.FuncSet:
		h.noteDomain(nil, e.Args[0], true)
	}
	for _, arg := range e.Args {
		h.walk(arg, around)
	}
}

func (h *harvest) noteDomain(local *core.Local, domain *core.Expr, ofFunction bool) {
	closed := len(core.FreeLocals(domain)) == 0
	isList := domain.Op == core.SetLit || domain.Op == core.Lit
	if closed && domain.Level <= core.StateLevel && (ofFunction || !isList) {
		h.domains = appendDistinct(h.domains, domain)
	}
	if local != nil && domain.Op == core.Range && !(closed && domain.Level == core.ConstantLevel) {
		h.predicate(core.New(core.In, core.Use(local), domain))
	}
}

func (h *harvest) consider(e *core.Expr, around []binding) {
	switch e.Op {
	case core.Eq, core.In, core.Subseteq, core.Less, core.LessEq, core.Greater, core.GreaterEq:
		isAssignment := e.Op == core.Eq && (e.Args[1].Op == core.Func || e.Args[1].Op == core.Record) || e.Op == core.In && e.Args[1].Op == core.Filter
		if isAssignment || h.isPlain(e) {
			break
		} else if !h.threshold(e) {
			h.predicate(e)
		} else if !h.unfolded[e] {
			h.hideParameters(e, around)
		}
	case core.Forall, core.Exists:
		// A lemma has its own variables for the universal quantifiers that a property starts with.
		if e.Op == core.Exists || !h.inProperty {
			h.guard(e, around)
		}
	case core.Call:
		if h.isPredicate(e) && !h.isPlain(e) {
			h.relation(e)
			h.guard(e, around)
		} else if !h.isPlain(e) {
			h.function(e)
		}
	case core.Union, core.Intersect, core.Diff, core.Add, core.Sub:
		if !slices.ContainsFunc(e.Args, func(arg *core.Expr) bool { return arg.Op == core.SetLit || arg.Op == core.Lit }) {
			h.function(e)
		}
	case core.Lit:
		if n, ok := e.Value.(value.Int); ok && n > 1 && len(h.numerals) < tuning.HarvestNumerals {
			h.numerals = appendDistinct(h.numerals, e)
		}
	case core.Filter, core.Map, core.Mod:
		h.function(e)
	}
}

func (h *harvest) guard(e *core.Expr, around []binding) {
	h.predicate(e)
	h.hideParameters(e, around)
}

// hideParameters keeps what a guard says with the innermost of its holes quantified away: a step whose guard held
// for some of its parameters may leave that as a lasting fact.
func (h *harvest) hideParameters(e *core.Expr, around []binding) {
	if e.Op == core.Exists && !asksForQuorum(e) {
		return
	}
	free := core.FreeLocals(e)
	isSet := func(b binding) bool { return sortAt(h.locals, b.local).member != nil }
	var scalars []binding
	for _, b := range slices.Backward(around) {
		if !slices.Contains(free, b.local) || len(core.FreeLocals(b.domain)) > 0 || b.domain.Level > core.StateLevel {
			continue
		}
		if isSet(b) {
			e = core.Bind(core.Exists, b.local, b.domain, e)
			h.predicate(e)
		} else {
			scalars = append(scalars, b)
		}
	}
	for _, b := range scalars {
		if len(scalars) > 1 {
			h.predicate(core.Bind(core.Exists, b.local, b.domain, e))
		}
		h.someRecord(e, b)
	}
}

// someRecord keeps that a guard which counts holds of some record with one field given, for each of the fields that
// it reads: that a value was decided by a quorum for some proposal of it.
func (h *harvest) someRecord(guard *core.Expr, b binding) {
	var fields []*core.Expr
	core.Walk(guard, func(e *core.Expr) bool {
		if e.Op == core.Apply && e.Args[0].Local == b.local && e.Args[1].Op == core.Lit {
			fields = appendDistinct(fields, e)
		}
		return true
	})
	for _, field := range fields {
		if len(fields) > 1 && asksForQuorum(guard) {
			hole := &core.Local{Name: b.local.Name}
			h.predicate(core.Bind(core.Exists, b.local, b.domain, core.Conj(core.New(core.Eq, field, core.Use(hole)), guard)))
		}
	}
}

// asksForQuorum says that an expression counts, or asks for a set all of whose members have some property.
func asksForQuorum(e *core.Expr) (found bool) {
	core.WalkCalls(e, func(e *core.Expr) bool {
		found = found || e.Op == core.Cardinality || e.Op == core.Exists && (e.Args[1].Op == core.Forall || e.Args[1].Op == core.Subseteq)
		return !found
	})
	return found
}

func (h *harvest) isPredicate(e *core.Expr) bool {
	if body := h.body(e); body != nil {
		return h.isPredicate(body)
	}
	switch e.Op {
	case core.And, core.Or, core.Not, core.Implies, core.Iff, core.Eq, core.In, core.Subseteq, core.Forall, core.Exists,
		core.Less, core.LessEq, core.Greater, core.GreaterEq:
		return true
	case core.If, core.Case:
		return h.isPredicate(e.Args[1])
	}
	return false
}

// isPlain says that the grammar of terms and atoms covers an expression anyway.
func (h *harvest) isPlain(e *core.Expr) bool {
	if body := h.body(e); body != nil {
		return h.isMark(e) || h.isPlain(body)
	}
	switch e.Op {
	case core.Lit, core.VarRef, core.ConstRef, core.LocalRef:
		return true
	case core.Apply, core.Not, core.Eq, core.In, core.Subseteq, core.Less, core.LessEq, core.Greater, core.GreaterEq,
		core.Record, core.Tuple, core.Len, core.Head, core.Domain:
		return !slices.ContainsFunc(e.Args, func(arg *core.Expr) bool { return !h.isPlain(arg) })
	case core.SetLit:
		return len(e.Args) == 0
	}
	return h.isMark(e)
}

// threshold keeps a comparison in which nothing varies but the size of one set.
func (h *harvest) threshold(e *core.Expr) bool {
	hole := &core.Local{Name: "S"}
	var counted []*core.Expr
	shape := core.Rewrite(e, func(e *core.Expr) *core.Expr {
		if e.Op != core.Cardinality || h.isMark(e) {
			return e
		}
		counted = append(counted, e.Args[0])
		return e.With(core.Use(hole))
	})
	if len(counted) != 1 || shape.Level != core.ConstantLevel || len(core.FreeLocals(shape)) != 1 {
		return false
	}
	unify(sortAt(h.locals, hole), h.of(counted[0]))
	if p := h.predicate(shape); p != nil {
		h.thresholds = append(h.thresholds, p)
	}
	return true
}

func (h *harvest) predicate(e *core.Expr) *pattern {
	p := h.pattern(e, tuning.PatternHoles, len(h.predicates) < tuning.HarvestPredicates)
	if p != nil {
		h.predicates = append(h.predicates, p)
	}
	return p
}

func (h *harvest) function(e *core.Expr) {
	p := h.pattern(e, 1, len(h.functions) < tuning.HarvestFunctions)
	if p == nil {
		return
	}
	h.functions, p.surcharge = append(h.functions, p), 1
	switch {
	case h.inFunction:
		p.surcharge = tuning.InnerTermCost
	case h.inProperty && e.Op == core.Call:
		p.surcharge = 0
	case chooses(e):
		p.surcharge = tuning.ChosenTermCost
	}
}

// chooses says that an expression picks a member by some test, which a solver finds hard.
func chooses(e *core.Expr) (found bool) {
	core.WalkCalls(e, func(e *core.Expr) bool {
		found = found || e.Op == core.Choose && e.Args[1].Op != core.Lit
		return !found
	})
	return found
}

// pattern makes a hole of each free name, or of each of its fields. It gives nil for one that is not new.
func (h *harvest) pattern(e *core.Expr, holes int, room bool) *pattern {
	if !room || !isSmall(e) {
		return nil
	}
	p := &pattern{result: h.of(e), expr: h.splitFields(e)}
	p.holes = core.FreeLocals(p.expr)
	if len(p.holes) > holes || len(p.holes) == 0 && e.Level == core.ConstantLevel {
		return nil
	}
	for _, hole := range p.holes {
		if hole.Arity > 0 {
			return nil
		}
		p.sorts = append(p.sorts, sortAt(h.locals, hole))
	}
	if !h.isNew(p) {
		return nil
	}
	return p
}

func (h *harvest) isNew(p *pattern) bool {
	closed, known := p.expr, len(h.shapes)
	for _, hole := range p.holes {
		closed = core.Bind(core.Forall, hole, core.New(core.Universe), closed)
	}
	h.shapes = appendDistinct(h.shapes, closed)
	return len(h.shapes) > known
}

func (h *harvest) splitFields(e *core.Expr) *core.Expr {
	type place struct {
		local *core.Local
		key   value.Value
	}
	free, holes := core.FreeLocals(e), map[place]*core.Local{}
	return core.Rewrite(e, func(e *core.Expr) *core.Expr {
		if e.Op != core.Apply || e.Args[0].Op != core.LocalRef || e.Args[1].Op != core.Lit || !slices.Contains(free, e.Args[0].Local) {
			return e
		}
		at := place{e.Args[0].Local, e.Args[1].Value}
		if holes[at] == nil {
			holes[at] = &core.Local{Name: at.local.Name}
			h.locals[holes[at]] = sortAt(h.locals, at.local).field(at.key)
		}
		return core.Use(holes[at])
	})
}

// nodesOf is the size of an expression as it is written.
func nodesOf(e *core.Expr) (nodes int) {
	core.Walk(e, func(*core.Expr) bool {
		nodes++
		return nodes <= 2*tuning.PatternNodes
	})
	return nodes
}

// isSmall says that an expression is fit to be part of a lemma.
func isSmall(e *core.Expr) bool {
	nodes, pure := nodesOf(e), true
	core.WalkCalls(e, func(e *core.Expr) bool {
		switch e.Op {
		case core.Enabled, core.Print, core.Assert, core.Refused, core.Prime:
			pure = false
		}
		return pure && nodes <= tuning.PatternNodes
	})
	return pure && nodes <= tuning.PatternNodes
}
