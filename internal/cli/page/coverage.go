package page

import (
	"kinduct/internal/check"
	"kinduct/internal/cli/report"
	"kinduct/internal/search/engine"
)

func coverageTables(r *check.Result) []table {
	c := report.Coverage(r)
	if c == nil {
		return nil
	}
	actions := table{Headings: []string{"action", "steps", "new states"}, Notes: []string{report.CoverageScope(r) + "."}}
	for _, action := range c.Actions {
		name := cell{Text: action.Name}
		if action.Steps == 0 {
			name.Class = engine.Unknown.String()
		}
		actions.Rows = append(actions.Rows, []cell{name, {Text: report.Number(action.Steps)}, {Text: report.Number(action.Distinct)}})
	}
	if len(c.Unreached) == 0 {
		return []table{actions}
	}
	unreached := table{Headings: []string{"never reached", "expression"}}
	for _, u := range c.Unreached {
		unreached.Rows = append(unreached.Rows, []cell{{Text: u.Pos.String()}, {Text: report.Excerpt(u)}})
	}
	return []table{actions, unreached}
}
