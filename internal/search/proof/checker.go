// The checker is a lazy Houdini (Flanagan and Leino). Every claim that has not been dropped is a hypothesis
// about the state before a step. A duty that the solver rules out remembers the hypotheses in its unsat core,
// and only those claims come to have duties of their own. When a claim is dropped, the duties that needed it
// open again. A set of claims whose duties are all done, and need nothing outside the set, is inductive.

package proof

import (
	"context"
	"errors"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
	"kinduct/internal/kernel"
	"kinduct/internal/kernel/obligation"
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
)

// Checker proves claims on one domain, with a solver of its own. It is used by one goroutine.
type Checker struct {
	Domain Domain
	// Guide, if set, has proved the claims elsewhere. The hypotheses that it needed are tried first.
	Guide *Checker
	// Ally, if set, checks the real domain, of which this one's is a small instance.
	Ally *Checker
	// Hasty says that the claims are expected to fail, so a query that runs out of time is not tried in other ways.
	Hasty bool
	// Doubtful says that the guide's instance may well be too small, so its arguments are not mended at any length.
	Doubtful bool

	// Instantiator, if set, takes the place of the checker's own prover, for a model that the kernel has derived.
	Instantiator kernel.Instantiator

	*obligation.Induction
	job        *engine.Job
	solver     smt.Solver
	opening    *opening     // nil until it is needed
	lanes      []smt.Solver // further sessions, for a Survey
	selections int          // how many have been tried
	closed     bool
	allyLoss   tuning.Work // by the queries that it gave up on
	batches    int         // of duties that its session has been asked about
	fits       *Claim
	claims     []*Claim
	entries    map[*Claim]*entry
	asserted   map[*smt.Term]bool
}

type entry struct {
	before      *smt.Term // the claim as a hypothesis; nil until it is first used
	duties      []*duty   // nil until it is first needed
	dropped     bool
	heavy       *bool // nil until it is asked
	unsupported *system.Unsupported
}

// duty is an obligation, with what the search knows of it.
type duty struct {
	obligation.Obligation
	claim     *Claim
	narrowed  bool
	*argument // nil until it is done
}

// Failure is a duty that the checker could not rule out.
type Failure struct {
	Claim   *Claim
	Action  string
	Initial bool
	// Refuted says that the solver found a counterexample. Otherwise it gave up, or Unsupported is set.
	Refuted     bool
	Unsupported *system.Unsupported

	duty *duty
}

// NewChecker encodes the job's model on a domain. The error may be a *system.Unsupported.
func NewChecker(ctx context.Context, job *engine.Job, domain Domain) (*Checker, error) {
	solver, err := job.NewSolver(ctx, domain.Workload())
	if err != nil {
		return nil, err
	}
	c := &Checker{Domain: domain, job: job, solver: solver, entries: map[*Claim]*entry{}, asserted: map[*smt.Term]bool{}}
	if err := c.start(ctx); err != nil {
		solver.Close()
		return nil, err
	}
	return c, nil
}

func (c *Checker) start(ctx context.Context) error {
	encoding, err := c.Domain.Encode(ctx, c.job)
	if err != nil {
		return err
	}
	if len(c.Domain.Options.Samples) > 0 {
		c.fits = &Claim{Claim: obligation.Claim{Kind: obligation.Fits}}
		c.Add(c.fits)
	}
	c.Induction, err = encoding.Induction()
	return err
}

// IsFresh says that the session has had no queries but the last.
func (c *Checker) IsFresh() bool { return c.batches <= 1 }

// Renew starts another session. A solver gives a value to every formula that it was ever told of, so each slows all later queries.
func (c *Checker) Renew(ctx context.Context) error {
	solver, err := c.job.NewSolver(ctx, c.Domain.Workload())
	if err == nil {
		c.solver.Close()
		c.solver, c.asserted, c.batches = solver, map[*smt.Term]bool{}, 0
	}
	return err
}

// Close ends the solvers. The checker can still serve as a Guide.
func (c *Checker) Close() {
	for _, s := range append(c.lanes, c.solver) {
		s.Close()
	}
	if c.closed = true; c.opening != nil {
		go c.opening.close()
	}
}

// Add offers claims, or takes back their Drop.
func (c *Checker) Add(claims ...*Claim) {
	for _, claim := range claims {
		if e := c.entries[claim]; e != nil {
			e.dropped = false
		} else {
			c.entries[claim], c.claims = &entry{}, append(c.claims, claim)
		}
	}
}

// Drop withdraws claims.
func (c *Checker) Drop(claims ...*Claim) {
	for _, claim := range claims {
		if e := c.entries[claim]; e != nil {
			e.dropped = true
		}
	}
}

// Has says that a claim was added and not dropped.
func (c *Checker) Has(claim *Claim) bool { return c.entries[claim] != nil && !c.entries[claim].dropped }

