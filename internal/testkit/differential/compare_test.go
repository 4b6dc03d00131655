package differential

import (
	"context"
	"fmt"
	"strings"

	"kinduct/internal/check/portfolio"
	"kinduct/internal/search/engine"
	"kinduct/internal/testkit/warmsolver"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/sizing"
)

const bmcDepth = 6

// run is what an engine made of a model.
type run struct {
	*portfolio.Result
	name string
}

// decide runs an engine on a generated spec, within the allowance.
func decide(m *core.Model, options engine.Options, settings ...sizing.Setting) (run, *disagreement) {
	ctx, cancel := frugal()
	defer cancel()
	options.Solver = warmsolver.Command()
	return decideIn(ctx, m, options, settings...)
}

func decideIn(ctx context.Context, m *core.Model, options engine.Options, settings ...sizing.Setting) (run, *disagreement) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	options.KeepGoing, options.Workers = true, 1
	result, err := portfolio.Check(ctx, m, portfolio.Request{Options: options, Settings: settings})
	if err != nil {
		return run{}, disagree(options.Engine.String()+" fails", "%v", err)
	}
	for _, warning := range result.Warnings {
		if strings.Contains(warning, "a bug in kinduct") { // a panic, or a proof that the kernel's audit refused
			return run{}, disagree(options.Engine.String()+" meets a bug", "%s", warning)
		}
	}
	return run{result, options.Engine.String()}, nil
}

func (r run) goal(name string) portfolio.Decision {
	for _, d := range r.Goals {
		if d.Name == name {
			return d
		}
	}
	return portfolio.Decision{Outcome: engine.Outcome{Verdict: engine.Unknown}}
}

// evaluates says that the steps of the model raise no error. Where they do, engines may stop at different places.
func (r run) evaluates() bool { return r.Goals[len(r.Goals)-1].Verdict == engine.Proved }

func (r run) count(counts *tally) {
	for _, figure := range r.Stats {
		if r.name == engine.BMC.String() && figure.Time == 0 {
			counts.add("figure", figure.Name)
		}
	}
	for _, d := range r.Goals {
		if d.Kind != engine.Evaluation || d.Verdict.Fault() {
			counts.add(r.name, d.Verdict.String())
		}
		if d.Verdict == engine.Unknown && !r.Goals[len(r.Goals)-1].Verdict.Fault() {
			counts.undecided(r.name, d.Reason)
		}
	}
}

// compare holds an engine's run against that of the explicit engine, goal by goal.
func compare(explicit, other run) *disagreement {
	for _, want := range explicit.Goals {
		got := other.goal(want.Name)
		differ := func(how string) *disagreement {
			return disagree(other.name+" "+how, "%s is %s, and by explicit search %s", want.Name, describe(got), describe(want))
		}
		comparable := want.Verdict.Fault() && !want.Trace.Lasso && (explicit.evaluates() || want.Kind == engine.Evaluation)
		switch {
		case want.Verdict.Fault() && got.Verdict == engine.Proved:
			return differ("PROVES WHAT IS FALSE")
		case want.Verdict == engine.Proved && got.Verdict.Fault():
			return differ("refutes what explicit search proves")
		case other.name != engine.BMC.String():
		case comparable && got.Verdict == engine.Bounded && steps(want) <= got.Depth:
			return differ("misses a fault")
		case comparable && got.Verdict == want.Verdict && !got.Trace.Lasso && !want.IsLive() && !sameLength(want, got):
			return differ("differs on the shortest trace")
		}
	}
	return nil
}

// sameLength allows for an error in a constraint, where a trace may end before or after the step that is tested.
func sameLength(want, got portfolio.Decision) bool {
	more := len(got.Trace.States) - len(want.Trace.States)
	constrained := want.Instance.Constraint != nil || want.Instance.ActionConstraint != nil
	return more == 0 || more == 1 && want.Kind == engine.Evaluation && constrained
}

// steps is the depth at which a search meets a fault. One in a step from the last state lies one deeper.
func steps(d portfolio.Decision) int {
	if d.Kind == engine.Invariant {
		return len(d.Trace.States) - 1
	}
	return len(d.Trace.States)
}

func describe(d portfolio.Decision) string {
	if d.Trace == nil {
		return fmt.Sprintf("%v (depth %d)", d.Verdict, d.Depth)
	}
	return fmt.Sprintf("%v by %v %s %v", d.Verdict, d.Trace.States, d.Reason, d.Notes)
}
