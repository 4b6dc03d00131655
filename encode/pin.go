package encode

import (
	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
	"kinduct/internal/tla/core"
)

func (s *transitions) Pin(instance *core.Instance, states []system.State, values []core.State) (pinned *smt.Term, err error) {
	err = s.in.Try(func() {
		var same *smt.Term
		fails := s.in.Catch(func() {
			constants, forget := s.in.PinConstants(instance)
			defer forget()
			parts := []*smt.Term{constants}
			for i, state := range states {
				for j, v := range unwrap(state).Values {
					parts = append(parts, s.in.Same(v, s.in.Lift(values[i][j])))
				}
			}
			same = s.in.And(parts...)
		})
		pinned = s.in.Or(same, fails)
	})
	return pinned, err
}
