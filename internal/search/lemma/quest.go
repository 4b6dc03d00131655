package lemma

import (
	"context"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
)

// Target is a state to rule out.
type Target struct {
	Evaluator *eval.Evaluator
	State     core.State
	// Variants differ from the state in what is beside the point, and the first has the fewest members in its
	// sets. A lemma that is false in them too is likely to be the one that is needed. Any other costs Bias more.
	Variants []core.State
	Bias     int
	// Wary says that cheap lemmas for like states have been beside the point, so those too are held to the variants.
	Wary bool
	// Broken, if set, is what the step from the state to Next breaks.
	Broken *core.Expr
	Next   core.State
	// Fails says that the evaluation of a step from the state fails.
	Fails bool
}

// Quest is the search for lemmas that hold on all the samples and not in one target. It goes up by levels of cost, and
// at each it asks every source. It never gives a lemma that the miner has given before.
type Quest struct {
	m           *Miner
	target      Target
	world       *world
	avoided     []*world
	variants    []*world
	aims        []*aim // the last is at the target alone
	level, last int
	spent       int

	rows           map[*sheet][]*row // of the target
	prices         map[*candidate]int
	anticipated    bool
	preconditioned bool
	exhausted      map[sheetSource]int // the level up to which each has no more
}

// Seek starts a quest.
func (m *Miner) Seek(target Target) *Quest {
	return m.seek(target, tuning.MostLemmaCost+tuning.RichCost*m.effort)
}

func (m *Miner) seek(target Target, maxCost int) *Quest {
	q := &Quest{m: m, target: target, world: m.newWorld(target.Evaluator, target.State), level: tuning.PlainCost, last: maxCost, rows: map[*sheet][]*row{}, prices: map[*candidate]int{}, exhausted: map[sheetSource]int{}}
	for _, state := range target.Variants {
		q.variants = append(q.variants, m.newWorld(target.Evaluator, state))
	}
	if q.aims = []*aim{m.newAim(0, q.world)}; q.variants != nil {
		q.aims = []*aim{m.newAim(0, append(q.variants, q.world)...), m.newAim(target.Bias, q.world)}
	}
	return q
}

// Avoid makes the next lemmas of the quest hold of some states that are no samples.
func (q *Quest) Avoid(states ...Samples) {
	q.avoided = nil
	for _, group := range states {
		for _, state := range group.States {
			q.avoided = append(q.avoided, q.m.newWorld(group.Evaluator, state))
		}
	}
}

// Level is the cost of the lemmas that are sought now.
func (q *Quest) Level() int { return q.level }

// IsOver says that the quest has used up its levels or its work.
func (q *Quest) IsOver() bool {
	return q.level > q.last+q.aims[len(q.aims)-1].bias || q.spent > q.allowed()
}

func (q *Quest) allowed() int { return tuning.MinerWork << (2 * min(q.m.effort, 4)) }

// Work measures what the last Next took. A million is a few tenths of a second.
func (m *Miner) Work() int { return m.work }

// Next gives some lemmas of the present level. If there are none, it goes up a level.
func (q *Quest) Next(ctx context.Context) (lemmas []*core.Expr) {
	m := q.m
	m.work, m.maxWork = 0, q.allowed()-q.spent
	m.avoided = q.avoided
	defer func() { q.spent, m.avoided = q.spent+m.work, nil }()
	if !q.anticipated && q.target.Broken != nil {
		q.anticipated = true
		for _, a := range q.aims {
			if lemma := m.anticipate(q.target.Broken, a); lemma != nil {
				return []*core.Expr{lemma}
			}
		}
	}
	if q.isTimeForPreconditions() {
		if q.findPreconditions(); q.target.Fails {
			if lemmas = q.fromReserve(); lemmas != nil {
				return lemmas
			}
		}
	}
	lemmas = slices.Concat(q.laws(ctx), q.clauses(ctx))
	if q.level > tuning.BasicCost {
		lemmas = append(lemmas, q.others(ctx)...)
	}
	if len(lemmas) == 0 {
		q.level++
	}
	return lemmas
}

// first gives the cheapest lemmas, or none.
func (q *Quest) first(ctx context.Context) (lemmas []*core.Expr) {
	for len(lemmas) == 0 && !q.IsOver() && ctx.Err() == nil {
		lemmas = q.Next(ctx)
	}
	return lemmas
}

// Separate gives the first lemmas of a quest.
func (m *Miner) Separate(ctx context.Context, target Target) []*core.Expr {
	return m.Seek(target).first(ctx)
}

// costAt is that of the lemmas that an aim gives at a level. Its bias sets in by degrees.
func (a *aim) costAt(level int) int { return level - min(a.bias, max(0, level-tuning.BasicCost+1)/2) }

// clauses asks the search for hitting sets. Cheap lemmas are few and seldom wrong, so they need not fit the variants.
func (q *Quest) clauses(ctx context.Context) (lemmas []*core.Expr) {
	alone := q.aims[len(q.aims)-1]
	if q.target.Wary && q.level <= tuning.BasicCost+tuning.WaryBias {
		if lemmas = q.m.lemmasAt(ctx, q.aims[0], q.level); lemmas == nil && q.level >= tuning.PlainCost+tuning.WaryBias {
			lemmas = q.m.lemmasAt(ctx, alone, q.level-tuning.WaryBias)
		}
		return lemmas
	} else if q.level <= tuning.BasicCost {
		return q.m.lemmasAt(ctx, alone, q.level)
	}
	for _, a := range q.aims {
		if cost := a.costAt(q.level); cost > a.costAt(q.level-1) && cost > tuning.BasicCost && cost <= q.last && len(lemmas) == 0 {
			lemmas = q.m.lemmasAt(ctx, a, cost)
		}
	}
	if len(lemmas) > 0 && alone != q.aims[0] {
		narrow := *alone
		narrow.lists = q.aims[0].fruitful
		return q.m.undercut(ctx, &narrow, lemmas, q.level)
	}
	return lemmas
}
