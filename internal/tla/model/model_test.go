package model_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"kinduct/internal/base/fault"
	"kinduct/internal/testkit/modeltest"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/model"
	"kinduct/internal/tla/value"
)

func module(name, body string) string { return "---- MODULE " + name + " ----\n" + body + "\n====\n" }

var neighbours = map[string]string{
	"Counter": "EXTENDS Naturals CONSTANT Limit VARIABLE n\nTop == Limit\nInit == n = 0\nNext == n < Top /\\ n' = n + 1\n" +
		"Spec == Init /\\ [][Next]_n /\\ WF_n(Next)\nLOCAL Secret == 1\nASSUME Limit > 100",
	"Loop":      "EXTENDS Test",
	"Functions": "Range(f) == 42",
	"Naturals":  "Nat == {}",
}

func load(body, config string, options model.Options) (*core.Model, error) {
	files := fstest.MapFS{"Test.tla": {Data: []byte(module("Test", body))}, "Test.cfg": {Data: []byte(config)}}
	for name, text := range neighbours {
		files[name+".tla"] = &fstest.MapFile{Data: []byte(module(name, text))}
	}
	options.FS = files
	return model.Load("Test.tla", options)
}

func mustLoad(t *testing.T, body, config string, options model.Options) *core.Model {
	t.Helper()
	m, err := load(body, config, options)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// expanded prints an expression with all its definitions written out.
func expanded(e *core.Expr) string {
	if e == nil {
		return ""
	}
	var expand func(*core.Expr) *core.Expr
	expand = func(e *core.Expr) *core.Expr {
		if body, ok := core.Unfold(e); ok {
			return core.Rewrite(body, expand)
		}
		return e
	}
	return core.Rewrite(e, expand).String()
}

func TestMeaningOfNames(t *testing.T) {
	const head = "EXTENDS Integers, Sequences VARIABLES x, y\n"
	for _, c := range []struct{ body, config, want string }{
		{"I == INSTANCE Counter WITH n <- x, Limit <- 3\nX == I!Next", "", "x < 3 /\\ x' = x + 1"},
		{"I(k, v) == INSTANCE Counter WITH n <- v, Limit <- k + 1\nX == I(2, y)!Next", "", "y < 2 + 1 /\\ y' = y + 1"},
		{"n == x + y\nLimit == 1\nINSTANCE Counter\nX == Init", "", "x + y = 0"},
		{"X == \\E k \\in {1} : LET j == k  I == INSTANCE Counter WITH n <- x, Limit <- j IN I!Top", "", "\\E k \\in {1} : k"},
		{"---- MODULE In ----\nCONSTANT F(_)\nG == F(x)\n====\nI == INSTANCE In WITH F <- LAMBDA a : a + 1\nX == I!G", "", "x + 1"},
		{"Ap(F(_, _)) == F(x, y)\nX == Ap(<)", "", "x < y"},
		{"X == [a, b \\in {1} |-> a - b]", "", "[a_b \\in {1} \\X {1} |-> a_b[1] - a_b[2]]"},
		{"F(a) == a = 1 /\\ \\A b \\in {2} : L(b) :: a < b\nX == <<F(x)!1, F(y)!2!(3), F(4)!L(5)!>>, F(x)!2!1>>", "", "<<x = 1, y < 3, 5, {2}>>"},
		{"F == LET a == x  G(b) == a + b IN 0\nX == F!G(2)", "", "x + 2"},
		{"THEOREM T == x = 1\nASSUME A == 2 > 1\nX == T /\\ A!:", "", "x = 1 /\\ 2 > 1"},
		{"THEOREM Unknown(x)\nX == 1", "", "1"},
		{"INSTANCE Functions\nX == Range(x)", "", "42"},
		{"INSTANCE FiniteSetsExt\nMax(s) == 7\nX == Max(x)", "", "7"},

		{"Small == 0..2\nX == x \\in Nat", "CONSTANT Nat <- Small", "x \\in 0..2"},
		{"Short(s) == {<<>>}\nX == Seq(x)", "CONSTANT Seq <- Short", "{<<>>}"},
		{"CONSTANT F(_)\nG(a) == a + y\nX == F(1)", "CONSTANT F <- G", "1 + y"},
		{"CONSTANT F(_)\nX == F(x)", "CONSTANT F(1) = 2 F(3) = 4", "CASE 1 = x -> 2 [] 3 = x -> 4"},
		{"None == CHOOSE v : v \\notin Nat\nX == None", "CONSTANT None = None", "None"},
		{"I == INSTANCE Counter WITH n <- x, Limit <- 3\nNine == 9\nX == I!Next!1", "CONSTANT Top <- [Counter] Nine", "x < 9"},
		{"INSTANCE Counter WITH n <- x, Limit <- 3\nNine == 9\nX == <<Top, Next!1>>", "CONSTANT Top <- Nine", "<<9, x < 3>>"},
	} {
		m, err := load(head+c.body, c.config, model.Options{})
		if err != nil {
			t.Errorf("%s: %v", c.body, err)
		} else if got := expanded(modeltest.Def(t, m, "X").Body); got != c.want {
			t.Errorf("%s\ngives %s, want %s", c.body, got, c.want)
		}
	}
}

// doubling defines D0 to D40, each of which uses the one before twice.
func doubling(first, next string) string {
	text := "D0 == " + first
	for i := range 40 {
		text += fmt.Sprintf("\nD%d == %s", i+1, fmt.Sprintf(next, fmt.Sprint("D", i)))
	}
	return text
}

func FuzzLoad(f *testing.F) {
	const spec = "EXTENDS Integers, Sequences, TLC CONSTANTS N, G(_) VARIABLE x\nH(a) == a\nInit == x = N\nNext == x' = G(x)\n"
	const config = "CONSTANTS N = 1 G <- H "
	f.Add(spec+"C(k) == INSTANCE Counter WITH n <- x + 1, Limit <- k\nP == \\A k \\in {1} : C(k)!Spec!2", config+"Top = [Counter] 3 PROPERTY P")
	f.Add(spec+"RECURSIVE R(_)\nR(a) == LET f[<<b, c>> \\in {}] == L :: R(b) IN f\nTHEOREM T == ASSUME NEW y PROVE R(y)!f", config+"VIEW T Nat <- Init")
	f.Add(spec+"---- MODULE In ----\nCONSTANT F(_)\nA == SortSeq(F(x), <)\n====\nB == LET I == INSTANCE In WITH F <- LAMBDA a : [a EXCEPT ![1] = @] IN I!A!1", config+"H(1) = 2 INVARIANT B")
	f.Fuzz(func(t *testing.T, body, config string) {
		m, err := load(body, config, model.Options{})
		if err != nil && fault.Of(err) == 0 {
			t.Fatalf("an error of type %T", err)
		}
		if err != nil {
			return
		}
		for _, def := range m.Defs {
			if free := core.FreeLocals(&core.Expr{Op: core.Map, Bound: def.Params, Args: []*core.Expr{def.Body}}); len(free) > 0 {
				t.Errorf("%s is free in %s", free[0].Name, def.Body)
			}
		}
	})
}

func TestErrors(t *testing.T) {
	const spec = "EXTENDS Naturals VARIABLE x\nInit == x = 0\nNext == x' = x\n"
	for _, c := range []struct {
		body, config string
		options      model.Options
		fault        fault.Kind
		want         string
	}{
		{body: spec + "Count == 1\nA == Cuont", want: "Test.tla:6:6: Cuont is not defined|did you mean Count?"},
		{body: spec + "A == Len(x)", want: "add Sequences to EXTENDS"},
		{body: spec + "A == -1", want: "add Integers to EXTENDS"},
		{body: spec + "A(n) == A(n)", want: "RECURSIVE"},
		{body: spec + "RECURSIVE A(_)", want: "never defined"},
		{body: spec + "RECURSIVE A(_)\nA == 1", want: "RECURSIVE declared"},
		{body: spec + "A == Init(1)", want: "takes no arguments, but is given 1"},
		{body: spec + "A(F(_)) == 1\nB == A(2)", want: "an operator of 1 argument"},
		{body: spec + "A == \\E x \\in {} : TRUE", want: "x is already defined at Test.tla:2:27"},
		{body: spec + "Nat == 1", want: "module Naturals"},
		{body: spec + "A == @", want: "EXCEPT"},
		{body: spec + "A == [a |-> 1, a |-> 2]", want: "given twice"},
		{body: spec + "A == Next'", want: "cannot be primed"},
		{body: spec + "A(e) == e'\nB == A(x')", want: "primes this argument"},
		{body: spec + "A == []Next", want: "[][A]_v"},
		{body: spec + "A == Next /\\ []Init", want: "part of a temporal formula"},
		{body: spec + "THEOREM T == Init\nHIDE T, Next", want: "Test.tla:6:9: HIDE takes only|HIDE DEF"},
		{body: spec + "THEOREM Init\n<1> HIDE x = 0\n<1> QED", want: "Test.tla:6:10: HIDE takes only"},
		{body: spec + "---- MODULE In ----\nCONSTANT K\nASSUME K > 0\n====\nI == INSTANCE In WITH K <- <>Init", want: "cannot be used as a value"},
		{body: spec + "ASSUME x = 0", want: "must be constant"},
		{body: spec + "A == Init!3", want: "no such part"},
		{body: "EXTENDS Sequence", want: "did you mean Sequences?"},
		{body: "EXTENDS Loop", want: "needs itself"},
		{body: spec + "I == INSTANCE Counter WITH n <- x", want: "WITH Limit <-"},
		{body: spec + "I == INSTANCE Counter WITH n <- x, Limit <- x", want: "cannot stand for Limit"},
		{body: spec + "I == INSTANCE Counter WITH n <- x, Limit <- 1\nA == I!Secret", want: "exports no definition Secret"},
		{body: "(* --algorithm A { skip } *)", want: "expected `{`"},

		{body: spec + "CONSTANT N", fault: fault.ModelFile, want: "--const N=|--size N="},
		{body: spec + "CONSTANT F(_)", fault: fault.ModelFile, want: "F <- "},
		{body: spec + "CONSTANT N\nM == N + 1", config: "CONSTANT N <- M", fault: fault.ModelFile, want: "itself"},
		{body: spec + "CONSTANT N", config: "CONSTANT N <- Init", fault: fault.ModelFile, want: "a state function"},
		{body: spec, config: "CONSTANT x = 1", fault: fault.ModelFile, want: "cannot be given a value"},
		{body: spec, config: "INVARIANT Inti", fault: fault.ModelFile, want: "Test.cfg:1:11|did you mean Init?"},
		{body: spec, config: "INVARIANT Next", fault: fault.ModelFile, want: "is an action"},
		{body: spec, config: "PROPERTY Next", fault: fault.ModelFile, want: "[][A]_v"},
		{body: spec, config: "SPECIFICATION Init", fault: fault.ModelFile, want: "no next-state action"},
		{body: spec + doubling("[]Init", "%[1]s /\\ %[1]s"), config: "PROPERTY D40", fault: fault.ModelFile, want: "limit"},
		{body: spec, options: model.Options{Consts: map[string]string{"": "1"}}, fault: fault.Call, want: "not defined"},
		{body: spec, config: "INIT Init", fault: fault.ModelFile, want: "no NEXT"},
		{body: spec, options: model.Options{Config: "Other.cfg"}, fault: fault.ModelFile, want: "Other.cfg"},

		{body: spec, options: model.Options{Invariants: []string{"Safe"}}, fault: fault.Call, want: "Safe is not defined"},
		{body: spec, options: model.Options{Consts: map[string]string{"N": "1"}}, fault: fault.Call, want: "N is not defined"},
		{body: spec, options: model.Options{Open: []string{"Init"}}, fault: fault.Call, want: "not a constant"},
	} {
		_, err := load(c.body, c.config, c.options)
		if fault.Of(err) != cmp.Or(c.fault, fault.Spec) {
			t.Errorf("%s: got %#v, want fault %v", c.want, err, c.fault)
			continue
		}
		for want := range strings.SplitSeq(c.want, "|") {
			if !strings.Contains(err.Error(), want) {
				t.Errorf("got %v\nwant %s", err, want)
			}
		}
	}
}

func TestSpecificationAndPropertiesAreSplit(t *testing.T) {
	m := mustLoad(t, `EXTENDS Naturals VARIABLE x
C(k) == INSTANCE Counter WITH n <- x, Limit <- k
Spec == C(2)!Spec
Refines == \A k \in {3} : C(k)!Spec /\ [](x < k)`, "SPECIFICATION Spec PROPERTY Refines", model.Options{})
	p := m.Properties[0]
	var got []string
	for _, e := range slices.Concat([]*core.Expr{m.Init, m.Next}, m.Fairness, []*core.Expr{p.Initially, p.Always, p.Step}, p.Live) {
		got = append(got, expanded(e))
	}
	want := []string{
		`x = 0`, `x < 2 /\ x' = x + 1`, `WF_x(x < 2 /\ x' = x + 1)`,
		`\A k \in {3} : x = 0`, `\A k \in {3} : x < k`, `\A k \in {3} : [(x < k /\ x' = x + 1)]_x`,
		`\A k \in {3} : WF_x(x < k /\ x' = x + 1)`,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
	if len(m.Assumptions) > 0 {
		t.Error("the assumptions of an instance are checked")
	}
}

func TestFlagsWinOverTheModelFile(t *testing.T) {
	m := mustLoad(t, "CONSTANTS N, S VARIABLE x\nNodes == {1}\nInit == x \\in Nodes\nNext == x' = N\nA == TRUE\nB == x = 1",
		"CONSTANT N = 1 INVARIANT A CONSTRAINT B",
		model.Options{Consts: map[string]string{"N": "{a, b}"}, Open: []string{"S", "Nodes"}, Invariants: []string{"B"}, NoConstraint: true})
	if got := fmt.Sprint(m.Constants[0].Value, len(m.Constants), m.Properties[0].Name, len(m.Properties), m.CheckDeadlock, m.Constraint == nil); got != "{a, b} 3B1 false true" {
		t.Errorf("got %s", got)
	}
	if used := core.Constants(m.Init); len(used) != 1 || used[0].Name != "Nodes" {
		t.Errorf("Init reads the constants %v", used)
	}
}

func TestOverridesChangeLevelsAndRecursion(t *testing.T) {
	m := mustLoad(t, "VARIABLE x\nA == 1\nB == <<A>>\nC == x\nD == <<C>>\nE(n) == 2\nF(n) == <<E({n})>>\nV == x",
		"CONSTANTS A <- V  C = 1  E <- F", model.Options{})
	if b, d := modeltest.Def(t, m, "B").Body.Level, modeltest.Def(t, m, "D").Body.Level; b != core.StateLevel || d != core.ConstantLevel {
		t.Errorf("B is %s and D is %s", b, d)
	}
	if !modeltest.Def(t, m, "F").Recursive || modeltest.Def(t, m, "B").Recursive {
		t.Error("the cycle of E and F is not marked, or B is")
	}
}

func TestNothingIsIgnoredInSilence(t *testing.T) {
	m := mustLoad(t, "CONSTANT Size VARIABLES x, y\nA == x = 1\nSpec == A /\\ [][UNCHANGED x]_x",
		"SPECIFICATION Spec CONSTANTS Size = 1 Sise = 2 POSTCONDITION A _PERIODIC A PROPERTY A", model.Options{})
	for _, want := range []string{"did you mean Size", "leaves out y", "_PERIODIC", "only in initial states"} {
		if !strings.Contains(strings.Join(m.Warnings, "\n"), want) {
			t.Errorf("no warning has %q: %q", want, m.Warnings)
		}
	}
}

func TestUnsupportedCallIsRefusedWhereItStands(t *testing.T) {
	m := mustLoad(t, "EXTENDS Json, IOUtils, Randomization, TLCExt, TLAPS\nX ==  IOExec(<<>>)", "", model.Options{})
	if e := modeltest.Def(t, m, "X").Body; e.Op != core.Refused || e.Pos.String() != "Test.tla:3:7" {
		t.Errorf("got %s at %s", e, e.Pos)
	}
}

func TestAtomsAreOrderedAsInTLC(t *testing.T) {
	m := mustLoad(t, `CONSTANT C  X == {"late", "word", "cfg", "later"}  word == 1`, `CONSTANT C = "cfg"`, model.Options{})
	set := value.NewSet(m.Names.Str("later"), m.Names.Str("late"), m.Names.Str("word"), m.Names.Str("cfg"))
	if got := set.String(); got != `{"cfg", "word", "late", "later"}` {
		t.Errorf("got %s", got)
	}
}

func TestWordsOfStandardModulesTakePartInTheOrder(t *testing.T) {
	m := mustLoad(t, `EXTENDS Integers, Sequences  X == {"z", "b", "key", "s", "c", "a", "state", "x"}`, "", model.Options{})
	var atoms []value.Value
	for _, e := range modeltest.Def(t, m, "X").Body.Args {
		atoms = append(atoms, e.Value)
	}
	if got := value.NewSet(atoms...).String(); got != `{"a", "s", "state", "b", "x", "key", "z", "c"}` {
		t.Errorf("got %s", got)
	}
}

func TestWhereTheModelIsFound(t *testing.T) {
	spec := module("Test", "CONSTANT N") + "---- CONFIG Test ----\nCONSTANT N = 1\n====\n"
	files := fstest.MapFS{"Test.tla": {Data: []byte(spec)}, "Big.cfg": {Data: []byte("CONSTANT N = 2")}}
	for config, want := range map[string]string{"": "1", "Test.tla": "1", "Big": "2", "Big.cfg": "2"} {
		m, err := model.Load("Test.tla", model.Options{FS: files, Config: config})
		if err != nil || m.Constants[0].Value.String() != want {
			t.Errorf("--config %q: got %v, want N = %s", config, err, want)
		}
	}
}
