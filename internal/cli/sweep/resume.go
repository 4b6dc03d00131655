package sweep

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"kinduct/internal/check"
	"kinduct/internal/search/engine"
)

// A stored row stands in for a check only if the check would be the same one. The row's point and its digest
// together must therefore hold all that a verdict depends on.

// digest hashes the text of every file of the model, and the options that bear on a verdict. Journals of
// earlier releases resume only as long as it stays the same.
func digest(m *check.Model, o check.Options) string {
	hash := sha256.New()
	for _, file := range m.Core.Files {
		fmt.Fprintf(hash, "%q", file.Text)
	}
	c := m.Config
	for _, p := range c.Params {
		// A point is written N=3 whether that is a size or a value.
		fmt.Fprintf(hash, "%q %t ", p.Name, p.IsSize)
	}
	fmt.Fprintf(hash, "%q %q %q %q %t %t ", c.Invariants, c.Properties, c.Lemmas, c.Constants, c.NoConstraint, c.NoDeadlock)
	fmt.Fprintf(hash, "%q %d %t %t %d %d %q", o.Engine, o.Depth, o.NoInfer, o.KeepGoing, o.Seed, o.MemoryMB, o.Solver)
	if len(c.Measures) > 0 {
		fmt.Fprintf(hash, " %q", c.Measures)
	}
	if o.Walks > 0 {
		fmt.Fprintf(hash, " walks %d", o.Walks)
	}
	return fmt.Sprintf("sha256:%x", hash.Sum(nil)[:8])
}

// resume gives the points the rows that the journal has for them.
func (r *run) resume() (outcome Outcome) {
	if r.Journal == nil {
		return outcome
	}
	stored := map[string]Row{}
	for _, row := range r.Journal.Rows {
		switch old, seen := stored[row.Point]; {
		case row.Digest != r.digest:
			outcome.Stale++
		case row.Verdict == Verdict(engine.Unknown) && (row.TimeLimit < r.TimeLimit.Seconds() || strings.Contains(row.Reason, "was interrupted")):
			// It gets another try.
		case !seen || weight(row) >= weight(old):
			stored[row.Point] = row
		}
	}
	for i, point := range r.Points {
		if row, ok := stored[point.String()]; ok {
			r.rows[i] = r.place(i, row)
			outcome.Resumed++
		}
	}
	return outcome
}

// weight ranks the rows of one point, which joined journals may repeat: any answer beats none, and a fault,
// whose trace was replayed, beats a proof.
func weight(row Row) int {
	if row.Verdict == Verdict(engine.Unknown) {
		return -1
	}
	return int(row.Verdict)
}
