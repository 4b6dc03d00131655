// Package proof searches for the evidence of an induction: it takes goals and candidate lemmas, finds those that
// hold together and what each obligation needs, and hands that to the kernel.
package proof

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/kernel/obligation"
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
)

// Claim is a claim of the kernel's that is made once, so that a pointer names it in all the checkers of a search.
type Claim struct {
	obligation.Claim
	weighed int // 0 until weight is called
}

// Evaluable is a part of every proof: see obligation.Induction.
var Evaluable = &Claim{Claim: obligation.Claim{Kind: obligation.Evaluates}}

// IsPredicate says that the claim is a state predicate, which the evaluator can judge.
func (c *Claim) IsPredicate() bool { return c.Kind == obligation.Lemma || c.Kind == obligation.Always }

// IsShape says that the claim is that the states have the shapes of a checker's samples.
func (c *Claim) IsShape() bool { return c.Kind == obligation.Fits }

// plain gives the claims as the kernel has them.
func plain(claims []*Claim) []obligation.Claim {
	all := make([]obligation.Claim, len(claims))
	for i, claim := range claims {
		all[i] = claim.Claim
	}
	return all
}

// weight estimates what a claim costs a solver and a reader.
func (c *Claim) weight() int {
	if c.weighed == 0 && c.Expr != nil {
		c.weighed = weigh(c.Expr)
	}
	return c.weighed
}

func weigh(e *core.Expr) (weight int) {
	core.Walk(e, func(e *core.Expr) bool {
		switch weight++; {
		case e.Op == core.Call && e.Level == core.ConstantLevel && len(e.Args) == 0 && !e.Def.Recursive && weigh(e.Def.Body) < tuning.HeavyWeight:
			// It names a plain set or a number.
		case e.Op == core.Exists, e.Op == core.Filter, e.Op == core.Cardinality, e.Op == core.Fold, e.Op == core.Call:
			weight += tuning.HeavyWeight
		}
		return true
	})
	return weight
}

// LightestFirst sorts claims by what they cost a solver and a reader.
func LightestFirst(claims []*Claim) []*Claim {
	return slices.SortedStableFunc(slices.Values(claims), func(a, b *Claim) int { return a.weight() - b.weight() })
}

// IsHeavy says that a claim slows down the queries in which it is a hypothesis.
func (c *Claim) IsHeavy() bool { return c.weight() >= tuning.HeavyWeight }

// Claims makes the claims of goals and lemmas, each once.
type Claims struct {
	all    []*Claim
	ofGoal map[*engine.Goal][]*Claim
}

// OfGoal gives the claims that make up the safety parts of a goal.
func (cs *Claims) OfGoal(goal *engine.Goal) []*Claim {
	if claims, ok := cs.ofGoal[goal]; ok {
		return claims
	}
	claims := cs.intern(goal.Claims())
	if cs.ofGoal == nil {
		cs.ofGoal = map[*engine.Goal][]*Claim{}
	}
	cs.ofGoal[goal] = claims
	return claims
}

// OfLemmas gives a claim for each conjunct of the lemmas. A conjunct of a goal gives that goal's claim.
func (cs *Claims) OfLemmas(lemmas ...*core.Expr) []*Claim {
	var claims []*Claim
	for _, lemma := range lemmas {
		claims = append(claims, cs.intern(obligation.Split(obligation.Lemma, lemma))...)
	}
	return claims
}

func (cs *Claims) intern(parts []obligation.Claim) (claims []*Claim) {
	for _, part := range parts {
		i := slices.IndexFunc(cs.all, func(c *Claim) bool {
			return c.Equal(part) || part.Kind == obligation.Lemma && c.Kind == obligation.Always && core.Equal(c.Expr, part.Expr)
		})
		switch {
		case part.Kind == obligation.Evaluates:
			claims = append(claims, Evaluable)
		case i < 0:
			cs.all = append(cs.all, &Claim{Claim: part})
			claims = append(claims, cs.all[len(cs.all)-1])
		default:
			claims = engine.AppendNew(claims, cs.all[i])
		}
	}
	return claims
}
