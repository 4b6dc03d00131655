package pluscal_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"kinduct/internal/tla/pluscal"
	"kinduct/internal/tla/source"
)

// module puts an algorithm on line 2.
func module(algorithm string) string {
	return "---- MODULE T ---- EXTENDS Naturals, Sequences, TLC\n(* --algorithm A " + algorithm + " *)\n====\n"
}

func rewritten(t *testing.T, text string) string {
	t.Helper()
	update, err := pluscal.Rewrite("T.tla", []byte(text))
	if err != nil || update.Data == nil {
		t.Fatalf("%+v, %v", update, err)
	}
	return string(update.Data)
}

func TestStates(t *testing.T) {
	for algorithm, want := range map[string]string{
		`{ variables x = 1, y = 2; { x := y || y := x; x := x + y } }`:                         `pc = "Lbl_1", x = 1, y = 2; pc = "Lbl_2", x = 2, y = 1; pc = "Done", x = 3, y = 1`,
		`variable x = 0 begin while TRUE do x := 1 - x end while end algorithm`:                `x = 0; x = 1`,
		`{ variable b; { a: b := 1 = 2 } }`:                                                    `b = defaultInitValue, pc = "a"; b = FALSE, pc = "Done"`,
		`{ variable f = <<1, 2>>; macro Double(p, n) { p := 2 * n } { Double(f[2], 1 + 2) } }`: `f = <<1, 2>>, pc = "Lbl_1"; f = <<1, 6>>, pc = "Done"`,
		`{ process (P = 1) variable v = 0; { a: v := 1 } process (Q \in {2}) variable v = self; { a: await FALSE } }`: `pc = <<"a_", "a">>, v = (2 :> 2), v_ = 0; ` +
			`pc = <<"Done", "a">>, v = (2 :> 2), v_ = 1`,
		`{ procedure F(n = 0) { f: return } { a: call F(7); goto a } }`: `n = 0, pc = "a", stack = <<>>; n = 7, pc = "f", stack = <<[n |-> 0, pc |-> "a", procedure |-> "F"]>>`,
		// The bullets stay aligned though x is primed and the parameter shrinks.
		"{ variable x = 0; macro M(parameter) { x := 1; await\n" +
			" x + parameter = 2 => \\/ FALSE\n" +
			"                      \\/ x = 1 /\\ TRUE } { M(1) } }": `pc = "Lbl_1", x = 0; pc = "Done", x = 1`,
	} {
		got := strings.Join(states(t, module(algorithm)), "; ")
		if sorted := func(s string) []string { return slices.Sorted(strings.FieldsFuncSeq(s, isPunctuation)) }; !slices.Equal(sorted(got), sorted(want)) ||
			!strings.Contains(want, "procedure") && got != want {
			t.Errorf("%s\n got %s\nwant %s", algorithm, got, want)
		}
	}
}

// isPunctuation lets a test ignore the order of a record's fields.
func isPunctuation(r rune) bool { return strings.ContainsRune(" ,;[]<>", r) }

