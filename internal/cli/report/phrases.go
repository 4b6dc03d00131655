package report

// The sentences that the text and the HTML report share.

import (
	"fmt"
	"slices"
	"strings"

	"kinduct/internal/check"
	"kinduct/internal/check/trace"
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
)

// Subject names a property as what was claimed.
func Subject(p check.Property) string {
	switch {
	case p.Kind == engine.Deadlock:
		return "freedom from deadlock"
	case p.Kind == engine.Evaluation && p.Verdict == engine.Violated:
		return "an Assert"
	case p.Kind == engine.Evaluation && p.Verdict == engine.Error:
		return "evaluation of the steps"
	case p.Kind == engine.Evaluation:
		return "freedom from evaluation errors"
	case p.Kind == engine.Temporal:
		return "property " + p.Name
	case strings.HasPrefix(p.Name, "ASSUME "):
		return p.Name
	}
	return p.Kind.String() + " " + p.Name
}

// Showing says what the trace of a property with a fault is.
func Showing(p check.Property) string {
	switch {
	case p.Verdict == engine.Error:
		return "a way to an error in the " + Subject(p)
	case p.Kind == engine.Deadlock:
		return "a way to a deadlock"
	}
	return "a counterexample to " + Subject(p)
}

// Method says how a verdict came about. Lemmas go by their number in all.
func Method(p check.Property, all []string) string {
	var parts []string
	if p.Engine != engine.Auto {
		parts = append(parts, p.Engine.String())
	}
	if p.Depth > 0 && p.Trace == nil && p.Verdict != engine.Proved {
		parts = append(parts, "nothing found within "+Count(p.Depth, "step"))
	}
	if p.Proof == nil {
		return strings.Join(parts, ", ")
	}
	if p.Proof.K > 0 {
		parts = append(parts, fmt.Sprintf("k = %d", p.Proof.K))
	}
	var numbers []int
	for _, lemma := range core.Texts(p.Proof.Lemmas) {
		numbers = append(numbers, slices.Index(all, lemma)+1)
	}
	if len(numbers) > 0 {
		parts = append(parts, "with "+lemmaNumbers(numbers))
	}
	return strings.Join(parts, ", ")
}

// lemmaNumbers writes numbers with runs joined, as in "L1-L4 L7".
func lemmaNumbers(numbers []int) string {
	slices.Sort(numbers)
	var runs []string
	for len(numbers) > 0 {
		n := 1
		for n < len(numbers) && numbers[n] == numbers[0]+n {
			n++
		}
		run := fmt.Sprintf("L%d", numbers[0])
		if n > 1 {
			run += fmt.Sprintf("-L%d", numbers[n-1])
		}
		runs, numbers = append(runs, run), numbers[n:]
	}
	return strings.Join(runs, " ")
}

// Scope says for which constants a result holds.
func Scope(r *check.Result) string {
	var parts []string
	for _, p := range r.Params {
		parts = append(parts, describe(r, p))
	}
	for _, c := range r.Model.Core.Constants {
		isParam := slices.ContainsFunc(r.Params, func(p check.Param) bool { return p.Name == c.Name })
		if c.Value != nil && !isParam && c.Value.String() != c.Name {
			parts = append(parts, c.Name+" = "+Abridge(c.Value.String(), 60))
		}
	}
	return strings.Join(parts, ", ")
}

func describe(r *check.Result, p check.Param) string {
	switch {
	case r.Values[p.Name] != "":
		return p.Name + " = " + r.Values[p.Name]
	case p.IsSize && p.Fixed():
		return fmt.Sprintf("%s of size %d", p.Name, p.Min)
	case p.Fixed():
		return fmt.Sprintf("%s = %d", p.Name, p.Min)
	case p == check.AnySize(p.Name) && r.From[p.Name] > 0:
		return fmt.Sprintf("every size of %s from %d", p.Name, r.From[p.Name])
	case p == check.AnySize(p.Name):
		return "every size of " + p.Name
	case p == check.AnyInteger(p.Name):
		return "every value of " + p.Name
	}
	return p.String()
}

// Abridge cuts text to at most so many characters.
func Abridge(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most-3]) + "..."
	}
	return text
}

