package kernel

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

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

// pose makes a query of terms and of the facts about the encoder's symbols in them.
func pose(e *obligation.Encoding, name, says string, limit tuning.Work, terms ...*smt.Term) *query {
	return &query{name: name, says: says, limit: limit, terms: append(slices.Clip(terms), e.Background(terms...))}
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
	if err := p.solve(ctx, queries, smt.Unsat); err != nil {
		return err
	}
	for _, q := range queries {
		if q.answer != smt.Unsat {
			return q.refusal()
		}
	}
	return nil
}

// solve puts each query in a scope of its own, with no assumptions and no core, until one does not get the wanted
// answer. A session's history bears on its answers, so the queries are dealt out by their work, not by the cores at hand.
func (p *Prover) solve(ctx context.Context, queries []*query, wanted ...smt.Answer) error {
	lanes, expected := 1, tuning.Work(0)
	for _, q := range queries {
		if expected += q.expected; expected > tuning.KernelLaneWork {
			lanes = min(tuning.KernelLanes, len(queries))
		}
	}
	if err := p.startLanes(ctx, lanes); err != nil {
		return err
	}
	var group sync.WaitGroup
	errs, cores := make([]error, lanes), make(chan struct{}, max(1, p.config.Workers))
	for lane := range lanes {
		group.Go(func() {
			cores <- struct{}{}
			defer func() { <-cores }()
			for i := lane; i < len(queries); i += lanes {
				if errs[lane] = queries[i].ask(ctx, p.lanes[lane]); errs[lane] != nil || !slices.Contains(wanted, queries[i].answer) {
					return
				}
			}
		})
	}
	group.Wait()
	return errors.Join(errs...)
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
