// Package precondition makes lemmas of the weakest precondition of a claim, in the spec's own terms.
//
// A concrete step that breaks the claim picks one path through the action and one reason why the claim is false after
// it. Written over the state before, those are a cube: there are members for which some literals all hold. If the claim
// is an invariant, no reachable state is in the cube. Literals are then dropped for as long as no sample is in it, as in
// Cubicle's BRAB (Conchon and others). The result is only a guess, so nothing here has to be exact.
package precondition

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/value"
)

// Step is a step of an evaluator's instance.
type Step struct {
	Evaluator     *eval.Evaluator
	Before, After core.State
}

// cube is being read off a step. Each of its names has a value for which its literals are true before the step.
type cube struct {
	Step
	names    []name
	literals []*core.Expr
	next     map[*core.Variable]*core.Expr // over the state before
	fuel     int                           // below 0 once it has met what it cannot follow
}

type name struct {
	local  *core.Local
	domain *core.Expr
	value  value.Value
}

// Lemmas gives lemmas that are false before a step that breaks a claim, which is a state predicate or an action.
// Holds says whether a lemma is true of the samples.
func Lemmas(step Step, claim *core.Expr, holds func(*core.Expr) bool) []*core.Expr {
	c := &cube{Step: step, next: map[*core.Variable]*core.Expr{}, fuel: tuning.PreconditionFuel}
	c.follow(step.Evaluator.Instance().Next)
	if claim.Level < core.ActionLevel {
		claim = core.New(core.Prime, claim)
	}
	if c.fuel > 0 {
		c.explain(c.lower(claim, false), false)
	}
	return c.lemmas(holds)
}

func (c *cube) lemmas(holds func(*core.Expr) bool) (lemmas []*core.Expr) {
	if c.fuel <= 0 {
		return nil
	}
	if c.identify(); len(c.literals) > tuning.PreconditionLiterals || !holds(c.lemma(c.literals)) {
		return nil
	}
	// The guards come first, and the claim's own literals last. Which of them can go depends on the order.
	for _, backward := range []bool{false, true} {
		lemma := c.lemma(c.cut(backward, holds))
		if !slices.ContainsFunc(lemmas, func(other *core.Expr) bool { return core.Equal(other, lemma) }) {
			lemmas = append(lemmas, lemma)
		}
	}
	return lemmas
}

func (c *cube) cut(backward bool, holds func(*core.Expr) bool) []*core.Expr {
	kept, order := c.literals, slices.Clone(c.literals)
	if backward {
		slices.Reverse(order)
	}
	for _, l := range order {
		if fewer := slices.DeleteFunc(slices.Clone(kept), func(o *core.Expr) bool { return o == l }); len(fewer) > 0 && holds(c.lemma(fewer)) {
			kept = fewer
		}
	}
	return kept
}

// lemma says that no members make all of some literals true.
func (c *cube) lemma(literals []*core.Expr) *core.Expr {
	last := len(literals) - 1
	if last < 0 {
		return core.Literal(value.Bool(false))
	}
	body := core.Negate(literals[last])
	if last > 0 {
		body = core.New(core.Implies, core.Conj(literals[:last]...), body)
	}
	for _, n := range slices.Backward(c.names) {
		if slices.Contains(core.FreeLocals(body), n.local) {
			body = core.Bind(core.Forall, n.local, n.domain, body)
		}
	}
	return body
}

