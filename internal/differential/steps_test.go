package differential

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"kinduct/internal/core"
	"kinduct/internal/eval"
	"kinduct/internal/model"
	"kinduct/internal/specgen"
)

// walk returns up to n reachable states within the constraints, from random walks. The first is initial.
func walk(instance *core.Instance, n int, seed int) (states []core.State) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	ev, random := eval.New(ctx, instance), rand.New(rand.NewPCG(uint64(seed), 0))
	allows := func(constraint *core.Expr) func(state, next core.State) bool {
		if constraint == nil {
			return func(_, _ core.State) bool { return true }
		}
		compiled := ev.Compile(constraint)
		return func(state, next core.State) bool {
			holds, err := compiled.Holds(state, next)
			return holds && err == nil
		}
	}
	within, allowed := allows(instance.Constraint), allows(instance.ActionConstraint)
	seen := map[string]bool{}
	var state core.State
	for range 6 * n {
		var picked core.State
		offers := 0
		offer := func(next core.State) bool {
			if within(next, nil) && (state == nil || allowed(state, next) && !seen[fmt.Sprint(next)]) {
				if offers++; random.IntN(offers) == 0 {
					picked = slices.Clone(next)
				}
			}
			return offers < 1000
		}
		var err error
		if state == nil {
			err = ev.Initial(offer)
		} else {
			err = ev.Successors(state, func(_ int, next core.State) bool { return offer(next) })
		}
		if state = picked; err != nil {
			state = nil
		}
		if key := fmt.Sprint(state); state != nil && !seen[key] {
			seen[key], states = true, append(states, state)
		}
	}
	if len(states) > n {
		random.Shuffle(len(states)-1, func(i, j int) { states[i+1], states[j+1] = states[j+1], states[i+1] })
	}
	return states[:min(n, len(states))]
}

func checkSteps(m *core.Model, seed int, counts *tally) *disagreement {
	instance := &core.Instance{Model: m}
	states := walk(instance, 6, seed)
	ctx, cancel := context.WithTimeout(context.Background(), 4*patience)
	defer cancel()
	if d := checkPinned(ctx, instance, states[:min(1, len(states))], fromInit, counts); d != nil || states == nil {
		return d
	}
	if d := checkPinned(ctx, instance, states, fromSamples, counts); d != nil {
		return d
	}
	return checkPinned(ctx, instance, states, fromShapes, counts)
}

func TestStepsOfGeneratedSpecs(t *testing.T) {
	specs := amount(40, 30)
	counts := hunt(t, specgen.Safety, specs, func(s sample, counts *tally) *disagreement {
		m, err := s.load()
		if err != nil {
			return disagree(doesNotLoad, "%v", err)
		}
		return checkSteps(m, s.seed, counts)
	})
	counts.need(t, "states from samples", specs)
	counts.need(t, "states from shapes", specs)
}

func TestStepsOfCorpusModels(t *testing.T) {
	const corpus = "../../../shared/corpus"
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
