// A sheet is the samples as a table of numbers and bits, for the lemmas that are not clauses: linear relations and
// existentials. A row is one assignment to some variables in one sample. As in a table of clauses, the rows are only a
// part of the samples, and a candidate that another sample refutes brings that row in.

package lemma

import (
	"cmp"
	"encoding/binary"
	"hash/maphash"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

type sheet struct {
	*Miner
	vars        []*variable
	guards      []*atom // at most 64
	populations []*population
	tests       int // of all the populations
	quantities  []*quantity
	rows        []*row
	known       map[uint64]bool
	spent       map[string]bool     // the bounds that were proposed, before they were widened
	laws        map[guardSet][]form // that have been worked out from the present rows
}

type row struct {
	yes, no uint64   // the guards that are true, and those that are false
	passed  []uint64 // the members that pass each test of a population
	numbers []int64  // by quantity, or absent
}

// guard is a literal of a sheet: atom i at 2i, and its negation at 2i+1.
type guard int

// guardSet has the atoms that are taken as they are, and those that are negated.
type guardSet struct{ plain, negated uint64 }

func (r *row) trueGuards() guardSet { return guardSet{r.yes, r.no} }

// falseIn gives those of the guards that are false in a row.
func (g guardSet) falseIn(r *row) guardSet { return guardSet{g.plain & r.no, g.negated & r.yes} }

func (g guardSet) isEmpty() bool { return g.plain|g.negated == 0 }

func (g guardSet) with(l guard) guardSet {
	if l%2 == 0 {
		g.plain |= 1 << (l / 2)
	} else {
		g.negated |= 1 << (l / 2)
	}
	return g
}

func (g guardSet) minus(other guardSet) guardSet {
	return guardSet{g.plain &^ other.plain, g.negated &^ other.negated}
}

// list gives the guards in the order of the sheet, which has the simplest first.
func (g guardSet) list() (guards []guard) {
	for i := 0; (g.plain|g.negated)>>i != 0; i++ {
		if g.plain>>i&1 != 0 {
			guards = append(guards, guard(2*i))
		}
		if g.negated>>i&1 != 0 {
			guards = append(guards, guard(2*i+1))
		}
	}
	return guards
}

func (s *sheet) literals(g guardSet) (literals []literal) {
	for _, l := range g.list() {
		literals = append(literals, literal{s.guards[l/2], l%2 == 1})
	}
	return literals
}

func (m *Miner) sheetOver(vars []*variable) *sheet {
	if s := m.sheets[keyOf(vars)]; s != nil {
		return s
	}
	v := m.vocabularyOver(vars)
	s := &sheet{Miner: m, vars: vars, known: map[uint64]bool{}, spent: map[string]bool{}, laws: map[guardSet][]form{}}
	m.sheets[keyOf(vars)] = s
	s.guards = slices.DeleteFunc(slices.Clone(v.plain), func(a *atom) bool { return a.cost[0] == never || guardRank(a) == 0 })
	slices.SortStableFunc(s.guards, func(a, b *atom) int { return cmp.Compare(guardRank(a), guardRank(b)) })
	s.guards = s.varying(s.guards)
	s.findPopulations(v)
	s.findQuantities(v)
	for _, w := range spread(m.worlds, tuning.SheetSamples) {
		if len(s.rows) < tuning.SheetRows {
			m.assignments(w, vars, func() { s.add(w) })
		}
	}
	s.dropRedundantQuantities()
	return s
}

// guardRank puts the atoms that tell a phase or a role before those that compare numbers. It is 0 for no guard.
func guardRank(a *atom) int {
	switch {
	case a.saysEmpty():
		return 2
	case a.cost[1] > tuning.PlainCost && a.relation != holds || a.cost[1] > tuning.RichCost:
		return 0
	case a.relation == holds && a.cost[1] > tuning.PlainCost:
		return 3
	case a.relation == holds, a.relation == inside, !a.a.hasInt, a.isDirect():
		return 1
	case a.a.isConstant() || a.b.isConstant():
		return 2
	}
	return 4
}

// varying keeps the first 64 atoms that are true in some samples and false in others.
func (s *sheet) varying(atoms []*atom) (kept []*atom) {
	for _, a := range atoms {
		if len(kept) < 64 && s.occursAs(a, isTrue) && s.occursAs(a, isFalse) {
			kept = append(kept, a)
		}
	}
	return kept
}

func (m *Miner) occursAs(a *atom, value truth) (found bool) {
	return slices.ContainsFunc(spread(m.worlds, tuning.SheetSamples), func(w *world) bool {
		m.assignments(w, a.vars, func() { found = found || a.in(w) == value })
		return found
	})
}

// read makes the row of a world, where the variables now stand.
func (s *sheet) read(w *world) *row {
	r := &row{passed: make([]uint64, s.tests), numbers: make([]int64, len(s.quantities))}
	for i, a := range s.guards {
		switch a.in(w) {
		case isTrue:
			r.yes |= 1 << i
		case isFalse:
			r.no |= 1 << i
		}
	}
	for _, p := range s.populations {
		p.survey(w, r)
	}
	for i, q := range s.quantities {
		r.numbers[i] = q.in(w, r)
	}
	s.work += (len(s.guards) + 2*s.tests + len(s.quantities)) / 8
	return r
}

var rowSeed = maphash.MakeSeed()

func (r *row) hash() uint64 {
	bytes := binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, r.yes), r.no)
	for _, members := range r.passed {
		bytes = binary.AppendUvarint(bytes, members)
	}
	for _, n := range r.numbers {
		bytes = binary.AppendVarint(bytes, n)
	}
	return maphash.Bytes(rowSeed, bytes)
}

