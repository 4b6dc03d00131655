// When a goal has fallen, its counterexample is ruled out only by fallen lemmas, each of which has a counterexample of
// its own. That is the graph of what supports what, with its gaps, and a new lemma for any state in it may close the
// goal. The search goes deep while lemmas come cheap, and turns back for a substitute where the support of one is dear.
//
// A counterexample is wrong in many ways, so most lemmas that rule it out are beside the point. One that is needed
// also rules out the like examples: those that break the same claim by the same action.

package induction

import (
	"cmp"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/search/lemma"
	"kinduct/internal/search/proof"
	"kinduct/internal/tla/core"
)

// gap picks the example in the support of a fallen claim for which to seek lemmas next, or nil if all are exhausted.
func (p *pool) gap(root *proof.Claim) (best *example) {
	first, least := p.standing[root].felled, 0
	if first == nil {
		return nil
	}
	distances, queue := map[*example]int{first: 0}, []*example{first}
	for len(queue) > 0 {
		slices.SortStableFunc(queue, func(a, b *example) int { return distances[a] - distances[b] })
		e, price := queue[0], distances[queue[0]]
		queue = queue[1:]
		if best != nil && price >= least {
			break
		}
		for rank, b := range p.blockers(e) {
			distance := distances[e] + tuning.SupportDepthPrice + tuning.RankPrice*rank
			if price += tuning.BlockerPrice; b.incidental {
				distance += tuning.IncidentalPrice
			} else if rank == 0 {
				price += tuning.SubstitutePrice
			}
			if old, known := distances[b.felled]; !known {
				distances[b.felled], queue = distance, append(queue, b.felled)
			} else {
				distances[b.felled] = min(old, distance)
			}
		}
		if e.quest != nil {
			price += tuning.LemmaCostPrice * e.quest.Level()
		}
		if (e.quest == nil || !e.quest.IsOver()) && (best == nil || price < least) {
			best, least = e, price
		}
	}
	return best
}

// deadEnds lists the states into which the lemmas for an example have fallen. A substitute that is false in one of them
// would most likely fall there too.
func (p *pool) deadEnds(e *example) (ends []lemma.Samples) {
	for _, b := range p.blockers(e) {
		if f := b.felled; f.staysInside && !b.incidental {
			ends = append(ends, lemma.Samples{Evaluator: f.judge.ev, States: []core.State{f.after}})
		}
	}
	return ends
}

// like lists the latest examples that break the same claim as one, by the same action.
func (p *pool) like(e *example) []*example {
	like := slices.DeleteFunc(slices.Clone(p.examples), func(o *example) bool { return o.claim != e.claim || o.action != e.action })
	return like[max(0, len(like)-tuning.LikeExamples):]
}

// blocker is a fallen lemma that rules out an example.
type blocker struct {
	felled     *example
	excluded   int // of the like examples
	incidental bool
}

// blockers lists one for each example that has felled any, those that rule out the most first.
func (p *pool) blockers(e *example) (blockers []blocker) {
	like := p.like(e)
	for _, claim := range p.claims {
		if !claim.IsPredicate() || !p.mayHold(claim) || p.stands(claim) || e.satisfies(claim) {
			continue
		}
		b := blocker{felled: p.standing[claim].felled}
		for _, o := range like {
			if !o.satisfies(claim) {
				b.excluded++
			}
		}
		b.incidental = 2*b.excluded < len(like)
		blockers = append(blockers, b)
	}
	slices.SortStableFunc(blockers, func(a, b blocker) int { return cmp.Compare(b.excluded, a.excluded) })
	seen := map[*example]bool{}
	return slices.DeleteFunc(blockers, func(b blocker) bool {
		known := seen[b.felled]
		seen[b.felled] = true
		return known
	})
}
