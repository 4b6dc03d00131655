package portfolio

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/sizing"
)

// maxNamed is how many searched instances a note on an undecided goal names.
const maxNamed = 6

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
		if job.Family.Compare(known.instance, instance) == 0 {
			return known
		}
	}
	s.sites = append(s.sites, &site{instance: instance, board: engine.NewBoard(job.Family.At(instance), job.Board.Goals(), true)})
	return s.sites[len(s.sites)-1]
}

// describe says at which sizes a goal was proved or searched. If below is not nil, only those that it accepts count.
func (s *survey) describe(family *sizing.Family, goal *engine.Goal, below func(*core.Instance) bool) (notes []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var proved []*core.Instance
	var searched []string
	sites := slices.Clone(s.sites)
	slices.SortFunc(sites, func(a, b *site) int { return family.Compare(a.instance, b.instance) })
	for _, site := range sites {
		name, steps := family.Describe(site.instance), site.board.Bound(goal)
		switch {
		case below != nil && !below(site.instance), site.board.Outcome(goal).Verdict.Fault():
		case site.board.Outcome(goal).Verdict == engine.Proved:
			proved = append(proved, site.instance)
		case steps >= 0 && !goal.IsLive():
			searched = append(searched, fmt.Sprintf("%s to %d steps", name, steps))
		case below != nil:
			searched = append(searched, name+" in part")
		}
	}
	if len(proved) > 0 {
		notes = append(notes, "It is proved at "+describeAll(family, proved)+".")
		for _, set := range family.Reordered() {
			notes = append(notes, "That is with model values in "+set.Name+", which a CHOOSE or a fold may take in another order than its listed members.")
		}
	}
	if more := len(searched) - maxNamed; more > 1 && (below == nil || len(family.SetsOfSets) > 0) {
		searched = append(searched[:maxNamed], fmt.Sprintf("and %d larger instances", more))
	}
	if len(searched) > 0 {
		notes = append(notes, "No fault was found in a search of "+strings.Join(searched, "; ")+".")
	}
	return notes
}

// describeAll names instances that are in order, with a range for a run of sizes.
func describeAll(family *sizing.Family, instances []*core.Instance) string {
	var names []string
	tried := len(instances)
	instances = slices.CompactFunc(instances, func(a, b *core.Instance) bool { return slices.Equal(family.Sizes(a), family.Sizes(b)) })
	size := func(i int) int { return family.Sizes(instances[i])[0] }
	for i := 0; i < len(instances); i++ {
		name, first := family.DescribeSizes(instances[i]), i
		for len(family.Params) == 1 && i+1 < len(instances) && size(i+1) == size(i)+1 {
			i++
		}
		if i > first {
			name += fmt.Sprint("..", size(i))
		}
		names = append(names, name)
	}
	text := strings.Join(names, "; ")
	if len(family.SetsOfSets) > 0 {
		text += fmt.Sprintf(" (in %d of the instances that %s=any allows)", tried, family.SetsOfSets[0].Const.Name)
	}
	return strings.TrimSpace(text)
}

// at makes a job for some goals in the site, on a new board.
func (s *site) at(job *engine.Job, goals []*engine.Goal) *engine.Job {
	isProved := func(goal *engine.Goal) bool { return s.board.Outcome(goal).Verdict == engine.Proved }
	return job.GoalsAt(s.instance, slices.DeleteFunc(slices.Clone(goals), isProved)...)
}

// record keeps the outcomes and bounds of a job made by at, and returns the goals with faults.
func (s *site) record(at *engine.Job) (faults []*engine.Goal) {
	for _, goal := range at.Board.Goals() {
		s.board.Reach(goal, at.Board.Bound(goal))
		outcome := at.Board.Outcome(goal)
		if s.board.Settle(goal, outcome); outcome.Verdict.Fault() {
			faults = append(faults, goal)
		}
	}
	return faults
}
