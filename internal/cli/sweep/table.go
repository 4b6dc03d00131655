package sweep

import (
	"fmt"
	"slices"
	"strings"

	"kinduct/internal/cli/grid"
	"kinduct/internal/cli/report"
	"kinduct/internal/search/engine"
)

// Columns returns the headings of the table of a sweep, given any of its points.
func Columns(point grid.Point) []string {
	return append(names(point), "verdict", "engine", "k", "lemmas", "states", "seconds", "note")
}

// Cells returns a row as the table shows it.
func (r Row) Cells() []string {
	var k, lemmas, states, seconds string
	if r.K > 0 {
		k, lemmas = fmt.Sprint(r.K), fmt.Sprint(r.LemmaCount)
	}
	if r.States != nil {
		states = report.Number(*r.States)
	}
	if r.Verdict != Excluded {
		seconds = fmt.Sprintf("%.2f", r.Seconds)
	}
	reason, _, _ := strings.Cut(r.Reason, "\n")
	notes := []string{r.Property, reason}
	if r.CoveredBy != "" {
		notes = append(notes, "one proof for "+r.CoveredBy)
	}
	if r.Assuming != "" {
		notes = append(notes, "assuming "+r.Assuming)
	}
	if len(r.Warnings) > 0 {
		notes = append(notes, report.Count(len(r.Warnings), "warning"))
	}
	note := strings.Join(slices.DeleteFunc(notes, func(s string) bool { return s == "" }), "; ")
	return append(ranges(r.At), r.Verdict.String(), engineName(r), k, lemmas, states, seconds, note)
}

func engineName(r Row) string {
	if r.Engine == engine.Auto {
		return ""
	}
	return r.Engine.String()
}

// Table writes the headings of a table, and returns a function that writes a row. The widths are fixed,
// since the rows are not known yet.
func Table(p *report.Printer, point grid.Point) func(Row) {
	var widths []int
	for _, name := range names(point) {
		widths = append(widths, max(len(name), 4))
	}
	widths = append(widths, 8, 9, 2, 6, 11, 7, 0)
	pad := func(cells []string) []string {
		for i, cell := range cells {
			cells[i] = fmt.Sprintf("%-*s", widths[i], cell)
		}
		return cells
	}
	p.Linef("%s", p.Paint(report.Bold, strings.Join(pad(Columns(point)), "  ")))
	return func(row Row) {
		cells := pad(row.Cells())
		cells[len(point)] = p.Paint(report.VerdictStyle(engine.Verdict(row.Verdict)), cells[len(point)])
		p.Linef("%s", strings.TrimRight(strings.Join(cells, "  "), " "))
	}
}

// Warnings lists those of the rows, each once, after the first point that has it.
func Warnings(rows []Row) (all []string) {
	seen := map[string]bool{}
	for _, row := range rows {
		for _, warning := range row.Warnings {
			if !seen[warning] {
				seen[warning], all = true, append(all, row.Point+": "+warning)
			}
		}
	}
	return all
}

// Summary counts the rows of each verdict, as in "9 points: 7 proved, 2 violated".
func Summary(rows []Row, points int) string {
	var counts [engine.Violated + 1]int
	for _, row := range rows {
		counts[row.Verdict]++
	}
	var parts []string
	for verdict, n := range counts {
		if n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, Verdict(verdict)))
		}
	}
	if left := points - len(rows); left > 0 || points == 0 {
		parts = append(parts, fmt.Sprintf("%d not reached", left))
	}
	return report.Count(points, "point") + ": " + strings.Join(parts, ", ")
}
