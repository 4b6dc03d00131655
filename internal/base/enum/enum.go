// Package enum reads the names of enumerated values.
package enum

import (
	"fmt"
	"slices"
)

// Parse sets into to the one of all that has the name. What says, for the error, what they are.
func Parse[T fmt.Stringer](into *T, what string, name []byte, all ...T) error {
	i := slices.IndexFunc(all, func(t T) bool { return t.String() == string(name) })
	if i < 0 {
		return fmt.Errorf("there is no %s %q: choose one of %v", what, name, all)
	}
	*into = all[i]
	return nil
}
