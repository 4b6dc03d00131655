package ic3

// Samples cost little, and spare the solver much. So a search starts with few, and takes more each time that
// its rounds have gone on for long or have met many new shapes.

import (
	"context"

	"kinduct/internal/base/tuning"
	"kinduct/internal/search/sample"
	"kinduct/internal/tla/core"
)

// effort is how many states are sampled breadth first, and how many queries a round may then make before more are.
type effort struct{ states, queries int }

var efforts = []effort{
	{tuning.IC3FirstStates, tuning.IC3FirstQueries}, {30 * tuning.IC3FirstStates, 4 * tuning.IC3FirstQueries}, {150 * tuning.IC3FirstStates, 0},
}

type samples struct {
	sampler  *sample.Sampler
	effort   int
	patience int            // how many misfits it takes
	misfits  [][]core.State // behaviours that left the shapes of their time

	// These are made anew for each round.
	states []core.State
	shapes []core.State
	table  *table
}

func (s *search) sample(ctx context.Context) {
	states := efforts[s.effort].states
	if s.sampler == nil {
		s.sampler = sample.New(ctx, s.job, s.job.Instance)
	}
	if s.sampler.Widen(ctx, states); !s.confirmSampledFaults() && !s.sampler.Complete() {
		for _, trace := range s.misfits {
			s.sampler.Follow(trace)
		}
		s.sampler.Grow(ctx, min(2*states, tuning.IC3RandomSteps))
		s.confirmSampledFaults()
	}
}

// confirmSampledFaults says whether it has left nothing to decide.
func (s *search) confirmSampledFaults() bool {
	for _, goal := range s.open() {
		if states, found := s.sampler.Fault(goal); found {
			s.confirm(goal, states)
		}
	}
	return len(s.open()) == 0
}

func (s *search) canSampleMore() bool { return !s.sampler.Complete() && s.effort+1 < len(efforts) }

func (s *search) sampleMore(ctx context.Context) {
	s.effort++
	s.sample(ctx)
}

// grow takes in a behaviour whose last state does not have the shapes of the samples.
func (s *search) grow(ctx context.Context, trace []core.State) {
	if _, err := s.ev.Replay(trace); err != nil || len(s.misfits) == s.patience {
		s.drop("the states keep taking new shapes, so IC3 cannot list them; try --engine induction, or add a CONSTRAINT", s.open()...)
		return
	}
	// What has grown once tends to go on growing, and a walk finds that out sooner than more rounds would.
	for range tuning.WalksPastMisfit {
		trace = append(trace, s.sampler.Wander(trace[len(trace)-1], tuning.MisfitWalkSteps)...)
	}
	if s.misfits = append(s.misfits, trace); len(s.misfits)%tuning.GrowthsPerEffort == 0 && s.canSampleMore() {
		s.sampleMore(ctx)
	} else {
		s.sampler.Follow(trace)
		s.confirmSampledFaults()
	}
}

func (s *search) tabulate() {
	defer s.job.Board.Stats().Time("ic3: tabulate")()
	s.states = s.sampler.States()
	s.table = newTable(len(s.job.Instance.Variables), s.states)
	s.shapes = s.table.spread()
	s.table.mirror(s.symmetry.generators(), !s.sampler.Complete())
}
