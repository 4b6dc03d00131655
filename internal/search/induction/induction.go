// Package induction proves safety by induction, and finds the lemmas that it takes.
//
// It first tries the goals as they are. Then it goes in rounds, each with more samples, wider lemmas, longer limits
// and a greater k than the last. A round searches a small instance for lemmas, and has package proof try them on
// the domain that was asked for, and hand them to the kernel. docs/lemmas.md tells more.
package induction

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/system"
	"kinduct/internal/kernel/obligation"
	"kinduct/internal/search/engine"
	"kinduct/internal/search/proof"
	"kinduct/internal/search/sample"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/sizing"
)

type prover struct {
	job    *engine.Job
	claims proof.Claims
	// found holds the lemmas that were of use in a search.
	found     []*proof.Claim
	realms    []*realm
	wider     *sizing.Family // has the small sets of the job's one instance as parameters; nil until it is needed
	recursion int

	growth          int  // how much larger than at first the instances of the search are
	integers        int  // how many more different integers their states may have
	integersCut     bool // the samples have more than that
	effort          int  // of the miner
	mustWiden       bool // it found no lemma for some goal
	mustGrow        bool // what holds in them did not hold beyond
	paired          bool // the last search had two members in sets where the next has more anyway
	stretch         bool // the search's states may lie just beyond the samples
	worked, secured int  // the work of the searches so far, and when they last secured their lemmas
	pool            pool
	samplers        map[string]*sample.Sampler
	judged          map[*sample.Sampler]int // how many of its notable states the pool's lemmas hold of
	misfits         map[*sample.Sampler][]core.State

	actions     []string // the columns of the grid
	breaches    map[place]*engine.Breach
	cells       []proof.Cell // of the last survey
	proved      []*core.Expr // lemmas
	stuck       map[*engine.Goal]*engine.Stuck
	mayFail     map[*engine.Goal]bool // its last proof lacked only that no step fails
	unsupported *system.Unsupported
	timedOut    bool
	depth       int // the greatest k that was tried
}

func newProver(ctx context.Context, job *engine.Job) *prover {
	p := &prover{
		job: job.Metered(0, nil), depth: 1, pool: pool{standing: map[*proof.Claim]*standing{}}, judged: map[*sample.Sampler]int{},
		samplers: map[string]*sample.Sampler{}, misfits: map[*sample.Sampler][]core.State{},
		stuck: map[*engine.Goal]*engine.Stuck{}, mayFail: map[*engine.Goal]bool{}, breaches: map[place]*engine.Breach{},
	}
	for _, domain := range proof.Domains(ctx, job) {
		p.realms = append(p.realms, &realm{Domain: domain})
	}
	return p
}

// Run tries to prove the safety parts of the open goals, for every instance of the job's family.
func Run(ctx context.Context, job *engine.Job) error {
	p := newProver(ctx, job)
	defer p.closeCheckers()
	ctx, cancel := job.Board.While(ctx, p.open()...)
	defer cancel()
	err := p.run(ctx)
	if ctx.Err() != nil {
		err = nil
	}
	for _, goal := range p.open() {
		job.Board.Settle(goal, p.explain(ctx, goal))
	}
	return err
}

// Glance is Run with no search: the goals are tried once, with the candidates on the board.
func Glance(ctx context.Context, job *engine.Job) error {
	brief := *job
	brief.Options.NoInfer = false
	p := newProver(ctx, &brief)
	defer p.closeCheckers()
	if err := p.proveAsGiven(ctx, p.realms[:min(1, len(p.realms))], tuning.Glance); ctx.Err() == nil {
		return err
	}
	return nil
}

func (p *prover) run(ctx context.Context) error {
	if err := p.proveAsGiven(ctx, p.realms[:min(1, len(p.realms))], tuning.Glance); err != nil {
		return err
	}
	for round := 0; round < tuning.InductionRounds && len(p.open()) > 0 && p.job.Board.Bug() == ""; round++ {
		p.mustGrow, p.mustWiden, p.timedOut = false, false, false
		if err := p.round(ctx, round, tuning.FirstLimit<<round); err != nil {
			return err
		}
		deeper := p.unfoldFurther()
		if p.mustGrow {
			p.grow()
		}
		if p.mustWiden {
			p.effort++
		}
		if p.isRefuted() || !deeper && !p.timedOut && p.depth >= p.maxDepth() && (p.job.Options.NoInfer || p.effort > tuning.MostMinerEffort) {
			break
		}
	}
	if len(p.open()) == 0 || p.job.Options.NoInfer {
		return nil
	}
	return p.diagnose(ctx)
}

