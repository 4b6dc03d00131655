// Package syntax reads TLA+ modules and TLC's model files into trees, and prints expressions.
//
// The trees keep no comments, parentheses or proofs, and each operator has one name whichever of its
// spellings the source used. Errors are of type *source.Error.
package syntax

import "kinduct/internal/tla/source"

// Name is an identifier, or the canonical name of an operator (see Apply).
type Name struct {
	Text string
	Pos  source.Pos
}

// Module is a module, at the top of a file or as a Unit of another.
type Module struct {
	Name    Name
	Extends []Name
	Units   []Unit
	// Words and Strings hold the identifiers and the string literals of the whole file, proofs included, in the order
	// of their first use. They are empty in a nested module.
	Words, Strings []string
}

// Unit is a part of a module: *Variables, *Constants, *Recursive, *OpDef, *FuncDef, *Instance, *Assume,
// *Theorem, *Hide or *Module. USE leaves none.
type Unit interface{ unit() }

// Param declares a name of some arity: x, F(_, _), or _+_.
type Param struct {
	Name  Name
	Arity int
}

// Variables is a VARIABLE declaration.
type Variables struct{ Names []Name }

// Constants is a CONSTANT declaration.
type Constants struct{ Params []Param }

// Recursive is a RECURSIVE declaration.
type Recursive struct{ Params []Param }

// OpDef is Name(Params) == Body, or the same for a prefix, infix or postfix operator.
type OpDef struct {
	Local  bool
	Name   Name
	Params []Param
	Body   Expr
	// BodyStart and End are the first and the last character of the body, with any parentheses.
	BodyStart, End source.Pos
}

// FuncDef is Name[Bounds] == Body.
type FuncDef struct {
	Local  bool
	Name   Name
	Bounds []Bound
	Body   Expr
}

// Instance is Name(Params) == INSTANCE Module WITH With. The Text of Name is empty for a bare INSTANCE.
type Instance struct {
	Local  bool
	Name   Name
	Params []Param
	Module Name
	With   []Substitution
}

// Substitution is Name <- Value. Value may be an operator: a Lambda, or an Apply or Path with no arguments.
type Substitution struct {
	Name  Name
	Value Expr
}

// Assume is an ASSUME, ASSUMPTION or AXIOM. With no name, Name has only the position of the keyword.
type Assume struct {
	Name  Name
	Axiom bool
	Body  Expr
}

// Theorem is a THEOREM, LEMMA, PROPOSITION or COROLLARY less its proof. Name is as in Assume, and Body may be
// an *AssumeProve.
type Theorem struct {
	Name Name
	Body Expr
}

// Hide holds the facts of a HIDE, or of all those in the proof of the theorem before it.
type Hide struct{ Facts []Expr }

func (*Hide) unit()      {}
func (*Module) unit()    {}
func (*Variables) unit() {}
func (*Constants) unit() {}
func (*Recursive) unit() {}
func (*OpDef) unit()     {}
func (*FuncDef) unit()   {}
func (*Instance) unit()  {}
func (*Assume) unit()    {}
func (*Theorem) unit()   {}
