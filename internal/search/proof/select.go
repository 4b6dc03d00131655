// A solver that is lost among many hypotheses is often quick with a few. As in SInE (Hoder and Voronkov), those that
// share a rare variable with the claim are the likeliest to bear on it.

package proof

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
)

// ranked lists the hypotheses but a duty's own claim, the most relevant first.
func (c *Checker) ranked(d *duty) []*Claim {
	others := slices.DeleteFunc(c.Hypotheses(), func(h *Claim) bool { return h == d.claim })
	own, readers, reads := core.Variables(d.claim.Expr), map[*core.Variable]float64{}, map[*Claim][]*core.Variable{}
	if d.claim.Expr == nil && d.Place >= 0 {
		own = Reads(c.Actions()[d.Place])
	}
	for _, h := range others {
		reads[h] = core.Variables(h.Expr)
		for _, v := range reads[h] {
			readers[v]++
		}
	}
	relevance := map[*Claim]float64{}
	for _, h := range others {
		for _, v := range reads[h] {
			if slices.Contains(own, v) {
				relevance[h] += 1 / readers[v]
			}
		}
	}
	return slices.SortedStableFunc(slices.Values(others), func(a, b *Claim) int { return cmp.Compare(relevance[b], relevance[a]) })
}

// selection gives some hypotheses for a duty: at the first tries ever more of the most relevant, and then draws that
// favour those.
func (c *Checker) selection(d *duty, try int) (some []*Claim) {
	if d.claim.IsHypothesis() && c.Has(d.claim) {
		some = append(some, d.claim)
	}
	ranked, random := c.ranked(d), rand.New(rand.NewPCG(uint64(c.job.Options.Seed), uint64(try)))
	for rank, h := range ranked {
		if try < tuning.RankedSelections && rank < 2<<try ||
			try >= tuning.RankedSelections && random.IntN(len(ranked)+2*rank) < len(ranked)*3/4 {
			some = append(some, h)
		}
	}
	return some
}

// Reads lists the variables whose present values an action or a predicate reads, by Index.
func Reads(e *core.Expr) (read []*core.Variable) {
	core.WalkCalls(e, func(part *core.Expr) bool {
		if part.Op == core.VarRef && !slices.Contains(read, part.Var) {
			read = append(read, part.Var)
		}
		return part.Op != core.Unchanged && (part.Op != core.Prime || part.Args[0].Op != core.VarRef)
	})
	slices.SortFunc(read, func(a, b *core.Variable) int { return a.Index - b.Index })
	return read
}
