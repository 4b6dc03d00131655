package page

import (
	"fmt"

	"kinduct/internal/check"
	"kinduct/internal/cli/report"
)

// obligations is the grid of an induction. A cell that fails links to its counterexample, which shows only then.
type obligations struct {
	Title   string
	Actions []string
	Rows    []obligationRow
}

type obligationRow struct {
	Lemma string
	Cells []obligationCell
}

type obligationCell struct {
	Standing string // empty if there is no obligation
	Anchor   string
}

func (c *content) addGrid(r *check.Result) {
	g := report.GridOf(r)
	if g == nil {
		return
	}
	c.Grid = &obligations{Title: report.GridTitle}
	for _, action := range g.Actions {
		c.Grid.Actions = append(c.Grid.Actions, action+report.Labels(r)[action])
	}
	for i, lemma := range g.Lemmas {
		row := obligationRow{Lemma: lemma, Cells: make([]obligationCell, len(g.Actions))}
		for j, o := range g.Cells[i] {
			if o == nil {
				continue
			}
			if row.Cells[j].Standing = o.Standing.String(); o.Step != nil {
				row.Cells[j].Anchor = fmt.Sprintf("cell-%d-%d", i+1, j+1)
				c.Traces = append(c.Traces, breach(o, row.Cells[j].Anchor))
			}
		}
		c.Grid.Rows = append(c.Grid.Rows, row)
	}
}

func breach(o *check.Obligation, anchor string) stepper {
	t := newStepper(o.Breach.Action+" breaks "+o.Lemma, o.Step)
	t.Anchor = anchor
	if o.Breach.Sizes != "" {
		t.Notes = append(t.Notes, "With "+o.Breach.Sizes+".")
	}
	if o.Breach.Before != nil {
		t.States[0].Action, t.Notes = "Before", append(t.Notes, report.StuckPreface)
	}
	if o.Breach.Error != "" {
		t.Notes = append(t.Notes, "The step raises an error: "+o.Breach.Error)
	}
	return t
}
