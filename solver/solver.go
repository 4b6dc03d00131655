// Package solver runs Z3 as a process and talks SMT-LIB 2 to it. It knows nothing of TLA+.
//
// Commands are gathered and sent with the next query. Each scope's text is kept, so that a process that
// overran its time or memory can be killed and a new one brought to the same point.
package solver

import (
	"context"
	"fmt"
	"os"
	"strings"

	"kinduct/internal/smt"
)

const defaultMemoryMB = 4096

// Start opens a session, which ends with ctx or when it is closed. If the solver cannot be run, the error
// says how to install it.
func Start(ctx context.Context, config smt.Config) (smt.Solver, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if strings.TrimSpace(config.Command) == "" {
		config.Command = "z3"
	}
	if config.MemoryMB <= 0 {
		config.MemoryMB = defaultMemoryMB
	}
	s := &session{
		link:    link{ctx: ctx, config: config, scopes: make([][]byte, 1), propositional: config.Workload == smt.Unrolling},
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

// arguments splits a command at its spaces, unless all of it is the path of a file.
func arguments(config smt.Config) []string {
	argv := strings.Fields(config.Command)
	if _, err := os.Stat(config.Command); err == nil {
		argv = []string{config.Command}
	}
	return append(argv, "-in", fmt.Sprintf("-memory:%d", config.MemoryMB))
}

// preamble sets every option that any session sets, since options outlast the reset of a reused process.
// The logic QF_FD selects Z3's SAT solver, which is three times as fast as its general one on an unrolling.
// A push selects the incremental form of the general one, and has it set itself up before the first query.
func (l *link) preamble() []byte {
	solver := "(push 1)"
	if l.propositional {
		solver = "(set-logic QF_FD)"
	}
	return fmt.Appendf(nil, `(set-option :produce-unsat-cores true)
(set-option :timeout %d)
(set-option :smt.random_seed %d)
(set-option :sat.random_seed %[2]d)
(set-option :sat.restart luby)
%s
`, noTimeout, uint32(l.config.Seed)>>1, solver)
}
