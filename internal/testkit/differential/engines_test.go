package differential

import (
	"context"
	"fmt"
	"regexp"
	"testing"

	"kinduct/internal/check/portfolio"
	"kinduct/internal/search/engine"
	"kinduct/internal/testkit/specgen"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/sizing"
)

const bmcDepth = 6

// run is what an engine made of a model.
type run struct {
	*portfolio.Result
	name string
}

func decide(m *core.Model, options engine.Options, settings ...sizing.Setting) (run, *disagreement) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	options.KeepGoing, options.Workers = true, 1
	result, err := portfolio.Check(ctx, m, portfolio.Request{Options: options, Settings: settings})
	if err != nil {
		return run{}, disagree(options.Engine.String()+" fails", "%v", err)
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

// againstExplicit holds each of the engines against explicit search.
func againstExplicit(s sample, counts *tally, engines ...engine.Options) *disagreement {
	m, err := s.load()
	if err != nil {
		return disagree(doesNotLoad, "%v", err)
	}
	explicit, failed := decide(m, engine.Options{Engine: engine.Explicit})
	if failed != nil {
		return failed
	}
	explicit.count(counts)
	for _, options := range engines {
		other, failed := decide(m, options)
		if failed != nil {
			return failed
		}
		other.count(counts)
		if d := compare(explicit, other); d != nil {
			return d
		}
	}
	return nil
}

func TestEnginesAgree(t *testing.T) {
	specs := amount(40, 100)
	counts := hunt(t, specgen.Safety, specs, func(s sample, counts *tally) *disagreement {
		// The engines that search for lemmas take longer, so each gets a share of the specs.
		prover := engine.Options{Engine: engine.Induction, Depth: 2, NoInfer: s.seed%8 != 0}
		if s.seed%8 == 1 {
			prover = engine.Options{Engine: engine.IC3}
		}
		return againstExplicit(s, counts, engine.Options{Engine: engine.BMC, Depth: bmcDepth}, prover)
	})
	counts.need(t, "bmc violated", specs/2)
	counts.need(t, "induction proved", specs/2)
	counts.need(t, "figure bmc: order constraints", specs/40)
	counts.need(t, "figure bmc: steps sliced away", specs/40)
}

// With four nodes, three of which are alike, bmc has symmetry to break.
func TestEnginesAgreeOnAlikeNodes(t *testing.T) {
	specs := amount(30, 20)
	counts := hunt(t, specgen.Resizable, specs, func(s sample, counts *tally) *disagreement {
		s.config = nodes.ReplaceAllString(s.config, "Node = {n1, n2, n3, n4}")
		return againstExplicit(s, counts, engine.Options{Engine: engine.BMC, Depth: bmcDepth})
	})
	counts.need(t, "figure bmc: symmetry constraints", specs/10)
}

var nodes = regexp.MustCompile(`Node = \{.*?\}`)

func TestEnginesAgreeUnderFairness(t *testing.T) {
	specs := amount(20, 10)
	counts := hunt(t, specgen.Temporal, specs, func(s sample, counts *tally) *disagreement {
		return againstExplicit(s, counts, engine.Options{Engine: engine.Symbolic})
	})
	counts.need(t, "symbolic violated", specs/4)
	counts.need(t, "symbolic proved", specs/4)
}

func TestProofsForEverySizeHoldAtSmallSizes(t *testing.T) {
	specs := amount(15, 5)
	counts := hunt(t, specgen.Resizable, specs, func(s sample, counts *tally) *disagreement {
		m, err := s.load("Node")
		if err != nil {
			return disagree(doesNotLoad, "%v", err)
		}
		// Plain induction has only the abstract encoding to go by; the portfolio tries small sizes first.
		options := engine.Options{Engine: engine.Induction, Depth: 2, NoInfer: true}
		if s.seed%4 == 0 {
			options = engine.Options{Engine: engine.Symbolic}
		}
		every, failed := decide(m, options, sizing.Setting{Name: "Node", IsSet: true})
		if failed != nil {
			return failed
		}
		every.name = "any"
		every.count(counts)
		for size := 1; size <= 4; size++ {
			explicit, failed := decide(m, engine.Options{Engine: engine.Explicit},
				sizing.Setting{Name: "Node", IsSet: true, Min: &size, Max: &size})
			if failed != nil {
				return failed
			}
			for _, want := range explicit.Goals {
				if want.Verdict.Fault() && every.goal(want.Name).Verdict == engine.Proved {
					return disagree("any PROVES WHAT IS FALSE", "at size %d, %s is %s", size, want.Name, describe(want))
				}
			}
		}
		return nil
	})
	counts.need(t, "any proved", specs/3)
}
