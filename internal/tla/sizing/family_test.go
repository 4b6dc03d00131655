package sizing_test

import (
	"errors"
	"iter"
	"slices"
	"strings"
	"testing"

	"kinduct/internal/testkit/modeltest"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/model"
	"kinduct/internal/tla/sizing"
)

func family(t *testing.T, body, config string, settings ...sizing.Setting) (*sizing.Family, error) {
	t.Helper()
	var options model.Options
	for _, setting := range settings {
		options.Open = append(options.Open, setting.Name)
	}
	spec := "---- MODULE Test ----\nEXTENDS Integers, FiniteSets, TLC\nVARIABLE x\n" + body + "\nNext == x' = x\n===="
	return sizing.New(t.Context(), modeltest.LoadWith(t, spec, config+" INIT Init NEXT Next", options), settings...)
}

func size(name string, n int) sizing.Setting {
	return sizing.Setting{Name: name, IsSet: true, Min: &n, Max: &n}
}

func first(f *sizing.Family, instances iter.Seq[*core.Instance], n int) string {
	var all []*core.Instance
	var names []string
	for instance := range instances {
		if all, names = append(all, instance), append(names, f.Describe(instance)); len(names) == n {
			break
		}
	}
	if !slices.IsSortedFunc(all, f.Compare) {
		return "out of order"
	}
	return strings.Join(names, "; ")
}

func TestMembers(t *testing.T) {
	const body = "CONSTANTS S, Leader, Nil\nInit == x = <<S, Leader, Nil>>"
	for _, c := range []struct {
		config string
		size   int
		want   string
	}{
		{"S = {r1, r2, r3} Leader = r3 Nil = Nil", 1, "{r3}"},
		{"S = {r1, r2, r3} Leader = r3 Nil = Nil", 2, "{r1, r3}"},
		{"S = {r1, r2} Leader = r1 Nil = r3", 4, "{r1, r2, r4, r5}"},
		{"Leader = boss Nil = Nil", 2, "{s1, s2}"},
	} {
		f, err := family(t, body, "CONSTANTS "+c.config, size("S", c.size))
		if err != nil {
			t.Fatal(err)
		}
		if got := f.Only().Values[f.Params[0].Const].String(); got != c.want {
			t.Errorf("%s at %d: got %s, want %s", c.config, c.size, got, c.want)
		}
	}
}

func TestMembersListedByADefinitionAreNotNamed(t *testing.T) {
	f, err := family(t, "CONSTANTS S, a, b\nAll == {a, b}\nSym == Permutations(All)\nInit == x = S",
		"CONSTANTS a = a b = b S <- All SYMMETRY Sym", size("S", 1))
	if err != nil {
		t.Fatal(err)
	}
	if f.Only().Symmetry != nil || f.Instance(2).Symmetry == nil {
		t.Error("the symmetry must go exactly where it permutes a member that is absent")
	}
}

func TestWrongSettings(t *testing.T) {
	const body, config = "CONSTANTS S, T, Pair\nInit == x = Pair", "CONSTANTS S = {a, b, c} T = {c} Pair = {a, b}"
	for want, settings := range map[string][]sizing.Setting{
		"name its members {a, b}": {size("S", 1)},
		"from 1 to":               {size("S", sizing.MaxSize+1)},
		"in both S and T":         {size("S", 3), size("T", 1)},
	} {
		var wrong *sizing.Error
		if _, err := family(t, body, config, settings...); !errors.As(err, &wrong) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestInstances(t *testing.T) {
	anySet, anyInt := sizing.Setting{Name: "S", IsSet: true}, sizing.Setting{Name: "N"}
	for _, c := range []struct {
		assume   string
		settings []sizing.Setting
		want     string
	}{
		{"Cardinality(S) > 3 * N", []sizing.Setting{anySet}, "S=4; S=5; S=6"},
		{"N # 0", []sizing.Setting{anyInt}, "N=1; N=-1; N=2"},
		{"N > 500", []sizing.Setting{anyInt}, "N=501; N=502; N=503"},
		{"N > 0", []sizing.Setting{anySet, anyInt}, "S=1, N=1; S=2, N=1; S=3, N=1"},
		{"TRUE", []sizing.Setting{{Name: "S", IsSet: true, Min: new(5), Max: new(6)}}, "S=5; S=6"},
		{"S = {}", []sizing.Setting{anySet}, ""},
	} {
		f, err := family(t, "CONSTANTS S, N\nASSUME "+c.assume+"\nInit == x = 0", "CONSTANTS S = {a} N = 1", c.settings...)
		if err != nil {
			t.Fatal(err)
		}
		if got := first(f, f.Instances(t.Context()), 3); got != c.want || f.Only() != nil {
			t.Errorf("%s: got %q, want %q", c.assume, got, c.want)
		}
	}
}

func TestSmallStaysWithinAFixedSize(t *testing.T) {
	f, err := family(t, "CONSTANTS S, T\nInit == x = 0", "CONSTANTS S = {a} T = {b}", size("S", 100), size("T", 1))
	if err != nil {
		t.Fatal(err)
	}
	if got, want := first(f, f.Small(t.Context()), 2), "S=1, T=1; S=2, T=1"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
