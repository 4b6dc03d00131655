// A vote is an atom that quantifies inside itself: it takes the members of a constant set of which a literal, or
// two, is true, and asks whether they are enough. Enough is one of the spec's thresholds, or one of its quorums,
// or just one member. With two literals it can say that a value may yet be chosen: a majority has either voted for
// it or is still free to.

package lemma

import (
	"math/bits"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/value"
)

// quorum is a test of the subsets of a constant scope. With neither threshold nor family, it takes least members.
type quorum struct {
	scope     *scope
	threshold *pattern
	family    *term
	least     int
	verdicts  map[*eval.Evaluator]*verdicts
}

// verdicts holds the answers of a quorum in one instance, by the bits of a subset.
type verdicts struct {
	test  *eval.Compiled
	known [256]truth
}

func (q *quorum) isWitness() bool { return q.least > 0 }

func (q *quorum) admits(w *world, subset uint64) truth {
	if q.isWitness() {
		return truthOf(bits.OnesCount64(subset) >= q.least)
	}
	v := q.verdicts[w.ev]
	if v == nil {
		v = &verdicts{}
		q.verdicts[w.ev] = v
		if q.threshold != nil {
			v.test = w.ev.Compile(q.threshold.expr, q.threshold.holes...)
		} else {
			set, one := &core.Local{Name: "S"}, &core.Local{Name: "Q"}
			v.test = w.ev.Compile(core.Bind(core.Exists, one, q.family.expr, core.New(core.Subseteq, core.Use(one), core.Use(set))), set)
		}
	}
	if subset < uint64(len(v.known)) && v.known[subset] != undefined {
		return v.known[subset]
	}
	var voters []value.Value
	for i, member := range q.scope.membersIn(w) {
		if subset>>i&1 != 0 {
			voters = append(voters, member[0])
		}
	}
	enough, err := v.test.Holds(w.state, nil, value.NewSet(voters...))
	if err != nil {
		return undefined
	}
	if subset < uint64(len(v.known)) {
		v.known[subset] = truthOf(enough)
	}
	return truthOf(enough)
}

func (m *Miner) findQuorums(thresholds []*pattern) {
	add := func(q *quorum) {
		q.verdicts = map[*eval.Evaluator]*verdicts{}
		if q.scope != nil && !slices.ContainsFunc(m.quorums, func(o *quorum) bool { return m.sameQuorum(q, o) }) {
			m.quorums = append(m.quorums, q)
		}
	}
	for _, p := range thresholds {
		add(&quorum{scope: m.scopeOf(p.sorts[0].members()), threshold: p})
	}
	for _, family := range m.families {
		add(&quorum{scope: m.scopeOf(family.member.sort.members()), family: family})
	}
	for _, s := range m.scopes {
		if s.constant {
			add(&quorum{scope: s, least: 1})
		}
	}
}

// HasQuorums says that the spec asks whether there are enough members of some set.
func (m *Miner) HasQuorums() bool {
	return slices.ContainsFunc(m.quorums, func(q *quorum) bool { return !q.isWitness() })
}

func (m *Miner) sameQuorum(a, b *quorum) bool {
	if a.scope != b.scope || a.isWitness() != b.isWitness() {
		return false
	}
	for _, w := range m.instances {
		for subset := range uint64(1) << min(8, len(a.scope.membersIn(w))) {
			if a.admits(w, subset) != b.admits(w, subset) {
				return false
			}
		}
	}
	return true
}

// needsThree says that in some instance two members are too few for a quorum, and all are enough.
func (m *Miner) needsThree(q *quorum) bool {
	return slices.ContainsFunc(m.instances, func(w *world) bool {
		n := len(q.scope.membersIn(w))
		return n > 2 && q.admits(w, 0b11) == isFalse && q.admits(w, 1<<n-1) == isTrue
	})
}

// poll is an atom over the inner variable of a scope, with its value for every member at once.
type poll struct {
	*atom
	voter   *variable
	outer   []*variable
	world   int
	place   int
	yes, no uint64
	defined bool
}

func (p *poll) take(w *world) {
	place := 0
	for _, v := range p.outer {
		place = place*tuning.ScopeMembers + v.at
	}
	if p.world == w.id && p.place == place {
		return
	}
	p.world, p.place, p.yes, p.no, p.defined = w.id, place, 0, 0, true
	p.voter.members = p.voter.membersIn(w)
	for p.voter.at = range p.voter.members {
		switch p.in(w) {
		case isTrue:
			p.yes |= 1 << p.voter.at
		case isFalse:
			p.no |= 1 << p.voter.at
		default:
			p.defined = false
		}
	}
}

