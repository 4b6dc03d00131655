package shape

import (
	"kinduct/encode/internal/sym"
	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
	"kinduct/internal/tla/core"
)

const mostRounds = 60

// Reached is the values of the variables after a step, wherever its guard holds.
type Reached struct {
	Guard  *smt.Term
	Values []*sym.Value
}

// Infer finds shapes that cover the initial states and are closed under the steps. The symbols of which
// isConstant holds are the same in all states.
func Infer(c *sym.Context, vars []*core.Variable, isConstant func(*smt.Symbol) bool, initial Reached, steps func([]*sym.Value) []Reached) *Space {
	sp := &Space{c: c, shapes: make([]Shape, len(vars)), vars: vars, isConstant: isConstant}
	var before []*sym.Value
	for reached := []Reached{initial}; sp.round < mostRounds; reached = steps(before) {
		sp.round++
		sp.grew = false
		for _, r := range reached {
			for i, v := range r.Values {
				if before == nil || v != before[i] {
					sp.absorb(&sp.shapes[i], v, r.Guard, 0)
				}
			}
		}
		if !sp.grew {
			return sp
		}
		before = sp.Fresh()
	}
	c.Refuse("the shapes of the variables still grow after %d rounds", mostRounds)
	return nil
}

// OfSamples finds the least shapes that cover the states.
func OfSamples(c *sym.Context, vars []*core.Variable, samples []core.State, slots system.Slots) *Space {
	sp := &Space{c: c, shapes: make([]Shape, len(vars)), vars: vars, sampled: true, mostSlots: slots}
	for i := range vars {
		seen := map[*sym.Value]bool{}
		for _, state := range samples {
			if v := c.Lift(state[i]); !seen[v] {
				seen[v] = true
				sp.absorb(&sp.shapes[i], v, c.True, 0)
			}
		}
	}
	return sp
}
