package compare

import (
	"fmt"

	"kinduct/internal/cli/report"
	"kinduct/internal/search/engine"
)

// Columns returns the checkers' columns in the order in which they are shown.
func (r Row) Columns() []Column {
	columns := []Column{r.Explicit, r.Symbolic}
	if r.TLC != nil {
		columns = append(columns, *r.TLC)
	}
	return columns
}

// disagreements lists the pairs of answers that cannot both be true. Unknown agrees with everything, and so
// does a violation with an error, since a model may have both.
func disagreements(row Row) []string {
	var found []string
	columns := row.Columns()
	for i, a := range columns {
		for j, b := range columns {
			if i != j {
				found = append(found, refutations(a, b)...)
			}
		}
	}
	if ours, theirs := row.Explicit.States, row.TLC; ours != nil && theirs != nil && theirs.States != nil && *ours != *theirs.States {
		found = append(found, fmt.Sprintf("explicit counts %d distinct states, but TLC counts %d", *ours, *theirs.States))
	}
	if row.Lemmas != nil {
		for _, lemma := range row.Lemmas.Properties {
			if lemma.Verdict == engine.Violated {
				found = append(found, fmt.Sprintf("%s proves the lemma %s, but a reachable state violates it",
					row.Symbolic.Name, lemma.Name))
			}
		}
	}
	return found
}

// refutations lists the claims of one checker that another's traces refute.
func refutations(claims, traces Column) []string {
	var found []string
	for _, claim := range claims.Properties {
		switch trace, _ := traces.Cell(claim.Name); {
		case claim.Verdict == engine.Proved && isFault(trace.Verdict):
			found = append(found, fmt.Sprintf("%s: %s says proved, but %s says %s",
				claim.Name, claims.Name, traces.Name, trace.Verdict))
		case claim.Shortest && claim.Kind != engine.Temporal && claim.Verdict == trace.Verdict &&
			trace.TraceStates > 0 && trace.TraceStates < claim.TraceStates:
			found = append(found, fmt.Sprintf("%s: the shortest trace of %s has %d states, but %s has one of %d",
				claim.Name, claims.Name, claim.TraceStates, traces.Name, trace.TraceStates))
		}
	}
	if len(found) == 0 && claims.Verdict == engine.Proved && isFault(traces.Verdict) {
		found = append(found, fmt.Sprintf("%s says proved, but %s says %s", claims.Name, traces.Name, traces.Verdict))
	}
	return found
}

func isFault(v engine.Verdict) bool { return v == engine.Violated || v == engine.Error }

// Status returns the exit status of a comparison: that of a disagreement if there is one, Unknown if at no point
// did two checkers both reach a verdict, and otherwise OK, even if they agree on a violation.
func Status(rows []Row, points int) report.Status {
	compared := false
	for _, row := range rows {
		if len(row.Disagreements) > 0 {
			return report.StatusMismatch
		}
		compared = compared || row.compared()
	}
	if !compared || len(rows) < points {
		return report.StatusUnknown
	}
	return report.StatusOK
}

func (r Row) compared() bool {
	answers := 0
	for _, c := range r.Columns() {
		if c.Verdict != 0 && c.Verdict != engine.Unknown {
			answers++
		}
	}
	return answers > 1
}
