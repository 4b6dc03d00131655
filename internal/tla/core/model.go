package core

import (
	"kinduct/internal/tla/native"
	"kinduct/internal/tla/source"
	"kinduct/internal/tla/value"
)

// Model is a spec under a model file. All sizes of it share one Model, so a lemma carries between them.
type Model struct {
	Name      string
	Names     *value.Names
	World     *native.World  // the files and the environment
	Files     []*source.File // all that was read, the root module first
	ModelFile *source.File   // nil if there is none; it may be a module's file
	Variables []*Variable
	Constants []*Constant
	Defs      []*Def // the definitions that the root module sees, in source order
	// Labels holds the place of each step of a PlusCal algorithm, by the name of its action.
	Labels map[string]source.Pos

	Assumptions []Named
	// Init and Next are nil in a model with no behaviour, of which only the assumptions are checked.
	Init, Next *Expr
	// Provisos are the conjuncts of the specification that name a constant definition. They are in Init too.
	Provisos []*Expr
	// Fairness holds the other temporal conjuncts of the specification.
	Fairness []*Expr

	Constraint, ActionConstraint *Expr // nil for none
	Symmetry, View               *Expr // nil for none
	Alias                        *Expr // nil for none; only changes how a trace is shown

	Properties []*Property
	// Postconditions are evaluated once a search has ended with no fault.
	Postconditions []Named
	// DependsOnRun is nil unless the model has its meaning only in an enumeration or a simulation.
	DependsOnRun  *RunUse
	Outline       *Outline // nil unless the spec uses TLCGet
	CheckDeadlock bool
	Lemmas        []Named // from --lemma: candidates, never facts
	Measures      []Named // from --measure: likewise
	Candidates    []*Expr // from a checkpoint: likewise
	Warnings      []string
}

// Named is an expression with the name under which it is reported.
type Named struct {
	Name string
	Expr *Expr
}

// Property is an INVARIANT, which has Always alone, or a PROPERTY split into its conjuncts. A part may be nil.
type Property struct {
	Name      string
	Temporal  bool
	Pos       source.Pos // where the model file names a PROPERTY
	Initially *Expr      // holds in every initial state
	Always    *Expr      // holds in every reachable state
	Step      *Expr      // holds of every step: a conjunction of [A]_v, perhaps under \A
	Live      []*Expr    // the conjuncts that are left
}

// Instance is a model with values for the constants that flags set.
type Instance struct {
	*Model
	Values map[*Constant]value.Value
}

// State holds a value for each variable, by Index.
type State []value.Value

// Trace is a behaviour, or the start of one.
type Trace struct {
	States []State
	// Actions[i] led to States[i], as in "Send(r1, 2)". Actions[0] names the initial predicate.
	Actions []string
	// Lasso says that the last state steps to States[Loop], by LoopAction, or stutters if that is empty.
	Lasso      bool
	Loop       int
	LoopAction string
}
