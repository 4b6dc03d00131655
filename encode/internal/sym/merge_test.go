package sym_test

import (
	"math/rand/v2"
	"testing"

	"kinduct/encode/internal/sym"
	"kinduct/encode/internal/symtest"
	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/tla/value"
)

func TestMergeKeepsEachValue(t *testing.T) {
	b := symtest.New(t, "")
	var values []value.Value
	for _, domain := range []string{"Mixed", "Sets", "Maps", "Records", "Families"} {
		values = append(values, b.Domain(domain)...)
	}
	for n := range tuning.MostConstants + 1 { // so many that they become one term
		values = append(values, value.Int(10+n))
	}
	merged := b.Merged(values)
	for _, p := range merged.Points {
		if got := b.Read(p.Guard, merged.Value); !value.Equal(got, p.Value) {
			t.Errorf("%v comes out as %v", p.Value, got)
		}
	}
	if b.Possible(b.Not(b.Exclusive(merged.Value, map[*sym.Value]bool{}))) {
		t.Error("the alternatives do not exclude each other, or leave a gap")
	}
}

func TestLawsOfMerge(t *testing.T) {
	b := symtest.New(t, "")
	var pool []val
	for _, domain := range []string{"Mixed", "Ints", "Sets", "Seqs", "Maps", "Records", "Families"} {
		for _, form := range b.Forms(b.Domain(domain)) {
			pool = append(pool, form[0].Value, form[len(form)-1].Value)
		}
	}
	random := rand.New(rand.NewPCG(1, 1))
	p, q := b.Fresh("p", smt.Bool), b.Fresh("q", smt.Bool)
	for round := range 60 {
		pick := func() val { return pool[random.IntN(len(pool))] }
		x, y, z := pick(), pick(), pick()
		if round%2 == 0 { // neighbours are of one kind, and merge part by part
			i := random.IntN(len(pool) - 2)
			x, y, z = pool[i], pool[i+1], pool[i+2]
		}
		if b.If(b.True, x, y) != x || b.If(b.False, x, y) != y || b.If(p, x, x) != x || b.If(p, x, sym.None) != x {
			t.Fatalf("round %d: a merge with nothing to choose makes a new value", round)
		}
		for _, law := range []struct {
			name        string
			given       *smt.Term
			left, right val
		}{
			{"the first where its guard holds", p, b.If(p, x, y), x},
			{"the second elsewhere", b.Not(p), b.If(p, x, y), y},
			{"commutation", b.True, b.If(p, x, y), b.If(b.Not(p), y, x)},
			{"absorption", b.True, b.If(p, b.If(p, x, y), z), b.If(p, x, z)},
			{"association", b.True, b.If(p, x, b.If(q, y, z)), b.If(b.Or(p, q), b.If(p, x, y), z)},
			{"distribution", b.True, b.If(p, b.If(q, x, y), b.If(q, x, z)), b.If(q, x, b.If(p, y, z))},
			{"many at once", b.True, b.If(p, x, b.If(q, y, z)), b.Switch([]sym.Case{
				{Guard: b.And(b.Not(p), b.Not(q)), Value: z}, {Guard: p, Value: x}, {Guard: b.And(b.Not(p), q), Value: y},
			})},
			{"through a tuple", b.True, b.If(p, b.Tuple(x, z), b.Tuple(y, z)), b.Tuple(b.If(p, x, y), z)},
			{"pruning", q, b.Prune(b.If(b.And(p, q), x, b.If(q, y, z)), nil, q), b.If(p, x, y)},
		} {
			if b.Possible(law.given, b.Not(b.Same(law.left, law.right))) {
				t.Errorf("round %d breaks the law: %s", round, law.name)
			}
		}
	}
}

func TestExactlyOneSelectorHolds(t *testing.T) {
	b := symtest.New(t, "")
	for n := 1; n <= 9; n++ {
		guards := b.Selectors(n, func() *smt.Term { return b.Fresh("bit", smt.Bool) })
		if len(guards) != n || b.Possible(b.Not(b.Or(guards...))) {
			t.Fatalf("of %d selectors, none need hold", n)
		}
		for i, guard := range guards {
			if !b.Possible(guard) || b.Possible(guard, b.Or(guards[:i]...)) {
				t.Errorf("selector %d of %d cannot hold, or not alone", i, n)
			}
		}
	}
}
