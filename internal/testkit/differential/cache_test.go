package differential

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"kinduct/internal/base/tuning"
	"kinduct/internal/testkit/modeltest"
	"kinduct/internal/testkit/specgen"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/value"
)

// checkCache holds the cached successors and predicates to the plain ones, on the first states of a search.
func checkCache(m *core.Model, room int, counts *tally) *disagreement {
	const mostStates, passes = 150, 3
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	instance := &core.Instance{Model: m}
	plain, cached := eval.New(ctx, instance), eval.New(ctx, instance)
	var states []core.State
	seen := map[uint64]bool{}
	keep := func(state core.State) bool {
		if !seen[state.Hash()] && len(states) < mostStates {
			seen[state.Hash()], states = true, append(states, state)
		}
		return len(states) < mostStates
	}
	plain.Initial(keep)
	for i := 0; i < len(states); i++ {
		plain.Successors(states[i], func(_ int, next core.State) bool { return keep(next) })
	}
	var state core.State
	var got []string
	stepper := cached.Stepper(room, func(steps []eval.Successor) bool {
		for _, step := range steps {
			hashes := make([]uint64, len(state))
			for i, v := range state {
				hashes[i] = value.Hash(v)
			}
			for _, change := range step.Changes {
				hashes[change.Variable] = change.Hash
			}
			next := make(core.State, len(state))
			step.Build(state, next)
			if got = append(got, fmt.Sprint(step.Action, next.Hash())); !slices.EqualFunc(hashes, next, func(h uint64, v value.Value) bool { return h == value.Hash(v) }) {
				got = append(got, "a wrong hash")
			}
		}
		return true
	})
	predicates := cached.Predicates(room)
	var compiled []*eval.Compiled
	for _, p := range m.Properties {
		if p.Always != nil {
			predicates.Add(p.Always)
			compiled = append(compiled, plain.Compile(p.Always))
		}
	}
	// The caches start to record only after some states, however few there are.
	for turn := 0; len(states) > 0 && turn < passes*max(len(states), 2*tuning.CacheAfter); turn++ {
		var want []string
		state, got = states[turn%len(states)], nil
		wantErr := plain.VisitSuccessors(state, func(action int, next core.State) bool {
			want = append(want, fmt.Sprint(action, next.Hash()))
			return true
		})
		err := stepper.Expand(state)
		// A guard may be passed more than once, and lead to the same step again.
		want, got = append(slices.Compact(want), fmt.Sprint(wantErr)), append(slices.Compact(got), fmt.Sprint(err))
		predicates.Load(state)
		for i, c := range compiled {
			want, got = append(want, fmt.Sprint(c.Holds(state, nil))), append(got, fmt.Sprint(predicates.Holds(i)))
		}
		if ctx.Err() != nil {
			return nil
		} else if !slices.Equal(got, want) {
			return disagree("the cache differs", "in %v\ngot  %v\nwant %v", state, got, want)
		}
		counts.add("states through the cache")
	}
	return nil
}

func TestCacheAgreesWithTheEvaluator(t *testing.T) {
	specs := amount(60, 100)
	counts := hunt(t, only(specgen.Safety), specs, func(s sample, counts *tally) *disagreement {
		m, err := s.Load()
		if err != nil {
			return disagree(doesNotLoad, "%v", err)
		}
		return checkCache(m, []int{1 << 24, 1 << 24, 1 << 14}[s.seed%3], counts)
	})
	counts.need(t, "states through the cache", 100*specs)
}

