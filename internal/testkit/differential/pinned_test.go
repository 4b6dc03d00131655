package differential

// A symbolic state is pinned to a concrete one by asserting that each variable equals its value. The solver is
// then asked whether the encoding can do all that the evaluator does there, and nothing else.

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"kinduct/encode"
	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/source"
	"kinduct/internal/tla/value"
	"kinduct/solver"
)

// origin is where a symbolic state comes from. Each takes other paths through the encoder.
type origin uint8

const (
	fromInit    origin = iota // only initial states can be pinned
	fromSamples               // shapes are those of the states to be pinned
	fromShapes                // shapes are inferred; the encoding may allow more than the evaluator, never less
)

func (o origin) String() string { return [...]string{"from Init", "from samples", "from shapes"}[o] }

// mostSuccessors bounds how many successors of one state are looked for one by one.
const mostSuccessors = 8

type pinner struct {
	ctx      context.Context
	instance *core.Instance
	ev       *eval.Evaluator
	origin   origin
	counts   *tally

	sys    system.System
	terms  *smt.Builder
	solver smt.Solver
	state  system.State
	step   system.Step
	given  *smt.Term  // what holds of state
	answer smt.Answer // of the last query
	found  *disagreement
	err    error // the first that the system or the solver gave; nothing is asked after it
}

// checkPinned compares the encoding with the evaluator at each of the states, which must be reachable.
func checkPinned(ctx context.Context, instance *core.Instance, states []core.State, from origin, counts *tally) *disagreement {
	p := &pinner{ctx: ctx, instance: instance, ev: eval.New(ctx, instance), origin: from, counts: counts}
	if p.solver, p.err = solver.Start(ctx, smt.Config{}); p.err == nil {
		defer p.solver.Close()
		p.err = p.prepare(states)
	}
	for _, state := range states {
		if p.err == nil && p.found == nil {
			p.check(state)
		}
	}
	_, unsupported := errors.AsType[*system.Unsupported](p.err)
	switch {
	case p.err == nil || p.found != nil:
		return p.found
	case unsupported || ctx.Err() != nil:
		counts.undecided(from.String(), p.err.Error())
		return nil
	}
	return disagree(from.String()+", the encoder or solver fails", "%v", p.err)
}

func (p *pinner) prepare(states []core.State) (err error) {
	var options system.Options
	if p.origin == fromSamples {
		options.Samples = states
	}
	if p.sys, err = encode.New(p.ctx, p.instance, options); err != nil {
		return err
	}
	p.terms = p.sys.Terms()
	p.given = p.terms.True
	if p.origin == fromInit {
		init, err := p.sys.Init()
		if err != nil {
			return err
		}
		p.state = init.Next
		p.checkStep("Init", nil, init, p.ev.Initial)
		p.given = init.Guard
	} else if p.state, err = p.sys.Fresh(); err != nil {
		return err
	}
	steps, err := p.sys.Steps(p.state)
	if err == nil {
		p.step, _, err = p.sys.AnyOf(steps)
	}
	return errors.Join(p.err, err)
}

func (p *pinner) holds(e *core.Expr, state system.State) system.Formula {
	if p.err == nil {
		var f system.Formula
		if f, p.err = p.sys.Holds(e, state, nil); p.err == nil {
			return f
		}
	}
	return system.Formula{True: p.terms.False, Fails: p.terms.False}
}

func (p *pinner) equals(symbolic system.State, state core.State) *smt.Term {
	var parts []*core.Expr
	for i, v := range p.instance.Variables {
		parts = append(parts, core.New(core.Eq, core.Ref(v), core.Literal(state[i])))
	}
	return p.holds(core.Conj(parts...), symbolic).True
}

func (p *pinner) inexact() bool { return p.origin == fromShapes || p.sys.Truncated() != nil }

// forbid records a disagreement if the solver gives that answer about a term.
func (p *pinner) forbid(wrong smt.Answer, term *smt.Term, kind string, states ...core.State) {
	if p.err != nil || p.found != nil || wrong == smt.Sat && p.inexact() {
		return
	}
	p.answer, p.err = p.solver.Check(p.ctx, 0, p.given, term, p.sys.Background(p.given, term))
	switch {
	case p.err != nil:
	case p.answer == smt.Unknown:
		p.counts.undecided(p.origin.String(), "the solver gave up")
	case p.answer == wrong:
		p.found = disagree(p.origin.String()+", "+kind, "%v", states)
	}
}