// Conclusion is a result in one sentence.
func Conclusion(r *check.Result) string {
	var scope string
	if len(r.Params) > 0 && !r.RuledOut {
		var parts []string
		for _, p := range r.Params {
			parts = append(parts, describe(r, p))
		}
		scope = " for " + strings.Join(parts, " and ")
	}
	opening := map[engine.Verdict]string{
		engine.Proved:   "Proved",
		engine.Bounded:  "No fault within the bound, which is not a proof,",
		engine.Unknown:  "Not decided",
		engine.Error:    "An evaluation error is reachable",
		engine.Violated: "Violated",
	}[r.Verdict]
	return fmt.Sprintf("%s (%.2f s).", strings.TrimSuffix(opening+scope, ","), r.Elapsed.Seconds()) + parts(r)
}

// parts names the properties that are proved and those that are not, if there are both.
func parts(r *check.Result) string {
	var proved, others []string
	for _, p := range r.Properties {
		name := strings.TrimPrefix(strings.TrimPrefix(Subject(p), "invariant "), "property ")
		if p.Verdict != engine.Proved {
			others = append(others, name)
		} else if p.Kind != engine.Evaluation {
			proved = append(proved, name)
		}
	}
	if proved == nil || others == nil {
		return ""
	}
	return fmt.Sprintf("\nProved: %s. Not proved: %s.", strings.Join(proved, ", "), strings.Join(others, ", "))
}

// Labels gives, for each action that is a PlusCal label, its place in brackets.
func Labels(r *check.Result) map[string]string {
	places := map[string]string{}
	for name, pos := range r.Model.Core.Labels {
		places[name] = fmt.Sprintf("[line %d]", pos.Line)
	}
	return places
}

// Caveats returns the sentences that qualify a result.
func Caveats(r *check.Result) []string {
	var caveats []string
	named := func(p check.Property) bool { return p.Kind == engine.Invariant || p.Kind == engine.Temporal }
	if r.Verdict <= engine.Bounded && !slices.ContainsFunc(r.Properties, named) {
		caveats = append(caveats,
			"No property was named. Name one in the model file, or with --inv or --property.")
	}
	if slices.ContainsFunc(r.Properties, func(p check.Property) bool { return p.Skipped }) {
		caveats = append(caveats, "The check stopped at the first fault. --keep-going decides the other properties too.")
	}
	if s := r.Search; s != nil && s.Complete {
		caveats = append(caveats, fmt.Sprintf("%s, %s generated, to depth %d.",
			Count(s.Distinct, "distinct state"), Number(s.Generated), s.Depth))
	}
	for _, reliance := range []engine.Reliance{engine.OnConstraint, engine.OnFingerprints, engine.OnSymmetry, engine.OnView} {
		if Assuming(r)&reliance != 0 {
			caveats = append(caveats, "Assuming "+explain(reliance, r.Search))
		}
	}
	return caveats
}

func explain(reliance engine.Reliance, search *engine.Search) string {
	switch reliance {
	case engine.OnConstraint:
		return "the constraint: nothing is said of states beyond it. --no-constraint drops it."
	case engine.OnSymmetry:
		return "the symmetry: the spec is trusted to be symmetric as SYMMETRY says."
	case engine.OnView:
		return "the view: states with the same VIEW are trusted to behave alike."
	}
	if search == nil {
		return "that no two states share their fingerprints."
	}
	return fmt.Sprintf("that no two states share their fingerprints: the chance that some do is %.1g.", search.Collision)
}

// Closing says how a lasso goes on for ever.
func Closing(loop *trace.Loop) string {
	if loop.Action == "" {
		return "Stutters in this state for ever."
	}
	return fmt.Sprintf("Back to state %d by %s, and so on for ever.", loop.To+1, loop.Action)
}

// Failing says where the induction for a property that is stuck fails.
func Failing(p check.Property) string {
	stuck := p.Stuck
	text := "The induction for " + Subject(p) + " fails"
	if stuck.Lemma != "" {
		text = "The induction for the lemma " + stuck.Lemma + " fails"
	}
	if stuck.Action != "" {
		text += " at " + stuck.Action
	}
	if stuck.Sizes != "" {
		text += ", with " + stuck.Sizes
	}
	if stuck.Conjunct != "" && stuck.Conjunct != p.Name && stuck.Conjunct != stuck.Lemma {
		text += ", in the conjunct " + stuck.Conjunct
	}
	return text
}

// The explanation of a counterexample to induction, before and after it.
const (
	StuckPreface = "This is a counterexample to induction, not to the property: its first state may be unreachable."
	StuckAdvice  = "If that state cannot be reached, define an invariant that rules it out, and pass its name with --lemma NAME.\n" +
		"A lemma is proved, never assumed. If it can be reached, --engine bmc looks for the way to it."
)
