package ic3

// Frame i holds of every state within i steps, and is the lemmas of level i and above, with the goals. A
// state of the top frame from which a fault is one step away is blocked, by first blocking its predecessors
// in the frames below. Then lemmas move up as far as they can. If none is left at some level, those above it
// are inductive.

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/kernel/obligation"
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
)

type lemma struct {
	expr      *core.Expr
	now, next *smt.Term
	level     int
	cube      cube         // what it excludes, if it was found here
	wide      []*core.Expr // the same of all interchangeable members, the strongest first
	general   bool         // it names no interchangeable member
}

type frames struct {
	switches []*smt.Term // each turns on its frame; frame 0 is the initial states
	lemmas   []*lemma
	learned  int // how many lemmas have been added or moved up
	offered  map[*core.Expr]bool
}

// proofObligation is a cube from all of whose states the chain leads to a fault. It must be blocked at a level.
type proofObligation struct {
	cube    cube
	level   int
	next    *proofObligation
	checked int // frames.learned when it was last seen to meet its frame
}

func (r *round) top() int { return len(r.switches) - 1 }

func (r *round) converge() {
	r.switches = []*smt.Term{r.know(r.b.And(r.starts, must(r.sys.Same(r.now, r.init.Next))))}
	r.offered = map[*core.Expr]bool{}
	for {
		for r.sat(r.switches[r.top()], r.anyFault) {
			r.block(&proofObligation{cube: r.predecessor(r.anyFault), level: r.top(), checked: r.learned})
		}
		next := r.b.Fresh("frame", smt.Bool)
		if r.top() > 0 {
			r.solver.Assert(r.b.Implies(r.switches[r.top()], next))
		}
		r.switches = append(r.switches, next)
		r.adopt(slices.Concat(r.candidates, r.job.Board.Invariants(), r.job.Board.Lemmas()))
		for level := range r.top() {
			if r.propagate(level) && level > 0 {
				r.conclude(level)
				return
			}
		}
		r.job.Board.Stats().Peak("ic3: frames", int64(r.top()))
	}
}

// watchBoard reports progress. It ends the round if another engine has refuted one of its goals, or if it has
// gone on for so long that more samples are worth their time.
func (r *round) watchBoard() {
	r.job.Board.Report(engine.Progress{Engine: engine.IC3, Phase: "blocking states", Depth: max(r.top(), 0), Lemmas: len(r.lemmas)})
	if len(r.open()) == 0 || slices.ContainsFunc(r.goals, func(g *engine.Goal) bool { return r.job.Board.Outcome(g).Verdict.Fault() }) {
		panic(end{})
	}
	if r.canSampleMore() && r.queries > efforts[r.effort].queries {
		r.sampleMore(r.ctx)
		panic(end{})
	}
}

func (r *round) block(first *proofObligation) {
	r.reached(first)
	queue := []*proofObligation{first}
	for len(queue) > 0 {
		at := 0
		for i, o := range queue {
			if o.level <= queue[at].level {
				at = i
			}
		}
		o := queue[at]
		if o.checked == r.learned || r.sat(append(o.cube.before(), r.switches[o.level])...) {
			o.checked = r.learned
			needed, blocked := r.blocked(o.cube, o.level)
			if !blocked {
				target := r.b.And(append(r.after(o.cube), r.moves)...)
				before := &proofObligation{cube: r.predecessor(target), level: o.level - 1, next: o, checked: r.learned}
				r.reached(before)
				queue = append(queue, before)
				continue
			}
			o.level = r.learn(r.generalise(o.cube, needed, o.level), o.level)
			r.watchBoard()
		}
		if o.level++; o.level > r.top() {
			queue = slices.Delete(queue, at, at+1)
		}
	}
}

// blocked says that no step leads into the cube from outside it in the frame below. It then gives the
// literals that the solver needed. Otherwise the solver's model has such a step.
func (r *round) blocked(c cube, level int) (needed cube, ok bool) {
	after := r.after(c)
	if r.ask(append([]*smt.Term{r.switches[level-1], r.moves, r.b.Not(r.b.And(c.before()...))}, after...)) {
		return nil, false
	}
	return r.inCore(c, after), true
}

// inCore keeps the literals whose terms are in the last unsat core.
func (r *round) inCore(c cube, terms []*smt.Term) cube {
	unsatCore := must(r.solver.Core(r.ctx))
	var kept cube
	for i, l := range c {
		if slices.Contains(unsatCore, terms[i]) {
			kept = append(kept, l)
		}
	}
	return kept
}

// predecessor widens the state in the solver's model to a cube from all of which the same choices reach the target.
func (r *round) predecessor(target *smt.Term) cube {
	b := r.b
	fixed := []*smt.Term{b.Not(target)}
	var flags, numbers []*smt.Term
	for _, choice := range r.choices {
		if choice.Sort == smt.Bool {
			flags = append(flags, choice)
		} else {
			numbers = append(numbers, choice)
		}
	}
	for i, holds := range r.bools(flags) {
		fixed = append(fixed, b.Eq(flags[i], b.Bool(holds)))
	}
	for i, n := range must(r.solver.Ints(r.ctx, numbers)) {
		fixed = append(fixed, b.Eq(numbers[i], b.Big(n)))
	}
	c := r.describe()
	if before := c.before(); !r.noLifting && !r.ask(append(fixed, before...)) {
		return r.inCore(c, before)
	}
	return c
}

