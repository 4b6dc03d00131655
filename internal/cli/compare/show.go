package compare

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"kinduct/internal/check"
	"kinduct/internal/cli/report"
	"kinduct/internal/search/engine"
)

// Table returns a row as a table: the headings, a line for each property, and the totals.
func (r Row) Table() [][]string {
	columns := r.Columns()
	line := func(heading string, text func(Column) string) []string {
		cells := []string{heading}
		for _, c := range columns {
			if c.Verdict == 0 {
				cells = append(cells, "-")
			} else {
				cells = append(cells, text(c))
			}
		}
		return cells
	}
	table := [][]string{{r.Point.String()}}
	for _, c := range columns {
		table[0] = append(table[0], c.Name)
	}
	for _, p := range r.Symbolic.Properties {
		table = append(table, line(report.Subject(check.Property{Name: p.Name, Kind: p.Kind}), func(c Column) string { return c.describe(p.Name) }))
	}
	return append(table,
		line("all together", func(c Column) string { return c.Verdict.String() }),
		line("distinct states", Column.states),
		line("seconds", func(c Column) string { return fmt.Sprintf("%.2f", c.Seconds) }))
}

func (c Column) describe(property string) string {
	cell, ok := c.Cell(property)
	switch {
	case !ok:
		return "-"
	case cell.TraceStates > 0:
		return fmt.Sprintf("%s in %s", cell.Verdict, report.Count(cell.TraceStates, "state"))
	}
	return cell.Verdict.String()
}

func (c Column) states() string {
	if c.States == nil {
		return "-"
	}
	return report.Number(*c.States)
}

// Notes returns the sentences that go below a row's table.
func (r Row) Notes() []string {
	var notes []string
	for _, c := range r.Columns() {
		switch reason, _, _ := strings.Cut(c.Reason, "\n"); {
		case c.Verdict == 0:
			notes = append(notes, fmt.Sprintf("%s was not run: %s", c.Name, reason))
		case reason != "":
			notes = append(notes, fmt.Sprintf("%s: %s", c.Name, reason))
		}
	}
	if r.Lemmas != nil {
		held := slices.DeleteFunc(slices.Clone(r.Lemmas.Properties), func(c Cell) bool { return c.Verdict != engine.Proved })
		notes = append(notes, fmt.Sprintf("Confirmed on every reachable state: %d of the proof's %s.",
			len(held), report.Count(len(r.Lemmas.Properties), "lemma")))
	}
	return notes
}

// Print writes a row for people.
func (r Row) Print(p *report.Printer) {
	if r.Excluded {
		p.Linef("%s: the ASSUMEs rule it out.\n", r.Point)
		return
	}
	table := r.Table()
	widths := make([]int, len(table[0]))
	for _, cells := range table {
		for i, cell := range cells {
			widths[i] = max(widths[i], len(cell))
		}
	}
	for n, cells := range table {
		line := ""
		for i, cell := range cells {
			line += fmt.Sprintf("%-*s", widths[i]+3, cell)
		}
		if line = strings.TrimRight(line, " "); n == 0 {
			line = p.Paint(report.Bold, line)
		}
		p.Linef("%s", line)
	}
	for _, note := range r.Notes() {
		p.Linef("%s", note)
	}
	for _, disagreement := range r.Disagreements {
		p.Linef("%s", p.Paint(report.Red, "DISAGREEMENT: "+disagreement))
	}
	p.Linef("")
}

// Summary returns the sentences that end a comparison of so many points.
func Summary(rows []Row, points int) []string {
	var sentences []string
	compared, disagreeing := 0, 0
	for _, row := range rows {
		for _, c := range row.Columns() {
			if c.GaveOut && len(row.Point) > 0 {
				sentences = append(sentences, fmt.Sprintf("Enumeration by %s gives out at %s.", c.Name, row.Point))
			}
		}
		if row.compared() {
			compared++
		}
		if len(row.Disagreements) > 0 {
			disagreeing++
		}
	}
	if len(rows) < points {
		sentences = append(sentences, fmt.Sprintf("Not reached: %s.", report.Count(points-len(rows), "point")))
	}
	switch {
	case disagreeing > 0:
		return append(sentences, fmt.Sprintf("THE CHECKERS DISAGREE at %s. Trust neither verdict there.",
			report.Count(disagreeing, "point")))
	case compared == 0:
		return append(sentences, "Nothing was compared: at no point did two checkers reach a verdict.")
	}
	return append(sentences, fmt.Sprintf("The checkers agree at the %s that two of them decided.", report.Count(compared, "point")))
}

// JSON writes a comparison as one JSON object.
func JSON(w io.Writer, rows []Row, points int) error {
	type pointJSON struct {
		Sizes         map[string]report.Extent `json:"sizes"`
		Constants     map[string]report.Extent `json:"constants,omitempty"`
		Excluded      bool                     `json:"excluded,omitempty"`
		Explicit      Column                   `json:"explicit,omitzero"`
		Symbolic      Column                   `json:"symbolic,omitzero"`
		TLC           *Column                  `json:"tlc,omitempty"`
		Lemmas        *Column                  `json:"lemmas,omitempty"`
		Disagreements []string                 `json:"disagreements,omitempty"`
	}
	verdicts := map[report.Status]string{report.StatusOK: "agree", report.StatusMismatch: "disagree", report.StatusUnknown: "unknown"}
	out := struct {
		Version int         `json:"formatVersion"`
		Verdict string      `json:"verdict"`
		Points  []pointJSON `json:"points"`
	}{report.Version, verdicts[Status(rows, points)], []pointJSON{}}
	for _, r := range rows {
		sizes, constants := report.Extents(r.Point)
		out.Points = append(out.Points, pointJSON{sizes, constants, r.Excluded, r.Explicit, r.Symbolic, r.TLC, r.Lemmas, r.Disagreements})
	}
	return report.Line(w, out)
}
