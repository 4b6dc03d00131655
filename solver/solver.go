// Package solver runs Z3 or cvc5 as a process and talks SMT-LIB 2 to it. It knows nothing of TLA+.
//
// Commands are gathered and sent with the next query. Each scope's text is kept, so that a process that
// hung or ran out of memory can be killed and a new one brought to the same point.
package solver

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"

	"kinduct/internal/formula/smt"
)

const defaultMemoryMB = 4096

// Start opens a session, which ends with ctx or when it is closed. If the solver cannot be run, the error
// says how to install it.
func Start(ctx context.Context, config smt.Config) (smt.Solver, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	config.Command = orDefault(config.Command)
	if config.MemoryMB <= 0 {
		config.MemoryMB = defaultMemoryMB
	}
	s := &session{
		link:    link{ctx: ctx, config: config, dialect: dialectOf(arguments(config)[0]), scopes: make([][]byte, 1), logic: firstLogic[config.Workload]},
		printer: smt.NewPrinter(),
		proxies: map[*smt.Term]string{},
		watched: map[*smt.Term]string{},
	}
	if config.DumpDir != "" {
		if err := s.openDump(); err != nil {
			return nil, fmt.Errorf("cannot write the solver's queries: %w", err)
		}
	}
	if err := s.connect(); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func orDefault(command string) string { return cmp.Or(strings.TrimSpace(command), "z3") }

// arguments splits a command at its spaces, unless all of it is the path of a file.
func arguments(config smt.Config) []string {
	argv := strings.Fields(config.Command)
	if _, err := os.Stat(config.Command); err == nil {
		argv = []string{config.Command}
	}
	return append(argv, dialectOf(argv[0]).flags(config)...)
}

// firstLogic is the logic in which a session starts. It moves to a greater one when it needs to.
var firstLogic = map[smt.Workload]smt.Logic{
	smt.Unrolling:   smt.Propositional,
	smt.Incremental: smt.Ground,
	smt.Quantified:  smt.FirstOrder,
}
