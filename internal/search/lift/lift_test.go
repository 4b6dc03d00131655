package lift_test

import (
	"testing"

	"kinduct/internal/search/engine"
	"kinduct/internal/search/explicit"
	"kinduct/internal/search/lift"
	"kinduct/internal/testkit/modeltest"
	"kinduct/internal/tla/model"
	"kinduct/internal/tla/sizing"
)

const rollCall = `CONSTANT S
VARIABLES phase, mail, clock, done
Init == phase = [s \in S |-> 0] /\ mail = {} /\ clock = 0 /\ done = FALSE
Wake(s) == phase[s] = 0 /\ phase' = [phase EXCEPT ![s] = 1] /\ clock' = clock + 1 /\ UNCHANGED <<mail, done>>
Vote(s) == phase[s] = 1 /\ phase' = [phase EXCEPT ![s] = 2] /\ mail' = mail \cup {[from |-> s]} /\ UNCHANGED <<clock, done>>
Close == (\A s \in S : [from |-> s] \in mail) /\ done' = TRUE /\ UNCHANGED <<phase, mail, clock>>
Next == Close \/ \E s \in S : Wake(s) \/ Vote(s)
`

// The others can only do what the head has done, and by another action.
const parade = `CONSTANT S, Head
VARIABLES at
Init == at = [s \in S |-> 0]
Lead == at' = [at EXCEPT ![Head] = @ + 1]
Follow(s) == at[s] < at[Head] /\ at' = [at EXCEPT ![s] = @ + 1]
Next == Lead \/ \E s \in S : Follow(s)
Inv == Cardinality({s \in S : at[s] = 0}) # 1 \/ at[Head] = 0
`

// Half of the members is a quorum, so two can win. There are far too many quorums to enumerate.
const ballot = `CONSTANT S
VARIABLES votes, won
Halves == {Q \in SUBSET S : 2 * Cardinality(Q) >= Cardinality(S)}
Init == votes = [c \in {"left", "right"} |-> {}] /\ won = {}
Win(c) == (\E Q \in Halves : Q \subseteq votes[c]) /\ won' = won \cup {c} /\ UNCHANGED votes
Vote(s, c) == s \notin votes.left \cup votes.right /\ votes' = [votes EXCEPT ![c] = @ \cup {s}] /\ UNCHANGED won
Next == \E c \in {"left", "right"} : Win(c) \/ \E s \in S : Vote(s, c)
Inv == Cardinality(won) < 2
`

// Each of the two small members backs itself, but its copies must back it, and not themselves.
const backing = `CONSTANT S
VARIABLE backs
Init == backs = {}
Next == \E s, t \in S : (\A b \in backs : b[1] # s) /\ backs' = backs \cup {<<s, t>>}
Inv == Cardinality({t \in S : 2 * Cardinality({b \in backs : b[2] = t}) >= Cardinality(S)}) < 2
`

func TestTrace(t *testing.T) {
	const size = 30
	for name, c := range map[string]struct {
		spec, config string
		states       int // at the large size, or 0 if the invariant holds there
	}{
		"the others stay out of the way": {spec: rollCall + "Inv == Cardinality(mail) < 2", states: 5},
		"all must copy":                  {spec: rollCall + "Inv == ~done", states: 2*size + 2},
		"no fault":                       {spec: rollCall + "Inv == done => clock > 2"},
		"copying takes another action":   {spec: parade, config: "CONSTANTS S = {h, a} Head = h", states: size},
		"half copy each":                 {spec: ballot, states: size + 3},
		"a copy stands in one field":     {spec: backing, states: size + 1},
	} {
		t.Run(name, func(t *testing.T) {
			spec := "---- MODULE Test ----\nEXTENDS Integers, FiniteSets\n" + c.spec + "\n===="
			m := modeltest.LoadWith(t, spec, c.config+" INIT Init NEXT Next INVARIANT Inv CHECK_DEADLOCK FALSE", model.Options{Open: []string{"S"}})
			family, err := sizing.New(t.Context(), m, sizing.Setting{Name: "S", IsSet: true, Min: new(size), Max: new(size)})
			if err != nil {
				t.Fatal(err)
			}
			large := engine.NewJob(family, engine.Options{Workers: 1})
			small, goal := large.At(family.Instance(2)), large.Board.Goals()[0]
			if err := explicit.Run(t.Context(), small); err != nil || small.Board.Outcome(goal).Verdict != engine.Violated {
				t.Fatalf("it is not violated at size 2: %v", err)
			}
			got := 0
			if outcome, ok := lift.Trace(t.Context(), large, goal, small.Board.Outcome(goal)); ok && outcome.Instance == large.Instance {
				got = len(outcome.Trace.States)
			}
			if got != c.states {
				t.Errorf("got %d states, want %d", got, c.states)
			}
		})
	}
}
