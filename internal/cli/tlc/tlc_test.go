package tlc

import (
	"testing"

	"kinduct/internal/search/engine"
)

func TestALimitInAnAssumptionIsNoViolation(t *testing.T) {
	for output, want := range map[string]engine.Verdict{
		"Error: Evaluating assumption line 4, col 8 to line 4, col 15 of module A failed.\nOverflow when computing 2^40": engine.Unknown,
		"Error: Assumption line 4, col 8 to line 4, col 15 of module A is false.":                                        engine.Violated,
	} {
		if got := read(output, 10); got.Verdict != want {
			t.Errorf("%q: got %+v", output, got)
		}
	}
}
