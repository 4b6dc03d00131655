// Package proof checks inductive arguments: it takes goals and candidate lemmas, proves those that hold
// together, and keeps the evidence. It assumes nothing that it has not proved, so the searches that supply
// the candidates need not be trusted.
package proof

import (
	"slices"

	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
)

// Kind says what a Claim asserts.
type Kind uint8

// The kinds of claim. The first three are predicates of a state, and serve as hypotheses.
const (
	Lemma     Kind = iota // Expr holds of the reachable states within the constraints
	Always                // Expr holds of those, and of their successors outside the constraints too
	Fits                  // the reachable states have the shapes of the samples
	Initially             // Expr holds of the initial states
	Step                  // Expr holds of every step
	Progress              // every reachable state has a successor
	Evaluates             // Init, Next and the constraints never fail
)

// Claim is one thing to prove. It belongs to no system, so the same claim can be checked at several sizes.
type Claim struct {
	Kind Kind
	Expr *core.Expr

	weighed int // 0 until weight is called
}

// Evaluable is a part of every proof. An encoding has no successor for a step that may fail, and it may be wrong
// about that, as where it cuts a recursion short. So what is inductive on it holds only if, on it, no step may fail.
var Evaluable = &Claim{Kind: Evaluates}

func (c *Claim) isHypothesis() bool { return c.Kind <= Fits }

// heavy is the weight of a counter, or of a quantifier that a solver has to find a witness for.
const heavy = 1000

// weight estimates what a claim costs a solver and a reader.
func (c *Claim) weight() int {
	if c.weighed == 0 && c.Expr != nil {
		core.Walk(c.Expr, func(e *core.Expr) bool {
			if c.weighed++; e.Op == core.Exists || e.Op == core.Filter || e.Op == core.Cardinality || e.Op == core.Call {
				c.weighed += heavy
			}
			return true
		})
	}
	return c.weighed
}

// LightestFirst sorts claims by what they cost a solver and a reader.
func LightestFirst(claims []*Claim) []*Claim {
	return slices.SortedStableFunc(slices.Values(claims), func(a, b *Claim) int { return a.weight() - b.weight() })
}

// IsHeavy says that a claim slows down the queries in which it is a hypothesis.
func (c *Claim) IsHeavy() bool { return c.weight() >= heavy }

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
	var claims []*Claim
	switch goal.Kind {
	case engine.Deadlock:
		claims = []*Claim{{Kind: Progress}}
	case engine.Evaluation:
		claims = []*Claim{Evaluable}
	default:
		p := goal.Property
		claims = slices.Concat(cs.split(Initially, p.Initially), cs.split(Always, p.Always), cs.split(Step, p.Step))
	}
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
		claims = append(claims, cs.split(Lemma, lemma)...)
	}
	return claims
}

func (cs *Claims) split(kind Kind, e *core.Expr) []*Claim {
	var claims []*Claim
	for _, part := range Conjuncts(e) {
		i := slices.IndexFunc(cs.all, func(c *Claim) bool {
			return (c.Kind == kind || kind == Lemma && c.Kind == Always) && core.Equal(c.Expr, part)
		})
		if i < 0 {
			i, cs.all = len(cs.all), append(cs.all, &Claim{Kind: kind, Expr: part})
		}
		if !slices.Contains(claims, cs.all[i]) {
			claims = append(claims, cs.all[i])
		}
	}
	return claims
}

// Conjuncts splits a predicate, through the definitions that it calls. A call that does not split stays a
// call, since its name reads better than its body.
func Conjuncts(e *core.Expr) []*core.Expr {
	if e == nil {
		return nil
	}
	if e.Op == core.And {
		var parts []*core.Expr
		for _, arg := range e.Args {
			parts = append(parts, Conjuncts(arg)...)
		}
		return parts
	}
	if body, ok := core.Unfold(e); ok {
		if parts := Conjuncts(body); len(parts) > 1 {
			return parts
		}
	}
	return []*core.Expr{e}
}
