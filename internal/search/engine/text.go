package engine

import "kinduct/internal/base/enum"

// MarshalText returns the verdict's name.
func (v Verdict) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText reads the name of a verdict.
func (v *Verdict) UnmarshalText(name []byte) error {
	return enum.Parse(v, "verdict", name, Proved, Bounded, Unknown, Error, Violated)
}

// MarshalText returns the engine's name.
func (n Name) MarshalText() ([]byte, error) { return []byte(n.String()), nil }

// UnmarshalText reads the name of an engine.
func (n *Name) UnmarshalText(name []byte) error {
	return enum.Parse(n, "engine", name, Auto, Symbolic, Explicit, Simulate, BMC, Induction, IC3)
}
