// What the user is told of a goal that is not proved: why, and a small counterexample to induction.

package induction

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"kinduct/internal/formula/smt"
	"kinduct/internal/search/engine"
	"kinduct/internal/search/proof"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// noteStuck keeps the counterexample to induction at which a goal failed, for the user.
func (s *search) noteStuck(goal *engine.Goal) {
	for _, claim := range s.claims.OfGoal(goal) {
		e := s.pool.standing[claim].felled
		if e == nil || e.judge.ev != s.ev {
			continue
		}
		b := e.breach
		s.prover.stuck[goal] = &engine.Stuck{Breach: engine.Breach{
			Action: b.action, Before: b.before, After: b.after, Matter: s.matter(claim, b, s.plain), Sizes: s.job.Family.Describe(s.Domain.Instance),
		}}
	}
}

// explain says why a goal is not proved: one cause, its place, and what to do next.
func (p *prover) explain(ctx context.Context, goal *engine.Goal) engine.Outcome {
	outcome := engine.Outcome{Verdict: engine.Unknown, Engine: engine.Induction, Grid: p.grid(), Stuck: p.stuck[goal]}
	failing, undecided := p.blame(goal, outcome.Grid, engine.Fails), p.blame(goal, outcome.Grid, engine.Undecided)
	if failing != nil && (p.isGiven() || outcome.Stuck == nil) {
		outcome.Stuck = &engine.Stuck{Lemma: p.lemmaWith(goal, failing.Lemma), Conjunct: failing.Lemma, Breach: *failing.Breach}
	}
	const ruleOut = "add a --lemma that rules out the counterexample"
	switch {
	case p.unsupported != nil:
		outcome.Reason = p.unsupported.Error()
	case failing != nil && p.isGiven():
		outcome.Reason = fmt.Sprintf("%s is not inductive under %s; %s", failing.Subject(), failing.Action, ruleOut)
		if failing.Breach.Before == nil {
			outcome.Reason = fmt.Sprintf("%s is false in an initial state; weaken it", failing.Subject())
		}
	case outcome.Stuck != nil:
		action, _, _ := strings.Cut(outcome.Stuck.Action, "(")
		outcome.Reason = fmt.Sprintf("no lemma was found that makes it inductive under %s; %s", cmp.Or(action, "Next"), ruleOut)
	case undecided != nil && p.hasModel(*undecided):
		outcome.Reason = fmt.Sprintf("%s was not shown inductive under %s, though no small instance has a counterexample; add a --lemma "+
			"about what that action reads", undecided.Subject(), undecided.Action)
	case undecided != nil:
		outcome.Reason = fmt.Sprintf("the solver gave up on %s under %s; split it into simpler conjuncts", undecided.Subject(), undecided.Action)
	case ctx.Err() != nil:
	case p.mayFail[goal]:
		outcome.Reason = "its proof rests on freedom from evaluation errors, which was not proved; give a type invariant with --lemma"
	case p.timedOut:
		outcome.Reason = "the solver gave up on an induction step; give a simpler invariant with --lemma"
	default:
		outcome.Reason = fmt.Sprintf("no inductive proof was found, with k up to %d; give a stronger invariant with --lemma", p.depth)
	}
	if outcome.Stuck != nil {
		outcome.Stuck.Proved = p.proved
	}
	return outcome
}

// blame picks a cell of some standing: one of the goal's own conjuncts if there is one, or else the first.
func (p *prover) blame(goal *engine.Goal, grid []engine.Cell, standing engine.Standing) (blamed *engine.Cell) {
	for i, cell := range grid {
		if cell.Standing == standing && p.isOf(goal, cell.Lemma) {
			return &grid[i]
		} else if cell.Standing == standing && blamed == nil {
			blamed = &grid[i]
		}
	}
	return blamed
}

func (p *prover) isOf(goal *engine.Goal, conjunct string) bool {
	return slices.ContainsFunc(p.claims.OfGoal(goal), func(c *proof.Claim) bool { return c.String() == conjunct })
}

// lemmaWith names the --lemma that has a conjunct, unless that is the goal's.
func (p *prover) lemmaWith(goal *engine.Goal, conjunct string) string {
	for _, lemma := range p.job.Family.Model.Lemmas {
		if !p.isOf(goal, conjunct) && slices.ContainsFunc(p.claims.OfLemmas(lemma.Expr), func(c *proof.Claim) bool { return c.String() == conjunct }) {
			return lemma.Name
		}
	}
	return ""
}

// hasModel says that the solver found a model of a cell's breach on the real domain, which may be an abstraction's.
func (p *prover) hasModel(cell engine.Cell) bool {
	return slices.ContainsFunc(p.cells, func(c proof.Cell) bool {
		return c.Answer == smt.Sat && c.Action == cell.Action && c.Claim.String() == cell.Lemma
	})
}

// matter lists the variables whose values in a breach make a difference, or that its step changes.
func (j *judge) matter(claim *proof.Claim, b breach, plain core.State) []*core.Variable {
	var read, vars []*core.Variable
	if claim.Expr != nil {
		read = core.Variables(claim.Expr)
	}
	for _, v := range j.ev.Instance().Variables {
		state := slices.Clone(b.before)
		state[v.Index] = plain[v.Index]
		_, still := j.breachAt(claim, state)
		if !still || slices.Contains(read, v) || b.after != nil && !value.Equal(b.before[v.Index], b.after[v.Index]) {
			vars = append(vars, v)
		}
	}
	return vars
}
