package report

import (
	"bytes"
	"encoding/json"
	"io"
	"strconv"
	"strings"

	"kinduct/internal/check"
	"kinduct/internal/check/trace"
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
)

// Version is the format version of the JSON. It is raised when a field changes its meaning or goes away.
const Version = 1

// bareJSON is the output of a command that decides no property.
type bareJSON struct {
	Version int      `json:"formatVersion"`
	Verdict validity `json:"verdict"`
	Reason  string   `json:"reason,omitempty"`
}

// validity is the verdict on an input.
type validity string

const (
	valid      validity = "valid"
	invalid    validity = "invalid"
	unexamined validity = "unknown" // the run was stopped
)

type resultJSON struct {
	Version        int               `json:"formatVersion"`
	Spec           string            `json:"spec"`
	Verdict        engine.Verdict    `json:"verdict"`
	Reason         string            `json:"reason,omitempty"`
	Sizes          map[string]Extent `json:"sizes"`
	From           map[string]int    `json:"fromSizes,omitempty"`
	Constants      map[string]Extent `json:"constants,omitempty"`
	Values         map[string]string `json:"values,omitempty"`
	Assuming       []string          `json:"assuming,omitempty"`
	Properties     []propertyJSON    `json:"properties"`
	DistinctStates *int64            `json:"distinctStates,omitempty"`
	Partial        *partialJSON      `json:"partial,omitempty"`
	Warnings       []string          `json:"warnings,omitempty"`
	Coverage       *coverageJSON     `json:"coverage,omitempty"`
	Stats          []statJSON        `json:"stats,omitempty"`
	Seconds        float64           `json:"seconds"`
}

type propertyJSON struct {
	Name        string           `json:"name"`
	Kind        engine.Kind      `json:"kind"`
	Verdict     engine.Verdict   `json:"verdict"`
	Engine      engine.Name      `json:"engine,omitempty"`
	Reason      string           `json:"reason,omitempty"`
	Notes       []string         `json:"notes,omitempty"`
	Assuming    []string         `json:"assuming,omitempty"`
	Depth       int              `json:"depth,omitempty"`
	K           *int             `json:"k,omitempty"`
	Lemmas      []string         `json:"lemmas,omitzero"`
	Fairness    []string         `json:"fairness,omitempty"`
	Trace       *trace.Trace     `json:"trace,omitempty"`
	Obligations []obligationJSON `json:"obligations,omitempty"`
	Stuck       *stuckJSON       `json:"stuck,omitempty"`
}

type stuckJSON struct {
	Lemma  string       `json:"lemma,omitempty"`
	Action string       `json:"action,omitempty"`
	Proved []string     `json:"proved"`
	Step   *trace.Trace `json:"step,omitempty"`
}

type obligationJSON struct {
	Lemma  string          `json:"lemma"`
	Action string          `json:"action"`
	Result engine.Standing `json:"result"`
	Sizes  string          `json:"at,omitempty"`
	Error  string          `json:"error,omitempty"`
	Step   *trace.Trace    `json:"step,omitempty"`
}

type statJSON struct {
	Name    string  `json:"name"`
	Count   int64   `json:"count"`
	Seconds float64 `json:"seconds,omitempty"`
}

// JSON writes a result as one line of JSON.
func JSON(w io.Writer, r *check.Result, stats bool) error {
	out := resultJSON{
		Version:        Version,
		Spec:           r.Spec,
		Verdict:        r.Verdict,
		Values:         r.Values,
		Assuming:       Assuming(r).Sorted(),
		Properties:     []propertyJSON{},
		DistinctStates: r.DistinctStates,
		From:           r.From,
		Warnings:       r.Warnings,
		Partial:        newPartialJSON(r),
		Coverage:       newCoverageJSON(r),
		Seconds:        Seconds(r.Elapsed),
	}
	out.Sizes, out.Constants = Extents(r.Params)
	if decisive := r.Decisive(); decisive != nil {
		out.Reason = decisive.Reason
	}
	for _, p := range r.Properties {
		out.Properties = append(out.Properties, newPropertyJSON(p))
	}
	if stats {
		for _, stat := range r.Stats {
			out.Stats = append(out.Stats, statJSON{stat.Name, stat.Count, Seconds(stat.Time)})
		}
	}
	return Line(w, out)
}

func newPropertyJSON(p check.Property) propertyJSON {
	out := propertyJSON{
		Name:     p.Name,
		Kind:     p.Kind,
		Verdict:  p.Verdict,
		Engine:   p.Engine,
		Reason:   p.Reason,
		Notes:    p.Notes,
		Assuming: p.Assuming.Names(),
		Depth:    p.Depth,
		Trace:    p.Trace,
	}
	if p.Proof != nil {
		out.K, out.Lemmas, out.Fairness = &p.Proof.K, core.Texts(p.Proof.Lemmas), p.Proof.Fairness
	}
	if p.Stuck != nil {
		out.Stuck = &stuckJSON{p.Stuck.Lemma, p.Stuck.Action, core.Texts(p.Stuck.Proved), p.StuckStep}
		out.Stuck.Action, _, _ = strings.Cut(p.Stuck.Action, "(") // the step has its arguments
	}
	for _, o := range p.Obligations {
		cell := obligationJSON{Lemma: o.Lemma, Action: o.Action, Result: o.Standing, Step: o.Step}
		if o.Breach != nil {
			cell.Sizes, cell.Error = o.Breach.Sizes, o.Breach.Error
		}
		out.Obligations = append(out.Obligations, cell)
	}
	return out
}

// ErrorJSON writes the JSON of a run that has no result.
func ErrorJSON(w io.Writer, err error) error {
	verdict := invalid
	if ErrorStatus(err) == StatusUnknown {
		verdict = unexamined
	}
	return Line(w, bareJSON{Version, verdict, err.Error()})
}

// ValidJSON writes the JSON of an input that has no errors.
func ValidJSON(w io.Writer) error { return Line(w, bareJSON{Version: Version, Verdict: valid}) }

// Line writes v as one line of JSON in one call of Write, with TLA+'s < and > left readable.
func Line(w io.Writer, v any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(v)
}

// Extent is a parameter's values, as Range writes them. In JSON, one value is a number.
type Extent string

// MarshalJSON returns a number or a string.
func (e Extent) MarshalJSON() ([]byte, error) {
	if n, err := strconv.Atoi(string(e)); err == nil {
		return json.Marshal(n)
	}
	return json.Marshal(string(e))
}

// UnmarshalJSON reads a number or a string.
func (e *Extent) UnmarshalJSON(text []byte) error {
	*e = Extent(bytes.Trim(text, `"`))
	return nil
}

// Extents sorts parameters into sizes and integer constants, by name.
func Extents(params []check.Param) (sizes, constants map[string]Extent) {
	sizes, constants = map[string]Extent{}, map[string]Extent{}
	for _, p := range params {
		if p.IsSize {
			sizes[p.Name] = Extent(Range(p))
		} else {
			constants[p.Name] = Extent(Range(p))
		}
	}
	return sizes, constants
}

// Assuming returns all that any verdict of the result rests on.
func Assuming(r *check.Result) (all engine.Reliance) {
	for _, p := range r.Properties {
		all |= p.Assuming
	}
	return all
}

// Lemmas returns the lemmas of all the result's proofs in TLA+, each once.
func Lemmas(r *check.Result) []string { return core.Texts(r.Lemmas) }

// Range returns a parameter's values, as in "3", "2..50" or "any".
func Range(p check.Param) string { return strings.TrimPrefix(p.String(), p.Name+"=") }
