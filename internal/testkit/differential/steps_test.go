package differential

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"kinduct/internal/testkit/specgen"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/model"
)

func checkSteps(m *core.Model, seed int, counts *tally) *disagreement {
	instance := &core.Instance{Model: m}
	ctx, cancel := context.WithTimeout(context.Background(), 4*patience)
	defer cancel()
	states := newWalker(ctx, instance, seed).sample(6)
	if d := checkPinned(ctx, instance, states[:min(1, len(states))], fromInit, counts); d != nil || states == nil {
		return d
	}
	if d := checkPinned(ctx, instance, states, fromSamples, counts); d != nil {
		return d
	}
	return checkPinned(ctx, instance, states, fromShapes, counts)
}

func TestStepsOfGeneratedSpecs(t *testing.T) {
	specs := amount(30, 2)
	counts := hunt(t, only(specgen.Safety), specs, func(s sample, counts *tally) *disagreement {
		m, err := s.Load()
		if err != nil {
			return disagree(doesNotLoad, "%v", err)
		}
		return checkSteps(m, s.seed, counts)
	})
	counts.need(t, "states from samples", specs)
	counts.need(t, "states from shapes", specs)
}

func TestStepsOfCorpusModels(t *testing.T) {
	const corpus = "../../../../shared/corpus"
	suite, err := os.ReadFile(filepath.Join(corpus, "suites", "bmc.jsonl"))
	if err != nil {
		t.Skip("the corpus is not beside the project")
	}
	counts, cases := newTally(t), slices.Collect(strings.Lines(string(suite)))
	stride := max(1, len(cases)/amount(5, 2))
	for i := 0; i < len(cases); i += stride {
		var c struct{ Name, Spec, Config string }
		if err := json.Unmarshal([]byte(cases[i]), &c); err != nil {
			t.Fatal(err)
		}
		t.Run(c.Name, func(t *testing.T) {
			m, err := model.Load(filepath.Join(corpus, c.Spec), model.Options{Config: filepath.Join(corpus, c.Config)})
			if err != nil {
				t.Fatal(err)
			}
			if m.Next == nil {
				return
			}
			if d := checkSteps(m, setting("KINDUCT_SEED"), counts); d != nil {
				t.Error(d)
			}
			counts.add("models")
		})
	}
	counts.need(t, "states from samples", counts.counts["models"])
}
