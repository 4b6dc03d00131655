package eval

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// mode is what a search is for.
type mode uint8

const (
	exhaustive mode = iota // every solution
	existence              // whether there is one
	replaying              // whether a given state is one
	random                 // any one
)

const everyAction = -1

type searchKey struct {
	mode    mode
	initial bool
	action  int
	drafts  bool
}

// search is the compiled Init or Next, or the action of an ENABLED.
type search struct {
	searchKey
	state *bank // the one that it assigns

	env env
	run step
	request
	label   *label // of the action in progress
	failure error  // the first that a replay passed over
	turn    int    // members so far of the choices that are shared out
	sharing bool   // such a choice is in progress
	busy    bool
	owed    []test  // under ENABLED, what must still hold once the action is through
	spare   *search // for a search that is started while this one is in progress
}

// request is what one run of a search is given.
type request struct {
	from, target  core.State
	random        *rand.Rand
	share, shares int
	known         func(action int, hash uint64) bool
	found         func(*label, core.State) bool // returns true to end the search
}

func (s *search) canAssign(r reads) bool {
	if s.initial {
		return len(r.vars) > 0
	}
	return r.has(primes)
}

func (s *search) either(steps []step) step {
	if s.mode != random {
		return some(steps, briefly)
	}
	return func() bool { return shuffled(s.random, len(steps), func(i int) bool { return steps[i]() }) }
}

// shuffled visits 0..n-1, from a random start by a random stride, until visit returns true.
func shuffled(random *rand.Rand, n int, visit func(int) bool) bool {
	if n == 0 {
		return false
	}
	at, stride := random.IntN(n), 1+random.IntN(n)
	for gcd(stride, n) != 1 {
		stride++
	}
	for range n {
		if visit(at) {
			return true
		}
		at = (at + stride) % n
	}
	return false
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// explore visits the members of a set that an action chooses from, in the way of the search's mode.
func (c env) explore(at *core.Expr, set value.Value, visit func(value.Value) bool) bool {
	ev, s := c.ev, c.search
	listed, ok := set.(*value.Set)
	switch {
	case s.mode == random && ok:
		return shuffled(s.random, listed.Len(), func(i int) bool {
			ev.tick()
			return visit(listed.Elems()[i])
		})
	case s.mode == random:
		for range tuning.SamplesToTry {
			ev.tick()
			if v := ev.sample(at, set, s.random); v != nil && visit(v) {
				return true
			}
		}
		return c.guess(at, set, visit)
	case s.shares > 1 && !s.sharing && ev.hasSeveral(at, set):
		s.sharing = true
		defer func() { s.sharing = false }()
		return ev.each(at, set, func(v value.Value) bool {
			s.turn++
			return s.turn%s.shares == s.share && visit(v)
		})
	case s.mode != exhaustive && !ok && c.guess(at, set, visit):
		return true
	case !ok && s.mode == replaying && c.postpones(at, set):
		return false
	}
	return ev.each(at, set, visit)
}

// hasSeveral goes by the members, and not by a bound on their number. A bound depends on what an evaluator has
// listed so far, and all the shares must split the same choices, or some states would be in none of them.
func (ev *Evaluator) hasSeveral(at *core.Expr, set value.Value) bool {
	members := 0
	return ev.each(at, set, func(value.Value) bool {
		members++
		return members > 1
	})
}

// find runs a search of Init, or of Next from state.
func (ev *Evaluator) find(key searchKey, r request) (err error) {
	if ev.instance.Init == nil {
		return nil
	}
	defer ev.catch(ev.mark(), &err)
	ev.tick()
	s := ev.idleSearch(key)
	s.busy = true
	defer func() { s.busy = false }()
	s.env.now.load(r.from)
	s.env.next.load(nil)
	s.env.target, s.request, s.turn = r.target, r, 0
	if key.mode != replaying {
		s.run()
		return nil
	}
	// A large set in one action must not keep a replay from trying the others.
	for _, patience := range []float64{tuning.QuickSet, 1 << 16, 1 << 24, math.Inf(1)} {
		s.env.patience, s.env.postponed, s.failure = patience, false, nil
		if s.run() {
			return nil
		}
		if !s.env.postponed || !key.initial && key.action != everyAction {
			break
		}
	}
	return s.failure
}

// postpones says that a set is too large to enumerate in this round of a replay.
func (u *unit) postpones(at *core.Expr, set value.Value) bool {
	tooLarge := sizeBound(at, set) > u.patience
	u.postponed = u.postponed || tooLarge
	return tooLarge
}

func (ev *Evaluator) idleSearch(key searchKey) *search {
	s := ev.lastSearch
	if s == nil || s.searchKey != key {
		if s = ev.searches[key]; s == nil {
			s = ev.newSearch(key)
			ev.searches[key] = s
		}
		ev.lastSearch = s
	}
	for ; s.busy; s = s.spare {
		if s.spare == nil {
			s.spare = ev.newSearch(key)
		}
	}
	return s
}

func (ev *Evaluator) newSearch(key searchKey) *search {
	c := ev.newEnv()
	s := &search{searchKey: key, state: c.next, env: c}
	c.search, c.next.drafts = s, key.drafts
	if key.mode != exhaustive {
		c.guessAbove = tuning.QuickSet
	}
	if key.initial {
		s.state = c.now
		s.label = &label{name: ev.initName(), at: ev.instance.Init}
		s.run = c.forgiving(c.act(ev.instance.Init, c.finish))
	} else {
		s.run = c.branch(ev.instance.Next, &label{name: defaultAction, at: ev.instance.Next}, c.finish)
	}
	return s
}

// finish is the last step of Init and of Next.
func (c env) finish() bool {
	s := c.search
	if s.state.unassigned > 0 {
		c.failIncomplete(s.label)
	}
	if s.known != nil && s.known(s.label.action, s.state.values.Hash()) {
		return false
	}
	s.state.build()
	return s.found(s.label, s.state.values)
}

// forgiving lets a replay go on to the other actions when one fails to evaluate.
func (c env) forgiving(run step) step {
	s := c.search
	if s.mode != replaying {
		return run
	}
	return func() (done bool) {
		before, unassigned := slices.Clone(s.state.values), s.state.unassigned
		if err := c.ev.attempt(func() { done = run() }); err != nil {
			s.state.load(before)
			s.state.unassigned = unassigned
			if s.failure == nil {
				s.failure = err
			}
		}
		return done
	}
}

func (c env) failIncomplete(l *label) {
	var missing []string
	for _, v := range c.ev.instance.Variables {
		if c.search.state.values[v.Index] == nil {
			missing = append(missing, v.Name)
		}
	}
	if c.search.initial {
		fail(l.at, "%s gives no value to %s", l.name, strings.Join(missing, ", "))
	}
	fail(l.at, "%s gives no next value to %s; set it, or add it to UNCHANGED", l.name, strings.Join(missing, ", "))
}
