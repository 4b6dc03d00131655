package report

import (
	"io"

	"kinduct/internal/cli/replay"
)

const unfair = "The steps are the spec's, but its fairness rules the loop out."

// Replay writes a trace that was validated.
func (p *Printer) Replay(r *replay.Result) {
	p.Trace(r.Trace)
	p.Linef("")
	if r.Unfair {
		p.Linef("%s", p.Paint(Red, unfair))
		return
	}
	p.Linef("%s", p.Paint(Green, "The spec allows this trace of "+Count(len(r.Trace.States), "state")+"."))
	for _, fault := range r.Faults {
		p.Linef("It is %s.", Showing(fault))
		if fault.Reason != "" {
			p.Indented(2, fault.Reason)
		}
	}
	if len(r.Faults) == 0 {
		p.Linef("It violates no property.")
	}
}

// ReplayJSON writes a trace that was validated as one line of JSON.
func ReplayJSON(w io.Writer, r *replay.Result) error {
	out := struct {
		bareJSON
		States int            `json:"states"`
		Faults []propertyJSON `json:"faults"`
	}{bareJSON{Version: Version, Verdict: valid}, len(r.Trace.States), []propertyJSON{}}
	if r.Unfair {
		out.Verdict, out.Reason = invalid, unfair
	}
	for _, fault := range r.Faults {
		out.Faults = append(out.Faults, newPropertyJSON(fault))
	}
	return Line(w, out)
}
