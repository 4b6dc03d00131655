package core

import "kinduct/internal/tla/value"

// Abstract is a constant that stands for many values at once: a set of model values, which becomes an
// uninterpreted sort, a set of consecutive integers, a set of sets or an integer. The ASSUMEs are not implied.
type Abstract struct {
	Const *Constant
	IsSet bool
	// Min and Max bound the size of the set, or the integer. Nil is no bound.
	Min, Max *int
	// Named holds the members that the set has at every size, because the model names them.
	Named []value.Value
	// MayHave says that a model value is in the set at some size.
	MayHave func(*value.Atom) bool
	// ModelType is the type of the set's model values, or 0.
	ModelType byte
	// Stray, if set, is a member of another type than that. No one sort stands for such a set.
	Stray value.Value
	// First, if set, says that the members of the set are consecutive integers, and is the least.
	First *int
	// SubsetsOf, if set, says that the constant is any set of subsets of that set. Only Const is set besides.
	SubsetsOf *Expr
}
