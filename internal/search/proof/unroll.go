// k-induction (Sheeran, Singh and Stålmarck). The base shows that no claim breaks in Init or at the first k-1
// states of a behaviour. The step shows that none breaks at the last of any k distinct states in a row, if all
// held at each of them. A shortest counterexample has distinct states, so one of the two would find it.
//
// A path has no step that may fail, while the duties show only that the step after its last state does not. That is
// enough for a real failure. One that the encoding overstates may be absent there, where the state is more concrete.
// So a path also stands for its starts that end in such a failure, and these count as breaking Evaluable.

package proof

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
)

// Unroller proves claims by k-induction for growing k, on a domain without samples.
type Unroller struct {
	*encoding
	job        *engine.Job
	abstract   bool
	claims     []*Claim // those whose base cases have all passed
	base, step path
	checked    int // the base cases that are done: Init, and then a state each
	queries    []engine.Query
}

// path is a solver that knows some states in a row, all within the constraints.
type path struct {
	solver smt.Solver
	frames []frame
	facts  []*smt.Term
	// lost[i] says that a step before frame i has an overstated failure. Nothing is then known from that frame on.
	lost []*smt.Term
}

// Refutation is a base case that failed.
type Refutation struct {
	Claim *Claim
	// States is a behaviour that may break the claim. It is only known on a listed domain.
	States  []core.State
	Decoded bool
}

// NewUnroller encodes the job's model on a domain. The error may be a *system.Unsupported.
func NewUnroller(ctx context.Context, job *engine.Job, domain Domain, claims []*Claim) (u *Unroller, err error) {
	u = &Unroller{job: job, abstract: domain.IsAbstract(), claims: engine.AppendNew([]*Claim{Evaluable}, claims...)}
	if u.encoding, err = encode(ctx, job, domain); err != nil {
		return nil, err
	}
	if u.base.solver, err = job.NewSolver(ctx, smt.Unrolling); err != nil {
		return nil, err
	}
	if u.step.solver, err = job.NewSolver(ctx, smt.Unrolling); err != nil {
		u.base.solver.Close()
		return nil, err
	}
	u.base.know(u.assumed)
	u.step.know(u.assumed)
	return u, nil
}

// Close ends the solvers.
func (u *Unroller) Close() {
	u.base.solver.Close()
	u.step.solver.Close()
}

// Spent is the work of the queries so far.
func (u *Unroller) Spent() tuning.Work { return u.base.solver.Spent() + u.step.solver.Spent() }

// K is the k for which the base is done.
func (u *Unroller) K() int { return u.checked }

// Has says that a claim has passed every base case so far.
func (u *Unroller) Has(claim *Claim) bool { return slices.Contains(u.claims, claim) }

func (p *path) know(fact *smt.Term) {
	p.facts = append(p.facts, fact)
	p.solver.Assert(fact)
}

// lengthen adds a state to a path. The first is that of start.
func (u *Unroller) lengthen(p *path, start system.Step) (err error) {
	var before system.State
	step, lost := start, u.b.False
	if len(p.frames) > 0 {
		last := p.frames[len(p.frames)-1]
		if step, _, err = u.AnyOf(last.steps); err != nil {
			return err
		}
		if before = last.state; p == &u.step { // the base has ruled out every failure
			lost = u.b.Or(p.lost[len(p.lost)-1], u.overstated(last.steps))
		}
	}
	within, err := u.within(before, step.Next)
	if err != nil {
		return err
	}
	f, err := u.frameAt(step.Next)
	if err != nil {
		return err
	}
	p.know(u.b.Or(lost, u.b.And(step.Guard, within.True)))
	p.frames, p.lost = append(p.frames, f), append(p.lost, lost)
	return nil
}

func (u *Unroller) overstated(steps []system.Step) *smt.Term {
	var fails []*smt.Term
	for _, step := range steps {
		if step.Overstated {
			fails = append(fails, step.Fails)
		}
	}
	return u.b.Or(fails...)
}

// dutiesAtEnd lists the duties of a claim at the last state of a path, or in Init if it has none.
func (u *Unroller) dutiesAtEnd(p *path, claim *Claim) ([]*duty, error) {
	if len(p.frames) == 0 {
		d, err := u.initiation(claim)
		return []*duty{d}, err
	}
	return u.duties(claim, p.frames[len(p.frames)-1])
}

// ask decides whether terms can hold at the end of a path. If not, it gives the query as evidence.
func (u *Unroller) ask(ctx context.Context, limit tuning.Work, p *path, name string, terms ...*smt.Term) (smt.Answer, []engine.Query, error) {
	terms = append(terms, u.Background(slices.Concat(p.facts, terms)...))
	answer, err := p.solver.Check(ctx, limit, terms...)
	if answer != smt.Unsat || !u.job.Options.Evidence {
		return answer, nil, err
	}
	return answer, []engine.Query{{Name: name, Script: smt.Script(name, slices.Concat(p.facts, terms)...)}}, err
}

