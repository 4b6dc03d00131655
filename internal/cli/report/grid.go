package report

import (
	"fmt"
	"slices"
	"strings"

	"kinduct/internal/check"
	"kinduct/internal/search/engine"
)

// Grid is the obligations of an induction, by conjunct and action.
type Grid struct {
	Lemmas, Actions []string
	// Cells has nil where a conjunct has no obligation, as freedom from deadlock has under a single action.
	Cells [][]*check.Obligation
}

// GridOf gives the grid that a result's undecided properties share, or nil if all of it holds.
func GridOf(r *check.Result) *Grid {
	at := slices.IndexFunc(r.Properties, func(p check.Property) bool {
		return !p.Skipped && slices.ContainsFunc(p.Obligations, func(o check.Obligation) bool { return o.Standing != engine.Holds })
	})
	if at < 0 {
		return nil
	}
	g, obligations := &Grid{}, r.Properties[at].Obligations
	for _, o := range obligations {
		g.Lemmas, g.Actions = engine.AppendNew(g.Lemmas, o.Lemma), engine.AppendNew(g.Actions, o.Action)
	}
	for range g.Lemmas {
		g.Cells = append(g.Cells, make([]*check.Obligation, len(g.Actions)))
	}
	for i, o := range obligations {
		g.Cells[slices.Index(g.Lemmas, o.Lemma)][slices.Index(g.Actions, o.Action)] = &obligations[i]
	}
	return g
}

// GridTitle says what a grid shows.
const GridTitle = "Each conjunct under each action, given all the conjuncts"

var marks = map[engine.Standing]struct {
	text  string
	style Style
}{engine.Holds: {".", Dim}, engine.Undecided: {"?", Yellow}, engine.Fails: {"X", Red}}

// grid numbers the columns, since the names of a dozen actions do not fit on a line.
func (p *Printer) grid(g *Grid, labels map[string]string) {
	const columnWidth, leastLabel = 3, 20
	p.Linef("\n%s (. holds, X fails, ? undecided):\n", GridTitle)
	var numbers string
	var key []string
	for i, action := range g.Actions {
		numbers, key = numbers+fmt.Sprintf("%*d", columnWidth, i+1), append(key, fmt.Sprint(i+1, "=", action, labels[action]))
	}
	p.Linef("%s", p.Paint(Dim, numbers))
	for i, lemma := range g.Lemmas {
		var row string
		for _, cell := range g.Cells[i] {
			mark := " "
			if cell != nil {
				mark = p.Paint(marks[cell.Standing].style, marks[cell.Standing].text)
			}
			row += strings.Repeat(" ", columnWidth-1) + mark
		}
		p.Linef("%s  %s", row, Abridge(strings.Join(strings.Fields(lemma), " "), max(leastLabel, p.width()-len(numbers)-2)))
	}
	p.Linef("")
	p.Wrapped(2, strings.Join(key, " "))
}
