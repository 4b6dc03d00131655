package portfolio_test

import (
	"testing"

	"kinduct/internal/check/portfolio"
	"kinduct/internal/search/engine"
)

// A power is encoded only up to some exponent. The values of N past it still satisfy the ASSUME.
func TestAnAssumptionThatIsCutShortRulesNothingOut(t *testing.T) {
	for limit, want := range map[string]engine.Verdict{"": engine.Unknown, "ASSUME N < 1000": engine.Proved} {
		m := load(t, "ASSUME N > 0 /\\ 2^N > 0\nSmall == rounds \\in Int /\\ N < 1000\n"+limit, "INVARIANT Small")
		settings := append(sizes(1, 1), anyValue...)
		result, err := portfolio.Check(t.Context(), m, portfolio.Request{Options: engine.Options{Engine: engine.Induction, NoInfer: true, Depth: 1}, Settings: settings})
		if err != nil {
			t.Fatal(err)
		}
		if result.Verdict != want {
			t.Errorf("with %q: got %s, want %v", limit, summary(result), want)
		}
	}
}
