package ground

// A solver's model gives a value to every term, most of which do not matter. Only those that make the formulas
// true are kept here, as tables. A predicate is false outside its table, so a set of messages is as small as it can
// be, and a function has no value outside its own.

import (
	"context"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
)

// model holds values as numbers: 0 and 1 for truth, and an index for a member of a sort. They only steer the
// search, so it does not matter if one overflows.
type model struct {
	*query
	values   map[*smt.Term]int64
	relevant map[*smt.Term]bool
	tables   map[*smt.Symbol][]row
	members  map[*smt.Sort][]member
	// met lists the quantifiers whose proxies are relevant.
	met []*quantifier
}

type row struct {
	args   []int64
	result int64
}

// member is a value of a sort, with the youngest relevant term that has it.
type member struct {
	value int64
	term  *smt.Term
	age   int
}

// readModel takes in the model of the last Sat, as far as the roots need it. A lemma is needed while its proxy and
// its arguments are.
func (q *query) readModel(ctx context.Context, roots []*smt.Term) (*model, error) {
	values, err := q.solver.Ints(ctx, q.terms)
	if err != nil {
		return nil, err
	}
	m := &model{
		query: q, values: make(map[*smt.Term]int64, len(values)), relevant: map[*smt.Term]bool{},
		tables: map[*smt.Symbol][]row{}, members: map[*smt.Sort][]member{},
	}
	for i, t := range q.terms {
		m.values[t] = values[i].Int64()
	}
	for _, root := range roots {
		m.justify(root)
	}
	for known := -1; known < len(m.relevant); {
		known = len(m.relevant)
		for i := 0; i < len(m.met); i++ {
			m.justifyLemmas(m.met[i])
		}
	}
	return m, nil
}

func (m *model) justifyLemmas(all *quantifier) {
	if m.values[all.proxy] == 0 {
		if all.atWitnesses != nil {
			m.justify(all.atWitnesses)
		}
		return
	}
	for _, i := range all.instances {
		if !slices.ContainsFunc(i.args, m.isIdle) {
			m.justify(i.body)
		}
	}
}

func (m *model) isIdle(arg *smt.Term) bool {
	return !m.relevant[arg] && arg.Sort != smt.Bool && arg != m.spares[arg.Sort]
}

// justify marks a term, and enough of its parts to give it its value.
func (m *model) justify(t *smt.Term) {
	if m.relevant[t] {
		return
	}
	m.relevant[t] = true
	for _, part := range m.reasons(t) {
		m.justify(part)
	}
	if all := m.quantifiers[t]; all != nil {
		m.met = append(m.met, all)
	} else if t.Op == smt.OpApp {
		m.record(t)
	}
}

func (m *model) reasons(t *smt.Term) []*smt.Term {
	switch value := m.values[t]; {
	case t.Op == smt.OpIte:
		return []*smt.Term{t.Args[0], t.Args[2-m.values[t.Args[0]]]}
	case t.Op == smt.OpAnd && value == 0, t.Op == smt.OpOr && value == 1:
		var best *smt.Term
		for _, part := range t.Args {
			if m.values[part] == value && (best == nil || m.burden(part) < m.burden(best)) {
				best = part
			}
		}
		return []*smt.Term{best}
	}
	return t.Args
}

// burden guesses how much a reason adds to the model.
func (m *model) burden(t *smt.Term) int {
	if t.Op == smt.OpNot {
		t = t.Args[0]
	}
	switch {
	case m.relevant[t]:
		return 0
	case m.quantifiers[t] != nil:
		return 4
	case t.Op == smt.OpApp && m.values[t] == 0:
		return 1
	case t.Op == smt.OpEq || t.Op == smt.OpLe:
		return 2
	}
	return 3
}

func (m *model) record(app *smt.Term) {
	r := row{result: m.values[app]}
	for _, arg := range app.Args {
		r.args = append(r.args, m.values[arg])
		m.admit(arg, m.ages[arg])
	}
	if !slices.ContainsFunc(m.tables[app.Symbol], func(o row) bool { return slices.Equal(o.args, r.args) }) {
		m.tables[app.Symbol] = append(m.tables[app.Symbol], r)
	}
	if app.Sort == smt.Int {
		m.admit(app, m.ages[app]+tuning.IdleAge)
	} else if app.Sort != smt.Bool {
		m.admit(app, m.ages[app])
	}
}

func (m *model) admit(t *smt.Term, age int) {
	members, made := m.members[t.Sort], member{m.values[t], t, age}
	if at := slices.IndexFunc(members, func(o member) bool { return o.value == made.value }); at < 0 {
		m.members[t.Sort] = append(members, made)
	} else if age < members[at].age {
		members[at] = made
	}
}