// isRefuted says that the user's lemmas are all that there may be, and that no more work can make them inductive.
func (p *prover) isRefuted() bool {
	return p.job.Options.NoInfer && len(p.job.Family.Model.Lemmas) > 0 && len(p.breaches) > 0
}

// grow makes the next search larger, by turns in its integers and lengths, if the samples have more than it saw, and in
// its sizes. One more member costs more, and shows less.
func (p *prover) grow() {
	switch {
	case p.job.Instance != nil && !p.stretch:
		p.stretch = true
	case (p.integersCut || !p.paired && p.job.Instance == nil) && p.integers <= p.growth:
		p.integers++
	case !p.paired:
		p.growth++
	}
}

func (p *prover) round(ctx context.Context, round int, limit tuning.Work) (err error) {
	// A run may end at any time, so the grid is made early: at once for a given invariant, or else once it is
	// clear that the first lemmas will not do.
	if p.isGiven() && round == 0 || !p.isGiven() && round == tuning.GridRound {
		err = p.diagnose(ctx)
	}
	if err == nil && p.isRefuted() {
		// Only a greater k could help, and that seldom does.
		return p.deepen(ctx, p.maxDepth(), limit)
	} else if err == nil && !p.job.Options.NoInfer && p.effort <= tuning.MostMinerEffort {
		err = p.infer(ctx, round, limit)
	}
	// A proof that fell just short of the real size is likelier to be mended by a larger search.
	if err != nil || p.mustGrow && len(p.job.Family.Abstract()) > 0 && round < tuning.DoubtfulRounds && !p.job.Options.NoInfer {
		return err
	}
	if len(p.open()) == 0 {
		return nil
	}
	// The lemmas at hand will not do where a small instance has a counterexample to them.
	if !p.mustWiden || p.timedOut {
		if err := p.proveAsGiven(ctx, p.realms, limit); err != nil {
			return err
		}
	}
	most := min(2<<round, p.maxDepth())
	if round == tuning.InductionRounds-1 {
		most = p.maxDepth()
	}
	return p.deepen(ctx, most, limit)
}

func (p *prover) maxDepth() int { return cmp.Or(p.job.Options.Depth, tuning.DefaultK) }

// open lists the goals whose safety parts are still to be decided.
func (p *prover) open() []*engine.Goal {
	return slices.DeleteFunc(p.job.Board.Open(), func(goal *engine.Goal) bool { return !p.isOpen(goal) })
}

func (p *prover) isOpen(goal *engine.Goal) bool {
	_, proved := p.job.Board.Safety(goal)
	return goal.HasSafety() && !proved && p.job.Board.IsOpen(goal)
}

// candidates lists the claims of the goals that may be true, the user's lemmas, and those of other searches.
func (p *prover) candidates() (claims []*proof.Claim) {
	board := p.job.Board
	claims = p.given()
	if p.job.Options.NoInfer {
		return claims
	}
	return slices.Concat(claims, p.found, p.claims.OfLemmas(board.Invariants()...), p.claims.OfLemmas(board.Lemmas()...))
}

func (p *prover) options() system.Options { return system.Options{Depth: p.recursion} }

// unfoldFurther starts afresh with deeper recursions, if one was cut short, and says so.
func (p *prover) unfoldFurther() bool {
	for _, r := range p.realms {
		if c := r.checker; c != nil && c.Truncated() != nil {
			p.unsupported, p.recursion = c.Truncated(), max(tuning.FirstRecursion, 2*p.recursion)
			p.closeCheckers()
			return true
		}
	}
	return false
}

func (p *prover) closeCheckers() {
	for _, r := range p.realms {
		if r.checker != nil {
			r.checker.Close()
		}
		r.checker = nil
	}
}

// tolerate notes an error that only says what cannot be encoded, and returns any other.
func (p *prover) tolerate(err error) error {
	if errors.As(err, &p.unsupported) {
		return nil
	}
	return err
}

func (p *prover) noteFailure(f *proof.Failure) {
	if f.Unsupported != nil && f.Claim.Kind != obligation.Lemma {
		p.unsupported = f.Unsupported
	}
	p.timedOut = p.timedOut || !f.Refuted && f.Unsupported == nil
}

// report settles a goal if the evaluator confirms that some states lead to a fault.
func (p *prover) report(ev *eval.Evaluator, goal *engine.Goal, states []core.State) {
	if outcome, ok := engine.Confirm(ev, goal, states); ok {
		outcome.Engine = engine.Induction
		p.job.Board.Settle(goal, outcome)
	}
}
