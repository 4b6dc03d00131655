package differential

import (
	"kinduct/internal/testkit/specgen"
	"os"
	"regexp"
	"strings"
	"testing"
)

// excuses are the differences from TLC that generated specs meet. Each has words of its row in docs/language.md,
// and patterns for the error that only TLC gives and for the spec. An excused spec does not count as agreed.
var excuses = []struct{ row, failure, spec string }{
	{"`EXCEPT` on a tuple or a record", `Attempted to access (tuple at a non integral index|record by a non-string)`, "EXCEPT"},
	{"where `A` leaves a variable of `v` open", `does not specify the primed value of the variable`, "ENABLED <<"},
	{"a tuple compared with a function on model values", `Attempted to compare an integer with non-integer`, "Node"},
	{"`SUBSET S` with `a..b`", `Attempted to check equality of the set \{\} with the value: -1`, `SUBSET`},
	{"a constant `IF` in a temporal formula", "^" + beforeStates, `Live\d+ == .*IF`},
	{"where `M` has an instance with parameters", `Index \d+ out of bounds for length`, `(?s)<- \[.*\) == INSTANCE`},
	{"an action that primes `x` is passed to an `ENABLED`", `the identifier [xyz] is either undefined`, `(?s)<- \[.*ENABLED`},
	{"a constraint that is always false", `constraint of \w+ is equal to FALSE`, "CONSTRAINT"},
	{"`{<<>> \\in S}`", `N_IdentifierTuple`, `\{<<`},
}

// excuse returns the row that explains TLC's error, or "".
func excuse(spec *specgen.Spec, failure string) string {
	for _, e := range excuses {
		if regexp.MustCompile(e.failure).MatchString(failure) && regexp.MustCompile(e.spec).MatchString(spec.String()) {
			return e.row
		}
	}
	return ""
}

func TestExcusesAreDocumented(t *testing.T) {
	page, err := os.ReadFile("../../../docs/language.md")
	if err != nil {
		t.Fatal(err)
	}
	_, differences, _ := strings.Cut(string(page), "## Differences from TLC")
	for _, e := range excuses {
		if !strings.Contains(differences, e.row) {
			t.Errorf("docs/language.md does not list %q among the differences from TLC", e.row)
		}
	}
}
