package page

import (
	"fmt"
	"slices"
	"strings"

	"kinduct/internal/check"
	"kinduct/internal/cli/certificate"
	"kinduct/internal/cli/report"
	"kinduct/internal/tla/core"
)

// Check returns the page of one check.
func Check(r *check.Result) Page {
	return func() content {
		c := content{
			Title:      r.Spec,
			Scope:      report.Scope(r),
			Verdict:    r.Verdict.String(),
			Conclusion: report.Conclusion(r),
			Notes:      report.Caveats(r),
			Warnings:   r.Warnings,
			Lemmas:     report.Lemmas(r),
		}
		c.addGrid(r)
		if support := report.Support(r); support != "" {
			c.Notes = append(c.Notes, support)
		}
		if m := certificate.Partial(r); m != nil {
			c.Partial = &partial{report.HowToGoOn(m), m.Text}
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
		c.Tables = append([]table{verdicts}, coverageTables(r)...)
		return c
	}
}

func (c *content) addEvidence(p check.Property) {
	switch {
	case p.Trace != nil && len(p.Trace.States) > 0:
		c.Traces = append(c.Traces, newStepper("This is "+report.Showing(p), p.Trace))
	case p.StuckStep != nil && (c.Grid == nil || p.Stuck.Conjunct == ""):
		t := newStepper(report.Failing(p), p.StuckStep)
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

// partial is the module of what an undecided run has proved.
type partial struct{ Advice, Module string }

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

func newProof(p check.Property, all []string) proof {
	supports := p.Proof.Supports
	refer := func(i int) reference {
		if i < 0 {
			return reference{Name: p.Name}
		}
		text := core.Texts(p.Proof.Lemmas)[i]
		number := slices.Index(all, text) + 1
		return reference{number, fmt.Sprintf("L%d", number), text}
	}
	matrix := proof{Title: "Proof of " + report.Subject(p)}
	for _, s := range supports {
		if !slices.Contains(matrix.Actions, s.Action) {
			matrix.Actions = append(matrix.Actions, s.Action)
		}
	}
	for i := -1; i < len(p.Proof.Lemmas); i++ {
		matrix.Rows = append(matrix.Rows, proofRow{refer(i), make([][]reference, len(matrix.Actions))})
	}
	for _, s := range supports {
		needs := &matrix.Rows[s.Lemma+1].Needs[slices.Index(matrix.Actions, s.Action)]
		for _, need := range s.Needs {
			if need != s.Lemma && !slices.Contains(*needs, refer(need)) {
				*needs = append(*needs, refer(need))
			}
		}
	}
	return matrix
}
