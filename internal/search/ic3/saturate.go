package ic3

// If the samples are all the reachable states, a clause that holds of them is an invariant, so every lemma
// belongs to every frame and no frames are kept. A state from which a step breaks a goal or a lemma is then
// unreachable, and is excluded by one more lemma, until there is no such state. What a query has shown of one
// lemma stays true as others are added.

import "kinduct/internal/formula/smt"

func (r *round) saturate() {
	var duties []*smt.Term
	for _, f := range r.faults {
		duties = append(duties, f.term)
	}
	for i := 0; i < len(duties); i++ {
		for r.sat(duties[i]) {
			c := r.describe() // not lifted: the more literals, the simpler the lemma that they allow
			r.reached(&proofObligation{cube: c})
			l := r.excluding(r.shrink(c))
			if l.wide != nil && r.table.closed {
				if wide := r.encodeLemma(l.wide[0]); wide != nil {
					l = wide
				}
			}
			l.level = 1
			r.lemmas = append(r.lemmas, l)
			r.solver.Assert(l.now)
			duties = append(duties, r.b.And(r.moves, r.b.Not(l.next)))
			r.watchBoard()
		}
	}
	r.conclude(0)
}

// shrink returns a small cube that holds all of c and no sample.
func (r *round) shrink(c cube) cube {
	g := r.newGuesser(c)
	small := g.smallest(0)
	if small == nil {
		small = g.greedy()
		for i := len(small) - 1; i >= 0; i-- {
			if rest := small.without(i); r.samplesIn(rest).First() < 0 {
				small = rest
			}
		}
	}
	for i, l := range small {
		if l.bound != nil {
			small[i] = r.boundLiteral(r.weakest(small, i))
		}
	}
	return small
}
