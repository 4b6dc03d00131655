package interp

import (
	"kinduct/internal/formula/smt"
	"kinduct/internal/tla/core"
)

// PinConstants says that the abstract constants have their values in an instance. Until forget is called, every
// member of its abstract sets has a term, so its states can be lifted.
func (in *Interp) PinConstants(instance *core.Instance) (pinned *smt.Term, forget func()) {
	var parts []*smt.Term
	var undo []func()
	for _, c := range instance.Constants {
		if abstract := in.abstract[c]; abstract != nil {
			distinct, unname := in.NameAll(abstract, instance.Values[c])
			parts, undo = append(parts, distinct), append(undo, unname)
		}
	}
	for _, c := range instance.Constants {
		if abstract := in.abstract[c]; abstract != nil {
			parts = append(parts, in.Same(abstract, in.Lift(instance.Values[c])))
		}
	}
	return in.And(parts...), func() {
		for _, unname := range undo {
			unname()
		}
	}
}
