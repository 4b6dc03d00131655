package solver

import (
	"fmt"
	"strings"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/solver/internal/sexpr"
)

// cvc5 has no limit on its memory. Without --mbqi it never says sat of a query with quantifiers, and its
// simplification of the assumptions makes many small queries ten times as slow.
type cvc5 struct{}

func (cvc5) flags(smt.Config) []string {
	return []string{"--lang=smt2", "--incremental", "--quiet", "--mbqi", "--simplification=none", "--produce-models", "--produce-unsat-assumptions"}
}

func (cvc5) preamble(seed uint32, _ smt.Logic) string {
	return fmt.Sprintf("(set-option :seed %d)\n(set-logic ALL)\n", seed)
}

func (cvc5) check(literals []string, limit tuning.Work) string {
	const setLimit = "(set-option :reproducible-resource-limit %d)\n"
	if len(literals) == 0 {
		literals = []string{"true"} // an empty list is a syntax error
	}
	units := (limit + tuning.WorkPerCVC5Unit - 1) / tuning.WorkPerCVC5Unit
	return fmt.Sprintf(setLimit+"(check-sat-assuming (%s))\n"+setLimit, units, strings.Join(literals, " "), 0)
}

// answer charges a flat rate, since cvc5 tells its work only among all its statistics, which take longer than most queries.
func (cvc5) answer(l *link, limit tuning.Work) (sexpr.Node, tuning.Work, error) {
	reply, err := l.read()
	if reply.Atom == "unknown" {
		return reply, max(limit, tuning.Tick), err
	}
	return reply, tuning.Tick, err
}

func (cvc5) core() string { return "(get-unsat-assumptions)" }