// TestErrors expects each error at the ^ in its algorithm.
func TestErrors(t *testing.T) {
	for algorithm, want := range map[string]string{
		`{ variable x; process (P = 1) { ^x := 1 } }`:                         "needs a label, since it starts a body",
		`{ variable x; { a: x := 1; ^x := 2 } }`:                              "since it assigns to x",
		`{ variable x; { a: x := 1; ^with (i \in {1}) x := i } }`:             "since it assigns to x",
		`{ variable x; { a: skip; ^while (TRUE) skip } }`:                     "since it is a `while`",
		`{ variable x; { a: if (x) { b: skip }; ^skip } }`:                    "follows an `if` or `either`",
		`{ procedure F() { f: return } { a: call F(); ^skip } }`:              "follows a `call`",
		`{ variable x; macro M() { x := 1 } { a: M(); ^M() } }`:               "in this macro, needs a label",
		`{ variable x; { a: with (i \in {1}) { ^b: skip } } }`:                "cannot hold a label",
		`{ variable x; { with (i \in {1}) { x := 1; ^x := 2 } } }`:            "move it out of the `with`",
		`{ variable x; { x := 1 || ^x := 2 } }`:                               "assigns to x twice",
		`{ variable x; { a: x := 1 ^b: skip } }`:                              "expected `;`",
		`{ variable x; { x ^= 1 } }`:                                          "written with `:=`",
		`{ variable x; { ^y := 1 } }`:                                         "y is not a variable",
		`{ variable x; { x := 1 + ^y } }`:                                     "y is not defined",
		`{ variable x; { x := 1 = 2 ^= 3 } }`:                                 "cannot be chained",
		`{ variable x; { x := (1 ^; } }`:                                      "expected `)` for the `(`",
		`{ variable x; { goto ^b } }`:                                         "no label b",
		`{ variable x; { ^return } }`:                                         "only a procedure",
		`{ variable x; { ^Done: skip } }`:                                     "reserved",
		`{ variable x; { a: skip; ^a: skip } }`:                               "already a label a",
		`{ variable ^pc; { skip } }`:                                          "of its own",
		`{ variable x; { call ^F() } }`:                                       "no procedure F",
		`{ procedure F(a) { return } { call ^F() } }`:                         "takes 1 argument, not 0",
		`{ variable x; macro M() { ^M() } { M() } }`:                          "no macro M",
		`{ variable x; macro M(p) { p := 1 } { M(^x + 1) } }`:                 "must be a variable",
		`{ variable x; macro M() { ^a: skip } { M() } }`:                      "macro cannot hold a label",
		`{ variable x; { if (x) ^then skip } }`:                               "C syntax",
		`variable x; begin while x do skip end ^if end algorithm`:             "expected `while` after `end`",
		`variable x; begin skip; end algorithm PlusCal options (wf, ^fast)`:   `no PlusCal option "fast"`,
		`variable x; begin skip; ^*) (*`:                                      "comment ends here",
		`{ variable x; { skip } } *) ^Y == 1 (*`:                              "start a new line",
		`{ variable x; { ` + strings.Repeat("{", 500) + `^{ skip`:             "limit of 500 levels",
		`{ variables ` + strings.Repeat("x, ", 2000) + `^x; { skip } }`:       "more than 2000 variables",
		`{ ` + strings.Repeat("procedure F() {skip} ", 1000) + `procedure ^F`: "more than 1000 processes",
	} {
		text := module(algorithm)
		column := strings.Index(text, "^") - strings.Index(text, "\n")
		_, err := load(strings.Replace(text, "^", "", 1))
		got, ok := errors.AsType[*source.Error](err)
		if !ok || got.Pos.String() != fmt.Sprint("T.tla:2:", column) || !strings.Contains(got.Message+got.Hint, want) {
			t.Errorf("%.80s\nwant %q in column %d, got %v", algorithm, want, column, err)
		}
	}
}

func TestGrowthIsLimited(t *testing.T) {
	for _, body := range []string{"M%[1]d(e); M%[1]d(e)", "M%d(e + e)"} {
		text := "{ variable x; macro M0(e) { await e }"
		for i := range 60 {
			text += fmt.Sprintf("macro M%d(e) { %s }", i+1, fmt.Sprintf(body, i))
		}
		if _, err := load(module(text + "{ M60(1) } }")); err == nil || !strings.Contains(err.Error(), "tokens with its macros") {
			t.Errorf("%s: %v", body, err)
		}
	}
	text := "{ variables "
	for i := range 2000 {
		text += fmt.Sprintf("variable_number_%d, ", i)
	}
	if _, err := load(module(text + "{" + strings.Repeat("variable_number_0 := 1;", 1000) + "} }")); err == nil || !strings.Contains(err.Error(), "8 MiB") {
		t.Error(err)
	}
}

const counter = "{ variable x = 0;\n  { up: x := x + 1;\n    assert x = 1 } }"

func TestStaleTranslations(t *testing.T) {
	fresh := rewritten(t, module(counter))
	for _, c := range []struct{ old, now, want string }{
		{"", "", ""},
		{"(* --alg", "\n\n(* --alg", ""},
		{"x' = x + 1", "x' = (x +  1)", ""},
		{"x := x + 1", "x := x + 2", "T.tla:3:5: the PlusCal translation is out of date: its up is not"},
		{"x' = x + 1", "x' = x + 2", "its up is not"},
		{"--algorithm", "--fair algorithm", "its Spec is not"},
		{"x = 0;", "x = 0, y = 0;", "it lacks y"},
		{"Init ==", "Extra == 1\nInit ==", "it has Extra"},
		{"x := x + 1", "x = 1", "may be out of date"},
		{"Terminating == ", "RECURSIVE Terminating\nTerminating == ~Terminating /\\ ", "its Next is not"},
		{"BEGIN TRANSLATION", "here it is", ""},
	} {
		m, err := load(strings.Replace(fresh, c.old, c.now, 1))
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(m.Warnings, "\n"); !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("with %q: got %q, want %q", c.now, got, c.want)
		}
	}
	if got := states(t, strings.Replace(fresh, "x := x + 1", "x := 5", 1)); !slices.Equal(got, states(t, fresh)) {
		t.Errorf("the translation in the file is not what is checked: %q", got)
	}
}

