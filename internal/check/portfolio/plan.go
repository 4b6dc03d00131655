package portfolio

import (
	"context"
	"slices"
	"time"

	"kinduct/internal/base/tuning"
	"kinduct/internal/search/bmc"
	"kinduct/internal/search/engine"
	"kinduct/internal/search/ic3"
	"kinduct/internal/search/induction"
	"kinduct/internal/search/liveness"
	"kinduct/internal/search/simulate"
)

func proves(name engine.Name) bool {
	return name.IsPortfolio() || name == engine.Induction || name == engine.IC3
}

// largestSet is the greatest --size of the job's one instance, or 0.
func (r *run) largestSet() int {
	if r.job.Instance == nil {
		return 0
	}
	return r.job.Family.Largest(r.job.Instance)
}

func (r *run) isLarge() bool { return r.largestSet() >= tuning.LargeSize }

// plan chooses the entrants for the engine that was asked for.
func (r *run) plan() []entrant {
	if entrants, ok := r.planForRun(); ok {
		return entrants
	}
	name := r.job.Options.Engine
	if !name.IsPortfolio() {
		if r.job.Instance == nil && !proves(name) {
			return []entrant{{name: name, run: r.hunt, helper: true}}
		}
		return append(alone(name), r.liveProvers()...)
	}
	entrants := provers(0)
	switch {
	case r.job.Instance == nil:
		entrants = append(entrants, entrant{name: name, run: r.hunt, weight: tuning.HelperWeight, helper: true, memoryMB: tuning.SharedMemoryMB})
	case r.isLarge():
		entrants = append(entrants, entrant{name: name, run: r.hunt, weight: tuning.HelperWeight, helper: true, memoryMB: tuning.SharedMemoryMB})
		// The larger the instance, the less a search of it promises.
		delay := min(time.Duration(r.largestSet())*tuning.SearchDelayPerMember, tuning.LongestSearchDelay)
		if !r.resized {
			delay = 0 // a model file that was written for TLC can most likely be enumerated
		}
		entrants = append(entrants, r.searchers(name, delay, tuning.LargeSearchShare)...)
	case name == engine.Auto:
		// Enumeration decides many a model in less time than a proof takes, if nothing else holds a core.
		entrants = append(provers(tuning.HeadStart), r.searchers(name, 0, 1)...)
	default:
		entrants = append(entrants, r.searchers(name, 0, 1)...)
	}
	entrants = append(entrants, r.liveProvers()...)
	slices.SortStableFunc(entrants, func(a, b entrant) int { return int(a.delay - b.delay) })
	return entrants
}

// alone gives the entrants of a single engine.
func alone(name engine.Name) (entrants []entrant) {
	for _, run := range engines[name] {
		entrants = append(entrants, entrant{name: name, run: plain(run)})
	}
	return entrants
}

// engines holds what each --engine runs side by side.
var engines = map[engine.Name][]search{
	engine.Explicit:  {liveness.Run},
	engine.Simulate:  {simulate.Run},
	engine.Induction: {induction.Run},
	engine.BMC:       {bmc.Run, bmc.Lassos},
	engine.IC3:       {ic3.Run},
}

// provers are the engines that can cover a whole family.
func provers(delay time.Duration) []entrant {
	return []entrant{
		{name: engine.Induction, run: plain(induction.Run), delay: delay, weight: tuning.InductionWeight, bursts: true},
		{name: engine.IC3, run: plain(ic3.Run), delay: max(delay, tuning.Opening), weight: tuning.IC3Weight},
	}
}

// searchers are the engines that walk the states of the job's one instance.
func (r *run) searchers(name engine.Name, delay time.Duration, weight float64) []entrant {
	enumeration := entrant{name: engine.Explicit, run: plain(liveness.Run), delay: delay, weight: tuning.EnumerationWeight * weight, wide: true}
	if !r.isLarge() { // otherwise the progress of the hunt is mixed with its own
		enumeration.run, enumeration.weight = r.trend.favour(liveness.Run), tuning.EnumerationCore*enumeration.weight
	}
	if name == engine.Symbolic || r.job.Options.Enumeration.DiskMB != 0 {
		enumeration.memoryMB = tuning.SharedMemoryMB
	}
	faultless := make(chan struct{})
	if name == engine.Symbolic {
		enumeration.weight, enumeration.wide, enumeration.helper = tuning.RefutationWeight*weight, false, true
		enumeration.run = plain(func(ctx context.Context, job *engine.Job) error { return refute(ctx, job, faultless) })
	}
	if r.largestSet() >= tuning.HopelessSize {
		enumeration.memoryMB = tuning.HopelessMemoryMB
	}
	simulation := entrant{name: engine.Simulate, run: plain(until(faultless, simulate.Run)), delay: max(delay, tuning.Opening/2), weight: tuning.SimulationWeight, helper: true}
	if len(r.job.Board.OpenLive()) > 0 {
		simulation.weight = 2.5 // no other engine finds a deep lasso in a large model
	}
	entrants := []entrant{enumeration, simulation}
	if r.largestSet() < tuning.UnlistedSize {
		// The unrolling goes on where there is no fault to find, since it proves an algorithm that terminates.
		unrolling := entrant{name: engine.BMC, delay: max(delay, tuning.Opening), weight: tuning.HelperWeight * weight, helper: true}
		lassos := unrolling
		unrolling.run = fading(faultless, bmc.Run)
		lassos.run = plain(until(faultless, bmc.Lassos))
		entrants = append(entrants, unrolling, lassos)
	}
	return entrants
}

// hunters are the engines with which a hunt visits an instance.
func hunters(name engine.Name, withSolver bool) []search {
	switch {
	case !name.IsPortfolio():
		return engines[name]
	case withSolver:
		return []search{liveness.Run, simulate.Run, bmc.Run, bmc.Lassos}
	}
	return []search{liveness.Run, simulate.Run}
}

// clearers are the entrants that decide a small instance, or search it to a given depth.
func clearers(name engine.Name) []entrant {
	if name == engine.Simulate || name == engine.Explicit {
		return alone(engine.Explicit)
	}
	entrants := []entrant{
		{name: engine.Explicit, run: plain(liveness.Run), weight: tuning.HelperWeight},
		{name: engine.Simulate, run: plain(simulate.Run), delay: tuning.Stagger, weight: tuning.SimulationWeight, helper: true},
		{name: engine.BMC, run: plain(bmc.Run), delay: 2 * tuning.Stagger, weight: tuning.HelperWeight},
	}
	return append(entrants, provers(6*tuning.Stagger)...)
}
