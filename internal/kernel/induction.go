package kernel

import (
	"context"
	"fmt"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/kernel/obligation"
)

// Induction is the evidence that a goal is inductive with some lemmas.
type Induction struct {
	// Claims holds the lemmas, and the search's own copies of the goal's claims.
	Claims []obligation.Claim
	// Hints say what each obligation needs. One that has none gets every lemma of the proof.
	Hints []Hint
	Limit tuning.Work // for each query
}

// Hint says how to rule out some obligations of one claim, in one query.
type Hint struct {
	Claim  obligation.Claim
	Places []int
	// Needs are the hypotheses. Each then has to be proved too.
	Needs []obligation.Claim
	// Instances, if set, take the place of the solver's own reasoning about quantifiers.
	Instances *Instances
	Expected  tuning.Work
}

// site names an obligation.
type site struct {
	claim obligation.Claim
	place int
}

// Induct proves the safety part of a goal. The error may be a *Refusal, a *Mismatch or a *system.Unsupported.
func (p *Prover) Induct(ctx context.Context, goal *Goal, evidence Induction) (*Theorem, error) {
	roots := adopt(goal.Claims(), evidence.Claims)
	proof, err := p.induct(ctx, roots, evidence)
	if err != nil {
		return nil, err
	}
	return p.theorem(goal, proof), nil
}

// adopt replaces claims by their equals among some others, since hints and what was checked before go by pointer.
func adopt(claims, others []obligation.Claim) []obligation.Claim {
	claims = slices.Clone(claims)
	for i, claim := range claims {
		if at := slices.IndexFunc(others, claim.Equal); at >= 0 {
			claims[i] = others[at]
		}
	}
	return claims
}

// induct proves the roots, with all that their hints need.
func (p *Prover) induct(ctx context.Context, roots []obligation.Claim, evidence Induction) (*Proof, error) {
	claims, hints := closure(append(slices.Clip(roots), p.covering()...), evidence.Hints)
	var all, open []*query
	for _, claim := range claims {
		queries, err := p.queriesOf(claim, claims, hints[claim], evidence.Limit)
		if err != nil {
			return nil, err
		}
		all = append(all, queries...)
	}
	for _, q := range all {
		if q.answer != smt.Unsat {
			open = append(open, q)
		}
	}
	err := p.ruleOut(ctx, open...)
	for _, q := range open {
		for i := 0; q.answer == smt.Unsat && i < len(q.obligations); i++ {
			p.discharged[site{q.obligations[i].Claim, q.obligations[i].Place}] = q
		}
	}
	if err == nil {
		err = p.auditInduction(ctx, claims, nil)
	}
	if err != nil {
		return nil, err
	}
	return p.account(roots, adoptOrder(claims, evidence.Claims), all), nil
}

// closure lists the roots and what their hints need, directly or not.
func closure(roots []obligation.Claim, all []Hint) (claims []obligation.Claim, hints map[obligation.Claim][]Hint) {
	hints = map[obligation.Claim][]Hint{}
	for _, hint := range all {
		hints[hint.Claim] = append(hints[hint.Claim], hint)
	}
	add := func(more []obligation.Claim) {
		for _, claim := range more {
			if !slices.Contains(claims, claim) {
				claims = append(claims, claim)
			}
		}
	}
	add(roots)
	for i := 0; i < len(claims); i++ {
		for _, hint := range hints[claims[i]] {
			add(hint.Needs)
		}
	}
	return claims, hints
}

// queriesOf gives queries that cover every obligation of a claim, and assume nothing but the claims of the proof.
func (p *Prover) queriesOf(claim obligation.Claim, claims []obligation.Claim, hints []Hint, limit tuning.Work) (queries []*query, err error) {
	left, err := p.obligationsOf(claim)
	for len(left) > 0 && err == nil {
		first := left[0]
		q := p.discharged[site{claim, first.Place}]
		if q == nil || slices.ContainsFunc(q.needs, func(need obligation.Claim) bool { return !slices.Contains(claims, need) }) {
			hint := Hint{Claim: claim, Places: []int{first.Place}, Needs: claims}
			if at := slices.IndexFunc(hints, func(h Hint) bool { return slices.Contains(h.Places, first.Place) }); at >= 0 {
				hint = hints[at]
			}
			if q, err = p.poseHint(left, hint, limit); err != nil {
				return nil, err
			}
		}
		queries = append(queries, q)
		left = slices.DeleteFunc(left, func(o obligation.Obligation) bool { return slices.Contains(q.obligations, o) })
	}
	return queries, err
}

func (p *Prover) arbitraryState() (*obligation.Induction, error) {
	if p.induction == nil {
		induction, err := p.encoding.Induction()
		if err != nil {
			return nil, err
		}
		p.induction = induction
	}
	return p.induction, nil
}

// obligationsOf gives a list that is the caller's to change.
func (p *Prover) obligationsOf(claim obligation.Claim) ([]obligation.Obligation, error) {
	if _, err := p.arbitraryState(); err != nil {
		return nil, err
	}
	if p.stated[claim] == nil {
		obligations, err := p.induction.Obligations(claim)
		if err != nil {
			return nil, err
		}
		p.stated[claim] = obligations
	}
	return slices.Clone(p.stated[claim]), nil
}

// poseHint makes the query for the first of some obligations, and for the others that go with it.
func (p *Prover) poseHint(left []obligation.Obligation, hint Hint, limit tuning.Work) (*query, error) {
	first := left[0]
	obligations, needs := left[:1], hint.Needs
	if first.Place == obligation.Initial {
		needs = nil
	} else {
		obligations = slices.DeleteFunc(slices.Clone(left), func(o obligation.Obligation) bool { return !slices.Contains(hint.Places, o.Place) })
	}
	needs = slices.DeleteFunc(slices.Clone(needs), func(need obligation.Claim) bool { return !need.IsHypothesis() })
	terms, err := p.hypotheses(needs)
	if err != nil {
		return nil, err
	}
	terms = append(terms, p.induction.Facts(obligations...)...)
	if hint.Instances == nil {
		terms = p.encoding.Query(terms...)
	} else if terms, err = hint.Instances.ground(p, terms); err != nil {
		return nil, err
	}
	return &query{
		name: first.Action, says: fmt.Sprintf("%s cannot break: %s", first.Action, first.Claim), terms: terms,
		limit: limit, expected: hint.Expected, obligations: slices.Clone(obligations), needs: needs,
	}, nil
}

func (p *Prover) hypotheses(claims []obligation.Claim) (terms []*smt.Term, err error) {
	terms = make([]*smt.Term, len(claims))
	for i := 0; i < len(claims) && err == nil; i++ {
		terms[i], err = p.induction.Hypothesis(claims[i])
	}
	return terms, err
}
