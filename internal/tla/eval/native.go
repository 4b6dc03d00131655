package eval

import (
	"errors"
	"math"
	"math/rand/v2"
	"strconv"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/native"
	"kinduct/internal/tla/value"
)

// native compiles a Native, an Effect or a Random.
func (c env) native(e *core.Expr) func() value.Value {
	ev, args := c.ev, e.Operands()
	switch name := e.NativeName(); {
	case e.Op == core.Random:
		return remember(c, e, c.random(e))
	case name == core.IsFunction, name == core.IsInteger:
		v, kind := c.value(args[0]), core.TestedKind(name)
		return func() value.Value { return value.Bool(v.get().Kind() == kind) }
	case name == core.AssertError:
		return c.assertError(e)
	case name == core.Cached:
		return c.cached(e)
	case name == core.Once:
		v := c.value(args[0])
		return func() value.Value {
			return ev.instance.World.Once(args[1].Value, func() value.Value { return ev.plain(e, v.get()) })
		}
	}
	list := c.list(args)
	return func() value.Value {
		vals := list()
		for i, v := range vals {
			vals[i] = ev.plain(e, v)
		}
		v, err := ev.instance.World.Apply(ev.ctx, e.NativeName(), vals)
		if err != nil {
			if ev.poll(); errors.Is(err, native.ErrLimit) {
				refuse(e, "%v", err)
			}
			fail(e, "%v", err)
		}
		return v
	}
}

// assertError cannot compare a message in TLC's words with ours, but only what the two blame.
func (c env) assertError(e *core.Expr) func() value.Value {
	ev, message, v := c.ev, c.value(e.Args[0]), c.value(e.Args[1])
	return func() value.Value {
		switch err := ev.attempt(func() { ev.listSmall(e, v.get()) }).(type) {
		case *Unsupported:
			panic(err)
		case *Error:
			if culprit := native.Culprit(textOf(message.get())); culprit != "" && !native.Blames(err.Message, culprit) {
				refuse(e, "AssertError expects an error about %s, and cannot tell whether this is it: %s", culprit, err.Message)
			}
			return value.Bool(true)
		}
		return value.Bool(false)
	}
}

// random draws from a generator that the salt seeds, so that all evaluators, and a replay, make the same draws.
func (c env) random(e *core.Expr) func() value.Value {
	ev, list, salt := c.ev, c.list(e.Operands()), c.values(e.Args[len(e.Args)-1].Args)
	return func() value.Value {
		var seed uint64
		for _, part := range salt {
			// A parameter need not have a value.
			_ = ev.attempt(func() {
				if v := part.get(); value.IsPlain(v) {
					seed = value.Mix(seed + value.Hash(v))
				}
			})
		}
		d, args := drawing{ev, e, rand.New(rand.NewPCG(seed, 0))}, list()
		set := anySet(e, args[len(args)-1])
		if math.IsInf(boundOf(set), 1) {
			fail(e, "%s needs a finite set, but got %s", e.NativeName(), brief(set))
		}
		switch e.NativeName() {
		case "RandomElement":
			return d.member(set)
		case "RandomSubset":
			return d.subset(d.count(args[0]), set)
		case "TestRandomSetOfSubsets":
			sizes := make([]value.Value, 5)
			for i := range sizes {
				sizes[i] = value.FromInt(int64(d.subsets(args[0], args[1], set).Len()))
			}
			return value.NewTuple(sizes...)
		}
		return d.subsets(args[0], args[1], set)
	}
}

type drawing struct {
	*Evaluator
	at *core.Expr
	*rand.Rand
}

func (d drawing) count(v value.Value) int {
	if compareInts(d.at, v, value.Int(0)) < 0 {
		failKind(d.at, "a natural number", v)
	}
	if compareInts(d.at, v, value.Int(MaxSize)) > 0 {
		return MaxSize + 1
	}
	return int(v.(value.Int))
}

// member draws uniformly. It does not list a set whose members can be built from those of others.
func (d drawing) member(set value.Value) value.Value {
	switch s := set.(type) {
	case *interval:
		return s.sample(d.Evaluator, d.at, d.Rand)
	case *powerSet:
		return d.selection(d.at, s.base, func(value.Value) bool { return d.IntN(2) == 0 })
	case *product:
		vals := make([]value.Value, len(s.factors))
		for i, factor := range s.factors {
			vals[i] = d.member(factor)
		}
		return value.FuncOn(s.domain, vals)
	}
	members := d.toSet(d.at, set).Elems()
	if len(members) == 0 {
		fail(d.at, "%s draws from the empty set", d.at.NativeName())
	}
	return members[d.IntN(len(members))]
}

// subset draws so many members, or all if there are fewer.
func (d drawing) subset(size int, set value.Value) value.Value {
	if !boundIsExact(set) || boundOf(set) < 8*float64(size) {
		members := d.toSet(d.at, set).Elems()
		drawn := make([]value.Value, 0, min(size, len(members)))
		for i, member := range members {
			if d.tick(); d.IntN(len(members)-i) < size-len(drawn) {
				drawn = append(drawn, member)
			}
		}
		return value.SortedSet(drawn)
	}
	checkSize(d.at, size)
	var drawn []value.Value
	for len(drawn) < size {
		for range size - len(drawn) {
			d.tick()
			drawn = append(drawn, d.member(set))
		}
		drawn = value.Normalize(drawn)
	}
	return value.SortedSet(drawn)
}

// subsets draws so many subsets, which may repeat. Their density is an average size, or a probability in a string.
func (d drawing) subsets(count, density, set value.Value) *value.Set {
	if !boundIsExact(set) {
		set = d.toSet(d.at, set)
	}
	size, draws := boundOf(set), d.count(count)
	chance := math.NaN()
	if text, ok := density.(*value.Atom); !ok {
		chance = float64(d.count(density)) / max(size, 1)
	} else if p, err := strconv.ParseFloat(text.Text(), 64); err == nil {
		chance = p
	}
	if !(0 <= chance && chance <= 1) || float64(draws) > math.Exp2(size) {
		fail(d.at, "%s cannot draw %s subsets of density %s from %.0f members", d.at.NativeName(), count, density, size)
	}
	checkSize(d.at, draws)
	drawn := make([]value.Value, draws)
	for i := range drawn {
		drawn[i] = d.subset(d.binomial(size, chance), set)
	}
	return value.NewSet(drawn...)
}

// binomial counts the successes in so many trials, by drawing the gaps between them.
func (d drawing) binomial(trials, chance float64) (successes int) {
	for done := 0.0; chance > 0; successes++ {
		if done += 1 + math.Floor(d.ExpFloat64()/-math.Log1p(-chance)); done > trials {
			break
		}
		checkSize(d.at, successes)
	}
	return successes
}