// learn adds the lemma that excludes a cube that is blocked at a level, as high as it holds, and says where.
func (r *round) learn(c cube, level int) int {
	for ; level < r.top(); level++ {
		if _, ok := r.blocked(c, level+1); !ok {
			break
		}
	}
	l := r.excluding(c)
	for _, e := range l.wide {
		wide := r.candidate(e)
		if wide != nil && !r.sat(r.switches[level-1], r.moves, wide.now, r.b.Not(wide.next)) {
			l, wide.cube = wide, c
			break
		}
	}
	r.lemmas = slices.DeleteFunc(r.lemmas, func(old *lemma) bool {
		return old.level <= level && (old.now == l.now || old.cube.includes(c) && old.cube != nil && (l.general || !old.general))
	})
	r.lemmas = append(r.lemmas, l)
	r.raise(l, level)
	return level
}

func (r *round) excluding(c cube) *lemma {
	r.job.Board.Stats().Add("ic3: lemmas", 1)
	l := &lemma{cube: c, now: r.b.Not(r.b.And(c.before()...)), next: r.b.Not(r.b.And(r.after(c)...))}
	l.expr, l.wide = r.clauses(c)
	l.general = !r.symmetry.names(l.expr)
	return l
}

func (r *round) raise(l *lemma, level int) {
	l.level = level
	r.learned++
	r.solver.Assert(r.b.Implies(r.switches[level], l.now))
}

// candidate makes a lemma of level 0 of a predicate, or nil if it fails initially or has no plain encoding.
func (r *round) candidate(e *core.Expr) *lemma {
	first, err := r.sys.Holds(e, r.init.Next, nil)
	if err != nil || first.True.Quantified || r.sat(r.starts, r.b.Not(r.know(first.True))) {
		return nil
	}
	return r.encodeLemma(e)
}

func (r *round) encodeLemma(e *core.Expr) *lemma {
	now, err := r.sys.Holds(e, r.now, nil)
	if err != nil || now.True.Quantified || now.True == r.b.True {
		return nil
	}
	next, err := r.sys.Holds(e, r.step.Next, nil)
	if err != nil {
		return nil
	}
	return &lemma{expr: e, now: r.know(now.True), next: r.know(next.True), general: !r.symmetry.names(e)}
}

// adopt takes in predicates from elsewhere. They rise through the frames like any lemma.
func (r *round) adopt(predicates []*core.Expr) {
	for _, e := range predicates {
		if r.offered[e] {
			continue
		}
		r.offered[e] = true
		for _, part := range obligation.Conjuncts(e) {
			if r.refutedBySamples(part) {
				continue
			}
			if l := r.candidate(part); l != nil && !slices.ContainsFunc(r.lemmas, func(old *lemma) bool { return old.now == l.now }) {
				r.lemmas = append(r.lemmas, l)
			}
		}
	}
}

func (r *round) refutedBySamples(e *core.Expr) bool {
	test, states := r.ev.Compile(e), r.states
	for at := len(states) - 1; at >= 0; at -= 1 + len(states)/tuning.CandidateLooks {
		if holds, _ := test.Holds(states[at], nil); !holds {
			return true
		}
	}
	return false
}

// propagate moves up the lemmas of a level that every step from its frame keeps, and says if that was all.
func (r *round) propagate(level int) (all bool) {
	r.watchBoard()
	var rising []*lemma
	for _, l := range r.lemmas {
		if l.level == level {
			rising = append(rising, l)
		}
	}
	for all = true; len(rising) > 0; all = false {
		after := make([]*smt.Term, len(rising))
		for i, l := range rising {
			after[i] = l.next
		}
		if !r.sat(r.switches[level], r.moves, r.b.Not(r.b.And(after...))) {
			break
		}
		var kept []*lemma
		for i, holds := range r.bools(after) {
			if holds {
				kept = append(kept, rising[i])
			}
		}
		rising = kept
	}
	for _, l := range rising {
		r.raise(l, level+1)
	}
	r.lemmas = slices.DeleteFunc(r.lemmas, func(l *lemma) bool { return l.level == 0 })
	return all
}

func (r *round) conclude(level int) {
	r.invariant = []*core.Expr{}
	for _, l := range r.lemmas {
		if l.level <= level {
			continue
		}
		r.invariant = append(r.invariant, l.expr)
		if l.general {
			r.general = append(r.general, l.expr)
		}
	}
	r.job.Board.Stats().Peak("ic3: lemmas kept", int64(len(r.invariant)))
	if len(r.general) <= tuning.IC3SharedLemmas {
		r.job.Board.Share(r.general...)
	}
}

// bequeath leaves the lemmas to the next round.
func (r *round) bequeath() {
	if len(r.lemmas) > 0 {
		r.candidates = nil
	}
	for _, l := range r.lemmas {
		r.candidates = append(r.candidates, l.expr)
	}
}
