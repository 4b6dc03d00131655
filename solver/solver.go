// Package solver runs Z3 as a process and talks SMT-LIB 2 to it. It knows nothing of TLA+.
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
		link:    link{ctx: ctx, config: config, scopes: make([][]byte, 1), logic: firstLogic[config.Workload]},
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
	return append(argv, "-in", fmt.Sprintf("-memory:%d", config.MemoryMB))
}

// firstLogic is the logic in which a session starts. It moves to a greater one when it needs to.
var firstLogic = map[smt.Workload]smt.Logic{
	smt.Unrolling:   smt.Propositional,
	smt.Incremental: smt.Ground,
	smt.Quantified:  smt.FirstOrder,
}

// setUps tune Z3 for a logic. QF_FD selects its SAT solver, which is three times as fast on an unrolling, and
// slower on many small queries. Relevancy costs a third of the time, and pays only where it keeps quantifiers
// from being instantiated. A push has the general solver set itself up before the first query comes.
var setUps = map[smt.Logic]string{
	smt.Propositional: "(set-option :sat.restart luby)\n(set-logic QF_FD)",
	smt.Ground:        "(set-option :smt.relevancy 0)\n(push 1)",
	smt.FirstOrder:    "(set-option :smt.relevancy 2)\n(push 1)",
}

// preamble leaves no option to its default that another session sets, since options outlast a reset.
func (l *link) preamble() []byte {
	return fmt.Appendf(nil, `(set-option :produce-unsat-cores true)
(set-option :smt.random_seed %d)
(set-option :sat.random_seed %[1]d)
%s
`, uint32(l.config.Seed)>>1, setUps[l.logic])
}
