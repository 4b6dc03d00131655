package kernel

import (
	"context"
	"fmt"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/kernel/obligation"
	"kinduct/solver"
)

// KInduction is the evidence that some claims are K-inductive together.
type KInduction struct {
	K      int
	Claims []obligation.Claim
	Limit  tuning.Work // for each query
}

// Bound is the evidence that every behaviour ends or stutters within so many steps.
type Bound struct {
	Steps int
	Limit tuning.Work // for each query
}

// unrolling is a path, and a solver that knows it. Its queries are large and build on each other, so they share it.
type unrolling struct {
	*obligation.Path
	solver  smt.Solver
	known   int // how many of the path's facts the solver has
	limit   tuning.Work
	queries []*query
}

func (p *Prover) unroll(ctx context.Context, path *obligation.Path, limit tuning.Work) (*unrolling, error) {
	config := p.config.Solver
	config.Workload = smt.Unrolling
	s, err := solver.Start(ctx, config)
	return &unrolling{Path: path, solver: s, limit: limit}, err
}

func (u *unrolling) ruleOut(ctx context.Context, name, says string, terms ...*smt.Term) (err error) {
	u.solver.Assert(u.Facts[u.known:]...)
	u.known = len(u.Facts)
	terms = slices.Concat(u.Facts, terms)
	q := &query{name: name, says: says, terms: append(terms, u.Background(terms...))}
	if q.answer, err = u.solver.Check(ctx, u.limit, q.terms[u.known:]...); err == nil && q.answer != smt.Unsat {
		return q.refusal()
	}
	u.queries = append(u.queries, q)
	return err
}

// base shows that no claim breaks in Init, nor at any of the first so many states.
func (u *unrolling) base(ctx context.Context, claims []obligation.Claim, states int, inductive bool) error {
	for {
		var obligations []obligation.Obligation
		for _, claim := range claims {
			more, err := u.At(claim, u.Last(), inductive)
			if err != nil {
				return err
			}
			obligations = append(obligations, more...)
		}
		steps := len(u.Frames)
		says := fmt.Sprintf("nothing breaks in a behaviour of %d steps", steps)
		if err := u.ruleOut(ctx, fmt.Sprint("base", steps), says, u.AnyBroken(obligations...)); err != nil || steps == states {
			return err
		}
		if err := u.Lengthen(); err != nil {
			return err
		}
	}
}

// claimsOf lists what must be proved of some goals, with the lemmas.
func (p *Prover) claimsOf(goals []*Goal, lemmas []obligation.Claim) []obligation.Claim {
	claims := slices.Concat(p.covering(), lemmas)
	for _, goal := range goals {
		claims = append(claims, adopt(goal.Claims(), claims)...)
	}
	claims, _ = closure(claims, nil)
	return claims
}

// KInduct proves the safety parts of goals, and gives a theorem for each. Its errors are those of Induct.
func (p *Prover) KInduct(ctx context.Context, goals []*Goal, evidence KInduction) (theorems []*Theorem, err error) {
	if evidence.K < 1 {
		return nil, refuse("k is %d", evidence.K)
	}
	claims := p.claimsOf(goals, evidence.Claims)
	base, err := p.unroll(ctx, p.encoding.Base(), evidence.Limit)
	if err != nil {
		return nil, err
	}
	defer base.solver.Close()
	step, err := p.unroll(ctx, p.encoding.Arbitrary(), evidence.Limit)
	if err != nil {
		return nil, err
	}
	defer step.solver.Close()
	if err := base.base(ctx, claims, evidence.K-1, true); err != nil {
		return nil, err
	}
	if err := step.consecution(ctx, claims, evidence.K); err != nil {
		return nil, err
	}
	if err := p.auditInduction(ctx, claims, nil); err != nil {
		return nil, err
	}
	queries := p.config.written("", slices.Concat(base.queries, step.queries))
	for _, goal := range goals {
		lemmas := lemmasOf(adopt(goal.Claims(), claims), claims)
		theorems = append(theorems, p.theorem(goal, &Proof{K: evidence.K, Lemmas: lemmas, Queries: queries}))
	}
	return theorems, nil
}

func (u *unrolling) consecution(ctx context.Context, claims []obligation.Claim, k int) (err error) {
	for len(u.Frames) < k && err == nil {
		err = u.Lengthen()
	}
	held, broken := make([]*smt.Term, len(claims)), make([]*smt.Term, len(claims))
	for i := 0; i < len(claims) && err == nil; i++ {
		held[i], broken[i], err = u.Consecution(claims[i])
	}
	for i := 0; i < len(claims) && err == nil; i++ {
		says := fmt.Sprintf("this cannot break after %d states in which all claims hold: %s", k, claims[i])
		err = u.ruleOut(ctx, fmt.Sprint("step-claim", i+1), says, append(slices.Clip(held), broken[i])...)
	}
	return err
}

// Exhaust proves the safety parts of goals by unrolling every behaviour to its end, with no reduction, and gives a
// theorem for each. A shortest path to a state never stutters, so the first states of the paths are all that there are.
func (p *Prover) Exhaust(ctx context.Context, goals []*Goal, evidence Bound) (theorems []*Theorem, err error) {
	if evidence.Steps < 0 {
		return nil, refuse("the bound is %d", evidence.Steps)
	}
	claims := p.claimsOf(goals, nil)
	u, err := p.unroll(ctx, p.encoding.Base(), evidence.Limit)
	if err != nil {
		return nil, err
	}
	defer u.solver.Close()
	if err := u.base(ctx, claims, evidence.Steps+1, false); err != nil {
		return nil, err
	}
	if err := u.Lengthen(); err != nil {
		return nil, err
	}
	moves, err := u.Moves()
	if err == nil {
		err = u.ruleOut(ctx, "end", fmt.Sprintf("every behaviour ends or stutters within %d steps", evidence.Steps), moves)
	}
	if err == nil {
		err = p.auditPath(ctx, claims, u.Path)
	}
	if err != nil {
		return nil, err
	}
	proof := &Proof{Queries: p.config.written("", u.queries)}
	for _, goal := range goals {
		theorems = append(theorems, p.theorem(goal, proof))
	}
	return theorems, nil
}
