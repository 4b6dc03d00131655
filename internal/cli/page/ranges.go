package page

// The pages of sweep and compare, which plot time and states against the parameter with the most values.

import (
	"cmp"
	"slices"
	"strings"

	"kinduct/internal/cli/compare"
	"kinduct/internal/cli/grid"
	"kinduct/internal/cli/plot"
	"kinduct/internal/cli/report"
	"kinduct/internal/cli/sweep"
	"kinduct/internal/search/engine"
)

// Sweep returns the page of a sweep of so many points.
func Sweep(spec string, rows []sweep.Row, points int) Page {
	return func() content {
		c := content{Title: spec, Conclusion: sweep.Summary(rows, points) + ".", Warnings: sweep.Warnings(rows)}
		if len(rows) == 0 {
			return c
		}
		t := table{Headings: sweep.Columns(rows[0].At)}
		var reached []grid.Point
		var worst sweep.Verdict
		for _, row := range rows {
			t.Rows = append(t.Rows, cells(row.Cells()))
			reached, worst = append(reached, row.At), max(worst, row.Verdict)
		}
		charts := newCharts(reached)
		for _, row := range rows {
			side := "symbolic"
			switch {
			case row.Verdict == sweep.Excluded:
				continue
			case row.CoveredBy != "":
				side = "one proof of many"
			case row.Engine == engine.Explicit || row.Engine == engine.Simulate:
				side = row.Engine.String()
			case row.Engine == engine.Auto:
				side = "undecided"
			}
			charts.add(side, row.At, engine.Verdict(row.Verdict), row.Seconds, row.States)
		}
		c.Verdict, c.Tables = worst.String(), []table{t}
		c.addPlots(&charts.time, &charts.states)
		return c
	}
}

// Compare returns the page of a comparison at so many points.
func Compare(spec string, rows []compare.Row, points int) Page {
	return func() content {
		summary := compare.Summary(rows, points)
		styles := map[report.Status]string{report.StatusOK: "proved", report.StatusMismatch: "violated", report.StatusUnknown: "unknown"}
		c := content{
			Title:      spec,
			Verdict:    styles[compare.Status(rows, points)],
			Conclusion: summary[len(summary)-1],
			Notes:      summary[:len(summary)-1],
		}
		var reached []grid.Point
		for _, row := range rows {
			reached = append(reached, row.Point)
		}
		charts := newCharts(reached)
		for _, row := range rows {
			if row.Excluded {
				c.Notes = append(c.Notes, "The ASSUMEs rule out "+row.Point.String()+".")
				continue
			}
			lines := row.Table()
			t := table{Headings: lines[0], Notes: row.Notes(), Alarms: row.Disagreements}
			for _, line := range lines[1:] {
				t.Rows = append(t.Rows, cells(line))
			}
			c.Tables = append(c.Tables, t)
			for _, column := range row.Columns() {
				if column.Verdict != 0 {
					charts.add(column.Name, row.Point, column.Verdict, column.Seconds, column.States)
				}
			}
		}
		c.addPlots(&charts.time, &charts.states)
		return c
	}
}

// cells gives a cell that starts with a verdict the style of that verdict.
func cells(texts []string) []cell {
	row := make([]cell, len(texts))
	for i, text := range texts {
		row[i].Text = text
		if word, _, _ := strings.Cut(text, " "); new(sweep.Verdict).UnmarshalText([]byte(word)) == nil {
			row[i].Class = word
		}
	}
	return row
}

type charts struct {
	axis         int // -1 if no parameter varies
	time, states plot.Plot
}

func newCharts(points []grid.Point) *charts {
	c := &charts{axis: -1}
	if len(points) == 0 {
		return c
	}
	most := 1
	for axis, param := range points[0] {
		values := map[int]bool{}
		for _, point := range points {
			values[point[axis].Min] = true
		}
		if len(values) > most {
			most, c.axis = len(values), axis
			c.time = plot.Plot{Title: "Seconds", XLabel: param.Name}
			c.states = plot.Plot{Title: "Distinct states", XLabel: param.Name}
		}
	}
	return c
}

func (c *charts) add(series string, at grid.Point, verdict engine.Verdict, seconds float64, states *int64) {
	if c.axis < 0 {
		return
	}
	const resolution = 0.001
	x := float64(at[c.axis].Min)
	series = strings.TrimSpace(series + " " + slices.Delete(slices.Clone(at), c.axis, c.axis+1).String())
	c.time.Add(series, plot.Point{X: x, Y: max(seconds, resolution), Open: verdict == engine.Unknown})
	c.states.Add(series, plot.Point{X: x, Y: float64(*cmp.Or(states, new(int64)))})
}
