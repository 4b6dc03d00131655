// A lemma with a quorum among its premises is seldom inductive: it says nothing until the step that completes the
// quorum, and then it is too late. What is inductive is the same lemma about a quorum that may yet be completed.
// That is too dear to be found in order of cost, since in a small instance there are many cheaper lemmas that spell
// out a part of it member by member. So it is looked for first, with the other literals kept as they are.

package lemma

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
)

// anticipate gives a lemma that is false in the worlds of an aim, and differs from one that was offered only in
// having a vote of two literals for a quorum. It is nil if there is none.
func (m *Miner) anticipate(failing *core.Expr, a *aim) *core.Expr {
	old := m.offered[failing.String()]
	if old == nil || old.table == nil || old.anticipated {
		return nil
	}
	at := slices.IndexFunc(old.cube, func(l int) bool { return old.table.literal(l).isQuorum() })
	if at < 0 {
		return nil
	}
	rest := slices.Delete(slices.Clone(old.cube), at, at+1)
	if slices.ContainsFunc(rest, func(l int) bool { return l >= 64*old.table.plainWords }) {
		return nil
	}
	for _, s := range m.searchesOf(a, old.table.vars, pairedTier) {
		if slices.ContainsFunc(rest, s.target.Has) {
			continue
		}
		if c := s.widest(rest); c != nil {
			m.offered[c.text], old.anticipated, c.anticipated = c, true, true
			return c.expr
		}
	}
	return nil
}

// widest completes some literals with the vote that is true most often, which makes the strongest lemma. A message
// with only some of its fields given is wider still, but seldom what the quorum is made of.
func (s *search) widest(given []int) *clause {
	var votes []int
	widths := map[int]int{}
	for last := range s.within(tuning.VoteCost + tuning.SecondVoteCost).Minus(s.target).All() {
		l, cube := s.table.literal(last), append(slices.Clip(given), last)
		if last < 64*s.plainWords || s.work > s.maxWork || !s.holdsAmong(cube, tuning.AnticipateSamples) {
			continue
		}
		if first := l.vote.first; first.relation != matched || first.match.whole {
			widths[last] = s.count(l, truthOf(!l.negated))
		}
		votes = append(votes, last)
	}
	slices.SortStableFunc(votes, func(a, b int) int { return widths[b] - widths[a] })
	for _, last := range votes {
		if cube := append(slices.Clip(given), last); s.work <= s.maxWork && s.holds(cube) {
			if c := s.strengthen(cube); s.offered[c.text] == nil {
				return c
			}
		}
	}
	return nil
}

// isQuorum says that a literal asks for enough members, by a vote or in the spec's own words.
func (l literal) isQuorum() bool {
	return !l.negated && (l.relation == quorate || l.relation == holds && asksForQuorum(l.a.expr))
}
