package lemma

import (
	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
	"slices"
)

// vocabulary gathers the atoms over a list of variables.
type vocabulary struct {
	*Miner
	vars        []*variable
	terms, keys []*term
	plain       []*atom
	// existential atoms are many, so a lemma has at most one.
	existential []*atom
}

func (v *vocabulary) add(r relation, a, b *term, premise, conclusion int) {
	terms := []*term{a}
	if b != nil {
		terms = append(terms, b)
	}
	made := &atom{relation: r, a: a, b: b, vars: varsOf(terms...), cost: [2]int{premise, conclusion}}
	if r != holds && !slices.ContainsFunc(terms, func(t *term) bool { return t.surcharge() > 2 || t.hasIndirectKey() }) {
		if made.defined = v.whereDefined(terms...); r == less {
			made.defined = appendDistinct(made.defined, slices.Concat(v.notScalar(a), v.notScalar(b))...)
		}
		// Every index of one sequence can be tried in every other, which gives very many lemmas.
		if premise != never && slices.ContainsFunc(made.defined, func(e *core.Expr) bool { return e.Op == core.In }) {
			made.cost[0]++
		}
	}
	v.plain = append(v.plain, v.charged(made, terms))
}

// charged makes an atom dearer if it is likely to be a special case of a better one: if it looks at the entry that
// a state variable points to, or uses one name in two roles, as in `n \in heard[n]`.
func (v *vocabulary) charged(a *atom, terms []*term) *atom {
	extra := 0
	for i, t := range terms {
		extra = max(extra, t.surcharge())
		// A variable could stand for the member or the index, and would say more.
		if (a.relation == inside && i == 0 || a.relation == matched) && !t.direct && len(t.vars) > 0 && v.scopeOf(t.sort) != nil {
			extra = max(extra, 2)
		}
		if t.isAtEnd() {
			extra = max(extra, tuning.EndCost)
		} else if t.isOnDiagonal() {
			extra = max(extra, 2)
		}
		for j, other := range terms {
			if i != j && t.direct && other.uses(t) {
				extra = max(extra, 2)
			}
		}
	}
	for i := range a.cost {
		if a.cost[i] != never {
			a.cost[i] += extra
		}
	}
	return a
}

// isAtEnd says that a term reads the first or last entry of a sequence.
func (t *term) isAtEnd() bool {
	if t.owner == nil {
		return false
	}
	return t.owner.isSequence() && (t.key.literal != nil || t.key.expr.Op == core.Len) || t.owner.isAtEnd()
}

// hasIndirectKey says that a term reads a sequence at an index that is no variable, nor a field of one.
func (t *term) hasIndirectKey() bool {
	return t.owner != nil && (t.owner.isSequence() && !t.key.direct && t.key.expr.Op != core.Add || t.owner.hasIndirectKey())
}

func (t *term) surcharge() int {
	switch {
	case t.owner != nil && len(t.key.vars) == 0 && t.key.expr.Level > core.ConstantLevel:
		return t.owner.surcharge() + t.key.surcharge() + 1
	case t.owner != nil && (t.key.derived || t.key.expr.Op == core.Add):
		return t.owner.surcharge() + 2
	case t.owner != nil:
		return t.owner.surcharge()
	case t.derived:
		return t.pattern.surcharge
	case t.expr.Op == core.Cardinality:
		return 2
	case t.expr.Op == core.Mod:
		return 1
	case t.expr.Op == core.Len, t.expr.Op == core.Domain:
		return t.operands[0].surcharge()
	case t.layout == nil && t.pattern == nil && len(t.operands) > 1:
		return t.operands[0].surcharge() + t.operands[1].surcharge()
	}
	return 0
}

// uses says that a term is another, or has it for a key.
func (t *term) uses(other *term) bool {
	return t == other || t.owner != nil && !t.direct && (t.key == other || t.owner.uses(other))
}

func (m *Miner) vocabularyOver(vars []*variable) *vocabulary {
	key := keyOf(vars)
	if v := m.vocabularies[key]; v != nil {
		return v
	}
	v := &vocabulary{Miner: m, vars: vars}
	m.vocabularies[key] = v
	v.terms, v.keys = m.termsOver(vars)
	for i, t := range v.terms {
		v.describe(t)
		for _, other := range v.terms[:i] {
			v.relate(other, t)
		}
	}
	// What is in a message, or in a log, is there because a guard held and other messages had been sent.
	for _, p := range m.predicates {
		if p.isRelation || m.isOn[tuning.Provenance] {
			v.fill(p)
		}
	}
	for _, t := range v.terms {
		if t.member != nil && t.member.records > 0 && m.isOn[tuning.Provenance] {
			v.addMatches(t)
		}
	}
	if len(vars) == 0 {
		for _, fact := range m.facts {
			v.add(holds, fact, nil, never, costOfFact(fact.expr))
		}
	}
	return v
}

// costOfFact lets the plainest lemmas go before a fact that counts, which may hide them and is harder to prove.
func costOfFact(fact *core.Expr) int {
	cost := tuning.PlainCost
	core.Walk(fact, func(e *core.Expr) bool {
		if e.Op == core.Cardinality {
			cost = tuning.BasicCost + 1
		}
		return true
	})
	return cost
}

