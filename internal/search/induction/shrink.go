package induction

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/kernel/obligation"
	"kinduct/internal/kernel/witness"
	"kinduct/internal/search/proof"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/value"
)

// judge evaluates claims on concrete states of one instance.
type judge struct {
	ev       *eval.Evaluator
	compiled map[*proof.Claim]*eval.Compiled
	only     string // if set, the one action whose steps breachAt looks at
}

func newJudge(ev *eval.Evaluator) *judge {
	return &judge{ev: ev, compiled: map[*proof.Claim]*eval.Compiled{}}
}

func (j *judge) holds(claim *proof.Claim, state, next core.State) bool {
	if j.compiled[claim] == nil {
		j.compiled[claim] = j.ev.Compile(claim.Expr)
	}
	holds, err := j.compiled[claim].Holds(state, next)
	return holds && err == nil
}

func (j *judge) holdsOfAll(claim *proof.Claim, states []core.State) bool {
	return !slices.ContainsFunc(states, func(state core.State) bool { return !j.holds(claim, state, nil) })
}

// breach is a step that breaks a claim. A deadlock, or a step that fails, has no after.
type breach struct {
	before, after core.State
	action        string
	err           error // of a step that fails
}

// breachAt looks for a step from a state that breaks a claim.
func (j *judge) breachAt(claim *proof.Claim, state core.State) (b breach, found bool) {
	count := 0
	b.before = state
	err := j.ev.VisitSuccessors(state, func(action int, next core.State) bool {
		if j.only != "" && claim.Expr != nil && j.ev.ActionNames()[action] != j.only {
			return true
		}
		switch count++; claim.Kind {
		case obligation.Progress:
			return false
		case obligation.Evaluates:
			_, err := j.ev.InModel(state, next)
			found = err != nil
		case obligation.Step:
			found = !j.holds(claim, state, next)
		default:
			if found = !j.holds(claim, next, nil); found && claim.Kind == obligation.Lemma {
				found, _ = j.ev.InModel(state, next)
			}
		}
		if found {
			b.after, b.action = slices.Clone(next), j.ev.ActionNames()[action]
		}
		return !found && count < tuning.BreachSuccessors
	})
	switch claim.Kind {
	case obligation.Progress:
		return b, count == 0 && err == nil
	case obligation.Evaluates:
		b.err = err
		return b, found || witness.IsFault(err)
	}
	return b, found
}

// shrink moves a counterexample to induction towards a plain state, part by part, while it still is one. What is
// left is what breaks the claim, and not the noise of the solver's model, at which lemmas would be aimed in vain.
func (j *judge) shrink(claim *proof.Claim, hypotheses []*proof.Claim, b breach, plain core.State) breach {
	tries := 0
	accept := func(state core.State) bool {
		if tries++; tries > tuning.ShrinkTries {
			return false
		}
		if inside, _ := j.ev.InModel(nil, state); !inside {
			return false
		}
		if at := slices.IndexFunc(hypotheses, func(h *proof.Claim) bool { return !j.holds(h, state, nil) }); at >= 0 {
			hypotheses[0], hypotheses[at] = hypotheses[at], hypotheses[0]
			return false
		}
		smaller, ok := j.breachAt(claim, state)
		if ok {
			b = smaller
		}
		return ok
	}
	for range 2 {
		for i := range plain {
			simplify(b.before[i], plain[i], func(v value.Value) bool {
				state := slices.Clone(b.before)
				state[i] = v
				return accept(state)
			})
		}
	}
	return b
}

// thin takes members out of a set for as long as that is accepted, many at a time at first.
func thin(set *value.Set, accept func(*value.Set) bool) *value.Set {
	members := set.Elems()
	for chunk := (len(members) + 1) / 2; chunk > 0; chunk /= 2 {
		for at := 0; at < len(members); {
			if fewer := slices.Concat(members[:at], members[min(at+chunk, len(members)):]); accept(value.SortedSet(fewer)) {
				members = fewer
			} else {
				at += chunk
			}
		}
	}
	return value.SortedSet(members)
}

func restricted(f *value.Func, keys *value.Set) *value.Func {
	vals := make([]value.Value, keys.Len())
	for i, key := range keys.Elems() {
		vals[i], _ = f.At(key)
	}
	return value.FuncOn(keys, vals)
}

// simplify offers values that are nearer to plain than v, each building on the last that was accepted.
func simplify(v, plain value.Value, accept func(value.Value) bool) {
	if plain != nil && (value.Equal(v, plain) || accept(plain)) {
		return
	}
	switch v := v.(type) {
	case *value.Set:
		thin(v, func(fewer *value.Set) bool { return accept(fewer) })
	case *value.Func:
		if f, ok := plain.(*value.Func); ok && f.Len() == 0 && !v.IsSeq() {
			whole := v
			v = restricted(whole, thin(whole.Domain(), func(keys *value.Set) bool { return accept(restricted(whole, keys)) }))
		}
		for i, key := range v.Keys() {
			var part value.Value
			if f, ok := plain.(*value.Func); ok {
				part, _ = f.At(key)
			}
			simplify(v.Vals()[i], part, func(simpler value.Value) bool {
				whole := v.Replace(i, simpler)
				ok := accept(whole)
				if ok {
					v = whole
				}
				return ok
			})
		}
	}
}
