package temporal

import (
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/value"
)

// Constants evaluates the closed constant expressions in a formula.
type Constants interface {
	// Decide gives the truth of a condition. With Failed, the condition stays as an atom.
	Decide(condition *core.Expr) Truth
	// List gives the members of a quantifier's domain. With listed false, the quantifier stays.
	List(domain *core.Expr) (members []value.Value, listed bool, err error)
}

// Listed gives the Constants of the evaluator's instance, with which no quantifier stays in a formula.
func Listed(ev *eval.Evaluator) Constants { return listed{ev} }

type listed struct{ ev *eval.Evaluator }

func (l listed) Decide(condition *core.Expr) Truth {
	return TruthOf(l.ev.Compile(condition).Holds(nil, nil))
}

func (l listed) List(domain *core.Expr) ([]value.Value, bool, error) {
	member := &core.Local{Name: "member"}
	enumeration := core.Bind(core.Map, member, domain, core.Use(member))
	enumeration.Pos = domain.Pos
	set, err := l.ev.Value(enumeration)
	if err != nil {
		return nil, false, err
	}
	return set.(*value.Set).Elems(), true, nil
}