// Each spec reads or changes a variable in a way that is recorded narrowly, and later meets a state in which that does not fit.
func TestCacheKeepsErrors(t *testing.T) {
	for _, c := range []struct{ good, bad, step string }{
		{`{[a |-> 1]}`, `{[a |-> "one"]}`, `x' = x \cup {[a |-> 2]}`},
		{`{[a |-> 1]}`, `{[a |-> "one"]}`, `x' = x \ {[a |-> 2]} /\ n < 0`},
		{`{<<1>>}`, `{<<TRUE>>}`, `<<2>> \notin x /\ x' = x`},
		{`{1}`, `{"one"}`, `2 \notin x /\ x' = x`},
		{`{<<1>>, <<2>>}`, `{<<1>>, <<0>>}`, `x' = x /\ \E m \in x : 2 \div m[1] = 2`},
		{`{<<1>>, <<130>>}`, `{<<1>>, <<130>>}`, `UNCHANGED x /\ Cardinality({m \in x : m[1] < n}) = 1`},
		{`{<<1>>, <<2>>}`, `{<<1>>, <<3>>}`, `\E k \in 1..3 : x' = {m \in x : \A o \in x : m[1] + k > o[1] + (n % 2)}`},
		{`{<<1>>}`, `{<<1>>, <<-1>>}`, `UNCHANGED x /\ x \subseteq Seq(Nat)`},
		{`{<<1>>, <<2>>}`, `{<<2>>, <<3>>}`, `n % 2 = 0 /\ \E m \in x : m[1] > 1 /\ x' = (x \ {m}) \cup {<<m[1] + 1>>}`},
		{`{1}`, `3`, `x' = {2} \cup x`},
		{`<<1>>`, `[a |-> 1]`, `x' = Append(x, 2)`},
		{`<<1>>`, `[a |-> 1]`, `Len(x) = 1 /\ x' = x`},
		{`<<[a |-> 1]>>`, `<<7>>`, `x' = [x EXCEPT ![1].a = 2] /\ n < 0`},
		{`<<[a |-> 1]>>`, `<<[b |-> 1]>>`, `x' = [x EXCEPT ![1].a = 2]`},
		{`<<1, 2>>`, `<<1, 3>>`, `x' = [x EXCEPT ![1] = 5, ![1] = @ + 1] /\ x'[2] = 2`},
		{`<<<<1, 2>>>>`, `<<<<1, 3>>>>`, `x' = [x EXCEPT ![1][1] = 5, ![1] = Tail(@)]`},
		{`<<1, 2>>`, `<<1, 3>>`, `UNCHANGED x /\ ENABLED (x' = x /\ x'[2] = 2)`},
		{`<<1, 2>>`, `<<1, 3>>`, `UNCHANGED x /\ 2 \in {k \in Nat : k = x[2]}`},
	} {
		text := fmt.Sprintf("---- MODULE M ----\nEXTENDS Integers, Sequences, FiniteSets\nVARIABLES n, x\n"+
			"Init == n \\in 1..140 /\\ x = IF n < 120 THEN %s ELSE %s\nNext == UNCHANGED n /\\ %s\n====", c.good, c.bad, c.step)
		if d := checkCache(modeltest.Load(t, text, "INIT Init NEXT Next"), 1<<24, nil); d != nil {
			t.Errorf("%s: %v", c.step, d)
		}
	}
}

// Each formula is a guard and an invariant, in states whose sets of messages overlap in many ways.
func TestCacheCountsMembers(t *testing.T) {
	many := make([]string, 70)
	for i := range many {
		many[i] = fmt.Sprintf("f[1] + f[2] # %d", 74-i)
	}
	for _, formula := range []string{
		`Cardinality({m \in x : m.b > f[1]}) > 2`,
		`Cardinality({m \in x : m.b > f[m.a]}) % 2 = 0`,                       // each member reads another part
		`\E m \in x : m.a > 7 /\ m.b = f[m.a]`,                                // few members read any
		`\A m \in x : m.a > 2 \/ IF f[1] = 0 THEN m.b # f[2] ELSE m.b # f[3]`, // what is read depends on what was
		`\A m \in x : \A k \in 1..12 : m.b + m.a # f[k] + 12`,                 // too many parts to watch
		`\E k \in 1..3 : {m \in x : m.b = f[k]} = {m \in x : m.a = k}`,        // which, and not how many
		`\A m \in x : \E o \in x : o.b = (m.b + f[1]) % 3`,                    // a census in a census
		`\E m \in x : m.a = 1 /\ 6 \div (m.b - f[2]) = 3`,                     // it fails in some states
		`Cardinality({m \in y : m.b > f[1]}) = 2`,                             // too many members for a roll
		strings.Join(many, ` /\ `),                                            // more conjuncts on one variable than a word has bits
	} {
		text := fmt.Sprintf(`---- MODULE M ----
EXTENDS Integers, FiniteSets
VARIABLES n, x, y, f
Init == /\ n \in 1..150
        /\ x = {[a |-> 1 + ((n * k * k) %% (2 + n \div 20)), b |-> (n \div k) %% 4] : k \in 1..(n %% 7)}
        /\ y = {[a |-> 2 * n + k, b |-> (n * k) %% 5] : k \in 1..4}
        /\ f = [k \in 1..12 |-> (n \div (k + 1)) %% 4]
Inv == %s
Next == Inv /\ UNCHANGED <<n, y, f>> /\ x' = x \cup {[a |-> 1, b |-> f[3]]}
====`, formula)
		if d := checkCache(modeltest.Load(t, text, "INIT Init NEXT Next INVARIANT Inv"), 1<<24, nil); d != nil {
			t.Errorf("%s: %v", formula, d)
		}
	}
}
