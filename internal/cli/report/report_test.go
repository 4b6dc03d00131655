package report

import (
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"kinduct/internal/check"
	"kinduct/internal/search/engine"
)

func TestLongValuesAreWrappedAndTheirChangesAreShownInPlace(t *testing.T) {
	const spec = `---- MODULE M ----
EXTENDS Naturals
VARIABLES r, s
Init == r = [all |-> [i \in 2..24 |-> i], tag |-> "t"] /\ s = 1..20
Next == r' = [r EXCEPT !.all[7] = 0] /\ s' = (s \ {1}) \cup {50}
Inv == 1 \in s
====`
	model, err := check.Load(t.Context(), "M.tla", check.Config{Invariants: []string{"Inv"}, FS: fstest.MapFS{"M.tla": {Data: []byte(spec)}}})
	if err != nil {
		t.Fatal(err)
	}
	result, err := model.Check(t.Context(), check.Options{Options: engine.Options{Engine: engine.Explicit}})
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
	for got, want := range map[string]string{
		Number(1234567):                        "1,234,567",
		lemmaNumbers([]int{7, 2, 1, 3}):        "L1-L3 L7",
		Command("a=b/c", "it's", "", "x$(y)z"): `a=b/c 'it'\''s' '' 'x$(y)z'`,
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestALongRunLogsItsProgress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		meter := StartMeter(&log)
		meter.Update(engine.Progress{Engine: engine.BMC, Depth: 7})
		meter.Update(engine.Progress{Engine: engine.Explicit, Distinct: 1000})
		time.Sleep(2 * time.Second)
		meter.Update(engine.Progress{Engine: engine.Explicit, Distinct: 6000, Queued: 12})
		time.Sleep(logInterval)
		meter.Stop()
		if want := "30 s | explicit: 6,000 states, 2,500 a second, 12 queued | bmc: depth 7\n"; log.String() != want {
			t.Errorf("got %q", &log)
		}
	})
}