func TestPositions(t *testing.T) {
	const later = "\nLater == unknown\n===="
	for _, text := range []string{module(counter), rewritten(t, module(counter))} {
		m, err := load(text)
		if err != nil || m.Labels["up"].String() != "T.tla:3:5" {
			t.Fatal(m, err)
		}
		if _, err := load(strings.Replace(text, "Naturals, ", "", 1)); err == nil || !strings.HasPrefix(err.Error(), "T.tla:3:16: +") {
			t.Error(err)
		}
		line := fmt.Sprintf("T.tla:%d:10:", strings.Count(text, "\n"))
		if _, err := load(strings.Replace(text, "\n====", later, 1)); err == nil || !strings.HasPrefix(err.Error(), line) {
			t.Error(line, err)
		}
	}
}

func TestRewriteKeepsAllElse(t *testing.T) {
	text := "before\n" + module(counter) + "after, with no line break"
	want := rewritten(t, text)
	head, rest, _ := strings.Cut(want, "\\* BEGIN TRANSLATION\n")
	if _, tail, _ := strings.Cut(rest, "\\* END TRANSLATION\n"); head+tail != text {
		t.Fatal(want)
	}
	wide := func(s string) string {
		s, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
		return s
	}
	for name, saved := range map[string]func(string) string{
		"CRLF":    strings.NewReplacer("\n", "\r\n").Replace,
		"CR":      strings.NewReplacer("\n", "\r").Replace,
		"BOM":     func(s string) string { return "\uFEFF" + s },
		"Latin-1": strings.NewReplacer("before", "d\xe9j\xe0", "after", "apr\xe8s").Replace,
		"UTF-16":  wide,
	} {
		for _, old := range []string{text, strings.Replace(want, "x' = x + 1", "x' = 7", 1)} {
			if got := rewritten(t, saved(old)); got != saved(want) {
				t.Errorf("%s: got %q", name, got)
			}
		}
		if update, err := pluscal.Rewrite("T.tla", []byte(saved(want))); err != nil || update.Data != nil || update.Stale != nil {
			t.Errorf("%s: a second run gives %+v, %v", name, update, err)
		}
	}
}

func TestRewriteLeavesAnErrorElsewhereAlone(t *testing.T) {
	text := rewritten(t, strings.Replace(module(counter), "\n====", "\nBroken == (\n====", 1))
	if update, err := pluscal.Rewrite("T.tla", []byte(text)); err != nil || update.Stale != nil || update.Data != nil {
		t.Errorf("a second run gives %+v, %v", update, err)
	}
}

func TestEachModuleOfAFile(t *testing.T) {
	text := module(counter) + "---- MODULE U ----\n====\n" + strings.Replace(module("{ variable y = 0; { y := 1 } }"), " T ", " V ", 1)
	read, algorithms, err := pluscal.Read(&source.File{Path: "T.tla", Text: text})
	if err != nil || len(algorithms) != 2 {
		t.Fatal(algorithms, err)
	}
	before, _, _ := strings.Cut(read.Text, "y' = 1")
	if pos := read.At(int32(strings.Count(before, "\n")+1), int32(len(before)-strings.LastIndex(before, "\n"))); pos.String() != "T.tla:9:38" {
		t.Error(pos)
	}
	if got := rewritten(t, text); strings.Count(got, "END TRANSLATION") != 2 {
		t.Error(got)
	}
}

func TestTextThatIsNoAlgorithm(t *testing.T) {
	for _, body := range []string{
		`\* start one with --algorithm Name`, `S == "--algorithm Name"`, "VARIABLE v (* no --algorithm here *)", "====\n--algorithm Old",
	} {
		if _, err := load("---- MODULE T ----\n" + body + "\n===="); err != nil {
			t.Error(err)
		}
	}
}

func FuzzTranslate(f *testing.F) {
	for seed := range uint64(8) {
		text := generate(seed, seed%2 == 0)
		if update, err := pluscal.Rewrite("T.tla", []byte(text)); err == nil && seed < 2 {
			text = string(update.Data)
		}
		f.Add(text)
	}
	f.Add(module(counter))
	f.Fuzz(func(t *testing.T, text string) {
		placed := func(err error) bool {
			if located, ok := errors.AsType[*source.Error](err); err != nil && (!ok || located.Pos.Line < 1 || !strings.HasPrefix(err.Error(), "T.tla:")) {
				t.Fatalf("an error with no place: %v", err)
			}
			return err != nil
		}
		file, err := source.Decode("T.tla", strings.NewReader(text))
		if err != nil {
			return
		}
		_, _, err = pluscal.Read(file)
		placed(err)
		update, err := pluscal.Rewrite("T.tla", []byte(text))
		if placed(err) || update.Data == nil {
			return
		}
		_, err = pluscal.Rewrite("T.tla", update.Data)
		placed(err)
	})
}
