package liveness_test

import (
	"os"
	"path/filepath"
	"testing"

	"kinduct/internal/cli/tlc"
	"kinduct/internal/testkit/modeltest"
	"kinduct/internal/testkit/temporaltest"
)

// specsPerRunOfTLC keeps the share of TLC in a long run small, since it takes a second to start.
const specsPerRunOfTLC = 5

func TestAgreesWithTLC(t *testing.T) {
	if tlc.Jar() == "" {
		t.Skip("TLA2TOOLS_JAR is not set")
	}
	path, compared := filepath.Join(t.TempDir(), "Test.tla"), 0
	for seed := range temporaltest.Seeds(3*specsPerRunOfTLC) / specsPerRunOfTLC {
		spec := temporaltest.Spec(seed)
		if err := os.WriteFile(path, []byte(spec), 0o666); err != nil {
			t.Fatal(err)
		}
		want, err := tlc.Job{Spec: path, ModelFile: temporaltest.Config, Workers: 1}.Run(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if want.Reason != "" {
			t.Logf("seed %d: TLC has no answer: %s", seed, want.Reason)
			continue
		}
		compared++
		if got := outcomeOf(run(t, modeltest.Load(t, spec, temporaltest.Config))); got.Verdict.String() != want.Verdict.String() {
			t.Errorf("seed %d: %s (%s), but TLC says %s\n%s", seed, got.Verdict, got.Reason, want.Verdict, spec)
		}
	}
	if compared == 0 {
		t.Error("TLC answered for no spec")
	}
}
