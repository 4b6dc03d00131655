package kinduct

import "kinduct/internal/check"

// Param sets the size of a constant set, or the value of an integer constant, to every number from Min to Max.
// Proved then holds for each of them that the ASSUMEs allow.
type Param struct {
	Name   string
	IsSize bool
	// Min and Max are math.MinInt and math.MaxInt where there is no bound.
	Min, Max int
}

// Size makes the constant set hold n model values. Members that other constants name stay in it.
func Size(set string, n int) Param { return Param(check.Size(set, n)) }

// AnySize gives the constant set every finite size from 1.
func AnySize(set string) Param { return Param(check.AnySize(set)) }

// AnyInteger gives the constant every integer value.
func AnyInteger(constant string) Param { return Param(check.AnyInteger(constant)) }

// Fixed says whether the parameter has one value, which is then Min.
func (p Param) Fixed() bool { return check.Param(p).Fixed() }

// String writes the parameter as in "Node=3", "Node=2..50", "Node=2.." or "Node=any".
func (p Param) String() string { return check.Param(p).String() }
