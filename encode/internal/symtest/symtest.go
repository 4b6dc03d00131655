// Package symtest holds symbolic operators against the evaluator on all small inputs, for tests.
package symtest

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"kinduct/encode/internal/sym"
	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
	"kinduct/internal/testkit/modeltest"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/value"
	"kinduct/solver"
)

// The domains are tuples, since some hold values that no set can hold together.
const module = `---- MODULE Test ----
EXTENDS Integers, Sequences, FiniteSets, TLC, FiniteSetsExt, Bitwise
CONSTANTS Nil, Other
VARIABLES a, b, result
One == <<0>>
Bools == <<FALSE, TRUE>>
Ints == <<-3, -1, 0, 1, 2, 3>>
Sets == <<{}, {0}, {1}, {0, 1}, {1, 2}, {-1, 0, 2}>>
Seqs == << <<>>, <<0>>, <<1>>, <<0, 1>>, <<1, 1, 0>> >>
Maps == << <<>>, 0 :> 1, 1 :> 0, 2 :> 2, 1 :> 1 @@ 2 :> 0, 0 :> 0 @@ 1 :> 2 >>
Families == <<{}, {{}}, {{0}, {1}}, {{}, {0, 1}}>>
Records == <<Nil, [p |-> 0], [p |-> 1], [p |-> 0, q |-> {1}], [q |-> {}]>>
Words == <<"", "p", "pq">>
Mixed == <<TRUE, FALSE, 0, 1, "p", Nil, Other, {}, {1}, {0, 1}, {"p"}, {Nil}, {{}}, <<>>, <<1>>, <<0, 1>>, <<"p">>, 0 :> 1, Nil :> 0, [p |-> 1]>>
%s
====`

const (
	// capacity is enough to unfold any recursion over the domains.
	capacity = 6
	patience = 1000 * tuning.Tick
)

// Bench is a context with a model, and a solver for its terms.
type Bench struct {
	*sym.Context
	Instance  *core.Instance
	Evaluator *eval.Evaluator
	Solver    smt.Solver
	// ListedOnly leaves the unlisted forms out.
	ListedOnly bool
	t          testing.TB
}

// New loads the definitions, which can use the variables a, b and result.
func New(t testing.TB, definitions string) *Bench {
	t.Helper()
	instance := &core.Instance{Model: modeltest.Load(t, fmt.Sprintf(module, definitions), "CONSTANTS Nil = Nil Other = Other")}
	s, err := solver.Start(t.Context(), smt.Config{Workload: smt.Quantified})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return &Bench{
		Context:  sym.NewContext(t.Context(), instance.Names, capacity),
		Instance: instance, Evaluator: eval.New(t.Context(), instance), Solver: s, t: t,
	}
}

// Body is that of a definition.
func (b *Bench) Body(name string) *core.Expr { return modeltest.Def(b.t, b.Instance.Model, name).Body }

// Domain gives the parts of the tuple that a name defines.
func (b *Bench) Domain(name string) []value.Value {
	tuple, err := b.Evaluator.Value(b.Body(name))
	if err != nil {
		b.t.Fatal(err)
	}
	return tuple.(*value.Func).Vals()
}

// Ask puts the terms to the solver.
func (b *Bench) Ask(terms ...*smt.Term) smt.Answer {
	b.t.Helper()
	all := b.And(terms...)
	if all == b.False {
		return smt.Unsat
	}
	answer, err := b.Solver.Check(b.t.Context(), patience, all, b.Theory.Background(all))
	if err != nil {
		b.t.Fatal(err)
	}
	return answer
}

// Possible says whether the terms can hold together, which the solver must decide.
func (b *Bench) Possible(terms ...*smt.Term) bool {
	b.t.Helper()
	answer := b.Ask(terms...)
	if answer == smt.Unknown {
		b.t.Fatal("the solver gives no answer")
	}
	return answer == smt.Sat
}

// Read gives what a value is where the guard holds. It does not rest on the encoding of equality.
func (b *Bench) Read(guard *smt.Term, v *sym.Value) value.Value {
	b.t.Helper()
	if !b.Possible(guard) {
		b.t.Fatal("the guard cannot hold")
	}
	read, err := b.Decode(b.t.Context(), b.Solver, []*sym.Value{v})
	if err != nil {
		b.t.Fatal(err)
	}
	return read[0]
}

// Operator is the symbolic side of an expression over a and b.
type Operator func(a, b *sym.Value) *sym.Value

// Agree checks the operator against the definition named Expr, with each operand in each form. It must fail wherever
// the evaluator does, and elsewhere have its value. It may fail elsewhere only if it says that it overstates, or
// on the domain Mixed, where the evaluator is lazy enough to get by some operands of the wrong kind.
// The result lists the forms that were refused.
func (b *Bench) Agree(op Operator, left, right string) (refused []string) {
	b.t.Helper()
	expr := b.Evaluator.Compile(b.Body("Expr"))
	for _, xs := range b.Forms(b.Domain(left)) {
		for _, ys := range b.Forms(b.Domain(right)) {
			forms := xs[0].Form + " " + left + " and " + ys[0].Form + " " + right
			var claims []claim
			err := b.Try(func() {
				for _, x := range xs {
					for _, y := range ys {
						claims = append(claims, b.claims(op, expr, x, y, left != "Mixed")...)
					}
				}
			})
			if _, unsupported := errors.AsType[*system.Unsupported](err); unsupported {
				refused = append(refused, forms+": "+err.Error())
			} else if err != nil {
				b.t.Fatal(err)
			}
			b.refute(forms, claims)
		}
	}
	return refused
}

// claim is a way in which the operator would be wrong at one point.
type claim struct {
	wrong *smt.Term
	x, y  value.Value
	how   string
}

func (b *Bench) claims(op Operator, expr *eval.Compiled, x, y Operand, exact bool) (claims []claim) {
	var got *sym.Value
	before := b.Overstated
	b.Truncated = nil
	fails := b.Catch(func() { got = op(x.Value, y.Value) })
	exact = exact && b.Overstated == before && b.Truncated == nil
	for _, p := range x.Points {
		for _, q := range y.Points {
			add := func(wrong *smt.Term, how string) {
				claims = append(claims, claim{b.And(p.Guard, q.Guard, wrong), p.Value, q.Value, how})
			}
			want, err := expr.Plain(core.State{p.Value, q.Value, value.Int(0)}, nil)
			if _, failed := errors.AsType[*eval.Error](err); failed {
				add(b.Not(fails), "it misses the error: "+err.Error())
			} else if err == nil {
				add(b.And(b.Not(fails), b.Not(b.Same(got, b.Lift(want)))), "its value is not "+want.String())
				add(b.And(fails, b.Builder.Bool(exact)), "it fails, but the value is "+want.String())
			}
		}
	}
	return claims
}

// refute asks about all the claims at once, and about each only to report a fault.
func (b *Bench) refute(forms string, claims []claim) {
	b.t.Helper()
	var wrong []*smt.Term
	for _, c := range claims {
		wrong = append(wrong, c.wrong)
	}
	b.Solver.Push()
	defer b.Solver.Pop()
	if b.Possible(b.Or(wrong...)) {
		c := claims[slices.IndexFunc(claims, func(c claim) bool { return b.Possible(c.wrong) })]
		b.t.Errorf("on %s, where a = %v and b = %v, %s", forms, c.x, c.y, c.how)
	}
}
