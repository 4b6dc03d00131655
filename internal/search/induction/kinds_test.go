package induction_test

import (
	"testing"

	"kinduct/internal/search/engine"
	"kinduct/internal/search/induction"
)

func TestKindsOfSpecAreProvedForEverySize(t *testing.T) {
	for name, body := range map[string]string{
		"messages as the keys of a function": `CONSTANT Node VARIABLES clock, seen, post
Init == clock = [n \in Node |-> 0] /\ seen = [n \in Node |-> [o \in Node |-> 0]] /\ post = [m \in {} |-> 0]
Put(m) == [k \in DOMAIN post \cup {m} |-> IF k = m THEN 1 ELSE post[k]]
Next == \/ \E n \in Node : clock' = [clock EXCEPT ![n] = @ + 1] /\ UNCHANGED <<seen, post>>
        \/ \E n, o \in Node : post' = Put([from |-> n, to |-> o, at |-> clock[n]]) /\ UNCHANGED <<clock, seen>>
        \/ \E m \in DOMAIN post : /\ post[m] > 0 /\ post' = [post EXCEPT ![m] = 0]
                                  /\ seen' = [seen EXCEPT ![m.to][m.from] = m.at] /\ UNCHANGED clock
Inv == \A n, o \in Node : seen[n][o] <= clock[o]`,

		"a function of two arguments": `CONSTANT Node VARIABLES link, last
Init == link = [n, o \in Node |-> n] /\ last = {}
Next == \E n, o \in Node : last' = {link[n, o]} /\ link' = [link EXCEPT ![n, o] = o]
Inv == Cardinality(last) <= 1`,

		"a law that holds in one phase": `CONSTANT Node VARIABLES open, held, spent, budget, over
Init == open = FALSE /\ held = 0 /\ spent = 0 /\ budget = 0 /\ over = FALSE
Next == \/ ~open /\ open' = TRUE /\ held' = budget /\ spent' = 0 /\ UNCHANGED <<budget, over>>
        \/ ~open /\ budget' = budget + 1 /\ UNCHANGED <<open, held, spent, over>>
        \/ open /\ held > 0 /\ held' = held - 1 /\ spent' = spent + 1 /\ UNCHANGED <<open, budget, over>>
        \/ open /\ held = 0 /\ open' = FALSE /\ over' = (spent # budget) /\ UNCHANGED <<held, spent, budget>>
Inv == ~over`,

		"a choice from Nat": `CONSTANT Node VARIABLES offers, best
Init == offers = {} /\ best = [n \in Node |-> 1]
Next == \/ \E k \in Nat : offers' = offers \cup {[price |-> k + 1]} /\ UNCHANGED best
        \/ \E n \in Node, o \in offers : best' = [best EXCEPT ![n] = o.price] /\ UNCHANGED offers
Inv == \A n \in Node : best[n] > 0`,
	} {
		t.Run(name, func(t *testing.T) {
			run(t, newJob(t, body, nodes, engine.Options{Depth: 1}, "Node"), engine.Proved)
		})
	}
}

// The samples and the search take only the first few naturals.
func TestWhatHoldsOfSmallNaturalsIsNotProvedOfAll(t *testing.T) {
	body := `VARIABLES offer, taken
Init == offer = 0 /\ taken = 0
Next == (\E k \in Nat : offer' = k) /\ taken' = offer
Inv == taken < 1000`
	job := newJob(t, body, "", engine.Options{Depth: 1})
	if err := induction.Run(t.Context(), job); err != nil {
		t.Fatal(err)
	}
	if verdict := job.Board.Outcome(job.Board.Goals()[0]).Verdict; verdict == engine.Proved {
		t.Error("a false invariant is proved")
	}
}
