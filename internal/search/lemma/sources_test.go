package lemma_test

import (
	"slices"
	"testing"

	"kinduct/internal/base/tuning"
	"kinduct/internal/search/lemma"
	"kinduct/internal/testkit/modeltest"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// offers lists the first lemmas against the state Bad. If the spec has Worse, that follows it and breaks Inv.
func offers(t *testing.T, body, constants string, step bool) (all []string) {
	f := mine(t, body, constants)
	target := lemma.Target{Evaluator: f.ev, State: f.bad(t)}
	if step {
		next, err := f.ev.Value(modeltest.Def(t, f.model, "Worse").Body)
		if err != nil {
			t.Fatal(err)
		}
		target.Broken, target.Next = modeltest.Def(t, f.model, "Inv").Body, core.State(next.(*value.Func).Vals())
	}
	for q := f.miner.Seek(target); !q.IsOver() && len(all) < 40; {
		for _, e := range q.Next(t.Context()) {
			if !f.holds(e, f.samples...) || f.holds(e, target.State) {
				t.Errorf("%s does not separate the state from the samples", e)
			}
			all = append(all, e.String())
		}
	}
	return all
}

func TestEachSourceGivesALemmaThatNoOtherDoes(t *testing.T) {
	const three = "CONSTANT Node = {a, b, c}"
	for name, c := range map[string]struct {
		source                tuning.Source
		body, constants, want string
	}{
		"a count for each member": {tuning.Linear, `CONSTANT Node VARIABLES follows, fans
Init == follows = [n \in Node |-> {}] /\ fans = [n \in Node |-> 0]
Next == \E n, m \in Node : m \notin follows[n] /\ follows' = [follows EXCEPT ![n] = @ \cup {m}] /\ fans' = [fans EXCEPT ![m] = @ + 1]
Bad == <<[n \in Node |-> {n}], [n \in Node |-> 2]>>`, three, `\A n \in Node : fans[n] = Cardinality({o \in Node : n \in follows[o]})`},

		"a bound": {tuning.Linear, `VARIABLES bought, eaten, spoilt
Init == bought \in 0..9 /\ eaten \in 0..bought /\ \E n \in eaten..bought : spoilt = n - eaten
Next == bought < 9 /\ bought' = bought + 1 /\ eaten' = eaten + 1 /\ UNCHANGED spoilt
Bad == <<5, 3, 3>>`, "", `eaten + spoilt <= bought`},

		"someone": {tuning.Existentials, `CONSTANT Node VARIABLES pc, busy
Init == pc = [n \in Node |-> "out"] /\ busy = FALSE
Next == \E n \in Node : \/ ~busy /\ busy' = TRUE /\ pc' = [pc EXCEPT ![n] = "in"]
                        \/ pc[n] = "in" /\ pc' = [pc EXCEPT ![n] = "leaving"] /\ UNCHANGED busy
                        \/ pc[n] = "leaving" /\ busy' = FALSE /\ pc' = [pc EXCEPT ![n] = "out"]
Bad == <<[n \in Node |-> "out"], TRUE>>`, three, `busy => \E n \in Node : pc[n] \in {"in", "leaving"}`},

		"a prefix": {tuning.Sequences, `VARIABLES tape, copy
Init == tape = <<>> /\ copy = <<>>
Next == \/ Len(tape) < 4 /\ (\E x \in {"p", "q"} : tape' = Append(tape, x)) /\ UNCHANGED copy
        \/ Len(copy) < Len(tape) /\ copy' = Append(copy, tape[Len(copy) + 1]) /\ UNCHANGED tape
Bad == <<<<"p", "q", "p", "q">>, <<"p", "p", "p">>>>`, "", `Len(copy) <= Len(tape) /\ copy = SubSeq(tape, 1, Len(copy))`},

		"a precondition": {tuning.Preconditions, `VARIABLES side, area, shown
Init == side \in 0..9 /\ area = side * side /\ shown = area
Next == \/ side < 20 /\ side' = side + 1 /\ area' = area + 2 * side + 1 /\ shown' = -1
        \/ shown' = area % 7 /\ UNCHANGED <<side, area>>
Inv == shown = -1 \/ (shown + 7 - ((side * side) % 7)) % 7 = 0
Bad == <<3, 10, -1>>
Worse == <<3, 10, 3>>`, "", `((area % 7) + 7 - (side * side % 7)) % 7 = 0`},
	} {
		t.Run(name, func(t *testing.T) {
			step := c.source == tuning.Preconditions
			if all := offers(t, c.body, c.constants, step); !slices.Contains(all, c.want) {
				t.Errorf("want %s among %q", c.want, all)
			}
			t.Setenv(tuning.Without, string(c.source))
			if slices.Contains(offers(t, c.body, c.constants, step), c.want) {
				t.Errorf("%s is offered with the source off", c.want)
			}
		})
	}
}
