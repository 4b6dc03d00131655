package sweep

// One proof for many points. The first attempt is for the smallest box of ranges around all open points.
// If a point in it fails, the points above that one are tried. If the box is not decided, it is cut into
// slices on which the integer constants are fixed, since sets are abstracted more readily than arithmetic.

import (
	"context"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/check"
	"kinduct/internal/cli/grid"
	"kinduct/internal/search/engine"
)

func (r *run) mayCover() bool {
	provers := []engine.Name{engine.Auto, engine.Symbolic, engine.Induction, engine.IC3}
	return !r.Separate && slices.Contains(provers, r.Options.Engine)
}

func (r *run) cover(ctx context.Context, points []int) {
	groups := [][]int{points}
	for failures := 0; len(groups) > 0 && failures < tuning.SweepFailures && ctx.Err() == nil; groups = groups[1:] {
		group := r.open(groups[0])
		if len(group) < tuning.SweepFewestCovered {
			continue
		}
		result, err := r.check(ctx, r.box(group).Of(r.Model))
		switch {
		case err != nil:
			return // the single points report it
		case result.Verdict == engine.Proved:
			failures = 0
			r.keep(result)
			r.settleCovered(ctx, group, result)
		case result.Verdict == engine.Unknown:
			failures++
			if parts := r.slice(group); len(parts) > 1 {
				groups = append(groups, parts...)
			}
		default:
			failures++
			if rest := r.above(group, result.Params); len(rest) < len(group) {
				groups = append(groups, rest)
			}
		}
	}
}

func (r *run) box(group []int) grid.Point {
	box := slices.Clone(r.Points[group[0]])
	for _, i := range group {
		for a, p := range r.Points[i] {
			box[a].Min, box[a].Max = min(box[a].Min, p.Min), max(box[a].Max, p.Max)
		}
	}
	return box
}

// slice splits a group by the values of its integer constants.
func (r *run) slice(group []int) [][]int {
	var parts [][]int
	places := map[string]int{}
	for _, i := range group {
		key := slices.DeleteFunc(slices.Clone(r.Points[i]), func(p check.Param) bool { return p.IsSize }).String()
		if _, ok := places[key]; !ok {
			places[key], parts = len(parts), append(parts, nil)
		}
		parts[places[key]] = append(parts[places[key]], i)
	}
	return parts
}

// above returns the points that lie beyond a failing one on the first axis on which any do.
func (r *run) above(group []int, failing []check.Param) []int {
	for a, limit := range failing {
		rest := slices.DeleteFunc(slices.Clone(group), func(i int) bool { return r.Points[i][a].Min <= limit.Max })
		if len(rest) > 0 {
			return rest
		}
	}
	return nil
}

// settleCovered gives out the rows of a proof for a box. It speaks only of the points that the ASSUMEs allow,
// so they are evaluated at each. A point at which that fails is left to a check of its own.
func (r *run) settleCovered(ctx context.Context, group []int, proof *check.Result) {
	row := summarise(proof)
	row.CoveredBy, row.States = grid.Point(proof.Params).String(), nil
	for _, i := range r.open(group) {
		if r.excludeIfTooSmall(ctx, i) {
			continue
		}
		switch assumed, err := r.check(ctx, assumptions(r.Points[i].Of(r.Model))); {
		case err != nil:
		case assumed.RuledOut:
			r.settle(i, summarise(assumed))
		case assumed.Verdict == engine.Proved:
			r.settle(i, row)
		}
		if ctx.Err() != nil {
			return
		}
	}
}

// assumptions returns the model with no behaviour, so that only its ASSUMEs are checked.
func assumptions(m *check.Model) *check.Model {
	model, bare := *m, *m.Core
	bare.Init, bare.Next, bare.Fairness, bare.Properties, bare.CheckDeadlock = nil, nil, nil, nil, false
	model.Core = &bare
	return &model
}
