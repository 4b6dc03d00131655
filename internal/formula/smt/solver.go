package smt

import (
	"context"
	"math/big"

	"kinduct/internal/base/tuning"
)

// Answer is a solver's reply to a query. Unknown is never read as either of the others.
type Answer uint8

// The answers.
const (
	Unknown Answer = iota
	Sat
	Unsat
)

// Solver is an incremental session over the terms of one Builder. It is used by one goroutine.
// A fault is kept, and returned by the next call that can return one.
type Solver interface {
	Assert(...*Term)
	Push()
	Pop()
	// Check decides the assertions together with the assumptions, which are any Boolean terms.
	// Past the limit, if it is not 0, the answer is Unknown and the session stays usable.
	Check(ctx context.Context, limit tuning.Work, assumptions ...*Term) (Answer, error)
	// Spent is the work of all the Checks so far.
	Spent() tuning.Work
	// Core returns assumptions that suffice for the last Unsat.
	Core(ctx context.Context) ([]*Term, error)
	// Bools and Ints evaluate terms in the model of the last Sat. A term with a quantifier must have been
	// given to Watch before that Check.
	Bools(ctx context.Context, terms []*Term) ([]bool, error)
	Ints(ctx context.Context, terms []*Term) ([]*big.Int, error)
	Watch(terms ...*Term)
	Close()
}
