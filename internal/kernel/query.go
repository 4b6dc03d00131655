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

// query is terms that must not be able to hold together.
type query struct {
	name, says string
	terms      []*smt.Term
	limit      tuning.Work
	expected   tuning.Work
	answer     smt.Answer

	// For an induction: what it rules out, and the hypotheses among its terms.
	obligations []obligation.Obligation
	needs       []obligation.Claim
}

// pose makes a query of terms that are all that the solver is to know.
func pose(e *obligation.Encoding, name, says string, limit tuning.Work, terms ...*smt.Term) *query {
	return &query{name: name, says: says, limit: limit, terms: e.Query(terms...)}
}

func (q *query) refusal() *Refusal {
	r := refuse("it was not shown that %s", q.says)
	if r.Answer = q.answer; len(q.obligations) > 0 {
		r.Obligation = &q.obligations[0]
	}
	return r
}

// ruleOut has the solver confirm every query.
func (p *Prover) ruleOut(ctx context.Context, queries ...*query) error {
	if err := p.solve(ctx, queries); err != nil {
		return err
	}
	for _, q := range queries {
		if q.answer != smt.Unsat {
			return q.refusal()
		}
	}
	return nil
}

// solve puts each query in a scope of its own, with no assumptions and no core, until one is not unsat. The number
// of sessions goes by the work that is expected, not by the cores at hand, so the answers are the same on any machine.
func (p *Prover) solve(ctx context.Context, queries []*query) error {
	lanes, expected := 1, tuning.Work(0)
	for _, q := range queries {
		if expected += q.expected; expected > tuning.KernelLaneWork {
			lanes = min(tuning.KernelLanes, len(queries))
		}
	}
	if err := p.startLanes(ctx, lanes); err != nil {
		return err
	}
	return smt.Deal(p.lanes[:lanes], p.config.Workers, len(queries), func(s smt.Solver, i int) (bool, error) {
		err := queries[i].ask(ctx, s)
		return queries[i].answer == smt.Unsat, err
	})
}

func (q *query) ask(ctx context.Context, s smt.Solver) (err error) {
	if slices.ContainsFunc(q.terms, func(t *smt.Term) bool { return t.Op == smt.OpFalse }) {
		q.answer = smt.Unsat
		return nil
	}
	s.Push()
	defer s.Pop()
	s.Assert(q.terms...)
	q.answer, err = s.Check(ctx, q.limit)
	return err
}

func (p *Prover) startLanes(ctx context.Context, n int) error {
	for len(p.lanes) < n {
		lane, err := solver.Start(ctx, p.config.Solver)
		if err != nil {
			return err
		}
		p.lanes = append(p.lanes, lane)
	}
	return nil
}

// written gives the queries as a certificate has them, if one is wanted.
func (c Config) written(prefix string, queries []*query) (all []Query) {
	for i := 0; c.Certify && i < len(queries); i++ {
		q := queries[i]
		comment := "This shows that " + q.says
		for _, need := range q.needs {
			comment += "\ngiven: " + need.String()
		}
		all = append(all, Query{Name: fmt.Sprintf("%s%03d-%s", prefix, i+1, q.name), Script: smt.Script(comment, q.terms...)})
	}
	return all
}
