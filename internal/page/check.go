package page

import (
	"fmt"
	"slices"
	"strings"

	"kinduct"
	"kinduct/internal/report"
)

// Check returns the page of one check.
func Check(r *kinduct.Result) Page {
	return func() content {
		c := content{
			Title:      r.Spec,
			Scope:      report.Scope(r),
			Verdict:    r.Verdict.String(),
			Conclusion: report.Conclusion(r),
			Notes:      slices.Concat(r.Warnings, report.Caveats(r)),
			Lemmas:     report.Texts(r.Lemmas()),
		}
		verdicts := table{Headings: []string{"verdict", "claim", "how", "notes"}}
		for _, p := range r.Properties {
			if p.Skipped {
				continue
			}
			c.addEvidence(p)
			notes := slices.Concat([]string{p.Reason}, p.Notes)
			if p.Proof != nil && len(p.Proof.Fairness) > 0 {
				notes = append(notes, "Fairness used: "+strings.Join(p.Proof.Fairness, ", "))
			}
			verdicts.Rows = append(verdicts.Rows, []cell{
				{p.Verdict.String(), p.Verdict.String()},
				{Text: report.Subject(p)},
				{Text: report.Method(p, c.Lemmas)},
				{strings.TrimSpace(strings.Join(notes, "\n")), "note"},
			})
		}
		c.Tables = []table{verdicts}
		return c
	}
}

func (c *content) addEvidence(p kinduct.Property) {
	switch {
	case p.Trace != nil && len(p.Trace.States) > 0:
		c.Traces = append(c.Traces, newTrace("This is "+report.Showing(p), p.Trace))
	case p.Stuck != nil && p.Stuck.Step != nil:
		t := newTrace(report.Failing(p), p.Stuck.Step)
		t.States[0].Action = "Before"
		t.Notes = []string{report.StuckPreface, report.StuckAdvice}
		for _, lemma := range p.Stuck.Proved {
			t.Notes = append(t.Notes, "Proved on the way: "+lemma.String())
		}
		c.Traces = append(c.Traces, t)
	case p.Proof != nil && len(p.Proof.Lemmas) > 0 && len(p.Proof.Supports) > 0:
		c.Proofs = append(c.Proofs, newProof(p, c.Lemmas))
	}
}

// proof is a matrix: for each lemma and action, the lemmas that the step needs.
type proof struct {
	Title   string
	Actions []string
	Rows    []proofRow
}

type proofRow struct {
	Claim reference
	Needs [][]reference // by action
}

// reference names a lemma, or the property itself if Number is 0.
type reference struct {
	Number     int
	Name, Text string
}

func newProof(p kinduct.Property, all []string) proof {
	refer := func(i int) reference {
		if i < 0 {
			return reference{Name: p.Name}
		}
		text := p.Proof.Lemmas[i].String()
		number := slices.Index(all, text) + 1
		return reference{number, fmt.Sprintf("L%d", number), text}
	}
	matrix := proof{Title: "Proof of " + report.Subject(p)}
	for _, s := range p.Proof.Supports {
		if !slices.Contains(matrix.Actions, s.Action) {
			matrix.Actions = append(matrix.Actions, s.Action)
		}
	}
	for i := -1; i < len(p.Proof.Lemmas); i++ {
		matrix.Rows = append(matrix.Rows, proofRow{refer(i), make([][]reference, len(matrix.Actions))})
	}
	for _, s := range p.Proof.Supports {
		needs := &matrix.Rows[s.Lemma+1].Needs[slices.Index(matrix.Actions, s.Action)]
		for _, need := range s.Needs {
			if need != s.Lemma && !slices.Contains(*needs, refer(need)) {
				*needs = append(*needs, refer(need))
			}
		}
	}
	return matrix
}
