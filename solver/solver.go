// Package solver runs Z3 as a process and talks SMT-LIB 2 to it. It knows nothing of TLA+.
package solver

import (
	"context"
	"errors"

	"kinduct/internal/smt"
)

// Start opens a session, which ends with ctx or when it is closed.
func Start(ctx context.Context, config smt.Config) (smt.Solver, error) {
	return nil, &smt.MissingError{Command: config.Command, Cause: errors.ErrUnsupported}
}
