package core

// IsImpure says that evaluating the node itself has an effect, or reads more than its arguments and the state.
// Its value must not be remembered, and it must not be evaluated early.
func (e *Expr) IsImpure() bool {
	return e.Op == Print || e.Op == RunGet || e.Op == RunSet || e.Op == Effect
}

// RunUse says how the steps or the properties of a model depend on the search that checks them.
type RunUse struct {
	At *Expr // a TLCGet or a TLCSet
	// Ordered says that they use registers or counts, so that the order of evaluations shows.
	Ordered bool
}
