package core

import (
	"slices"

	"kinduct/internal/tla/value"
)

// Equal says whether two states give each variable the same value.
func (s State) Equal(t State) bool { return slices.EqualFunc(s, t, value.Equal) }

// Hash is a 64-bit fingerprint of the state, the same in every run.
func (s State) Hash() (hash uint64) {
	for _, v := range s {
		hash = value.Mix(hash + value.Hash(v))
	}
	return hash
}
