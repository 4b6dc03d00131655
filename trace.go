package kinduct

import "kinduct/internal/check/trace"

// Trace is a behaviour, or the start of one. Its states count from 0. It has none if an ASSUME is false or
// Init fails.
type Trace struct {
	trace trace.Trace
}

// Len returns the number of states.
func (t *Trace) Len() int { return len(t.trace.States) }

// Action returns the action that led to state i, as in "Send(r1, 2)". For state 0 it names the initial predicate.
func (t *Trace) Action(i int) string { return t.trace.States[i].Action }

// State returns state i: a value in TLA+ for each variable, or for each field of the model file's ALIAS.
func (t *Trace) State(i int) map[string]string {
	values := map[string]string{}
	for _, v := range t.trace.States[i].Variables {
		values[v.Name] = v.Value.String()
	}
	return values
}

// Loop returns the state to which the last one steps, if the trace is a lasso.
func (t *Trace) Loop() (to int, ok bool) {
	if loop := t.trace.Loop; loop != nil {
		return loop.To, true
	}
	return 0, false
}

// MarshalJSON returns the trace in the Informal Trace Format, with the spec's variables and no ALIAS.
func (t *Trace) MarshalJSON() ([]byte, error) { return t.trace.MarshalJSON() }