// add takes in a row, and says whether it is new.
func (s *sheet) add(w *world) bool {
	r := s.read(w)
	key := r.hash()
	if s.known[key] {
		return false
	}
	s.rows, s.known[key] = append(s.rows, r), true
	clear(s.laws)
	return true
}

// rowsOf lists the different rows of a world that is no sample.
func (s *sheet) rowsOf(w *world) (rows []*row) {
	var keys []uint64
	s.assignments(w, s.vars, func() {
		if len(rows) < tuning.SheetTargets {
			if r := s.read(w); !slices.Contains(keys, r.hash()) {
				rows, keys = append(rows, r), append(keys, r.hash())
			}
		}
	})
	return rows
}

// verdict is what becomes of a candidate.
type verdict uint8

const (
	accepted verdict = iota
	refuted          // by a row that has been added
	rejected         // for good: it is not new, or it does not evaluate as the rows had it
)

// propose checks on all the samples that some premises imply a conclusion, and makes that a lemma.
func (s *sheet) propose(guards guardSet, defined []*core.Expr, conclusion *core.Expr) (*core.Expr, verdict) {
	var premises []*core.Expr
	literals := s.literals(guards)
	for _, l := range literals {
		if l.defined != nil && l.negated {
			premises = append(premises, l.expr())
		} else {
			premises = appendDistinct(premises, append(s.whereDefined(l.a, l.b), l.under(nil))...)
		}
	}
	premises = appendDistinct(premises, defined...)
	lemma := s.quantified(s.vars, premises, conclusion)
	text := lemma.String()
	if s.offered[text] != nil || !s.usesAll(premises, conclusion) {
		return nil, rejected
	}
	body := &term{expr: implication(premises, conclusion), vars: s.vars, transient: true}
	if w := s.witness(s.vars, append(literals, literal{&atom{relation: holds, a: body, vars: s.vars}, true})); w != nil {
		if s.add(w) {
			return nil, refuted
		}
		lemma = nil
	}
	if s.offered[text] = (&clause{}); lemma == nil {
		return nil, rejected
	}
	return lemma, accepted
}

// usesAll says that a lemma is not that of a sheet with fewer variables.
func (s *sheet) usesAll(premises []*core.Expr, conclusion *core.Expr) bool {
	free := core.FreeLocals(implication(premises, conclusion))
	return !slices.ContainsFunc(s.vars, func(v *variable) bool { return !slices.Contains(free, v.locals[len(v.locals)-1]) })
}

// whereDefined lists the conditions under which terms have values, as far as the layouts of the samples tell.
func (m *Miner) whereDefined(terms ...*term) (conditions []*core.Expr) {
	for _, t := range terms {
		if t == nil {
			continue
		}
		if t.owner == nil {
			for i := 0; i < len(t.operands) && t.pattern == nil && t.operands[i].layout != nil; i++ {
				conditions = appendDistinct(conditions, append(m.whereDefined(t.operands[i]), m.notScalar(t.operands[i])...)...)
			}
			continue
		}
		conditions = appendDistinct(conditions, slices.Concat(m.whereDefined(t.owner, t.key), m.notScalar(t.owner))...)
		if t.mayLackKey() {
			conditions = appendDistinct(conditions, core.New(core.In, t.key.expr, core.New(core.Domain, t.owner.expr)))
		}
	}
	return conditions
}

// notScalar says that a term is none of the marks, such as Nil, that its place has beside numbers or compound values.
func (m *Miner) notScalar(t *term) (conditions []*core.Expr) {
	for _, v := range t.scalars {
		if name := m.nameOf(v); name != nil && v.Kind() == value.KindModel {
			conditions = append(conditions, core.Negate(core.New(core.Eq, t.expr, name.expr)))
		}
	}
	return conditions
}

// mayLackKey says that an application may be outside its function's domain.
func (t *term) mayLackKey() bool {
	f := t.owner.layout
	switch {
	case f.entry == nil:
		return t.count < f.records
	case t.key.expr.Op == core.LocalRef && t.key.vars[0].indexes(t.key, t.owner):
		return false
	}
	return f.ownDomain || t.key.expr.Op == core.Add || slices.ContainsFunc(t.key.scalars, func(v value.Value) bool { return !f.key.has(v) })
}

// indexes says that a name of a variable ranges over the domain of a function.
func (v *variable) indexes(name, function *term) bool {
	set := v.set(name.slot, v.names)
	return set.expr.Op == core.Domain && set.operands[0] == function
}
