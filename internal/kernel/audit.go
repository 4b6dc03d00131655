package kernel

// The solver's unsat is only as good as the encoding. So before a theorem is made, the evaluator must find its claims
// true on some walks, and the encoding is put to probes: queries that pin its states to concrete ones, and say what
// the evaluator found there. A sound encoding has a model for each, so only unsat is a mismatch, and a probe needs
// little work. An audit is a sample: it catches most faults of the encoder, and proves the absence of none.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
	"kinduct/internal/kernel/obligation"
	"kinduct/internal/tla/core"
)

// Mismatch says that the encoding and the evaluator disagree, which is a bug in kinduct.
type Mismatch struct{ What string }

func (m *Mismatch) Error() string {
	return "the encoding and the evaluator disagree, which is a bug in kinduct, so the proof does not count: " + m.What
}

// auditor is what a prover keeps between audits.
type auditor struct {
	// member walks an instance of the family, if there is one that is known. probed walks one that is small.
	member, probed          *walk
	arbitrary               *obligation.Induction // the encoding that is probed: the prover's own, if that covers probed
	evaluated, probedClaims map[obligation.Claim]bool
	probedSteps             bool
}

// startAudit chooses the instances. The sizes of a family of large ones are no part of a small one's encoding.
func (p *Prover) startAudit(ctx context.Context) (covered bool) {
	a := &p.audited
	if a.probed != nil {
		return a.member == a.probed
	}
	wide := p.style.widen(ctx, p.family)
	walkOf := func(instance *core.Instance) *walk {
		return newWalk(ctx, &core.Instance{Model: p.instance.Model, Values: instance.Values})
	}
	member := wide.Only()
	if member == nil {
		member = wide.Typical(ctx, wide.Instances, tuning.AuditSize)
	}
	covered = member != nil && (len(p.options.Abstract) == 0 || wide.Largest(member) <= tuning.AuditLargestSize)
	a.evaluated, a.probedClaims = map[obligation.Claim]bool{}, map[obligation.Claim]bool{}
	if member != nil && wide.Largest(member) <= tuning.AuditLargestWalked || covered {
		a.member = walkOf(member)
	}
	if a.probed = a.member; !covered {
		a.probed = walkOf(cmp.Or(wide.Typical(ctx, wide.Small, tuning.AuditSize), p.instance))
	}
	return covered
}

// Prepare does ahead the part of an audit that needs no proof: the probes of the steps, and of some claims that are
// likely to be proved. It is only for speed. Its errors are those of Induct, which would meet them too.
func (p *Prover) Prepare(ctx context.Context, claims []obligation.Claim) (err error) {
	a := &p.audited
	if a.arbitrary == nil {
		if a.arbitrary, err = p.probedEncoding(ctx); err != nil {
			return err
		}
	}
	claims = slices.DeleteFunc(slices.Clone(claims), func(c obligation.Claim) bool { return a.probedClaims[c] })
	pr := &prober{Encoding: a.arbitrary.Encoding, walk: a.probed, claims: claims, inductive: true}
	pr.frame = func(move) (*obligation.Frame, []*smt.Term) { return &a.arbitrary.Frame, nil }
	if err := p.probe(ctx, pr, pr.choose(!a.probedSteps, slices.Concat(a.probed.reachable, a.probed.mixed))); err != nil {
		return err
	}
	for _, claim := range claims {
		a.probedClaims[claim] = true
	}
	a.probedSteps = true
	return nil
}

// auditInduction audits claims that were proved from an arbitrary state, and formulas that were used there.
func (p *Prover) auditInduction(ctx context.Context, claims []obligation.Claim, formulas []*core.Expr) error {
	probed := slices.Clone(claims)
	for _, e := range formulas {
		probed = append(probed, obligation.Claim{Kind: obligation.Step, Expr: e})
	}
	if err := p.Prepare(ctx, probed); err != nil {
		return err
	}
	return p.audited.evaluate(claims)
}

func (p *Prover) probedEncoding(ctx context.Context) (*obligation.Induction, error) {
	if p.startAudit(ctx) {
		return p.arbitraryState()
	}
	options := p.options
	options.Abstract = slices.Clone(options.Abstract)
	for i := range options.Abstract {
		options.Abstract[i].Min, options.Abstract[i].Max = nil, nil
	}
	twin, err := encodeInstance(ctx, p.instance, options)
	if err != nil {
		return nil, err
	}
	return twin.Induction()
}

// auditPath audits claims that were proved on the paths from Init, of which the last frame is past their end.
func (p *Prover) auditPath(ctx context.Context, claims []obligation.Claim, path *obligation.Path) error {
	a := &p.audited
	if !p.startAudit(ctx) {
		return refuse("no instance of these sizes is small enough to audit an unrolling on")
	}
	if at := slices.IndexFunc(a.probed.reachable, func(m move) bool { return m.depth >= len(path.Frames)-1 }); at >= 0 {
		return &Mismatch{fmt.Sprintf("a behaviour goes on for %d steps", a.probed.reachable[at].depth)}
	}
	if err := a.evaluate(claims); err != nil {
		return err
	}
	pr := &prober{Encoding: path.Encoding, walk: a.probed, claims: claims}
	pr.frame = func(m move) (*obligation.Frame, []*smt.Term) { return &path.Frames[m.depth-1], path.Facts[:m.depth+1] }
	// The solver must find the way to a pinned state, which it soon does only if that is short.
	early := slices.DeleteFunc(slices.Clone(a.probed.reachable), func(m move) bool { return m.depth > tuning.AuditPathDepth })
	return p.probe(ctx, pr, pr.choose(true, early))
}

// evaluate holds the claims against the walks in an instance of the family.
func (a *auditor) evaluate(claims []obligation.Claim) error {
	if a.member == nil {
		return nil
	}
	a.member.ev.Budget(tuning.AuditEvaluation)
	claims = slices.DeleteFunc(slices.Clone(claims), func(c obligation.Claim) bool { return a.evaluated[c] })
	for _, m := range a.member.reachable {
		for _, claim := range claims {
			if a.member.breaks(claim, m) {
				return &Mismatch{fmt.Sprintf("this was proved, but is false at the reachable state %v: %s", m.after, claim)}
			}
		}
	}
	for _, claim := range claims {
		a.evaluated[claim] = true
	}
	return nil
}

// probe puts a query for each move. A mixed state that the encoding does not have is no mismatch.
func (p *Prover) probe(ctx context.Context, pr *prober, moves []move) error {
	denied := func(terms []*smt.Term, err error) (bool, error) {
		if _, unsupported := errors.AsType[*system.Unsupported](err); unsupported {
			return false, nil
		} else if err != nil {
			return false, err
		}
		q := pose(pr.Encoding, "", "", tuning.AuditProbeWork, append(terms, pr.Given)...)
		err = q.ask(ctx, p.lanes[0]) // its scope keeps the names of two encodings apart
		return q.answer == smt.Unsat, err
	}
	for _, m := range moves {
		// The encoder may give the step to an action of another name than the evaluator does.
		wrong, err := denied(pr.terms(m, true))
		if wrong && err == nil {
			wrong, err = denied(pr.terms(m, false))
		}
		if wrong && err == nil && m.depth < 0 {
			var absent bool
			absent, err = denied(pr.pinned(m))
			wrong = !absent
		}
		if err != nil {
			return err
		} else if wrong {
			return &Mismatch{pr.describe(m)}
		}
	}
	return ctx.Err()
}