// ballot is a poll or its negation.
type ballot struct {
	*poll
	negated bool
}

func (b ballot) bits() uint64 {
	if b.negated {
		return b.no
	}
	return b.yes
}

type vote struct {
	*quorum
	first, second ballot // the second may have no poll
	either        bool
}

func (v *vote) in(w *world) truth {
	if v.first.take(w); !v.first.defined {
		return undefined
	}
	subset := v.first.bits()
	if v.second.poll != nil {
		if v.second.take(w); !v.second.defined {
			return undefined
		}
		if v.either {
			subset |= v.second.bits()
		} else {
			subset &= v.second.bits()
		}
	}
	return v.admits(w, subset)
}

func (v *vote) expr() *core.Expr {
	body := literal{v.first.atom, v.first.negated}.expr()
	if v.second.poll != nil {
		if second := (literal{v.second.atom, v.second.negated}).expr(); v.either {
			body = core.Disj(body, second)
		} else {
			body = core.Conj(body, second)
		}
	}
	voter, all := v.first.voter.locals[0], v.scope.set(0, nil).expr
	switch {
	case v.threshold != nil:
		return core.Subst(v.threshold.expr, map[*core.Local]*core.Expr{v.threshold.holes[0]: core.Bind(core.Filter, voter, all, body)})
	case v.family != nil:
		one := &core.Local{Name: "Q"}
		return core.Bind(core.Exists, one, v.family.expr, core.Bind(core.Forall, voter, core.Use(one), body))
	}
	return core.Bind(core.Exists, voter, all, body)
}

// ballotsOver lists what the members of a scope can be asked, in terms of some variables.
func (m *Miner) ballotsOver(vars []*variable, s *scope) []ballot {
	voter := s.variable(-1)
	v := m.vocabularyOver(append(slices.Clip(vars), voter))
	var ballots []ballot
	for _, a := range slices.Concat(v.plain, v.existential) {
		if !slices.Contains(a.vars, voter) || a.relation == equal && a.a.direct && a.b.isConstant() || a.relation == holds && asksForQuorum(a.a.expr) {
			continue
		}
		p := &poll{atom: a, voter: voter, outer: slices.DeleteFunc(slices.Clone(a.vars), func(v *variable) bool { return v == voter })}
		if a.relation == matched && a.match.direct && a.cost[1] <= tuning.PartialCost+1 || a.cost[1] == tuning.PlainCost || a.relation == holds && a.cost[1] == tuning.RichCost {
			ballots = append(ballots, ballot{p, false}, ballot{p, true})
		}
	}
	return ballots
}

// votesOver lists the votes with one literal, or with two.
func (m *Miner) votesOver(vars []*variable, paired bool) []*atom {
	var atoms []*atom
	for _, q := range m.quorums {
		add := func(v vote, cost int) {
			a := &atom{relation: quorate, vote: &v, vars: vars, cost: [2]int{cost, cost}}
			if q.isWitness() {
				a.cost = [2]int{never, 2*cost - tuning.VoteCost + 1}
			}
			if len(atoms) < tuning.MostVotes {
				atoms = append(atoms, a)
			}
		}
		ballots := m.ballotsOver(vars, q.scope)
		for i, first := range ballots {
			if first.isSelf() {
				continue
			}
			if !paired {
				add(vote{quorum: q, first: first}, tuning.VoteCost)
			}
			if !paired || !first.isDeed() {
				continue
			}
			for j, second := range ballots {
				if second.poll == first.poll || second.isDeed() && !second.isSelf() && j < i || second.relation == matched && !second.match.whole {
					continue
				}
				if !second.isSelf() {
					add(vote{q, first, second, false}, tuning.VoteCost+tuning.SecondVoteCost)
				}
				if !q.isWitness() && !(second.isSelf() && second.negated) {
					add(vote{q, first, second, true}, tuning.VoteCost+tuning.SecondVoteCost)
				}
			}
		}
	}
	return atoms
}

// isSelf says that a ballot only asks who the member is. A candidate often counts its own vote with no message for it.
func (b ballot) isSelf() bool { return b.relation == equal && b.a.direct && b.b.direct }

// isDeed says that a ballot asks whether a member has done something, as against how two numbers compare.
func (b ballot) isDeed() bool {
	return !b.negated && b.relation != less && b.relation != subset && (b.relation != equal || !b.a.hasInt)
}