// checkDecode reads a state from the model of the last query, which pinned it.
func (p *pinner) checkDecode(symbolic system.State, want core.State) {
	if p.err != nil || p.found != nil || p.answer != smt.Sat || p.inexact() || p.asksEnabled() {
		return
	}
	var got core.State
	if got, p.err = p.sys.Decode(p.ctx, p.solver, symbolic); p.err == nil && !slices.EqualFunc(got, want, value.Equal) {
		p.found = disagree(p.origin.String()+", a state is misread", "%v as %v", want, got)
	}
}

func (p *pinner) check(state core.State) {
	outer := p.given
	defer func() { p.given = outer }()
	p.given = p.terms.And(outer, p.equals(p.state, state))
	p.forbid(smt.Unsat, p.terms.True, "A REACHABLE STATE IS LEFT OUT", state)
	stuck := p.checkStep("Next", state, p.step, func(yield func(core.State) bool) error {
		return p.ev.Successors(state, func(_ int, next core.State) bool { return yield(next) })
	})
	if stuck != nil && p.err == nil {
		var enabled system.Formula
		if enabled, p.err = p.sys.Enabled(p.state); p.err == nil {
			p.checkFormula("ENABLED Next", state, enabled, !*stuck, nil)
		}
	}
	for _, property := range p.instance.Properties {
		if property.Always != nil {
			holds, err := p.ev.Compile(property.Always).Holds(state, nil)
			p.checkFormula("an invariant", state, p.holds(property.Always, p.state), holds, err)
		}
	}
	if p.err == nil {
		p.counts.add("states", p.origin.String())
	}
}

// checkFailure reports whether the evaluator succeeded.
func (p *pinner) checkFailure(what string, state core.State, fails *smt.Term, err error) bool {
	if _, real := errors.AsType[*eval.Error](err); real {
		p.forbid(smt.Unsat, fails, fmt.Sprintf("AN ERROR IN %s IS MISSED", what), state)
		p.counts.add("errors")
	} else if err == nil && !p.asksEnabled() {
		p.forbid(smt.Sat, fails, fmt.Sprintf("%s has an error that is not real", what), state)
	}
	return err == nil
}

// asksEnabled says that the model has an ENABLED. The evaluator stops at the first step that it finds there,
// and the encoding also counts the errors of later ones.
func (p *pinner) asksEnabled() bool {
	return slices.ContainsFunc(p.instance.Files, func(f *source.File) bool { return strings.Contains(f.Text, "ENABLED") })
}

func (p *pinner) checkFormula(what string, state core.State, f system.Formula, holds bool, err error) {
	if !p.checkFailure(what, state, f.Fails, err) {
		return
	}
	right := f.True
	if !holds {
		right = p.terms.Not(right)
	}
	rightOrFails := p.terms.Or(right, f.Fails)
	p.forbid(smt.Unsat, rightOrFails, fmt.Sprintf("%s CANNOT BE %v", what, holds), state)
	p.forbid(smt.Sat, p.terms.Not(rightOrFails), fmt.Sprintf("%s can be %v", what, !holds), state)
}

// checkStep reports whether the step leads nowhere, or nil if the evaluator could not tell.
func (p *pinner) checkStep(what string, from core.State, step system.Step, results func(func(core.State) bool) error) *bool {
	const tooMany = 200
	var states []core.State
	seen := map[string]bool{}
	err := results(func(next core.State) bool {
		if key := fmt.Sprint(next); !seen[key] {
			seen[key], states = true, append(states, slices.Clone(next))
		}
		return len(states) < tooMany
	})
	if len(states) == tooMany || !p.checkFailure(what, from, step.Fails, err) {
		return nil
	}
	var among []*smt.Term
	for i, next := range states {
		among = append(among, p.equals(step.Next, next))
		if i%(len(states)/mostSuccessors+1) == 0 {
			taken := p.terms.And(step.Guard, among[i])
			p.forbid(smt.Unsat, p.terms.Or(taken, step.Fails), what+" LEAVES OUT A STEP", from, next)
			p.checkDecode(step.Next, next)
		}
	}
	p.forbid(smt.Sat, p.terms.And(step.Guard, p.terms.Not(p.terms.Or(among...))), what+" allows a step too many", from)
	return new(states == nil)
}
