package core

import "kinduct/internal/tla/value"

// The Native operators that look at their arguments otherwise than as plain values.
const (
	IsFunction  = "IsFunction"
	IsInteger   = "IsInteger"
	AssertError = "AssertError" // whether b fails
	// Once is a, evaluated one time in a run. b is a literal that tells it from the others.
	Once = "Once"
	// Cached is a, evaluated one time in a run for each value of b.
	Cached = "TLCCache"
)

// TestedKind returns the kind that IsFunction or IsInteger tests for.
func TestedKind(name string) value.Kind {
	if name == IsFunction {
		return value.KindFunc
	}
	return value.KindInt
}

// NativeName returns the name of a Native, an Effect or a Random.
func (e *Expr) NativeName() string { return e.Value.(*value.Atom).Text() }

// Operands returns the arguments of a Native, an Effect or a Random, without the salt.
func (e *Expr) Operands() []*Expr {
	if e.Op == Native {
		return e.Args
	}
	return e.Args[:len(e.Args)-1]
}

// native writes the operators that no module exports as TLA+ that is true where they are.
func (p *printer) native(e *Expr) text {
	switch e.NativeName() {
	case IsFunction:
		return p.expr(New(Eq, New(Domain, e.Args[0]), New(Domain, e.Args[0])))
	case IsInteger:
		return p.expr(New(In, e.Args[0], New(IntSet)))
	case Once, Cached:
		return p.expr(e.Args[0])
	}
	return p.applied(e.NativeName(), e.Operands())
}
