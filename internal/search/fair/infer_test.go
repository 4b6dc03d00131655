package fair_test

import (
	"context"
	"os"
	"strings"
	"testing"

	"kinduct/internal/base/tuning"
	"kinduct/internal/search/engine"
	"kinduct/internal/search/fair"
	"kinduct/internal/testkit/modeltest"
	"kinduct/internal/testkit/temporaltest"
	"kinduct/internal/tla/model"
	"kinduct/internal/tla/sizing"
)

// argueAbout argues for every P and N of a spec in testdata, after some replacements in its text. Its Known, if it has
// one, is a --lemma, so that the measure alone is tested.
func argueAbout(t *testing.T, name string, replacements ...string) engine.Outcome {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name + ".tla")
	if err != nil {
		t.Fatal(err)
	}
	spec := strings.NewReplacer(append(replacements, "MODULE "+name, "MODULE Test")...).Replace(string(text))
	var settings []sizing.Setting
	var loading model.Options
	config := "SPECIFICATION Spec PROPERTY Live CHECK_DEADLOCK FALSE"
	if strings.Contains(spec, "CONSTANT P") || strings.Contains(spec, "CONSTANTS P") {
		config, settings, loading.Open = temporaltest.Config, append(settings, everySize), append(loading.Open, "P")
	}
	if strings.Contains(spec, `ASSUME N`) {
		settings, loading.Open = append(settings, sizing.Setting{Name: "N"}), append(loading.Open, "N")
	}
	if strings.Contains(spec, "Known ==") {
		loading.Lemmas = []string{"Known"}
	}
	family, err := sizing.New(t.Context(), modeltest.LoadWith(t, spec, config, loading), settings...)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	job := engine.NewJob(family, engine.Options{Workers: 1}).Metered(tuning.ConjectureWork, cancel)
	if err := fair.Argue(ctx, job); err != nil {
		t.Fatal(err)
	}
	return job.Board.Outcome(job.Board.Goals()[0])
}

func TestMeasuresAreInferred(t *testing.T) {
	for name, measure := range map[string]string{
		"Baton":      "x - holder + Cardinality(0..N - 1)",
		"Printer":    "IF spool[i] = x THEN i ELSE 0",
		"Backoff":    "N - client[x].failures",
		"Chunks":     `Sum([i \in DOMAIN todo |->`,
		"Relay":      "N - k + 1",
		"Thermostat": "room - N",
		"Cascade":    "m.ttl + 1",
		"Flags":      "IF has[k] THEN",
		"Counter":    "number[x] - called",
	} {
		t.Run(name, func(t *testing.T) {
			got := argueAbout(t, name)
			if notes := strings.Join(got.Notes, "\n"); got.Verdict != engine.Proved || !strings.Contains(notes, measure) {
				t.Errorf("%s (%s) with %q, want proved with a measure that has %s", got.Verdict, got.Reason, notes, measure)
			}
		})
	}
}

// The measure falls on every sampled step, since the fault needs a larger N than the samples have.
func TestAMeasureThatOnlyFitsTheSamplesProvesNothing(t *testing.T) {
	if got := argueAbout(t, "Thermostat", "IF reading < N THEN 1", "IF reading < N /\\ reading # 40 THEN 1"); got.Verdict != engine.Unknown {
		t.Errorf("%s, but the room stays below 41", got.Verdict)
	}
}

func TestMeasuresCanBeTurnedOff(t *testing.T) {
	t.Setenv(tuning.Without, string(tuning.Measures))
	if got := argueAbout(t, "Relay"); got.Verdict != engine.Unknown || !strings.Contains(got.Reason, "--measure") {
		t.Errorf("%s (%s), want unknown with advice", got.Verdict, got.Reason)
	}
}
