package engine

import (
	"fmt"
	"slices"
)

// MarshalText returns the verdict's name.
func (v Verdict) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText reads the name of a verdict.
func (v *Verdict) UnmarshalText(name []byte) error {
	return parseName(v, "verdict", name, Proved, Bounded, Unknown, Error, Violated)
}

// MarshalText returns the kind's name.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText reads the name of a kind.
func (k *Kind) UnmarshalText(name []byte) error {
	return parseName(k, "kind", name, Assumption, Invariant, Deadlock, Temporal, Evaluation)
}

// MarshalText returns the engine's name.
func (n Name) MarshalText() ([]byte, error) { return []byte(n.String()), nil }

// UnmarshalText reads the name of an engine.
func (n *Name) UnmarshalText(name []byte) error {
	return parseName(n, "engine", name, Auto, Symbolic, Explicit, Simulate, BMC, Induction, IC3)
}

func parseName[T fmt.Stringer](into *T, what string, name []byte, all ...T) error {
	i := slices.IndexFunc(all, func(t T) bool { return t.String() == string(name) })
	if i < 0 {
		return fmt.Errorf("there is no %s %q: choose one of %v", what, name, all)
	}
	*into = all[i]
	return nil
}
