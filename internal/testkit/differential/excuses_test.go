package differential

import (
	"kinduct/internal/testkit/specgen"
	"os"
	"regexp"
	"strings"
	"testing"
)

// excuses are the differences from TLC that generated specs meet. Each has words of its row in docs/language.md,
// and patterns for what only TLC says, mostly an error, and for the spec. An excused spec does not count as agreed.
var excuses = []struct{ row, said, spec string }{
	{"`EXCEPT` on a tuple or a record", `Attempted to access (tuple at a non integral index|record by a non-string)`, "EXCEPT"},
	{"where `A` leaves a variable of `v` open", `does not specify the primed value of the variable`, "ENABLED <<"},
	{"compared with a function on model values", `compare an integer with non-integer|equality of record: .* with non-record \(n`, "Node"},
	{"a model value tested against `SUBSET S`", `non-enumerable value (n_?\d|Nil) is element of`, "SUBSET"},
	{"`Len([i \\in 1..-1", `module\.Sequences\..* produced the following error: -\d`, `\\in 1 \.\. `},
	{"whose substitute is itself an `ENABLED`", `^only it prints \[<<"Steps"`, `INSTANCE .* <- \([^,]*Able\d`},
	{"`SUBSET S` with `a..b`", `Attempted to check equality of the set \{\} with the value: -1`, `SUBSET`},
	{"a constant `IF` in a temporal formula", "^" + beforeStates, `Live\d+ == .*IF`},
	{"where `M` has an instance with parameters", `Index \d+ out of bounds for length`, `(?s)<- \[.*\) == INSTANCE`},
	{"an action that primes `x` is passed to an `ENABLED`", `the identifier [xyz] is either undefined`, `(?s)<- \[.*ENABLED`},
	{"a constraint that is always false", `constraint of \w+ is equal to FALSE`, "CONSTRAINT"},
	{"`{<<>> \\in S}`", `N_IdentifierTuple`, `\{<<`},
}

// unlessExcused returns the disagreement, or nil if a row explains what TLC says.
func unlessExcused(d *disagreement, spec *specgen.Spec, said string, counts *tally) *disagreement {
	for _, e := range excuses {
		if regexp.MustCompile(e.said).MatchString(said) && regexp.MustCompile(e.spec).MatchString(spec.String()) {
			counts.add("excused:", e.row)
			return nil
		}
	}
	return d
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
