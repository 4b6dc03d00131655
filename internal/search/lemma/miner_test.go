package lemma_test

import (
	"slices"
	"testing"

	"kinduct/internal/search/engine"
	"kinduct/internal/search/lemma"
	"kinduct/internal/search/sample"
	"kinduct/internal/testkit/modeltest"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/sizing"
	"kinduct/internal/tla/value"
)

type fixture struct {
	model   *core.Model
	ev      *eval.Evaluator
	samples []core.State
	miner   *lemma.Miner
}

func mine(t *testing.T, body, constants string) fixture {
	t.Helper()
	model := modeltest.Load(t, "---- MODULE Test ----\nEXTENDS Integers, FiniteSets, Sequences\n"+body+"\n====", constants+" INIT Init NEXT Next")
	job := engine.NewJob(sizing.Single(&core.Instance{Model: model}), engine.Options{})
	s := sample.New(t.Context(), job, job.Instance)
	s.Grow(t.Context(), 3000)
	samples := []lemma.Samples{{Evaluator: s.Evaluator, States: s.States()}}
	return fixture{model, s.Evaluator, s.States(), lemma.New(model, samples, lemma.Options{})}
}

// bad is the state that the definition Bad lists.
func (f fixture) bad(t *testing.T) core.State {
	t.Helper()
	v, err := f.ev.Value(modeltest.Def(t, f.model, "Bad").Body)
	if err != nil {
		t.Fatal(err)
	}
	return v.(*value.Func).Vals()
}

func (f fixture) holds(e *core.Expr, states ...core.State) bool {
	compiled := f.ev.Compile(e)
	return !slices.ContainsFunc(states, func(state core.State) bool {
		holds, err := compiled.Holds(state, nil)
		return !holds || err != nil
	})
}

func texts(lemmas []*core.Expr) (list []string) {
	for _, e := range lemmas {
		list = append(list, e.String())
	}
	return list
}

