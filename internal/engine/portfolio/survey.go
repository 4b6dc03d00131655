package portfolio

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"kinduct/internal/core"
	"kinduct/internal/engine"
	"kinduct/internal/engine/lift"
	"kinduct/internal/sizing"
)

const (
	// firstBudget is the time that an instance gets in the first round of a hunt. It doubles with each round.
	firstBudget = 20 * time.Millisecond
	// solverRound is the first round in which the solver hunts too.
	solverRound = 4
	// maxSites is the number of instances that a hunt tries.
	maxSites = 64
)

// survey is what is known of single instances of the family, from the smallest up.
type survey struct {
	mu    sync.Mutex
	sites []*site
}

// site is an instance, with a board of what was found in it.
type site struct {
	instance *core.Instance
	board    *engine.Board
	spent    bool // it has nothing more to tell a hunt
}

// site finds or adds an instance.
func (s *survey) site(job *engine.Job, instance *core.Instance) *site {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, known := range s.sites {
		if slices.Equal(job.Family.Sizes(known.instance), job.Family.Sizes(instance)) {
			return known
		}
	}
	s.sites = append(s.sites, &site{instance: instance, board: job.Board.Fork(job.Board.Goals())})
	return s.sites[len(s.sites)-1]
}

// describe says at which sizes a goal was proved or searched. If below is not nil, only those that it accepts count.
func (s *survey) describe(family *sizing.Family, goal *engine.Goal, below func(*core.Instance) bool) (notes []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var proved, searched []string
	for _, site := range s.sites {
		name, steps := family.Describe(site.instance), site.board.Bound(goal)
		switch {
		case below != nil && !below(site.instance):
		case site.board.Outcome(goal).Verdict == engine.Proved:
			proved = append(proved, name)
		case steps >= 0 && !goal.IsLive():
			searched = append(searched, fmt.Sprintf("%s to %d steps", name, steps))
		case below != nil:
			searched = append(searched, name+" in part")
		}
	}
	if len(proved) > 0 {
		notes = append(notes, "It is proved at "+strings.Join(proved, "; ")+".")
	}
	if len(searched) > 0 {
		notes = append(notes, "No fault was found in a search of "+strings.Join(searched, "; ")+".")
	}
	return notes
}

// at makes a job for some goals in the site, on a new board.
func (s *site) at(job *engine.Job, goals []*engine.Goal) *engine.Job {
	at := job.At(s.instance)
	at.Board = job.Board.Fork(slices.DeleteFunc(slices.Clone(goals), func(goal *engine.Goal) bool {
		return s.board.Outcome(goal).Verdict == engine.Proved
	}))
	return at
}

// record keeps the proofs and bounds of a job made by at, and returns the goals with faults.
func (s *site) record(at *engine.Job) (faults []*engine.Goal) {
	for _, goal := range at.Board.Goals() {
		s.board.Reach(goal, at.Board.Bound(goal))
		switch outcome := at.Board.Outcome(goal); {
		case outcome.Verdict == engine.Proved:
			s.board.Settle(goal, outcome)
		case outcome.Verdict.Fault():
			faults = append(faults, goal)
		}
	}
	return faults
}

// hunt looks for faults in the small instances of a family that is endless or large. No instance can be
// searched to its end before the next is tried, so it goes in rounds, each with more instances and twice
// the time for each. In a large instance, a fault counts only once it has been lifted.
func (r *run) hunt(ctx context.Context, job *engine.Job, me *seat) error {
	instances := job.Family.Instances
	if job.Instance != nil {
		instances = job.Family.Small
	}
	for round, more := 0, true; more && ctx.Err() == nil; round++ {
		more = false
		count, unfinished := 0, 0
		for instance := range instances(ctx) {
			if count++; count > maxSites || job.Instance != nil && !r.isSmaller(instance, job.Instance) {
				break
			}
			s := r.survey.site(job, instance)
			if s.spent {
				continue
			}
			if err := r.visit(ctx, job, me, s, round); err != nil {
				return err
			}
			if !s.spent {
				more, unfinished = true, unfinished+1
			}
			if unfinished > len(job.Family.Params)*(2+2*round) || ctx.Err() != nil {
				break
			}
		}
	}
	return nil
}

// visit searches one site with each engine in turn.
func (r *run) visit(ctx context.Context, job *engine.Job, me *seat, s *site, round int) error {
	job.Board.Report(engine.Progress{Engine: job.Options.Engine, Phase: "searching " + job.Family.Describe(s.instance)})
	budget, cutShort := firstBudget<<round, false
	for _, search := range hunters(job.Options.Engine, round >= solverRound) {
		at := s.at(job, job.Board.Open())
		if len(at.Board.Goals()) == 0 {
			cutShort = false
			break
		}
		limited, cancel := me.limit(ctx, budget)
		err := search(limited, at)
		expired := limited.Err() != nil
		cancel()
		if err != nil && !expired {
			return err
		}
		cutShort = cutShort || expired
		if faults := s.record(at); len(faults) > 0 {
			s.spent = r.claim(ctx, job, me, at, faults, budget)
			return nil
		}
	}
	s.spent = !cutShort
	return nil
}

// liftFactor is how much more time a lift gets than the search that found the trace.
const liftFactor = 50

// claim settles goals by their faults in a small instance. It says that another visit would be of no use.
func (r *run) claim(ctx context.Context, job *engine.Job, me *seat, at *engine.Job, faults []*engine.Goal, budget time.Duration) (spent bool) {
	ctx, cancel := me.limit(ctx, liftFactor*budget)
	defer cancel()
	for _, goal := range faults {
		outcome, ok := at.Board.Outcome(goal), true
		if outcome.Instance = at.Instance; job.Instance != nil {
			stop := job.Board.Stats().Time("lift")
			outcome, ok = lift.Trace(ctx, job, goal, outcome)
			stop()
			outcome.Notes = append(outcome.Notes, fmt.Sprintf("The fault was first found at %s, where the trace may be shorter.", job.Family.Describe(at.Instance)))
		}
		if ok {
			job.Board.Settle(goal, outcome)
		}
	}
	return job.Instance != nil && ctx.Err() == nil
}

// isSmaller says that a comes before b in the order of the family's instances.
func (r *run) isSmaller(a, b *core.Instance) bool { return r.job.Family.Compare(a, b) < 0 }
