package report

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"kinduct/internal/check"
)

const detailIndent = 10

// Result writes a result: the verdicts, then the evidence for them, then the conclusion.
func (p *Printer) Result(r *check.Result) {
	heading := p.Paint(Bold, r.Spec)
	if scope := Scope(r); scope != "" {
		heading += " for " + scope
	}
	p.Linef("%s\n", heading)
	lemmas := Lemmas(r)
	p.verdicts(r.Properties, lemmas)
	if len(lemmas) > 0 {
		p.Linef("\nLemmas, proved with the properties:")
		for i, lemma := range lemmas {
			p.Linef("  %s  %s", p.Paint(Dim, fmt.Sprintf("L%d", i+1)), lemma)
		}
	}
	if g := GridOf(r); g != nil {
		p.grid(g, Labels(r))
	}
	stuckShown := false
	for _, property := range r.Properties {
		switch {
		case property.Trace != nil && len(property.Trace.States) > 0:
			p.Linef("\nThis is %s, in %s:", Showing(property), Count(len(property.Trace.States), "state"))
			p.Trace(property.Trace)
		case property.Stuck != nil && !property.Skipped && !stuckShown:
			// One is enough to act on, and the others mostly follow from it.
			stuckShown = true
			p.stuck(property, ToGoOnFrom(r) == nil)
		}
	}
	p.partial(r)
	p.coverage(r)
	p.Linef("")
	p.Warnings(r.Warnings)
	for _, caveat := range Caveats(r) {
		p.Linef("%s", caveat)
	}
	p.Wrapped(0, p.Paint(VerdictStyle(r.Verdict), Conclusion(r)))
}

// Warnings writes warnings.
func (p *Printer) Warnings(warnings []string) {
	for _, warning := range warnings {
		p.Wrapped(0, p.Paint(Yellow, "warning:")+" "+warning)
	}
}

func (p *Printer) verdicts(properties []check.Property, lemmas []string) {
	said := map[string]bool{}
	for _, property := range properties {
		if property.Skipped {
			continue
		}
		line := p.Paint(VerdictStyle(property.Verdict), fmt.Sprintf("%-8s", property.Verdict)) + "  " + Subject(property)
		if method := Method(property, lemmas); method != "" {
			line += p.Paint(Dim, "  ("+method+")")
		}
		p.Linef("%s", line)
		if property.Proof != nil && len(property.Proof.Fairness) > 0 {
			p.Indented(detailIndent, "Fairness used: "+strings.Join(property.Proof.Fairness, ", "))
		}
		for _, detail := range append([]string{property.Reason}, property.Notes...) {
			if detail != "" && !said[detail] {
				said[detail] = true
				p.Wrapped(detailIndent, detail)
			}
		}
	}
}

func (p *Printer) stuck(property check.Property, listProved bool) {
	stuck, step := property.Stuck, property.StuckStep
	p.Linef("")
	p.Wrapped(0, p.Paint(Bold, Failing(property))+".")
	if len(stuck.Proved) > 0 && listProved {
		p.Linef("These invariants were proved, but are not enough:")
		for _, lemma := range stuck.Proved {
			p.Linef("  %s", lemma)
		}
	}
	if step == nil {
		p.Linef("Define a stronger invariant, and pass its name with --lemma NAME. It is proved, never assumed.")
		return
	}
	if stuck.Before == nil {
		p.Linef("\n  %s", p.Paint(Bold, "The initial state"))
		p.state(step.States[0])
		return
	}
	p.Wrapped(0, StuckPreface)
	p.Linef("\n  %s", p.Paint(Bold, "Before"))
	p.state(step.States[0])
	if states := step.States; len(states) > 1 {
		p.Linef("  %s", p.Paint(Bold, "After "+stuck.Action))
		p.changes(states[0], states[1])
	}
	if stuck.Error != "" {
		p.Wrapped(2, "The step raises an error: "+stuck.Error)
	}
	p.Linef("")
	p.Wrapped(0, StuckAdvice)
}

// Stats writes a result's measurements.
func (p *Printer) Stats(r *check.Result) {
	p.Linef("\nStatistics (phases may overlap):")
	table := tabwriter.NewWriter(p, 0, 0, 2, ' ', 0)
	for _, stat := range r.Stats {
		if stat.Time > 0 {
			fmt.Fprintf(table, "  %s\t%.3f s in %s\n", stat.Name, stat.Time.Seconds(), Count(stat.Count, "call"))
		} else {
			fmt.Fprintf(table, "  %s\t%s\n", stat.Name, Number(stat.Count))
		}
	}
	table.Flush()
}
