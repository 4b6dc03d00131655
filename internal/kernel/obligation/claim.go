// Package obligation states what has to be shown for a claim to hold, as terms of an encoded model. It is the one
// place that does. The kernel has the solver rule the terms out; a search may pose them too, to find its evidence.
package obligation

import "kinduct/internal/tla/core"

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

// Claim is one thing to prove. It belongs to no encoding, so the same claim can be checked at several sizes.
type Claim struct {
	Kind Kind
	Expr *core.Expr
}

// IsHypothesis says that the claim, once it has held so far, may be assumed of the state before a step.
func (c Claim) IsHypothesis() bool { return c.Kind <= Fits }

// Equal says that two claims assert the same.
func (c Claim) Equal(other Claim) bool {
	return c.Kind == other.Kind && (c.Expr == other.Expr || core.Equal(c.Expr, other.Expr))
}

// String gives the claim as TLA+, or else in words.
func (c Claim) String() string {
	switch c.Kind {
	case Fits:
		return "the state has one of the encoded shapes"
	case Progress:
		return "there is no deadlock"
	case Evaluates:
		return "no evaluation fails"
	}
	return c.Expr.String()
}

// Split makes a claim of each conjunct of e, which may be nil.
func Split(kind Kind, e *core.Expr) (claims []Claim) {
	for _, part := range Conjuncts(e) {
		claims = append(claims, Claim{kind, part})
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
