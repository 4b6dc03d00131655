//go:build !linux && !darwin

package machine

import (
	"errors"
	"os"
)

// Map gives zeroed memory, here from the heap.
func Map(size int) ([]byte, error) { return make([]byte, size), nil }

// MapFile is not supported.
func MapFile(*os.File, int) ([]byte, error) { return nil, errors.ErrUnsupported }

// Unmap is left to the garbage collector.
func Unmap([]byte) {}

// FreeDisk is a guess.
func FreeDisk(string) int64 { return 32 << 30 }

// IsHeld takes no lock.
func IsHeld(*os.File) bool { return false }
