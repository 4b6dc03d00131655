package eval

import (
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// enabled compiles ENABLED e: a search with a next state of its own, which ends at the first success.
func (c env) enabled(e *core.Expr) test {
	next, extra := c.ev.newBank(true), &standIns{action: e, slots: map[*core.Def]*value.Value{}}
	inner := &frame{unit: c.unit, now: c.now, next: next, search: &search{searchKey: searchKey{mode: existence}, state: next}, standIns: extra}
	run := env{inner, c.scope}.act(e, func() bool { return true })
	var interrupted bool // the last run ended in a failure, and left slots filled
	return func() bool {
		if interrupted {
			next.load(nil)
			for _, slot := range extra.slots {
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
type standIns struct {
	action *core.Expr
	slots  map[*core.Def]*value.Value
}

// snapshot copies the present values. It is nil outside ENABLED.
func (s *standIns) snapshot() *standIns {
	if s == nil {
		return nil
	}
	copied := &standIns{action: s.action, slots: map[*core.Def]*value.Value{}}
	for def, slot := range s.slots {
		copied.slots[def] = new(*slot)
	}
	return copied
}

// standIn returns the slot for e', if e stands for a variable of the module in which ENABLED is said.
func (c env) standIn(e *core.Expr) *value.Value {
	if c.standIns == nil || e.Op != core.Call || !e.Def.IsVariableIn(c.standIns.action) {
		return nil
	}
	if c.standIns.slots[e.Def] == nil {
		c.standIns.slots[e.Def] = new(value.Value)
	}
	return c.standIns.slots[e.Def]
}

// changes compiles e' # e. Under ENABLED, a variable that the action leaves open can change.
func (c env) changes(e *core.Expr) test {
	var tests []test
	for part, home := range c.parts(e) {
		same := home.unchanged(part)
		differs := func() bool { return !same() }
		if slot, _ := home.slotOf(part); slot != nil && c.search.mode == existence {
			differs = func() bool { return *slot == nil || !same() }
		}
		tests = append(tests, differs)
	}
	return some(tests, briefly)
}