// identify puts a term in the place of each name that a literal equates with it.
func (c *cube) identify() {
	for i := 0; i < len(c.literals); i++ {
		l := c.literals[i]
		for side := 0; l.Op == core.Eq && side < 2; side++ {
			at, image := c.place(l.Args[side]), l.Args[1-side]
			if at < 0 || slices.ContainsFunc(core.FreeLocals(image), func(local *core.Local) bool { return c.place(core.Use(local)) >= at }) {
				continue
			}
			n := c.names[at]
			c.names, c.literals[i] = slices.Delete(c.names, at, at+1), core.New(core.In, image, n.domain)
			if other := c.place(image); other >= 0 && core.Equal(c.names[other].domain, n.domain) {
				c.literals, i = slices.Delete(c.literals, i, i+1), i-1
			}
			with := map[*core.Local]*core.Expr{n.local: image}
			for j := range c.literals {
				c.literals[j] = core.Subst(c.literals[j], with)
			}
			for j := range c.names {
				c.names[j].domain = core.Subst(c.names[j].domain, with)
			}
			break
		}
	}
	literals := c.literals
	c.literals = nil
	for _, l := range literals {
		c.add(l)
	}
}

// place gives the index of the name that an expression is, or -1.
func (c *cube) place(e *core.Expr) int {
	return slices.IndexFunc(c.names, func(n name) bool { return e.Op == core.LocalRef && n.local == e.Local })
}

func (c *cube) add(literal *core.Expr) {
	isTrivial := literal.Op == core.Eq && core.Equal(literal.Args[0], literal.Args[1]) ||
		literal.Level == core.ConstantLevel && len(core.FreeLocals(literal)) == 0 && len(core.Constants(literal)) == 0
	if !isTrivial && !slices.ContainsFunc(c.literals, func(l *core.Expr) bool { return core.Equal(l, literal) }) {
		c.literals = append(c.literals, literal)
	}
}

// valueOf evaluates an expression over the names, or gives nil.
func (c *cube) valueOf(e *core.Expr) value.Value {
	c.fuel--
	locals, values := make([]*core.Local, len(c.names)), make([]value.Value, len(c.names))
	for i, n := range c.names {
		locals[i], values[i] = n.local, n.value
	}
	v, err := c.Evaluator.Compile(e, locals...).Plain(c.Before, c.After, values...)
	if err != nil {
		return nil
	}
	return v
}

func (c *cube) is(e *core.Expr, truth bool) bool {
	return c.valueOf(e) == value.Value(value.Bool(truth))
}

// isGround says that an expression has no bound variable but the names.
func (c *cube) isGround(e *core.Expr) bool {
	return !slices.ContainsFunc(core.FreeLocals(e), func(l *core.Local) bool { return c.place(core.Use(l)) < 0 })
}

// choose names a member of a binder's domain for which its body has a truth value, and gives that body.
func (c *cube) choose(binder *core.Expr, truth bool) *core.Expr {
	local, domain := binder.Bound[0], c.lower(binder.Args[0], false)
	set, _ := c.valueOf(domain).(*value.Set)
	if set == nil {
		return nil
	}
	c.names = append(c.names, name{local: local})
	last := len(c.names) - 1
	at := slices.IndexFunc(set.Elems(), func(v value.Value) bool {
		c.names[last].value = v
		return c.fuel > 0 && c.is(binder.Args[1], truth)
	})
	if c.names = c.names[:last]; at < 0 {
		return nil
	}
	return core.Subst(binder.Args[1], map[*core.Local]*core.Expr{local: c.member(local.Name, c.simplify(domain), set.Elems()[at])})
}

// member gives a term for a member of a set. What a step has added to a set needs no name.
func (c *cube) member(letter string, set *core.Expr, v value.Value) *core.Expr {
	switch set.Op {
	case core.Union:
		if first, ok := c.valueOf(set.Args[0]).(*value.Set); ok && first.Has(v) {
			return c.member(letter, set.Args[0], v)
		}
		return c.member(letter, set.Args[1], v)
	case core.Diff:
		x := c.member(letter, set.Args[0], v)
		c.explain(core.New(core.In, x, set.Args[1]), false)
		return x
	case core.SetLit:
		for _, arg := range set.Args {
			if own := c.valueOf(arg); own != nil && value.Equal(own, v) {
				return arg
			}
		}
	}
	local := &core.Local{Name: letter}
	c.names = append(c.names, name{local, set, v})
	return core.Use(local)
}
