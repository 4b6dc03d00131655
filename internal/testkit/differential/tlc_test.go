package differential

// Both engines share one front end, so only TLC can show that it gives a spec the wrong meaning. A verdict tells
// little, so most specs are run to their end and print what they see: each state with the value of each invariant,
// and each step with that of each relation. The rest are checked for one property, as a user would.

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"kinduct/internal/cli/tlc"
	"kinduct/internal/search/engine"
	"kinduct/internal/testkit/specgen"
	"kinduct/internal/testkit/tlcbatch"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/model"
	"kinduct/internal/tla/value"
)

const (
	// mostReported is the most lines that a spec may print if it is to be compared by them.
	mostReported = 400
	// beforeStates marks an error that TLC gave while it prepared its search.
	beforeStates = "Before any state: "
)

func TestTLCAgrees(t *testing.T) {
	specs := amount(0, 2)
	if tlc.Jar() == "" || specs == 0 {
		t.Skip("this needs a soak run and TLA2TOOLS_JAR")
	}
	o := &oracle{Runner: tlcbatch.Runner{ClassPath: tlc.Jar()}}
	defer o.Close()
	if _, failed := o.account(specgen.Generate(specgen.Temporal, 0)); failed != nil {
		t.Fatal(failed)
	}
	family := func(seed int) specgen.Family {
		return []specgen.Family{specgen.Safety, specgen.Safety, specgen.Safety, specgen.Resizable, specgen.Temporal}[seed%5]
	}
	counts := hunt(t, family, specs, func(s sample, counts *tally) *disagreement {
		return o.check(s, family(s.seed) != specgen.Temporal && s.seed%4 != 0, counts)
	})
	counts.need(t, "specs agreed", specs*3/4)
}

// oracle is TLC, shared by the workers of a hunt.
type oracle struct {
	sync.Mutex
	tlcbatch.Runner
}

// account is what a checker says of a spec.
type account struct {
	verdict engine.Verdict
	states  int64 // the distinct ones if it is proved, and those of a shortest trace if an invariant is violated
	printed []string
	text    string
}

func (o *oracle) check(s sample, reporting bool, counts *tally) *disagreement {
	spec := s.WithOneProperty(s.seed / 5)
	if reporting {
		spec = s.Reporting()
	}
	ours, failed := ourAccount(spec)
	switch {
	case failed != nil:
		return failed
	case reporting && len(ours.printed) > mostReported:
		return o.check(s, false, counts)
	case ours.verdict == engine.Unknown:
		counts.undecided("explicit", ours.text)
		return nil
	}
	theirs, failed := o.account(spec)
	switch {
	case failed != nil:
		return failed
	case theirs.verdict == engine.Unknown:
		counts.undecided("TLC", theirs.text)
		return nil
	case ours.verdict != theirs.verdict && ours.verdict.Fault() && theirs.verdict.Fault():
		counts.add("not compared: a violation and an error, either of which may end a run")
		return nil
	case ours.verdict != theirs.verdict:
		kind := fmt.Sprintf("TLC says %v, and explicit search %v: %s", theirs.verdict, ours.verdict, gist(theirs.text+ours.text))
		return unlessExcused(disagree(kind, "%s %s", theirs.text, ours.text), spec, theirs.text, counts)
	case ours.states != theirs.states && min(ours.states, theirs.states) >= 0:
		return disagree("TLC differs on the number of states", "it has %d, and explicit search %d", theirs.states, ours.states)
	case reporting && ours.verdict == engine.Proved:
		if d := comparePrinted(ours.printed, theirs.printed); d != nil {
			return unlessExcused(d, spec, d.detail, counts)
		}
		counts.add("specs agreed on every state and step")
	default:
		counts.add("specs agreed on the verdict", ours.verdict.String())
	}
	counts.add("specs agreed")
	return nil
}

func gist(text string) string {
	text = particulars.ReplaceAllString(text, "")
	return text[:min(len(text), 30)]
}

func ourAccount(spec *specgen.Spec) (account, *disagreement) {
	m, err := spec.Load()
	if err != nil {
		return account{}, disagree(doesNotLoad, "%v", err)
	}
	var mu sync.Mutex
	printed := map[string]bool{}
	r, failed := decide(m, engine.Options{Engine: engine.Explicit, Print: func(v value.Value) {
		mu.Lock()
		defer mu.Unlock()
		printed[v.String()] = true
	}})
	if failed != nil {
		return account{}, failed
	}
	mu.Lock()
	defer mu.Unlock()
	a := account{verdict: r.Verdict, states: -1, printed: slices.Collect(maps.Keys(printed))}
	if r.Verdict == engine.Proved && r.Search != nil {
		a.states = r.Search.Distinct
	}
	faults := 0
	for _, d := range r.Goals {
		if d.Verdict.Fault() {
			faults++
		}
		if d.Verdict == r.Verdict && a.text == "" {
			a.text = d.Reason
		}
		if d.Verdict == engine.Violated && d.Kind == engine.Invariant {
			a.states = int64(len(d.Trace.States))
		}
	}
	if faults > 1 {
		a.states = -1
	}
	return a, nil
}

