package check

import (
	"fmt"
	"math"

	"kinduct/internal/tla/sizing"
)

// Param sets the size of a constant set, or the value of an integer constant, to every number from Min to Max.
// Proved then holds for each of them that the ASSUMEs allow.
type Param struct {
	Name   string
	IsSize bool
	// Min and Max are math.MinInt and math.MaxInt where there is no bound.
	Min, Max int
}

// Size makes the constant set hold n model values. Members that other constants name stay in it.
func Size(set string, n int) Param { return Param{set, true, n, n} }

// AnySize gives the constant set every finite size from 1.
func AnySize(set string) Param { return Param{set, true, math.MinInt, math.MaxInt} }

// AnyInteger gives the constant every integer value.
func AnyInteger(constant string) Param { return Param{constant, false, math.MinInt, math.MaxInt} }

// Fixed says whether the parameter has one value, which is then Min.
func (p Param) Fixed() bool { return p.Min == p.Max }

// String writes the parameter as in "Node=3", "Node=2..50", "Node=2.." or "Node=any".
func (p Param) String() string {
	switch {
	case p.Fixed():
		return fmt.Sprintf("%s=%d", p.Name, p.Min)
	case p.Min == math.MinInt && p.Max == math.MaxInt:
		return p.Name + "=any"
	case p.Min == math.MinInt:
		return fmt.Sprintf("%s=..%d", p.Name, p.Max)
	case p.Max == math.MaxInt:
		return fmt.Sprintf("%s=%d..", p.Name, p.Min)
	}
	return fmt.Sprintf("%s=%d..%d", p.Name, p.Min, p.Max)
}

func settings(params []Param) []sizing.Setting {
	all := make([]sizing.Setting, len(params))
	for i, p := range params {
		all[i] = sizing.Setting{Name: p.Name, IsSet: p.IsSize}
		if p.Min != math.MinInt {
			all[i].Min = &p.Min
		}
		if p.Max != math.MaxInt {
			all[i].Max = &p.Max
		}
	}
	return all
}
