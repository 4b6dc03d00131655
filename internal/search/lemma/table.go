package lemma

import (
	"slices"

	"kinduct/internal/base/bitset"
	"kinduct/internal/base/tuning"
)

// tier says which of the numerous atoms a table has besides the plain ones. A lemma takes just one of them.
type tier uint8

const (
	plainTier tier = iota
	existentialTier
	pairedTier
)

// leastCost is that of a tier's cheapest literal.
func (t tier) leastCost() int {
	return [...]int{tuning.PlainCost, tuning.RichCost + 1, tuning.VoteCost + tuning.SecondVoteCost}[t]
}

const (
	maxLiteralCost = tuning.VoteCost + 2*tuning.SecondVoteCost + 1
)

// varsKey identifies a list of variables, which has room for the one inside a vote.
type varsKey [tuning.LemmaVariables + 1]*variable

func keyOf(vars []*variable) (key varsKey) {
	copy(key[:], vars)
	return key
}

type tableKey struct {
	vars varsKey
	tier tier
}

// table holds the lemmas over one list of variables, implicitly, as a list of atoms. Its rows are those
// assignments in the samples that have refuted a candidate, each as the set of literals that are false there.
// A set of literals has atom i at 2i, and its negation at 2i+1.
type table struct {
	vars       []*variable
	atoms      []*atom // with nil for padding, so that the numerous ones start a word
	plainWords int
	words      int
	rows       []bitset.Set
	affordable []bitset.Set // by cost
	// leastNumerous is the cost of the cheapest atom after the plain ones.
	leastNumerous int
}

func (m *Miner) tableOver(vars []*variable, tier tier) *table {
	key := tableKey{keyOf(vars), tier}
	if t := m.tables[key]; t != nil {
		return t
	}
	v := m.vocabularyOver(vars)
	t := &table{vars: vars, leastNumerous: tier.leastCost(), plainWords: (len(v.plain) + 31) / 32}
	t.atoms = append(slices.Clone(v.plain), make([]*atom, 32*t.plainWords-len(v.plain))...)
	if tier == existentialTier {
		t.atoms = append(t.atoms, v.existential...)
	}
	if tier != plainTier {
		t.atoms = append(t.atoms, m.votesOver(vars, tier == pairedTier)...)
	}
	t.words = (len(t.atoms) + 31) / 32
	for cost := range maxLiteralCost + 1 {
		set := make(bitset.Set, t.words)
		for i := range 2 * len(t.atoms) {
			if l := t.literal(i); l.atom != nil && l.price() != never && l.price() <= cost {
				set.Add(i)
			}
		}
		t.affordable = append(t.affordable, set)
	}
	m.tables[key] = t
	return t
}

func (t *table) literal(i int) literal { return literal{t.atoms[i/2], i%2 == 1} }

// within gives the literals that cost no more than a budget.
func (t *table) within(budget int) bitset.Set {
	return t.affordable[max(0, min(budget, len(t.affordable)-1))]
}

// row gives the literals that are false where the variables now stand.
func (t *table) row(w *world) bitset.Set {
	row := make(bitset.Set, t.words)
	for i, a := range t.atoms {
		if a == nil {
			continue
		}
		switch a.in(w) {
		case isFalse:
			row.Add(2 * i)
		case isTrue:
			row.Add(2*i + 1)
		}
	}
	return row
}

// witness looks in the samples for a place where none of the literals is false. If there is one, it leaves the
// variables standing there.
func (m *Miner) witness(vars []*variable, cube []literal) *world {
	return m.witnessAmong(m.worlds, vars, cube)
}

func (m *Miner) witnessAmong(worlds []*world, vars []*variable, cube []literal) *world {
	if len(worlds) == 0 {
		return nil
	}
	// Each literal is tested as soon as its variables stand.
	stages := make([][]literal, len(vars)+1)
	for _, l := range cube {
		stage := 0
		for _, v := range l.vars {
			stage = max(stage, slices.Index(vars, v)+1)
		}
		stages[stage], l.errors = append(stages[stage], l), 0
	}
	for i, w := range worlds {
		m.work++
		if satisfy(w, vars, stages) {
			// A world that refutes one candidate is likely to refute the next.
			worlds[i], worlds[i/8] = worlds[i/8], w
			return w
		}
	}
	return nil
}

func satisfy(w *world, vars []*variable, stages [][]literal) bool {
	for _, l := range stages[0] {
		switch l.in(w) {
		case l.refutation():
			return false
		case undefined:
			l.errors++
		}
	}
	if len(vars) == 0 {
		return true
	}
	v := vars[0]
	v.members = v.membersIn(w)
	for v.at = range v.members {
		if satisfy(w, vars[1:], stages[1:]) {
			return true
		}
	}
	return false
}
