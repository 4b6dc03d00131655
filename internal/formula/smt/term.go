// Package smt holds solver terms. They are hash-consed and simplified as they are built, so equal terms
// are the same pointer. It knows nothing of TLA+.
package smt

import "math/big"

// Sort is Bool, Int or an uninterpreted sort.
type Sort struct {
	Name string
}

// The built-in sorts.
var (
	Bool = &Sort{"Bool"}
	Int  = &Sort{"Int"}
)

// Symbol is an uninterpreted function or constant.
type Symbol struct {
	Name   string // unique in its Builder, and a simple SMT-LIB symbol
	Params []*Sort
	Result *Sort
	// Natural says that no value is negative. A solver knows that only if it is told.
	Natural bool
	// Counts says that the symbol is a count or a sum, whose facts bring witnesses and are dear.
	Counts bool
}

// Op says what a Term is.
type Op uint8

// The kinds of term. There is no Exists: it is Not of Forall.
const (
	OpTrue   Op = iota
	OpFalse     // the negation of OpTrue
	OpNum       // Num
	OpApp       // Symbol(Args...)
	OpVar       // a variable that a quantifier binds or will bind; its ID tells it from others
	OpNot       // of Args[0]
	OpAnd       // of Args
	OpOr        // of Args
	OpIte       // Args[0] ? Args[1] : Args[2], of any sort
	OpEq        // of two terms of any one sort
	OpLe        // Args[0] <= Args[1]
	OpSum       // Num + the sum of Coefs[i] * Args[i]
	OpMul       // of two terms that are not numbers
	OpDiv       // SMT-LIB's div
	OpMod       // SMT-LIB's mod
	OpForall    // Args[0] for all Vars
)

// Term is an immutable node of a Builder.
type Term struct {
	Op     Op
	ID     int // dense, from 0, and greater than that of any part
	Sort   *Sort
	Args   []*Term
	Symbol *Symbol
	Num    *big.Int
	Coefs  []*big.Int
	Vars   []*Term
	// Triggers, if not empty, are the terms on which a solver should instantiate an OpForall.
	Triggers []*Term
	// Late says that a solver should instantiate an OpForall only when all else is done.
	Late bool
	// Free holds the OpVar terms that occur unbound, by ID. Only terms with none go to a solver.
	Free []*Term
	// Quantified says that a quantifier occurs in the term.
	Quantified bool

	height int // how many variables are bound, at most, on a path down from here
}