// Hypotheses lists the state predicates that were added and not dropped.
func (c *Checker) Hypotheses() []*Claim {
	return slices.DeleteFunc(slices.Clone(c.claims), func(claim *Claim) bool {
		return !c.Has(claim) || !claim.IsHypothesis() || claim.Kind == obligation.Fits
	})
}

// Cone lists the roots and the claims that their duties have needed so far, nearest first.
func (c *Checker) Cone(roots ...*Claim) []*Claim {
	cone := slices.Clone(roots)
	for i := 0; i < len(cone); i++ {
		cone = c.extend(cone, cone[i])
	}
	return cone
}

// Needs lists the hypotheses by which a claim was shown to be kept by an action.
func (c *Checker) Needs(claim *Claim, action string) (needs []*Claim) {
	for _, d := range c.like(&duty{claim: claim, Obligation: obligation.Obligation{Action: action}}) {
		needs = engine.AppendNew(needs, d.needs...)
	}
	return needs
}

// IsClosed says that all the duties of a claim's cone are done.
func (c *Checker) IsClosed(claim *Claim) bool {
	return !slices.ContainsFunc(c.Cone(claim), func(member *Claim) bool {
		e := c.entries[member]
		return e == nil || e.duties == nil || slices.ContainsFunc(e.duties, func(d *duty) bool { return !c.isDone(d) })
	})
}

// Closed counts the duties of the roots' cone that are done, and all that are known.
func (c *Checker) Closed(roots ...*Claim) (done, all int) {
	for _, claim := range c.Cone(roots...) {
		for _, d := range c.entries[claim].duties {
			if all++; c.isDone(d) {
				done++
			}
		}
	}
	return done, all
}

func (c *Checker) extend(cone []*Claim, claim *Claim) []*Claim {
	if e := c.entries[claim]; e != nil {
		for _, d := range e.duties {
			if c.isDone(d) {
				cone = engine.AppendNew(cone, d.needs...)
			}
		}
	}
	return cone
}

func (c *Checker) isDone(d *duty) bool {
	return d.argument != nil && !slices.ContainsFunc(d.needs, func(need *Claim) bool { return !c.Has(need) })
}

// Check works through the duties of the roots, which must have been added, and of all that they need. It gives
// the first that fails, or nil if they are inductive. The limit is for each query. That covers only the steps
// that the domain has: see Covering.
func (c *Checker) Check(ctx context.Context, limit tuning.Work, roots ...*Claim) (*Failure, error) {
	cone := slices.Clone(roots)
	for i := 0; i < len(cone); i++ {
		if failure, err := c.checkClaim(ctx, limit, cone[i]); failure != nil || err != nil {
			return failure, err
		}
		cone = c.extend(cone, cone[i])
	}
	return nil, nil
}

// Covering adds to the roots what makes a check of them cover every reachable state.
func (c *Checker) Covering(roots ...*Claim) []*Claim {
	roots = engine.AppendNew(slices.Clip(roots), Evaluable)
	if c.fits != nil {
		roots = engine.AppendNew(roots, c.fits)
	}
	return roots
}

func (c *Checker) checkClaim(ctx context.Context, limit tuning.Work, claim *Claim) (*Failure, error) {
	e := c.entries[claim]
	if _, err := c.dutiesOf(claim); err != nil {
		return nil, err
	}
	if e.unsupported != nil {
		return &Failure{Claim: claim, Unsupported: e.unsupported}, nil
	}
	open := slices.DeleteFunc(slices.Clone(e.duties), c.isDone)
	for len(open) > 0 {
		batch := c.batch(open)
		if failure, err := c.discharge(ctx, limit, batch); failure != nil || err != nil {
			return failure, err
		}
		open = open[len(batch):]
	}
	return nil, nil
}

// dutiesOf gives none for a claim that has no encoding.
func (c *Checker) dutiesOf(claim *Claim) ([]*duty, error) {
	e := c.entries[claim]
	if e.duties != nil || e.unsupported != nil {
		return e.duties, nil
	}
	obligations, err := c.Obligations(claim.Claim)
	if errors.As(err, &e.unsupported) {
		return nil, nil
	}
	for i := 0; i < len(obligations) && err == nil; i++ {
		e.duties = append(e.duties, &duty{Obligation: obligations[i], claim: claim})
	}
	return e.duties, err
}

// Counterexample reads the states of the failure that Check has just refuted, on a domain of samples. There is
// none before Init, and none after a deadlock or a step that fails.
func (c *Checker) Counterexample(ctx context.Context, f *Failure) (before, after core.State, err error) {
	if f.duty.From != nil {
		if before, err = c.Decode(ctx, c.solver, f.duty.From); err != nil {
			return nil, nil, err
		}
	}
	if f.duty.To != nil && f.Claim.Kind != obligation.Evaluates {
		after, err = c.Decode(ctx, c.solver, f.duty.To)
	}
	return before, after, err
}