// Deepen does the next base case, which makes K one greater. Claims that it cannot pass are given up.
func (u *Unroller) Deepen(ctx context.Context, limit tuning.Work) (refutations []Refutation, err error) {
	if u.checked > 0 {
		if err := u.lengthen(&u.base, u.init); err != nil {
			return nil, err
		}
	}
	var passed []*Claim
	for i, claim := range u.claims {
		duties, err := u.dutiesAtEnd(&u.base, claim)
		if unsupported := new(system.Unsupported); errors.As(err, &unsupported) {
			continue
		} else if err != nil {
			return nil, err
		}
		u.base.solver.Watch(brokenOf(duties)...)
		answer, queries, err := u.ask(ctx, limit, &u.base, fmt.Sprintf("base%d-claim%d", u.checked, i+1), u.b.Or(brokenOf(duties)...))
		if err != nil {
			return nil, err
		}
		if answer == smt.Unsat {
			passed, u.queries = append(passed, claim), append(u.queries, queries...)
		} else if answer == smt.Sat {
			r, err := u.refutation(ctx, duties)
			if err != nil {
				return nil, err
			}
			refutations = append(refutations, r)
		}
	}
	u.claims = passed
	u.checked++
	return refutations, nil
}

func (u *Unroller) refutation(ctx context.Context, duties []*duty) (Refutation, error) {
	r := Refutation{Claim: duties[0].claim}
	if u.abstract {
		return r, nil
	}
	broken, err := u.base.solver.Bools(ctx, brokenOf(duties))
	if err != nil {
		return r, err
	}
	var states []system.State
	for _, f := range u.base.frames {
		states = append(states, f.state)
	}
	// A step that fails has no result, but one whose result makes a constraint fail has.
	if d := duties[max(0, slices.Index(broken, true))]; d.to != nil {
		taken := []bool{true}
		if r.Claim.Kind == Evaluates && !d.guard.Quantified {
			if taken, err = u.base.solver.Bools(ctx, []*smt.Term{d.guard}); err != nil {
				return r, err
			}
		}
		if taken[0] && (r.Claim.Kind != Evaluates || !d.guard.Quantified) {
			states = append(states, d.to)
		}
	}
	for _, state := range states {
		decoded, err := u.Decode(ctx, u.base.solver, state)
		if unsupported := new(system.Unsupported); errors.As(err, &unsupported) {
			return r, nil
		} else if err != nil {
			return r, err
		}
		r.States = append(r.States, decoded)
	}
	r.Decoded = true
	return r, nil
}

// Induct tries the step for the present K. It gives the claims that are K-inductive together, and the evidence.
func (u *Unroller) Induct(ctx context.Context, limit tuning.Work) ([]*Claim, []engine.Query, error) {
	if err := u.growStep(); err != nil {
		return nil, nil, err
	}
	held, broken := map[*Claim]*smt.Term{}, map[*Claim]*smt.Term{}
	var claims []*Claim
	for _, claim := range u.claims {
		var err error
		held[claim], broken[claim], err = u.stepTerms(claim)
		if unsupported := new(system.Unsupported); err == nil {
			claims = append(claims, claim)
		} else if !errors.As(err, &unsupported) {
			return nil, nil, err
		}
	}
	var queries []engine.Query
	for i := 0; i < len(claims) && slices.Contains(claims, Evaluable); {
		terms := []*smt.Term{broken[claims[i]]}
		for _, claim := range claims {
			terms = append(terms, held[claim])
		}
		answer, query, err := u.ask(ctx, limit, &u.step, fmt.Sprintf("step-claim%d", i+1), terms...)
		if err != nil {
			return nil, nil, err
		}
		if queries, i = append(queries, query...), i+1; answer != smt.Unsat {
			claims, queries, i = slices.Delete(claims, i-1, i), nil, 0
		}
	}
	if !slices.Contains(claims, Evaluable) {
		return nil, nil, nil
	}
	return claims, slices.Concat(u.queries, queries), nil
}

// stepTerms says that a claim held at every state of the step's path, and that it breaks at the last.
func (u *Unroller) stepTerms(claim *Claim) (held, broken *smt.Term, err error) {
	held = u.b.True
	for i, f := range u.step.frames {
		if !claim.isHypothesis() {
			break
		}
		inv, err := u.holds(claim, f.state)
		if err != nil {
			return nil, nil, err
		}
		held = u.b.And(held, u.b.Or(u.step.lost[i], inv.Given))
	}
	duties, err := u.dutiesAtEnd(&u.step, claim)
	lost, broken := u.step.lost[len(u.step.lost)-1], u.b.Or(brokenOf(duties)...)
	if claim == Evaluable {
		return held, u.b.Or(lost, broken), err
	}
	return held, u.b.And(u.b.Not(lost), broken), err
}

// growStep brings the step's path to K distinct states.
func (u *Unroller) growStep() error {
	for len(u.step.frames) < u.checked {
		start := system.Step{Guard: u.b.True}
		if len(u.step.frames) == 0 {
			var err error
			if start.Next, err = u.Fresh(); err != nil {
				return err
			}
		}
		if err := u.lengthen(&u.step, start); err != nil {
			return err
		}
		last := len(u.step.frames) - 1
		for _, f := range u.step.frames[:last] {
			same, err := u.Same(f.state, u.step.frames[last].state)
			if err != nil {
				return err
			}
			u.step.know(u.b.Or(u.step.lost[last], u.b.Not(same)))
		}
	}
	return nil
}