var (
	distinctStates = regexp.MustCompile(`(\d+) distinct states found, 0 states left`)
	traceState     = regexp.MustCompile(`(?m)^State \d+: <|violated by the initial state`)
	printedLine    = regexp.MustCompile(`(?m)^"<<.*"`)
	errorText      = regexp.MustCompile(`(?s)Error: .*?(Error: The behavior|\d+ states generated|$)`)
	// TLC's exit status does not tell a violation from an error in evaluating the property.
	violation = regexp.MustCompile(`(?m)^Error: (.* (is|was|were) violated|Deadlock reached|The invariant of \w+ is equal to FALSE|` +
		`The property of \w+ is equal to FALSE)|first argument of Assert evaluated to FALSE`)
	// limitOfTLC matches what it says of a spec that it cannot check, whatever the spec means.
	limitOfTLC = regexp.MustCompile(`Temporal formula is a tautology`)
)

// folds stand in for the community modules, which TLC's jar lacks. Like their Java classes, they go through a set
// in its order, and evaluate every step.
var folds = fstest.MapFS{
	"FiniteSetsExt.tla": {Data: []byte(`---- MODULE FiniteSetsExt ----
FoldSet(Op(_, _), first, all) == LET RECURSIVE Go(_, _)
  Go(sum, left) == IF left = {} THEN sum ELSE LET m == CHOOSE any \in left : TRUE IN
    CHOOSE last \in {Go(next, left \ {m}) : next \in {Op(m, sum)}} : TRUE
  IN CHOOSE last \in {Go(start, all) : start \in {first}} : TRUE
====`)},
	"SequencesExt.tla": {Data: []byte(`---- MODULE SequencesExt ----
EXTENDS Sequences
FoldLeft(Op(_, _), first, all) == LET RECURSIVE Go(_, _)
  Go(sum, left) == IF Len(left) = 0 THEN sum ELSE CHOOSE last \in {Go(next, Tail(left)) : next \in {Op(sum, Head(left))}} : TRUE
  IN CHOOSE last \in {Go(start, all) : start \in {first}} : TRUE
====`)},
}

func (o *oracle) account(spec *specgen.Spec) (account, *disagreement) {
	o.Lock()
	defer o.Unlock()
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	files := spec.Files()
	maps.Copy(files, folds)
	output, status, err := o.Check(ctx, files, specgen.Root)
	switch {
	case ctx.Err() != nil:
		return account{verdict: engine.Unknown, text: "time ran out"}, nil
	case err != nil:
		return account{}, disagree("TLC does not run", "%v", err)
	case limitOfTLC.MatchString(output):
		return account{verdict: engine.Unknown, text: limitOfTLC.FindString(output)}, nil
	}
	a := account{verdict: engine.Error, states: -1, printed: printedLine.FindAllString(output, -1)}
	if count := distinctStates.FindStringSubmatch(output); status == 0 && count != nil {
		a.verdict = engine.Proved
		a.states, _ = strconv.ParseInt(count[1], 10, 64)
	} else if !violation.MatchString(output) {
		a.text = strings.Join(strings.Fields(errorText.FindString(output)), " ")
		if status == 150 {
			a.text = output
		} else if !strings.Contains(output, "Computing initial states") {
			a.text = beforeStates + a.text
		}
	} else if a.verdict = engine.Violated; status == 12 {
		a.states = int64(len(traceState.FindAllString(output, -1)))
	}
	return a, nil
}

// comparePrinted compares two lists of printed strings as the sets of the values that they spell.
func comparePrinted(ours, theirs []string) *disagreement {
	module := "---- MODULE Printed ----\nEXTENDS Integers, Sequences, TLC\nCONSTANTS n1, n2, n3, Nil, n_1, n_2, n_3, z_nil\n"
	lines := slices.Compact(slices.Sorted(slices.Values(slices.Concat(ours, theirs))))
	for i, line := range lines {
		text, _ := strconv.Unquote(line)
		module += fmt.Sprintf("Line%d == %s\n", i, text)
	}
	m, err := model.Load("Printed.tla", model.Options{FS: fstest.MapFS{
		"Printed.tla": {Data: []byte(module + "====")},
		"Printed.cfg": {Data: []byte("CONSTANTS n1 = n1 n2 = n2 n3 = n3 Nil = Nil n_1 = n_1 n_2 = n_2 n_3 = n_3 z_nil = z_nil")},
	}})
	if err != nil {
		return disagree("what is printed cannot be read", "%v", err)
	}
	ev, meaning := eval.New(context.Background(), &core.Instance{Model: m}), map[string]string{}
	for _, def := range m.Defs {
		if i, err := strconv.Atoi(strings.TrimPrefix(def.Name, "Line")); err == nil {
			v, err := ev.Value(def.Body)
			if err != nil {
				return disagree("what is printed cannot be read", "%v", err)
			}
			meaning[lines[i]] = v.String()
		}
	}
	only := func(these, others []string) (missing []string) {
		known := map[string]bool{}
		for _, line := range others {
			known[meaning[line]] = true
		}
		for _, line := range these {
			if !known[meaning[line]] && len(missing) < 3 {
				missing, known[meaning[line]] = append(missing, meaning[line]), true
			}
		}
		return missing
	}
	if mine, its := only(ours, theirs), only(theirs, ours); mine != nil || its != nil {
		return disagree("TLC differs on a value", "only it prints %v, and only explicit search %v", its, mine)
	}
	return nil
}
