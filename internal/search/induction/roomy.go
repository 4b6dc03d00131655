// With three or four members, at most one is outside a quorum. Many a lemma holds for that reason alone, such as
// that every member has promised once two values were proposed, and it is cheaper than the one about quorums that
// holds at every size. Only samples with room for two members outside a quorum refute it.

package induction

import (
	"context"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/search/proof"
	"kinduct/internal/search/sample"
	"kinduct/internal/tla/sizing"
)

// roomy samples an instance with two more members in each set than the one that is searched.
type roomy struct {
	*sample.Sampler
	*judge
	work  int
	mined int // how many of its notable states the miner has
}

// newRoomy gives nil if there is no such instance, or if the search can finish the proof in its own.
func (s *search) newRoomy(ctx context.Context) *roomy {
	f, small := s.job.Family, s.Domain.Instance
	if small == s.job.Instance {
		if s.samplers[0].Complete() || !s.addAbstractDomain(ctx) {
			return nil
		}
		f, small = s.wider, s.wider.Only()
	}
	sizes := f.Sizes(small)
	for i, param := range f.Params {
		if param.IsSet {
			sizes[i] += 2
		}
	}
	instance := f.Instance(sizes...)
	if !sizing.Satisfies(ctx, instance) {
		return nil
	}
	sampler := s.newSampler(ctx, instance)
	return &roomy{Sampler: sampler, judge: newJudge(sampler.Evaluator)}
}

// addAbstractDomain has the job's one instance tried first with its sets abstract, however small they are, and says
// whether it has such sets. Where there are quantifiers anyway, a case for each quorum only multiplies them.
func (p *prover) addAbstractDomain(ctx context.Context) bool {
	if p.wider == nil {
		p.wider = p.job.Family.WithListedSets(ctx, tuning.LeastAbstract)
		if domain, ok := proof.Abstract(ctx, p.job, tuning.LeastAbstract); ok && !slices.ContainsFunc(p.realms, (*realm).IsAbstract) {
			p.realms = append(p.realms, &realm{Domain: domain})
		}
		if len(p.realms) == 2 && p.realms[1].IsAbstract() {
			slices.Reverse(p.realms)
		}
	}
	return len(p.wider.Abstract()) > 0
}

// abstractListedSets has a large instance tried first with the sets that its model file lists abstract too. A case for
// each of their members multiplies the counters of the quorums, of which the solver must compare every two.
func (p *prover) abstractListedSets(ctx context.Context) {
	if p.job.Instance == nil || len(p.realms) == 0 || !p.realms[0].IsAbstract() {
		return
	}
	if domain, ok := proof.Abstract(ctx, p.job, tuning.LeastAbstract); ok && len(domain.Options.Abstract) > len(p.realms[0].Options.Abstract) {
		p.realms = slices.Insert(p.realms, 0, &realm{Domain: domain})
	}
}

// sampleRoomy keeps the larger instance's samples in step with mining.
func (s *search) sampleRoomy(ctx context.Context) {
	r := s.roomy
	r.work += s.unsampled
	if steps := min(tuning.FirstRoomySteps+max(0, r.work-tuning.RoomyFreeWork)/tuning.MinerWorkPerRoomyStep, tuning.MostRoomySteps<<s.effort) - r.Steps(); steps >= tuning.LeastRoomySteps {
		s.growRoomy(ctx, steps)
	}
}

// growRoomy takes more steps in the larger instance, if there is one, and says whether they refute a lemma.
func (s *search) growRoomy(ctx context.Context, steps int) bool {
	r := s.roomy
	if r == nil {
		return false
	}
	r.Grow(ctx, steps)
	// A size that the job does not ask about may be one at which the protocol does not work.
	if slices.ContainsFunc(s.open(), r.HasFault) {
		s.roomy = nil
		return false
	}
	states := r.Notable(r.mined)
	r.mined += len(states)
	return s.accept(ctx, r.judge, states)
}
