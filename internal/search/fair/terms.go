package fair

// A measure speaks of the whole state, or of each member of one set. Either way, the other names of a quantity are
// summed over.

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/kernel/scenario"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// term is a natural number that depends on the state, and perhaps on the subject of its pool.
type term struct {
	expr *core.Expr
	cost int
}

// pool holds the terms for the measures of one scope, the cheapest first.
type pool struct {
	subject *binder // nil for the whole state
	terms   []term
}

func (p *pool) scope() scenario.Scope {
	if p.subject == nil {
		return nil
	}
	return scenario.Scope(nil).With(p.subject.local, p.subject.domain)
}

// poolsOf gives the pools of a scenario: for the whole state, for each witness, and for each member of each set.
func poolsOf(samples *samples, mined *candidates, s *scenario.Scenario) []*pool {
	survey := newSurvey(samples, mined, s)
	pools := []*pool{survey.pool(nil)}
	for _, domain := range survey.domains {
		each := survey.pool(&binder{&core.Local{Name: "x"}, domain})
		for _, subset := range s.Narrow(domain) {
			pools = append(pools, &pool{&binder{each.subject.local, subset}, each.terms})
		}
		pools = append(pools, each)
	}
	return pools
}

func newSurvey(samples *samples, mined *candidates, scenario *scenario.Scenario) *survey {
	s := &survey{worlds: samples.worlds, domains: slices.Clone(mined.domains), members: map[*core.Expr]map[*world]*value.Set{}}
	for _, w := range ghostsOf(scenario) {
		if mined.constants.IsFinite(w.domain) {
			s.domains = appendDistinct(s.domains, w.domain)
		}
	}
	s.findBounds(scenario.Model, mined)
	for _, v := range mined.ev.Instance().Variables {
		p := place{expr: core.Ref(v)}
		for _, w := range s.worlds {
			for _, state := range slices.Backward(w.states) {
				p.see(sighting{w, state[v.Index]})
			}
		}
		s.visit(p)
	}
	for _, c := range mined.measures {
		p := place{binders: bindersOf(c)}
		s.add(p, core.New(core.Greater, c.expr, zero), c.expr)
	}
	for _, c := range mined.predicates {
		s.addBoth(place{binders: bindersOf(c)}, c.expr)
	}
	for _, q := range s.quantities {
		s.weigh(q)
	}
	return s
}

func appendDistinct(list []*core.Expr, e *core.Expr) []*core.Expr {
	if slices.ContainsFunc(list, func(old *core.Expr) bool { return core.Equal(old, e) }) {
		return list
	}
	return append(list, e)
}

func bindersOf(c candidate) (binders []binder) {
	for e := c.scope.Forall(c.expr); len(binders) < len(c.scope); e = e.Args[1] {
		binders = append(binders, binder{e.Bound[0], e.Args[0]})
	}
	return binders
}

// findBounds takes 0, and the closed integers that end a range or that the spec compares with.
func (s *survey) findBounds(model *core.Model, mined *candidates) {
	s.bounds = []*core.Expr{zero}
	offer := func(e *core.Expr) {
		if len(s.bounds) < tuning.PlaceBounds && e.Level <= core.StateLevel && len(core.FreeLocals(e)) == 0 && s.isInteger(e) {
			s.bounds = appendDistinct(s.bounds, e)
		}
	}
	formulas := slices.Concat([]*core.Expr{model.Next}, s.domains, mined.wanted)
	for _, ops := range [][]core.Op{{core.Less, core.LessEq, core.Greater, core.GreaterEq}, {core.Range}, {core.Eq}} {
		for _, formula := range formulas {
			core.WalkCalls(formula, func(e *core.Expr) bool {
				if slices.Contains(ops, e.Op) && (e.Op != core.Eq || e.Level <= core.StateLevel) {
					offer(e.Args[1])
					offer(e.Args[0])
				}
				return true
			})
		}
	}
}

func (s *survey) isInteger(e *core.Expr) bool {
	for _, w := range s.worlds {
		w.ev.Budget(tuning.TailEvaluation)
		if len(w.states) > 0 {
			v, err := w.ev.Compile(e).Eval(w.states[0], nil)
			return err == nil && v.Kind() == value.KindInt
		}
	}
	return false
}

// weigh adds, for something that is at a node of a line or a ring, how far it has to go: to either end, or round to
// another node.
func (s *survey) weigh(q quantity) {
	for i, b := range q.binders {
		line := asRange(b.domain)
		if line == nil || q.amount != nil || b.local == q.subject {
			continue
		}
		at, weighed := core.Use(b.local), q
		add := func(distance *core.Expr) {
			weighed.amount = onePlus(core.New(core.In, at, b.domain), distance)
			s.quantities = append(s.quantities, weighed)
		}
		add(core.New(core.Sub, line.Args[1], at))
		add(core.New(core.Sub, at, line.Args[0]))
		other := slices.IndexFunc(q.binders, func(o binder) bool { return o != q.binders[i] && core.Equal(o.domain, b.domain) })
		if other < 0 && q.subject != nil {
			continue
		} else if other < 0 {
			other, weighed.subject = len(q.binders), &core.Local{Name: "m"}
			weighed.binders = append(slices.Clip(q.binders), binder{weighed.subject, b.domain})
		}
		target := core.Use(weighed.binders[other].local)
		add(around(at, target, line))
		add(around(target, at, line))
	}
}

func (s *survey) pool(subject *binder) *pool {
	p := &pool{subject: subject}
	add := func(q quantity, bound *core.Local) {
		if t, ok := q.summed(bound, subject); ok && !slices.ContainsFunc(p.terms, func(old term) bool { return core.Equal(old.expr, t.expr) }) {
			p.terms = append(p.terms, t)
		}
	}
	for _, q := range s.quantities {
		if q.subject == nil {
			add(q, nil)
		}
		for _, b := range q.binders {
			if subject != nil && core.Equal(b.domain, subject.domain) && (q.subject == nil || q.subject == b.local) {
				add(q, b.local)
			}
		}
	}
	slices.SortStableFunc(p.terms, func(a, b term) int { return a.cost - b.cost })
	p.terms = p.terms[:min(len(p.terms), tuning.MeasureTerms)]
	return p
}

// summed gives a quantity with the subject in the place of one name, and summed over the others.
func (q quantity) summed(bound *core.Local, subject *binder) (t term, ok bool) {
	t, sums := term{expr: one, cost: 1}, 0
	if q.amount != nil {
		t.expr = q.amount
	}
	if q.condition.Op != core.Lit {
		t.expr = core.New(core.If, q.condition, t.expr, zero)
	}
	for _, b := range slices.Backward(q.binders) {
		if b.local != bound {
			sum := &core.Local{Name: "sum"}
			body := core.New(core.Add, core.Use(sum), t.expr)
			t.expr = core.Finish(&core.Expr{Op: core.Fold, Bound: []*core.Local{b.local, sum}, Args: []*core.Expr{b.domain, zero, body}, Pos: t.expr.Pos})
			sums++
		}
	}
	if bound != nil {
		t.expr = core.Subst(t.expr, map[*core.Local]*core.Expr{bound: core.Use(subject.local)})
	}
	t.cost += sums * tuning.SumCost
	return t, sums <= tuning.MeasureSums
}
