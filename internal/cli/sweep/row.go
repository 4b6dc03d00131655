package sweep

import (
	"strings"

	"kinduct/internal/check"
	"kinduct/internal/cli/grid"
	"kinduct/internal/cli/report"
	"kinduct/internal/search/engine"
)

// Version is the format version of rows. It is raised when a field changes its meaning or goes away.
const Version = 1

// Verdict is a check's verdict, or Excluded.
type Verdict engine.Verdict

// Excluded is the verdict at a point that the ASSUMEs rule out, or that has no room for the members that the model names.
const Excluded Verdict = 0

func (v Verdict) String() string {
	if v == Excluded {
		return "excluded"
	}
	return engine.Verdict(v).String()
}

// MarshalText returns the verdict's name.
func (v Verdict) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText reads a verdict's name.
func (v *Verdict) UnmarshalText(name []byte) error {
	if *v = Excluded; string(name) == v.String() {
		return nil
	}
	return (*engine.Verdict)(v).UnmarshalText(name)
}

// Row is the result at one point.
type Row struct {
	Version int `json:"formatVersion"`
	// Digest identifies the spec, the model file and the options that decide a verdict.
	Digest     string                   `json:"digest"`
	Point      string                   `json:"point"`
	Sizes      map[string]report.Extent `json:"sizes"`
	Constants  map[string]report.Extent `json:"constants,omitempty"`
	Verdict    Verdict                  `json:"verdict"`
	Property   string                   `json:"property,omitempty"` // the one that is not proved
	Engine     engine.Name              `json:"engine,omitempty"`
	K          int                      `json:"k,omitempty"`
	LemmaCount int                      `json:"lemmaCount"`
	Lemmas     []string                 `json:"lemmas,omitempty"`
	States     *int64                   `json:"distinctStates,omitempty"`
	Seconds    float64                  `json:"seconds"`
	// CoveredBy names the ranges of the one proof that covers this point and others.
	CoveredBy string        `json:"coveredBy,omitempty"`
	Assuming  string        `json:"assuming,omitempty"`
	TimeLimit float64       `json:"timeLimit"`
	Status    report.Status `json:"exitStatus"`
	Reason    string        `json:"reason,omitempty"`
	Warnings  []string      `json:"warnings,omitempty"`

	At grid.Point `json:"-"`
	// unlucky marks an unknown that another try may decide.
	unlucky bool
}

// summarise returns the part of a row that comes from a check's result.
func summarise(r *check.Result) Row {
	if r.RuledOut {
		return Row{Verdict: Excluded, Reason: ruledOut(r)}
	}
	row := Row{
		Verdict:  Verdict(r.Verdict),
		Lemmas:   report.Lemmas(r),
		States:   r.DistinctStates,
		Seconds:  report.Seconds(r.Elapsed),
		Status:   report.ResultStatus(r),
		Warnings: r.Warnings,
	}
	row.unlucky = r.Unlucky && r.Verdict == engine.Unknown
	row.LemmaCount = len(row.Lemmas)
	row.Assuming = strings.Join(report.Assuming(r).Sorted(), " ")
	for _, p := range r.Properties {
		if p.Proof != nil {
			row.K = max(row.K, p.Proof.K)
		}
	}
	if p := r.Decisive(); p != nil {
		row.Engine, row.Reason = p.Engine, p.Reason
		if r.Verdict > engine.Bounded {
			row.Property = p.Name
		}
	}
	return row
}

func ruledOut(r *check.Result) string {
	if p := r.Decisive(); p != nil && p.Reason != "" {
		return p.Reason
	}
	return "the ASSUMEs rule it out"
}

// Status returns the exit status of a sweep that has these rows for so many points.
func Status(rows []Row, points int) report.Status {
	worst := Row{}
	if len(rows) < points {
		worst = Row{Verdict: Verdict(engine.Unknown), Status: report.StatusUnknown}
	}
	for _, row := range rows {
		if row.Verdict > worst.Verdict {
			worst = row
		}
	}
	if worst.Verdict == Excluded && points > 0 {
		return report.StatusAssumption
	}
	return worst.Status
}
