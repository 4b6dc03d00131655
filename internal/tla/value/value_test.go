package value

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

func randomValue(r *rand.Rand, names *Names, depth int) Value {
	list := func() []Value {
		vals := make([]Value, r.IntN(4))
		for i := range vals {
			vals[i] = randomValue(r, names, depth-1)
		}
		return vals
	}
	switch r.IntN(4 + 3*min(depth, 1)) {
	case 0:
		return Bool(r.IntN(2) == 0)
	case 1:
		return FromBig(new(big.Int).Lsh(big.NewInt(r.Int64N(4)-1), uint(70*r.IntN(2))))
	case 2:
		return names.Str(string(rune('a' + r.IntN(3))))
	case 3:
		return names.Model(string(rune('a' + r.IntN(3))))
	case 4:
		return NewSet(list()...)
	case 5:
		return NewTuple(list()...)
	}
	keys := list()
	vals := slices.Clone(keys)
	slices.Reverse(vals)
	return NewFunc(keys, vals)
}

func TestOrderEqualityAndHashAgree(t *testing.T) {
	r, names := rand.New(rand.NewPCG(1, 2)), NewNames()
	vals := make([]Value, 400)
	for i := range vals {
		vals[i] = randomValue(r, names, 2)
	}
	slices.SortFunc(vals, Compare)
	for i, a := range vals {
		for _, b := range vals[i:] {
			same := a.String() == b.String()
			if c := Compare(a, b); c > 0 || c != -Compare(b, a) || (c == 0) != same {
				t.Fatalf("Compare(%v, %v) = %d", a, b, c)
			}
			if Equal(a, b) != same || (Hash(a) == Hash(b)) != same {
				t.Fatalf("Equal or Hash is wrong on %v and %v", a, b)
			}
		}
	}
}

func TestUpdatesMatchRebuilding(t *testing.T) {
	r, names := rand.New(rand.NewPCG(3, 4)), NewNames()
	s := EmptySet
	for range 300 {
		v, w := randomValue(r, names, 1), randomValue(r, names, 1)
		want := NewSet(append(slices.Clone(s.Elems()), v, w)...)
		if got := s.Union(NewSet(v, w)); !Equal(got, want) || !Equal(s.With(v).With(w), want) {
			t.Fatalf("union is %v, want %v", got, want)
		}
		for i, e := range want.Elems() {
			if want.Index(e) != i {
				t.Fatalf("%v is not at %d in %v", e, i, want)
			}
		}
		if s = want.Without(w); s.Has(w) || !Equal(s, NewSet(s.Elems()...)) || s.Len() != want.Len()-1 {
			t.Fatalf("%v without %v is %v", want, w, s)
		}
		if got := NewTuple(v, v).Replace(1, w); !Equal(got, NewTuple(v).Concat(w)) {
			t.Fatalf("replacement gives %v", got)
		}
	}
}

func TestString(t *testing.T) {
	names := NewNames()
	b, a, m, n := names.Str("b"), names.Str("a"), names.Model("m"), names.Model("n")
	swap := func(x *Atom) *Atom { return map[*Atom]*Atom{m: n, n: m, a: a}[x] }
	for want, v := range map[string]Value{
		`{m, "b", "a"}`:             NewSet(a, b, m, a),
		`[b |-> 2, a |-> 1]`:        NewFunc([]Value{a, b}, []Value{Int(1), Int(2)}),
		`<<"b", "a">>`:              NewFunc([]Value{Int(2), Int(1)}, []Value{a, b}),
		`("x \"y\"" :> {})`:         NewFunc([]Value{names.Str(`x "y"`)}, []Value{EmptySet}),
		`(m :> "a" @@ n :> m)`:      Rename(NewFunc([]Value{m, n}, []Value{n, a}), swap),
		`(0 :> m @@ 1 :> "a")`:      NewTuple(a).Merge(NewFunc([]Value{Int(0), Int(1)}, []Value{m, m})),
		`{{3}, {1, 2}, {-1, 0, 1}}`: NewSet(Range(-1, 1), Range(1, 2), Range(3, 3)),
	} {
		if v.String() != want {
			t.Errorf("got %v, want %s", v, want)
		}
	}
}

func TestClash(t *testing.T) {
	names := NewNames()
	one, a, m := Int(1), names.Str("a"), names.Model("m")
	for _, c := range []struct {
		a, b Value
		want bool
	}{
		{one, a, true},
		{one, m, false},
		{NewTuple(one, one), NewTuple(one, a), true},
		{NewTuple(one, one), NewTuple(Int(2), a), false},
		{NewTuple(one), NewTuple(a, a), false},
		{NewSet(one), NewSet(a), true},
		{NewSet(one), NewSet(a, m), false},
		{names.Model("p_1"), m, false},
		{names.Model("p_1"), names.Model("q_1"), true},
	} {
		if _, _, got := Clash(c.a, c.b); got != c.want {
			t.Errorf("Clash(%v, %v) = %v", c.a, c.b, got)
		}
	}
}