func TestSeparateFindsTheNaturalLemma(t *testing.T) {
	const three = "CONSTANT Node = {a, b, c}"
	for name, c := range map[string]struct{ body, constants, want string }{
		"labels": {`CONSTANT Node VARIABLES pc, busy
Init == pc = [n \in Node |-> "out"] /\ busy = FALSE
Next == \E n \in Node : \/ ~busy /\ busy' = TRUE /\ pc' = [pc EXCEPT ![n] = "in"]
                        \/ pc[n] = "in" /\ busy' = FALSE /\ pc' = [pc EXCEPT ![n] = "out"]
Bad == <<[n \in Node |-> "in"], FALSE>>`, three, `\A n \in Node : pc[n] = "in" => busy`},

		"orderings keep to their sorts": {`VARIABLES sent, clock, other
Init == sent = {} /\ clock = 0 /\ other = 0
Next == \/ clock' = clock + 1 /\ UNCHANGED <<sent, other>>
        \/ other' = other + 1 /\ UNCHANGED <<sent, clock>>
        \/ sent' = sent \cup {[at |-> clock]} /\ UNCHANGED <<clock, other>>
Bad == <<{[at |-> 3]}, 1, 2>>`, "", `\A s \in sent : clock >= s.at`},

		"a guard comes before what may fail": {`CONSTANT Nil VARIABLES cell, n
Init == cell = Nil /\ n = 0
Next == \/ n < 5 /\ n' = n + 1 /\ UNCHANGED cell
        \/ cell' \in {Nil, [seen |-> n]} /\ UNCHANGED n
Bad == <<[seen |-> 3], 2>>`, "CONSTANT Nil = Nil", `cell # Nil => n >= cell.seen`},

		"a message was sent": {`CONSTANT Node VARIABLES net, heard
Init == net = {} /\ heard = [n \in Node |-> {}]
Next == \E n, m \in Node : \/ net' = net \cup {<<n, m>>} /\ UNCHANGED heard
                           \/ <<n, m>> \in net /\ heard' = [heard EXCEPT ![m] = @ \cup {n}] /\ UNCHANGED net
Bad == <<{<<n, n>> : n \in Node}, [n \in Node |-> Node]>>`, three, `\A n, o \in Node : o \in heard[n] => <<o, n>> \in net`},

		"a majority": {`CONSTANT Node VARIABLES yes, done
Init == yes = [n \in Node |-> FALSE] /\ done = FALSE
Next == \/ \E n \in Node : yes' = [yes EXCEPT ![n] = TRUE] /\ UNCHANGED done
        \/ 2 * Cardinality({n \in Node : yes[n]}) > Cardinality(Node) /\ done' = TRUE /\ UNCHANGED yes
Bad == <<[n \in Node |-> n = CHOOSE m \in Node : TRUE], TRUE>>`, three, `done => 2 * Cardinality({n \in Node : yes[n]}) > Cardinality(Node)`},

		"the message, and not just one like it": {`CONSTANT Node VARIABLES net, heard, clock
Init == net = {} /\ heard = [n \in Node |-> {}] /\ clock = [n \in Node |-> 0]
Next == \E n, m \in Node : \/ clock[n] < 2 /\ clock' = [clock EXCEPT ![n] = @ + 1] /\ heard' = [heard EXCEPT ![n] = {}] /\ UNCHANGED net
                           \/ net' = net \cup {[by |-> m, to |-> n, at |-> clock[n]]} /\ UNCHANGED <<heard, clock>>
                           \/ [by |-> m, to |-> n, at |-> clock[n]] \in net /\ heard' = [heard EXCEPT ![n] = @ \cup {m}] /\ UNCHANGED <<net, clock>>
Bad == <<{[by |-> n, to |-> n, at |-> 0] : n \in Node}, [n \in Node |-> Node \ {n}], [n \in Node |-> 1]>>`, "CONSTANT Node = {a, b}",
			`\A n, o \in Node : o \in heard[n] => [by |-> o, to |-> n, at |-> clock[n]] \in net`},

		"a conservation law": {`VARIABLES left, right
Init == left = 12 /\ right = 0
Next == left > 0 /\ left' = left - 2 /\ right' = right + 1
Bad == <<4, 3>>`, "", `2 * right + left = 12`},
	} {
		t.Run(name, func(t *testing.T) {
			f := mine(t, c.body, c.constants)
			target := lemma.Target{Evaluator: f.ev, State: f.bad(t)}
			var all []string
			for range 6 {
				lemmas := f.miner.Separate(t.Context(), target)
				for _, e := range lemmas {
					if !f.holds(e, f.samples...) || f.holds(e, target.State) || slices.Contains(all, e.String()) {
						t.Errorf("%s does not separate the state from the samples, or was offered before", e)
					}
				}
				if all = append(all, texts(lemmas)...); slices.Contains(all, c.want) {
					return
				}
			}
			t.Errorf("want %s among %q", c.want, all)
		})
	}
}

const pair = `CONSTANT Node VARIABLES started, ended
Init == started = {} /\ ended = {}
Next == \E n \in Node : \/ started' = started \cup {n} /\ UNCHANGED ended
                        \/ n \in started /\ ended' = ended \cup {n} /\ UNCHANGED started`

func TestNoLemmaRulesOutASample(t *testing.T) {
	f := mine(t, pair, "CONSTANT Node = {a, b, c}")
	for _, state := range f.samples {
		if lemmas := f.miner.Separate(t.Context(), lemma.Target{Evaluator: f.ev, State: state}); lemmas != nil {
			t.Fatalf("%v is reachable, but got %q", state, texts(lemmas))
		}
	}
}

func TestSurveyAndTypesHoldOnTheSamples(t *testing.T) {
	f := mine(t, pair, "CONSTANT Node = {a, b, c}")
	lemmas := append(f.miner.Survey(t.Context()), f.miner.Types()...)
	for _, want := range []string{`ended \subseteq started`, `started \subseteq Node`} {
		if !slices.Contains(texts(lemmas), want) {
			t.Errorf("want %s among %q", want, texts(lemmas))
		}
	}
	if all := core.Conj(lemmas...); !f.holds(all, f.samples...) {
		t.Errorf("a sample refutes %s", all)
	}
}
