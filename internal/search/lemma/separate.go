package lemma

import (
	"context"
	"math/rand/v2"
	"slices"

	"kinduct/internal/base/bitset"
	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// aim is the searches for lemmas that are false in several worlds, at the same members.
type aim struct {
	worlds   []*world
	bias     int
	lists    [][]*variable
	searches map[tableKey][]*search
	fruitful [][]*variable // the lists that have given a lemma
}

func (m *Miner) newAim(bias int, worlds ...*world) *aim {
	lists := m.variableLists(worlds[0], nil, 0, 5+min(m.effort, 3))
	slices.SortStableFunc(lists, func(a, b []*variable) int { return weightOf(a) - weightOf(b) })
	return &aim{worlds: worlds, bias: bias, lists: lists, searches: map[tableKey][]*search{}}
}

// undercut adds to lemmas of some cost the cheaper ones over the same variables, which a variant may have hidden.
// If they are much cheaper they take their place, since a dear lemma is the likelier to be wrong.
func (m *Miner) undercut(ctx context.Context, a *aim, dear []*core.Expr, level int) []*core.Expr {
	for cost := max(tuning.BasicCost+1, level-a.bias); cost <= level; cost++ {
		cheap := m.lemmasAt(ctx, a, cost)
		if len(cheap) == 0 {
			continue
		} else if cost > level-tuning.MuchCheaper {
			return append(cheap, dear...)
		}
		for _, lemma := range dear {
			delete(m.offered, lemma.String())
		}
		return cheap
	}
	return dear
}

func (m *Miner) lemmasAt(ctx context.Context, a *aim, cost int) (lemmas []*core.Expr) {
	for tier := plainTier; tier <= pairedTier; tier++ {
		for _, vars := range a.lists {
			budget := cost - weightOf(vars)
			if budget < tier.leastCost() || tier > plainTier && weightOf(vars) > 4+m.effort {
				continue
			}
			if ctx.Err() != nil || m.work > m.maxWork || len(lemmas) >= tuning.LemmasPerState {
				return lemmas
			}
			if m.pace != nil {
				m.pace()
			}
			key := tableKey{keyOf(vars), tier}
			if _, ok := a.searches[key]; !ok {
				a.searches[key] = m.searchesOf(a, vars, tier)
			}
			for _, s := range a.searches[key] {
				if c := s.run(budget); c != nil {
					m.offered[c.text] = c
					lemmas, a.fruitful = append(lemmas, c.expr), append(a.fruitful, vars)
				}
			}
		}
	}
	return lemmas
}

// searchesOf starts a search for each different assignment. Two variables of one scope stand at different
// members, in order: a lemma with fewer variables serves where they are the same.
func (m *Miner) searchesOf(a *aim, vars []*variable, tier tier) []*search {
	t := m.tableOver(vars, tier)
	if tier != plainTier && t.words == t.plainWords {
		return nil
	}
	var assignments [][]member
	m.assignments(a.worlds[0], vars, func() {
		members := make([]member, len(vars))
		for i, v := range vars {
			if members[i] = v.members[v.at]; i > 0 && v.scope == vars[i-1].scope && v.at <= vars[i-1].at {
				return
			}
		}
		assignments = append(assignments, members)
	})
	var searches []*search
	for _, members := range assignments[:min(len(assignments), tuning.MinerSearches)] {
		target := make(bitset.Set, t.words)
		if slices.ContainsFunc(a.worlds, func(w *world) bool { return !t.addRow(target, w, members) }) {
			continue
		}
		m.work += len(a.worlds) * len(t.atoms) / 16
		if !slices.ContainsFunc(searches, func(s *search) bool { return slices.Equal(s.target, target) }) {
			searches = append(searches, &search{Miner: m, table: t, target: target})
		}
	}
	return searches
}

// addRow adds the literals that are false at some members of a world, if it has them.
func (t *table) addRow(set bitset.Set, w *world, members []member) bool {
	for i, v := range t.vars {
		v.members = v.membersIn(w)
		v.at = slices.IndexFunc(v.members, func(own member) bool { return slices.EqualFunc(own, members[i], value.Equal) })
		if v.at < 0 {
			return false
		}
	}
	for i, word := range t.row(w) {
		set[i] |= word
	}
	return true
}

// variableLists lists the ways to extend a list of variables, from a scope on, that a world has members for.
func (m *Miner) variableLists(w *world, vars []*variable, from, weight int) [][]*variable {
	lists := [][]*variable{vars}
	if len(vars) == min(tuning.LemmaVariables, 4+m.effort) {
		return lists
	}
	for _, s := range m.scopes[from:] {
		used := 0
		for _, v := range vars {
			if v.scope == s {
				used++
			}
		}
		if s.weight <= weight && used < len(s.membersIn(w)) {
			lists = append(lists, m.variableLists(w, append(slices.Clip(vars), s.variable(used)), s.id, weight-s.weight)...)
		}
	}
	return lists
}

func weightOf(vars []*variable) (weight int) {
	for _, v := range vars {
		weight += v.weight
	}
	return weight
}

// Survey gives short lemmas with no state to aim at. It separates crossings of samples, which have the
// variables of one sample but for one from another, until they stop yielding anything new.
func (m *Miner) Survey(ctx context.Context) []*core.Expr {
	const maxCost, patience, maxLemmas = tuning.SurveyCost, tuning.SurveyMisses, tuning.SurveyLemmas
	random := rand.New(rand.NewPCG(2, 2))
	var lemmas []*core.Expr
	var known []*term
	for misses := 0; misses < patience && len(lemmas) < maxLemmas && ctx.Err() == nil; misses++ {
		a, b := m.worlds[random.IntN(len(m.worlds))], m.worlds[random.IntN(len(m.worlds))]
		if a.ev != b.ev || len(a.state) == 0 {
			continue
		}
		w, i := m.newWorld(a.ev, slices.Clone(a.state)), random.IntN(len(a.state))
		w.state[i] = b.state[i]
		if slices.ContainsFunc(known, func(t *term) bool { return t.in(w) != value.Value(value.Bool(true)) }) {
			continue
		}
		for _, lemma := range m.seek(Target{Evaluator: w.ev, State: w.state}, maxCost).first(ctx) {
			lemmas, known, misses = append(lemmas, lemma), append(known, &term{expr: lemma}), 0
		}
	}
	return lemmas
}
