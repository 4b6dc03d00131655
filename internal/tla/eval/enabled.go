package eval

import (
	"slices"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// enabled compiles ENABLED.
func (c env) enabled(e *core.Expr) test {
	search := c.hasStep(e, e.Defs)
	if mapped := c.unboundSubstitutes(e); len(mapped) > 0 {
		return c.throughMapping(e, mapped, search)
	}
	return search
}

// hasStep is a search with a next state of its own, which ends at the first success.
func (c env) hasStep(e *core.Expr, bound []*core.Def) test {
	if c.isPrimed && len(c.standIns) > 0 {
		return func() bool {
			refuse(e, "ENABLED is primed inside the ENABLED of an instantiated module")
			return false
		}
	}
	next, extra := c.ev.newBank(true), standIns{}
	for _, def := range bound {
		extra[def] = new(value.Value)
	}
	s := &search{searchKey: searchKey{mode: existence}, state: next}
	inner := &frame{unit: c.unit, now: c.now, next: next, search: s, standIns: extra}
	run := env{inner, c.scope}.act(e.Args[0], func() bool { return !slices.ContainsFunc(s.owed, func(holds test) bool { return !holds() }) })
	var interrupted bool // the last run ended in a failure, and left slots filled
	return func() bool {
		if interrupted {
			next.load(nil)
			s.owed = nil
			for _, slot := range extra {
				*slot = nil
			}
		}
		c.now.build()
		interrupted = true
		holds := run()
		interrupted = false
		return holds
	}
}

// standIns holds the next values of the variables of an instantiated module. Substitution does not reach
// into ENABLED: an action of that module is enabled if it is in terms of the module's own variables.
type standIns map[*core.Def]*value.Value

// snapshot copies the present values.
func (s standIns) snapshot() standIns {
	copied := standIns{}
	for def, slot := range s {
		copied[def] = new(*slot)
	}
	return copied
}

// standIn returns the slot for e', if e is a substitute that the ENABLED around it binds.
func (c env) standIn(e *core.Expr) *value.Value {
	if e.Op != core.Call {
		return nil
	}
	return c.standIns[e.Def]
}

// change compiles e' # e, to be followed by rest. Under ENABLED, a variable that the action leaves open can change.
// What follows may yet give it its old value, so the test is then owed again at the end.
func (c env) change(e *core.Expr, rest step) step {
	var tests []test
	var open bool
	for part, home := range c.parts(e) {
		same := home.unchanged(part)
		differs := func() bool { return !same() }
		if slot, _ := home.slotOf(part); slot != nil && c.search.mode == existence {
			differs = func() bool {
				open = *slot == nil
				return open || !same()
			}
		}
		tests = append(tests, differs)
	}
	s, changes := c.search, some(tests, briefly)
	return func() bool {
		if open = false; !changes() {
			return false
		} else if !open {
			return rest()
		}
		s.owed = append(s.owed, changes)
		done := rest()
		s.owed = s.owed[:len(s.owed)-1]
		return done
	}
}