// describe adds the atoms that compare a term with constants.
func (v *vocabulary) describe(t *term) {
	if t.hasBool && len(t.scalars) <= 2 {
		v.add(holds, t, nil, tuning.PlainCost, tuning.PlainCost)
	}
	if t.direct && t.owner != nil && t.vars[0].variant.tag == t.key.literal {
		return
	}
	for _, mark := range v.marksOf(t.layout) {
		switch {
		case t.expr.Op == core.Cardinality:
			v.order(t, mark, tuning.PlainCost)
		case t.sort.root().ordered && mark.hasInt && mark.literal != value.Value(value.Int(0)):
			v.order(t, mark, tuning.RichCost)
		case t.sort.root().ordered && mark.hasInt:
			v.order(t, mark, tuning.PlainCost)
		case t.expr.Op == core.LocalRef:
			v.add(equal, t, mark, tuning.RichCost, tuning.PlainCost)
		default:
			v.add(equal, t, mark, tuning.PlainCost, tuning.PlainCost)
		}
	}
	if t.member != nil {
		v.add(equal, t, v.literal(value.NewSet()), tuning.EveryCost-1, tuning.RichCost)
		for _, mark := range v.marksOf(t.member) {
			if !t.member.isLimit(mark) {
				v.add(inside, mark, t, tuning.PlainCost, tuning.PlainCost)
			}
		}
	}
	for _, set := range v.constantSets {
		switch {
		case t.expr.Op == core.LocalRef && t.vars[0].constant && t.vars[0].set(0, nil) == set:
		case t.meets(set.member):
			v.add(inside, t, set, tuning.RichCost, tuning.PlainCost)
		case t.member != nil && t.member.meets(set.member):
			v.add(equal, t, set, tuning.EveryCost, tuning.RichCost+1)
			v.add(subset, t, set, never, tuning.RichCost)
		}
	}
	for _, f := range t.fields {
		if f.count < t.records {
			v.add(inside, v.literal(f.key), v.operator(core.Domain, nil, t), tuning.PlainCost, tuning.PlainCost)
		}
	}
}

// relate adds the atoms that compare two terms.
func (v *vocabulary) relate(a, b *term) {
	if a.isSequence() && b.isSequence() && a.entry.sort.is(b.entry.sort) && v.isOn[tuning.Sequences] && !a.transient && !b.transient {
		v.relateSequences(a, b)
	}
	switch {
	case a.member != nil && b.meets(a.member):
		v.add(inside, b, a, tuning.PlainCost, tuning.PlainCost)
	case b.member != nil && a.meets(b.member):
		v.add(inside, a, b, tuning.PlainCost, tuning.PlainCost)
	case a.member != nil && b.member != nil && a.member.meets(b.member):
		v.add(subset, a, b, tuning.EveryCost, tuning.RichCost)
		v.add(subset, b, a, tuning.EveryCost, tuning.RichCost)
		v.add(equal, a, b, tuning.EveryCost, tuning.RichCost)
	case a.hasInt && b.hasInt && a.sort.is(b.sort) && a.sort.root().ordered:
		v.order(a, b, tuning.PlainCost)
		if v.effort > 0 && !a.isConstant() {
			v.order(v.operator(core.Add, a.layout, a, v.literal(value.Int(1))), b, tuning.RichCost+1)
			v.order(a, v.operator(core.Add, b.layout, b, v.literal(value.Int(1))), tuning.RichCost+1)
		}
	case a.meets(b.layout) && len(a.scalars) > 0 && a.scalars[0].Kind() == value.KindString && v.scopeOf(a.sort) == nil:
		v.add(equal, a, b, tuning.RichCost+1, tuning.RichCost)
	case a.meets(b.layout) && a.member == nil && !(a.hasBool && b.hasBool):
		v.add(equal, a, b, tuning.PlainCost, tuning.PlainCost)
	case v.effort > 0 && a.hasInt && b.hasInt && a.sort.root().ordered && b.sort.root().ordered:
		v.order(a, b, tuning.RichCost+1)
	}
}

func (v *vocabulary) order(a, b *term, cost int) {
	v.add(equal, a, b, cost, cost)
	v.add(less, a, b, cost, cost)
	v.add(less, b, a, cost, cost)
}

// fill adds a predicate of the spec, with each choice of terms in its holes.
func (v *vocabulary) fill(p *pattern) {
	choices, fillings, premise := make([][]*term, len(p.holes)), 0, tuning.RichCost+1
	if p.isRelation {
		premise = tuning.RichCost
	} else if p.expr.Op == core.Exists && p.expr.Args[1].Op == core.Exists {
		premise += 2
	} else if p.expr.Op == core.Exists && p.expr.Args[1].Op == core.Forall && p.expr.Args[1].Args[1].Op == core.And {
		// A quorum for one of the conjuncts alone mostly says what lasts.
		premise += 3
	}
	for i, sort := range p.sorts {
		candidates := v.keys
		if p.isRelation || len(p.holes) == 1 && p.expr.Level == core.ConstantLevel {
			candidates = v.terms
		}
		for _, t := range candidates {
			if t.derived && t.member != nil && p.expr.Level == core.ConstantLevel {
				continue
			}
			if p.isRelation {
				if p.admits(i, t) {
					choices[i] = append(choices[i], t)
				}
			} else if t.sort.is(sort) || t.member != nil && sort.root().member != nil && t.member.sort.is(sort.members()) {
				choices[i] = append(choices[i], t)
			}
		}
	}
	bulk := max(0, nodesOf(p.expr)-tuning.PlainPatternNodes) / tuning.PatternNodesPerCost
	product(choices, func(args []*term) {
		if p.isRelation && args[0] == args[1] {
			return
		}
		if fillings++; fillings <= tuning.PatternFillings || p.isRelation && fillings <= tuning.RelationFillings {
			extra := bulk
			for _, arg := range args {
				extra += arg.surcharge()
			}
			v.add(holds, v.filled(p, args...), nil, premise+extra, tuning.RichCost+extra)
		}
	})
}
