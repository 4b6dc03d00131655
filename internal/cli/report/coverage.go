package report

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"kinduct/internal/check"
	"kinduct/internal/search/engine"
)

// Coverage gives that of a result, or nil.
func Coverage(r *check.Result) *engine.Coverage {
	if r.Search == nil {
		return nil
	}
	return r.Search.Coverage
}

// CoverageScope says of which states a result's coverage speaks.
func CoverageScope(r *check.Result) string {
	if r.Search.Complete {
		return "Coverage of all " + Count(r.Search.Distinct, "state")
	}
	return "Coverage of the first " + Count(r.Search.Distinct, "state")
}

// Excerpt is the start of an expression, on one line.
func Excerpt(u engine.Unreached) string {
	const width = 100
	return Abridge(strings.Join(strings.Fields(u.Text), " "), width)
}

func (p *Printer) coverage(r *check.Result) {
	c := Coverage(r)
	if c == nil {
		return
	}
	p.Linef("\n%s:", CoverageScope(r))
	table := tabwriter.NewWriter(p, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintf(table, "steps\tnew states\t  action\n")
	for _, action := range c.Actions {
		fmt.Fprintf(table, "%s\t%s\t  %s\n", Number(action.Steps), Number(action.Distinct), action.Name)
	}
	if table.Flush(); len(c.Unreached) == 0 {
		p.Linef("Every expression was reached.")
		return
	}
	p.Linef("Never reached:")
	for _, u := range c.Unreached {
		p.Linef("  %s: %s", u.Pos, Excerpt(u))
	}
}

type coverageJSON struct {
	Actions   []actionJSON    `json:"actions"`
	Unreached []unreachedJSON `json:"unreached"`
}

type actionJSON struct {
	Name     string `json:"name"`
	Steps    int64  `json:"steps"`
	Distinct int64  `json:"newStates"`
}

type unreachedJSON struct {
	File   string `json:"file"`
	Line   int32  `json:"line"`
	Column int32  `json:"column"`
	Text   string `json:"text"`
}

func newCoverageJSON(r *check.Result) *coverageJSON {
	c := Coverage(r)
	if c == nil {
		return nil
	}
	out := &coverageJSON{[]actionJSON{}, []unreachedJSON{}}
	for _, action := range c.Actions {
		out.Actions = append(out.Actions, actionJSON(action))
	}
	for _, u := range c.Unreached {
		out.Unreached = append(out.Unreached, unreachedJSON{u.Pos.File.Path, u.Pos.Line, u.Pos.Column, u.Text})
	}
	return out
}
