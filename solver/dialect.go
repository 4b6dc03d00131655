package solver

import (
	"path/filepath"
	"strings"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/solver/internal/sexpr"
)

// dialect is what SMT-LIB leaves to each solver.
type dialect interface {
	// flags make the program read commands from its standard input, and answer each at once.
	flags(config smt.Config) []string
	// preamble sets up a process that knows nothing, for terms of the logic.
	preamble(seed uint32, logic smt.Logic) string
	// check asks about the assertions and the literals, within the limit unless that is 0.
	check(literals []string, limit tuning.Work) string
	// answer reads the replies to check, and gives the one that is sat, unsat or unknown, and the work that it took.
	answer(l *link, limit tuning.Work) (sexpr.Node, tuning.Work, error)
	// core asks which of the literals were needed.
	core() string
}

// dialectOf goes by the name of the program. All but cvc5 are taken for Z3.
func dialectOf(program string) dialect {
	if strings.Contains(strings.ToLower(filepath.Base(program)), "cvc5") {
		return cvc5{}
	}
	return z3{}
}
