package precondition

import (
	"slices"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// explain adds literals that give a formula over the state before the step the truth value that it has there.
func (c *cube) explain(e *core.Expr, truth bool) {
	if c.fuel--; e == nil {
		c.fuel = 0
	}
	if c.fuel <= 0 {
		return
	}
	switch {
	case e.Op == core.Not:
		c.explain(e.Args[0], !truth)
	case e.Op == core.Implies:
		c.explain(core.New(core.Or, core.Negate(e.Args[0]), e.Args[1]), truth)
	case e.Op == core.And && truth, e.Op == core.Or && !truth:
		for _, arg := range e.Args {
			c.explain(arg, truth)
		}
	case e.Op == core.And, e.Op == core.Or:
		c.explain(c.first(e.Args, truth), truth)
	case e.Op == core.Iff:
		c.decide(e.Args[0])
		c.decide(e.Args[1])
	case e.Op == core.If, e.Op == core.Case:
		c.explain(c.branch(e), truth)
	case (e.Op == core.Exists && truth || e.Op == core.Forall && !truth) && !c.isOfSets(e.Args[0]):
		c.explain(c.choose(e, truth), truth)
	case e.Op == core.Let || e.Op == core.Call && !c.isWhole(e, truth):
		body, ok := core.Unfold(e)
		if !ok {
			c.fuel = 0
		}
		c.explain(body, truth)
	default:
		c.explainAtom(c.simplify(e), truth)
	}
}

// isOfSets says that a domain is one of quorums or the like, which a lemma does better to leave under their quantifier.
func (c *cube) isOfSets(domain *core.Expr) bool {
	set, ok := c.valueOf(domain).(*value.Set)
	return !ok || set.Len() > 0 && set.Elems()[0].Kind() == value.KindSet
}

// isWhole says that a call would come apart into no more than one literal, so that its name is the better one.
func (c *cube) isWhole(call *core.Expr, truth bool) bool {
	switch body := call.Def.Body; body.Op {
	case core.Forall:
		return truth
	case core.Exists:
		return !truth
	}
	return call.Def.Recursive
}

func (c *cube) explainAtom(e *core.Expr, truth bool) {
	if parts := c.byParts(e, truth); parts != nil {
		c.explain(parts, truth)
	} else if truth {
		c.add(e)
	} else {
		c.add(core.Negate(e))
	}
}

// byParts gives a formula that says what an atom about compound values does, in terms of their parts, or nil.
func (c *cube) byParts(e *core.Expr, truth bool) *core.Expr {
	switch e.Op {
	case core.Not, core.And, core.Or:
		return e
	case core.Subseteq:
		if x := (&core.Local{Name: "x"}); !truth {
			return core.Bind(core.Forall, x, e.Args[0], core.New(core.In, core.Use(x), e.Args[1]))
		}
	case core.Eq:
		a, b := e.Args[0], e.Args[1]
		if _, isSet := c.valueOf(a).(*value.Set); isSet && !truth && (a.Op == core.Filter || b.Op == core.Filter) {
			return core.Conj(core.New(core.Subseteq, a, b), core.New(core.Subseteq, b, a))
		} else if a.Op == b.Op && (a.Op == core.Record || a.Op == core.Tuple) && len(a.Args) == len(b.Args) && slices.Equal(a.Fields, b.Fields) {
			parts := make([]*core.Expr, len(a.Args))
			for i := range parts {
				parts[i] = core.New(core.Eq, a.Args[i], b.Args[i])
			}
			return core.Conj(parts...)
		}
	case core.In:
		return membership(e.Args[0], e.Args[1])
	}
	return nil
}

func membership(x, set *core.Expr) *core.Expr {
	in := func(i int) *core.Expr { return core.New(core.In, x, set.Args[i]) }
	switch set.Op {
	case core.Union:
		return core.Disj(in(0), in(1))
	case core.Intersect:
		return core.Conj(in(0), in(1))
	case core.Diff:
		return core.Conj(in(0), core.Negate(in(1)))
	case core.Filter:
		return core.Conj(in(0), core.Subst(set.Args[1], map[*core.Local]*core.Expr{set.Bound[0]: x}))
	case core.SetLit:
		if len(set.Args) == 1 {
			return core.New(core.Eq, x, set.Args[0])
		}
	}
	return nil
}

// simplify reads through the updates in a term. Where that takes a case split, it takes the step's own case.
func (c *cube) simplify(e *core.Expr) *core.Expr {
	if e.Op == core.If && c.isGround(e.Args[0]) {
		return c.simplify(c.branch(e))
	}
	if len(e.Args) == 0 || e.Op == core.Let || c.fuel <= 0 {
		return e
	}
	args := make([]*core.Expr, len(e.Args))
	for i, arg := range e.Args {
		args[i] = c.simplify(arg)
	}
	e = e.With(args...)
	if simpler := c.readThrough(e); simpler != nil {
		c.fuel--
		return c.simplify(simpler)
	}
	return e
}

// readThrough takes one update out of a term, or gives nil.
func (c *cube) readThrough(e *core.Expr) *core.Expr {
	a, one := e.Args[0], core.Literal(value.Int(1))
	switch {
	case e.Op == core.Apply:
		return c.entry(a, e.Args[1])
	case e.Op == core.Head:
		return c.entry(a, one)
	case (e.Op == core.Domain || e.Op == core.Len) && a.Op == core.Except:
		return e.With(a.Args[0])
	case e.Op == core.Domain && a.Op == core.Func:
		return a.Args[0]
	case e.Op == core.Domain && a.Op == core.Append:
		return core.New(core.Union, e.With(a.Args[0]), core.New(core.SetLit, core.New(core.Len, a)))
	case e.Op == core.Range && a.Value == one.Value && isLengthPlusOne(e.Args[1]):
		return core.New(core.Union, e.With(a, e.Args[1].Args[0]), core.New(core.SetLit, e.Args[1]))
	case e.Op == core.Len && a.Op == core.Append:
		return core.New(core.Add, e.With(a.Args[0]), one)
	case e.Op == core.Len && a.Op == core.Tail:
		return core.New(core.Sub, e.With(a.Args[0]), one)
	case e.Op == core.Len && a.Op == core.Concat:
		return core.New(core.Add, e.With(a.Args[0]), e.With(a.Args[1]))
	}
	return nil
}

func isLengthPlusOne(e *core.Expr) bool {
	return e.Op == core.Add && e.Args[0].Op == core.Len && e.Args[1].Value == value.Value(value.Int(1))
}

func (c *cube) entry(f, key *core.Expr) *core.Expr {
	old := func() *core.Expr { return core.New(core.Apply, f.Args[0], key) }
	switch f.Op {
	case core.Func:
		return core.Subst(f.Args[1], map[*core.Local]*core.Expr{f.Bound[0]: key})
	case core.Record:
		if at := slices.Index(f.Fields, key.Value); at >= 0 {
			return f.Args[at]
		}
	case core.Tuple:
		if i, ok := key.Value.(value.Int); ok && i >= 1 && int(i) <= len(f.Args) {
			return f.Args[i-1]
		}
	case core.Except:
		if same := core.New(core.Eq, key, f.Args[1]); core.Equal(key, f.Args[1]) || c.isGround(same) && c.decide(same) {
			return core.Subst(f.Args[2], map[*core.Local]*core.Expr{f.Bound[0]: old()})
		} else if c.isGround(same) {
			return old()
		}
	case core.Append:
		if within := core.New(core.LessEq, key, core.New(core.Len, f.Args[0])); c.isGround(within) && c.decide(within) {
			return old()
		} else if c.isGround(within) {
			return f.Args[1]
		}
	case core.Tail:
		return core.New(core.Apply, f.Args[0], core.New(core.Add, key, core.Literal(value.Int(1))))
	}
	return nil
}
