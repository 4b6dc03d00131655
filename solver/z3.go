package solver

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/solver/internal/sexpr"
)

type z3 struct{}

func (z3) flags(config smt.Config) []string {
	return []string{"-in", fmt.Sprintf("-memory:%d", config.MemoryMB)}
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
func (z3) preamble(seed uint32, logic smt.Logic) string {
	return fmt.Sprintf(`(set-option :produce-unsat-cores true)
(set-option :smt.random_seed %d)
(set-option :sat.random_seed %[1]d)
%s
`, seed, setUps[logic])
}

func (z3) core() string { return "(get-unsat-core)" }

// check puts a query between two readings of Z3's counter of work. The limit is lifted at once, since it would
// also cut a later push or assert short.
func (z3) check(literals []string, limit tuning.Work) string {
	const reading = "(get-info :rlimit)\n"
	query := "(check-sat-assuming (" + strings.Join(literals, " ") + "))\n"
	if limit > 0 {
		query = fmt.Sprintf("(set-option :rlimit %d)\n%s(set-option :rlimit 0)\n", min(limit, math.MaxUint32), query)
	}
	return reading + query + reading
}

func (z3) answer(l *link, _ tuning.Work) (reply sexpr.Node, work tuning.Work, err error) {
	before, err := l.readCounter()
	if err != nil {
		return reply, 0, err
	}
	if reply, err = l.read(); err != nil {
		return reply, 0, err
	}
	after, err := l.readCounter()
	return reply, tuning.Work(after - before), err // some versions print only 32 bits of the counter
}

func (l *link) readCounter() (uint32, error) {
	reply, err := l.read()
	if err != nil {
		return 0, err
	}
	if len(reply.List) == 2 {
		if count, err := strconv.ParseUint(reply.List[1].Atom, 10, 64); err == nil {
			return uint32(count), nil
		}
	}
	return 0, l.unexpected(reply)
}
