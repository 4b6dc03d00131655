package report

import (
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"kinduct"
)

func TestLongValuesAreWrappedAndTheirChangesAreShownInPlace(t *testing.T) {
	const spec = `---- MODULE M ----
EXTENDS Naturals
VARIABLES r, s
Init == r = [all |-> [i \in 2..24 |-> i], tag |-> "t"] /\ s = 1..20
Next == r' = [r EXCEPT !.all[7] = 0] /\ s' = (s \ {1}) \cup {50}
Inv == 1 \in s
====`
	model, err := kinduct.Load(t.Context(), "M.tla", kinduct.Config{Invariants: []string{"Inv"}, FS: fstest.MapFS{"M.tla": {Data: []byte(spec)}}})
	if err != nil {
		t.Fatal(err)
	}
	result, err := model.Check(t.Context(), kinduct.Options{Engine: kinduct.Explicit})
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	NewPrinter(&text).Result(result)
	for _, want := range []string{
		"       r = [\n         all |-> (\n           2 :> 2 @@ 3 :> 3 @@",
		"24 :> 24),\n         tag |-> \"t\"]\n",
		"  2  Next\n     * r.all[7] = 0  (was 7)\n     * s gains 50\n     * s loses 1\n",
	} {
		if !strings.Contains(text.String(), want) {
			t.Errorf("%s\ndoes not hold %q", &text, want)
		}
	}
}

func TestPhrases(t *testing.T) {
	meter := Meter{latest: map[kinduct.Engine]kinduct.Progress{
		kinduct.BMC: {Depth: 7}, kinduct.Explicit: {States: 5000, Queued: 12},
	}}
	for got, want := range map[string]string{
		Number(1234567):                        "1,234,567",
		lemmaNumbers([]int{7, 2, 1, 3}):        "L1-L3 L7",
		Command("a=b/c", "it's", "", "x$(y)z"): `a=b/c 'it'\''s' '' 'x$(y)z'`,
		meter.line(2 * time.Second):            "2 s | explicit: 5,000 states (2,500/s), 12 queued | bmc: depth 7",
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
