package differential

import (
	"fmt"
	"slices"
	"testing"

	"kinduct/internal/search/engine"
	"kinduct/internal/testkit/specgen"
	"kinduct/internal/tla/sizing"
)

// trial is a way to hold an engine against explicit search.
type trial struct {
	name    string
	share   int // of every 100 seeds; the engines that search for lemmas take longer, and get fewer
	family  specgen.Family
	options engine.Options
	// sizes are those to give the engine by --size. Explicit search gets a model file that lists as many nodes.
	sizes []int
}

var (
	shallow   = engine.Options{Engine: engine.BMC, Depth: 3}
	deep      = engine.Options{Engine: engine.BMC, Depth: bmcDepth}
	plain     = engine.Options{Engine: engine.Induction, Depth: 1, NoInfer: true}
	inferring = engine.Options{Engine: engine.Induction, Depth: 2}
	ic3       = engine.Options{Engine: engine.IC3}
)

var trials = []trial{
	{"bmc", 43, specgen.Safety, shallow, nil},
	{"deep bmc", 4, specgen.Safety, deep, nil},
	{"induction", 26, specgen.Safety, plain, nil},
	{"inference", 1, specgen.Safety, inferring, nil},
	{"ic3", 3, specgen.Safety, ic3, nil},
	{"sized bmc", 9, specgen.Resizable, shallow, []int{1, 3, 4, 4}}, // at 4, three are alike, and bmc breaks symmetry
	{"sized induction", 6, specgen.Resizable, plain, []int{1, 2, 3, 4}},
	{"lassos", 5, specgen.Temporal, shallow, []int{2, 3}},
	{"fairness", 2, specgen.Temporal, plain, []int{2, 3}},
	{"counting", 1, specgen.Temporal, ic3, []int{2, 3}},
}

// trialOf spreads each trial's share over the seeds.
func trialOf(seed int) trial {
	place := seed * 37 % 100
	return trials[slices.IndexFunc(trials, func(t trial) bool {
		place -= t.share
		return place < 0
	})]
}

func (tr trial) check(s sample, counts *tally) *disagreement {
	listed, asked := s.Spec, s.Spec
	var settings []sizing.Setting
	var open []string
	if tr.sizes != nil {
		size := tr.sizes[s.seed/100%len(tr.sizes)]
		listed, asked = s.WithNodes(size), s.WithNodes(2+(size+1)%2)
		settings, open = []sizing.Setting{{Name: "Node", IsSet: true, Min: &size, Max: &size}}, []string{"Node"}
	}
	m, err := listed.Load()
	if err != nil {
		return disagree(doesNotLoad, "%v", err)
	}
	explicit, failed := decide(m, engine.Options{Engine: engine.Explicit})
	if failed != nil {
		return failed
	}
	if tr.sizes != nil {
		if m, err = asked.Load(open...); err != nil {
			return disagree(doesNotLoad, "%v", err)
		}
	}
	other, failed := decide(m, tr.options, settings...)
	if failed != nil {
		return failed
	}
	explicit.count(counts)
	other.count(counts)
	if d := compare(explicit, other); d != nil {
		d.detail += fmt.Sprintf(", in the trial %q with %d nodes", tr.name, listed.Nodes())
		return d
	}
	countAgreement(tr.name, explicit, other, counts)
	return nil
}

// countAgreement counts the goals on which both runs have something to say. That the steps raise no error is true
// of most specs, so it does not count unless it is false.
func countAgreement(name string, explicit, other run, counts *tally) {
	compared, all := false, true
	for _, want := range explicit.Goals {
		got := other.goal(want.Name)
		switch {
		case want.Kind == engine.Evaluation && !want.Verdict.Fault():
			continue
		case want.Verdict.Fault() && got.Verdict.Fault():
			counts.add("goals agreed: a fault")
		case want.Verdict == engine.Proved && got.Verdict == engine.Proved:
			counts.add("goals agreed: proved")
		case want.Verdict == engine.Proved && got.Verdict == engine.Bounded:
			counts.add("goals agreed: no fault within the bound")
		default:
			counts.add("goals not compared")
			all = false
			continue
		}
		compared = true
	}
	if compared {
		counts.add("specs agreed")
		counts.add("specs agreed in", name)
	}
	if compared && all {
		counts.add("specs agreed on every goal")
	}
}

func TestEnginesAgree(t *testing.T) {
	specs := amount(400, 100)
	family := func(seed int) specgen.Family { return trialOf(seed).family }
	counts := hunt(t, family, specs, func(s sample, counts *tally) *disagreement {
		return trialOf(s.seed).check(s, counts)
	})
	counts.need(t, "specs agreed", specs*9/10)
	for _, tr := range trials {
		counts.need(t, "specs agreed in "+tr.name, specs*tr.share/500)
	}
	counts.need(t, "bmc violated", specs/5)
	counts.need(t, "induction proved", specs/5)
	counts.need(t, "figure bmc: order constraints", specs/400)
	counts.need(t, "figure bmc: steps sliced away", specs/100)
	counts.need(t, "figure bmc: symmetry constraints", specs/400)
}

func TestProofsForEverySizeHoldAtSmallSizes(t *testing.T) {
	specs := amount(12, 1)
	counts := hunt(t, only(specgen.Resizable), specs, func(s sample, counts *tally) *disagreement {
		m, err := s.Load("Node")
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
