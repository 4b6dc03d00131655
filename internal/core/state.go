package core

import "kinduct/internal/value"

// Hash is a 64-bit fingerprint of the state, the same in every run.
func (s State) Hash() (hash uint64) {
	for _, v := range s {
		hash = value.Mix(hash + value.Hash(v))
	}
	return hash
}
