package ic3

// A clause about some members of a class is offered for all: each becomes a bound variable. Two variables must
// differ only where the samples show that they have to. Literals that say the same of every member of a class
// become one existential, which needs no variable for each.

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// pair holds the places of two members of one class in a list, the earlier first.
type pair [2]int

// clauses gives the clause that excludes a cube and, if that names members, its quantified forms, the strongest first.
func (r *round) clauses(c cube) (ground *core.Expr, quantified []*core.Expr) {
	s := r.symmetry
	conditions := r.gather(c)
	ground = s.replace(clause(nil, conditions), nil)
	members := s.members(ground)
	var pairs []pair
	images := 1
	for i, member := range members {
		if images *= len(s.classOf[member].members); images > tuning.ClauseImages {
			return ground, nil
		}
		for j, earlier := range members[:i] {
			if s.classOf[earlier] == s.classOf[member] {
				pairs = append(pairs, pair{j, i})
			}
		}
	}
	if len(members) == 0 {
		return ground, nil
	}
	if needed := r.mustDiffer(conditions, members, pairs); len(needed) < len(pairs) {
		quantified = append(quantified, s.quantify(conditions, members, needed))
	}
	return ground, append(quantified, s.quantify(conditions, members, pairs))
}

func (s *symmetry) quantify(conditions []*core.Expr, members []value.Value, differ []pair) *core.Expr {
	with := map[value.Value]*core.Expr{}
	var locals []*core.Local
	for i, member := range members {
		locals = append(locals, s.newLocal(s.classOf[member].hint, locals))
		with[member] = core.Use(locals[i])
	}
	var distinct []*core.Expr
	for _, p := range differ {
		distinct = append(distinct, core.Negate(core.New(core.Eq, core.Use(locals[p[0]]), core.Use(locals[p[1]]))))
	}
	e := s.replace(clause(distinct, conditions), with)
	for i, local := range slices.Backward(locals) {
		e = core.Bind(core.Forall, local, s.classOf[members[i]].domain, e)
	}
	return e
}

// mustDiffer keeps enough of the pairs to rule out each way of merging members under which a sample meets the conditions.
func (r *round) mustDiffer(conditions []*core.Expr, members []value.Value, pairs []pair) []pair {
	var met [][]int // each gives, for every member, the place of the first with which it is merged
	var merge func(into []int)
	merge = func(into []int) {
		if next := len(into); next < len(members) {
			for i := range next + 1 {
				if i == next || into[i] == i && slices.Contains(pairs, pair{i, next}) {
					merge(append(into, i))
				}
			}
			return
		}
		with := map[value.Value]*core.Expr{}
		for i, first := range into {
			if first != i {
				with[members[i]] = core.Literal(members[first])
			}
		}
		if len(with) == 0 {
			return
		}
		merged := make(cube, len(conditions))
		for i, condition := range conditions {
			merged[i] = r.literal(r.symmetry.replace(condition, with))
		}
		if r.rowsIn(r.table.all, merged).First() >= 0 {
			met = append(met, slices.Clone(into))
		}
	}
	merge(nil)
	for i := len(pairs) - 1; i >= 0; i-- {
		rest := slices.Delete(slices.Clone(pairs), i, i+1)
		if !slices.ContainsFunc(met, func(into []int) bool {
			return !slices.ContainsFunc(rest, func(p pair) bool { return into[p[0]] == into[p[1]] })
		}) {
			pairs = rest
		}
	}
	return pairs
}

// gather lists the predicates of a cube, with one \A for literals that say the same of all members of a class.
func (r *round) gather(c cube) (conditions []*core.Expr) {
	s := r.symmetry
	covered := make([]bool, len(c))
	for i, l := range c {
		if covered[i] {
			continue
		}
		condition := l.expr
		for _, member := range s.members(l.expr) {
			k := s.classOf[member]
			if len(k.members) < 2 || len(k.members) > len(c) {
				continue
			}
			var family []int
			for _, other := range k.members {
				image := r.holds(s.replace(l.expr, map[value.Value]*core.Expr{member: core.Literal(other)}), r.now, nil)
				family = append(family, slices.IndexFunc(c, func(l *literal) bool { return l.now == image }))
			}
			if !slices.Contains(family, -1) {
				for _, j := range family {
					covered[j] = true
				}
				local := s.newLocal(k.hint, nil)
				condition = core.Bind(core.Forall, local, k.domain, s.replace(l.expr, map[value.Value]*core.Expr{member: core.Use(local)}))
				break
			}
		}
		conditions = append(conditions, condition)
	}
	return conditions
}

// clause says that the conditions do not all hold, as an implication whose conclusion is positive if it can be.
func clause(given, conditions []*core.Expr) *core.Expr {
	var conclusions []*core.Expr
	for i, condition := range conditions {
		body := condition
		if body.Op == core.Forall {
			body = body.Args[1]
		}
		if body.Op != core.Not && (i < len(conditions)-1 || len(conclusions) > 0) {
			given = append(given, condition)
		} else if condition.Op == core.Forall {
			conclusions = append(conclusions, core.Bind(core.Exists, condition.Bound[0], condition.Args[0], core.Negate(body)))
		} else {
			conclusions = append(conclusions, core.Negate(condition))
		}
	}
	if len(given) == 0 {
		return core.Disj(conclusions...)
	}
	return core.New(core.Implies, core.Conj(given...), core.Disj(conclusions...))
}
