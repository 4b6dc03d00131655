// Package core is the small language that every engine reads: a spec after names, INSTANCE and the model
// file's overrides are resolved. Names are pointers, so nothing is ever looked up by its text.
package core

import (
	"kinduct/internal/tla/source"
	"kinduct/internal/tla/value"
)

// Level is how much of a behaviour an expression depends on.
type Level uint8

// The levels of TLA+, in order.
const (
	ConstantLevel Level = iota
	StateLevel
	ActionLevel
	TemporalLevel
)

// Expr is an immutable expression. Op says which fields are in use.
type Expr struct {
	Op Op
	// Level counts bound variables and parameters as constants, so inside a definition it is a lower bound.
	Level  Level
	Args   []*Expr
	Bound  []*Local
	Value  value.Value
	Var    *Variable
	Const  *Constant
	Local  *Local
	Def    *Def
	Defs   []*Def
	Fields []value.Value // strings, in source order
	Pos    source.Pos
}

// Variable is a state variable. Index is its place in a State.
type Variable struct {
	Name  string
	Index int
}

// Constant is a declared constant of arity 0. An Instance may give it another value than the model file's.
type Constant struct {
	Name string
	// Value is what the model file gives it: a literal, or a call for `<-`. It is nil if only a flag sets it.
	Value *Expr
	Pos   source.Pos
}

// Local is a bound variable or a parameter.
type Local struct {
	Name  string
	Arity int
	// Parts, if not 0, says that the binder wrote a pattern of so many names, at Pos. Binding it to anything but
	// a tuple of that length is an error.
	Parts int
	Pos   source.Pos
}

// Def is an operator definition.
type Def struct {
	Name   string // as the root module would write it, such as "Log!Append"
	Params []*Local
	Body   *Expr
	// Local marks a LET definition or a LAMBDA, whose body may use the names around it.
	Local bool
	// Recursive marks a definition that can reach itself through calls.
	Recursive bool
	// Visible says that a module that extends the root module can call it by Name.
	Visible bool
	// Substitute marks what an INSTANCE puts for a variable, unless that is a variable that stands for no other.
	// An ENABLED that lists it in Defs treats its calls as a variable, so they must not be written out there.
	Substitute bool
	// Library marks a definition of a built-in module.
	Library bool
	Pos     source.Pos
}
