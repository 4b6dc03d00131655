package sym_test

import (
	"testing"

	"kinduct/encode/internal/sym"
	"kinduct/encode/internal/symtest"
	"kinduct/internal/formula/smt"
	"kinduct/internal/tla/value"
)

type (
	context = *sym.Context
	val     = *sym.Value
)

// mostListed is low, so that sets are built both as lists and as patterns.
const mostListed = 3

func above(c context, bound val) func(val) *smt.Term {
	return func(x val) *smt.Term { return c.Less(bound, x) }
}

// Each operator stands with the expression that it is to equal, and the domains of a and b.
var operators = []struct {
	expr, left, right string
	apply             func(c context, a, b val) val
}{
	{"a = b", "Mixed", "Mixed", func(c context, a, b val) val { return c.Bool(c.Equal(a, b)) }},
	{"a = b", "Records", "Records", func(c context, a, b val) val { return c.Bool(c.Equal(a, b)) }},
	{"a = b", "Seqs", "Maps", func(c context, a, b val) val { return c.Bool(c.Equal(a, b)) }},
	{"a = b", "Families", "Families", func(c context, a, b val) val { return c.Bool(c.Equal(a, b)) }},
	{"a + b", "Ints", "Ints", context.Plus},
	{"a * b", "Ints", "Ints", context.Times},
	{"a - b", "Ints", "Ints", func(c context, a, b val) val { return c.Arithmetic(a, b, c.Sub) }},
	{`a \div b`, "Ints", "Ints", func(c context, a, b val) val { return c.Linear(a, b, c.Quotient) }},
	{"a % b", "Ints", "Ints", func(c context, a, b val) val { return c.Linear(a, b, c.Remainder) }},
	{"a < b", "Ints", "Ints", func(c context, a, b val) val { return c.Bool(c.Less(a, b)) }},
	{`1 \in a..b`, "Ints", "Ints", func(c context, a, b val) val { return c.Bool(c.Between(a, c.Int(1), b)) }},
	{"a..b", "Ints", "Ints", func(c context, a, b val) val { return c.Of(c.Range(a, b, mostListed)) }},
	{`a \in b`, "Ints", "Sets", func(c context, a, b val) val { return c.Bool(c.In(a, c.AsSet(b))) }},
	{`a \in b`, "Sets", "Families", func(c context, a, b val) val { return c.Bool(c.In(a, c.AsSet(b))) }},
	{`a \cup b`, "Sets", "Sets", func(c context, a, b val) val { return c.Of(c.Union(c.AsSet(a), c.AsSet(b))) }},
	{`a \subseteq b`, "Sets", "Sets", func(c context, a, b val) val { return c.Bool(c.Includes(c.AsSet(b), c.AsSet(a))) }},
	{`\E x \in a : x > b`, "Sets", "Ints", func(c context, a, b val) val { return c.Bool(c.Some(c.AsSet(a), above(c, b))) }},
	{`\A x \in a : x > b`, "Sets", "Ints", func(c context, a, b val) val { return c.Bool(c.All(c.AsSet(a), above(c, b))) }},
	{`{x \in a : x > b}`, "Sets", "Ints", func(c context, a, b val) val { return c.Of(c.Filter(c.AsSet(a), above(c, b))) }},
	{`Cardinality(a \cup b)`, "Families", "Families", func(c context, a, b val) val {
		return c.Cardinality(c.Union(c.AsSet(a), c.AsSet(b)))
	}},
	{`a \X b`, "Sets", "Sets", func(c context, a, b val) val {
		return c.Of(c.Product(c.Indexes(2), []*sym.Item{c.AsSet(a), c.AsSet(b)}, mostListed))
	}},
	{`[x \in a |-> x + b]`, "Sets", "Ints", func(c context, a, b val) val {
		return c.Tabulate(c.AsSet(a), func(x val) val { return c.Plus(x, b) })
	}},
	{"a[b]", "Maps", "Ints", context.Apply},
	{"a[b]", "Seqs", "Ints", context.Apply},
	{"a @@ b", "Maps", "Seqs", context.Overlay},
	{"[a EXCEPT ![b] = @ + b]", "Maps", "Ints", func(c context, a, b val) val {
		return c.Except(a, b, func(old val) val { return c.Plus(old, b) })
	}},
	{`a \o b`, "Seqs", "Seqs", context.Concat},
	{"Len(a)", "Maps", "One", func(c context, a, _ val) val { return c.Length(a) }},
	{"Head(a)", "Seqs", "One", func(c context, a, _ val) val { return c.Head(a) }},
	{"Tail(a)", "Seqs", "One", func(c context, a, _ val) val { return c.Tail(a) }},
	{"SubSeq(a, b, b + 1)", "Seqs", "Ints", func(c context, a, b val) val { return c.SubSeq(a, b, c.Plus(b, c.Int(1))) }},
	{"SelectSeq(a, LAMBDA x : x > b)", "Seqs", "Ints", func(c context, a, b val) val { return c.SelectSeq(a, above(c, b)) }},
}

func TestOperatorsAgreeWithTheEvaluator(t *testing.T) {
	for _, op := range operators {
		t.Run(op.expr, func(t *testing.T) {
			t.Parallel()
			b := symtest.New(t, "Expr == "+op.expr)
			for _, forms := range b.Agree(func(x, y val) val { return op.apply(b.Context, x, y) }, op.left, op.right) {
				t.Errorf("refused on %s", forms)
			}
		})
	}
}

// The other tests judge by Same, so it is itself held against the equality of concrete values.
func TestSameIsEquality(t *testing.T) {
	for _, domain := range []string{"Mixed", "Ints", "Sets", "Seqs", "Maps", "Records", "Families"} {
		b := symtest.New(t, "")
		values := b.Domain(domain)
		var wrong []*smt.Term
		for _, x := range operands(b, values) {
			for _, y := range operands(b, values) {
				same := b.Same(x.Value, y.Value)
				for _, p := range x.Points {
					for _, q := range y.Points {
						wrong = append(wrong, b.And(p.Guard, q.Guard, b.Eq(same, b.Builder.Bool(!value.Equal(p.Value, q.Value)))))
					}
				}
			}
		}
		if b.Possible(b.Or(wrong...)) {
			t.Errorf("Same is wrong on %s", domain)
		}
	}
}

func operands(b *symtest.Bench, values []value.Value) (all []symtest.Operand) {
	for _, form := range b.Forms(values) {
		all = append(all, form...)
	}
	return all
}
