package shape_test

import (
	"slices"
	"strings"
	"testing"

	"kinduct/encode/internal/interp"
	"kinduct/encode/internal/shape"
	"kinduct/encode/internal/sym"
	"kinduct/encode/internal/symtest"
	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

var domains = []string{"Bools", "Ints", "Sets", "Seqs", "Maps", "Families", "Records", "Words", "Mixed", "Wide", "Deep"}

const moreDomains = `Wide == [i \in 1..60 |-> {<<i, "p">>, <<0, "q">>}]
Deep == <<[p |-> <<{Nil}>>], [p |-> <<{}, {Other}>>], {0} :> <<>>, {} :> <<Nil>>, {[p |-> <<>>]}>>`

// covers says that the value can be the concrete one. Where the solver cannot tell, it is not known to be left out.
func covers(b *symtest.Bench, v *sym.Value, concrete value.Value) bool {
	return b.Ask(b.Same(v, b.Lift(concrete))) != smt.Unsat
}

func sampled(b *symtest.Bench, values []value.Value) *shape.Space {
	var states []core.State
	for _, v := range values {
		states = append(states, core.State{v})
	}
	return shape.OfSamples(b.Context, b.Instance.Variables[:1], states, system.Slots{})
}

// A proof on sampled shapes shows that each step fits them, so Fits must claim no value that Fresh cannot be.
func TestSampledShapesCoverTheirSamplesAndAllThatFits(t *testing.T) {
	for _, domain := range domains {
		t.Run(domain, func(t *testing.T) {
			t.Parallel()
			b := symtest.New(t, moreDomains)
			samples := b.Domain(domain)
			space := sampled(b, samples)
			fresh := space.Fresh()
			if b.Possible(b.Not(space.Fits(fresh))) {
				t.Error("an arbitrary value does not fit its own shape")
			}
			for _, other := range domains {
				for _, v := range b.Domain(other) {
					fits := b.Possible(space.Fits([]*sym.Value{b.Lift(v)}))
					if other == domain && !fits {
						t.Errorf("the sample %v does not fit", v)
					}
					if covered := covers(b, fresh[0], v); fits != covered {
						t.Errorf("that %v fits is %v, and that it is covered is %v", v, fits, covered)
					}
				}
			}
		})
	}
}

func TestCompleteAtomsTellSamplesApart(t *testing.T) {
	complete := 0
	for _, domain := range domains {
		b := symtest.New(t, moreDomains)
		samples := b.Domain(domain)
		atoms, tellAll := sampled(b, samples).Atoms()
		var answers [][]bool
		for _, v := range samples {
			var row []bool
			for _, atom := range atoms {
				holds, err := b.Evaluator.Compile(atom).Holds(core.State{v, nil, nil}, nil)
				if err != nil && domain != "Mixed" && domain != "Deep" { // TLA+ has no test for whether a value is a set
					t.Errorf("%v fails on %v: %v", atom, v, err)
				}
				row = append(row, holds)
			}
			if tellAll && slices.ContainsFunc(answers, func(other []bool) bool { return slices.Equal(row, other) }) {
				t.Errorf("in %s, no atom tells %v from an earlier sample", domain, v)
			}
			answers = append(answers, row)
		}
		if tellAll {
			complete++
		}
	}
	if complete < len(domains)/2 {
		t.Errorf("only %d domains have complete atoms", complete)
	}
}

// Each of these grows until its shape is widened. After the bar stands a value that the shape should leave out.
var growing = []string{
	`0 | a + 1 | "p"`,
	`Nil | IF a = Nil THEN 0 ELSE a + 2 | Other`,
	`<<>> | Append(a, Len(a)) | <<"p">>`,
	`<<>> | <<[p |-> Len(a) > 1]>> \o a | <<[q |-> TRUE]>>`,
	`{} | a \cup {Cardinality(a)} | {Nil}`,
	`{[p |-> 0]} | a \cup {[p |-> m.p + 1, q |-> "p"] : m \in a} | {[q |-> "p"]}`,
	`{<<>>} | a \cup {Append(s, TRUE) : s \in a} | 0`,
	`0 :> Nil | a @@ (2 * Cardinality(DOMAIN a)) :> Other | 0 :> 0`,
	`[p |-> 0, q |-> {}] | [a EXCEPT !.p = @ - 1, !.q = @ \cup {a.p}] | [p |-> 0]`,
}

func TestInferredShapesCoverWhatIsReached(t *testing.T) {
	for _, line := range growing {
		t.Run(line, func(t *testing.T) {
			t.Parallel()
			parts := strings.Split(line, " | ")
			b := symtest.New(t, "Ends == <<"+parts[0]+", "+parts[2]+">>\nAfter == "+parts[1]+"\nNext == a' = After /\\ UNCHANGED <<b, result>>")
			in, ends, zero := interp.New(b.Context, b.Evaluator, b.Instance, nil), b.Domain("Ends"), b.Int(0)
			var fresh *sym.Value
			err := b.Try(func() {
				initial := shape.Reached{Guard: b.True, Values: []*sym.Value{b.Lift(ends[0]), zero, zero}}
				fresh = shape.Infer(b.Context, b.Instance.Variables, func(*smt.Symbol) bool { return false }, initial,
					func(from []*sym.Value) []shape.Reached {
						outcome := in.Run(b.Body("Next"), &interp.State{Values: from}, interp.Choices{})
						return []shape.Reached{{Guard: outcome.Guard, Values: outcome.State.Values}}
					}).Fresh()[0]
			})
			reached := ends[0]
			for step := 0; step < 8 && err == nil; step++ {
				if !covers(b, fresh, reached) {
					t.Errorf("%v is left out", reached)
				}
				reached, err = b.Evaluator.Compile(b.Body("After")).Plain(core.State{reached, nil, nil}, nil)
			}
			if err != nil {
				t.Fatal(err)
			}
			if covers(b, fresh, ends[1]) {
				t.Errorf("%v is covered too", ends[1])
			}
		})
	}
}
