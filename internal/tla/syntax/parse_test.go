package syntax

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"kinduct/internal/tla/source"
)

func mustParse(t *testing.T, text string) Expr {
	t.Helper()
	e, err := ParseExpr(file(text))
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestGrouping(t *testing.T) {
	for text, same := range map[string]string{
		`a + b * c - d`:              `a + ((b * c) - d)`,
		`a - b - c`:                  `(a - b) - c`,
		`-a ^ 2 + b`:                 `(-(a ^ 2)) + b`,
		`-7 \div 2`:                  `-(7 \div 2)`,
		`-7 % 2`:                     `(-7) % 2`,
		`~a = b /\ c => d`:           `((~(a = b)) /\ c) => d`,
		`SUBSET S \cup DOMAIN f`:     `(SUBSET S) \cup (DOMAIN f)`,
		`f[x].g'[1] + 1`:             `((((f[x]).g)')[1]) + 1`,
		`[]<>P => Q`:                 `([](<>P)) => Q`,
		`a :> 1 @@ b :> 2`:           `(a :> 1) @@ (b :> 2)`,
		`1 + IF a THEN b ELSE c + d`: `1 + (IF a THEN b ELSE (c + d))`,
		`a /\ \E x \in S : b \/ c`:   `a /\ (\E x \in S : (b \/ c))`,
		`a + l :: b * c`:             `a + (l :: (b * c))`,
		`\o(s, t)`:                   `s \circ t`,
		`\hFF + \b101 + \o17`:        `255 + 5 + 15`,
		`∀ x ∈ ℕ : ¬(x ≠ y) ∧ ⟨x⟩ ⊆ S`:    `\forall x \in Nat : \lnot (x /= y) \land <<x>> \subseteq S`,
		`WF_vars(A(x)) /\ SF_I!v(a)(B)`:   `WF_(vars)(A(x)) /\ SF_(I!v(a))(B)`,
		`<<x<1>>`:                         `<<(x < 1)>>`,
		`Op!<<`:                           `Op!1`,
		"a (* (* *) \\* *) + \\* (*\n b":  `a + b`,
		"/\\ a\n/\\ b\n=> c":              "(/\\ a\n /\\ b) => c",
		"/\\ a\n   => c\n/\\ b":           "/\\ (a => c)\n/\\ b",
		"/\\ \\E x : a\n/\\ b":            "/\\ (\\E x : a)\n/\\ b",
		"\t\\/ a\n        \\/ b\r\t\\/ c": "\\/ a\n\\/ b\n\\/ c",
		"∧ ∨ a\n  ∨ b\n∧ c":               "/\\ \\/ a\n   \\/ b\n/\\ c",
	} {
		if got := mustParse(t, text); dump(got) != dump(mustParse(t, same)) {
			t.Errorf("%s\nparses as\n%s", text, Format(got))
		}
	}
}

func TestFormsThatStartAlike(t *testing.T) {
	for text, want := range map[string]string{
		`{x \in S}`:                  "SetLit(",
		`{x \in S : x \in T}`:        "SetFilter(",
		`{<<x, y>> \in S : x}`:       "SetFilter(",
		`{(x \in S) : x \in T}`:      "SetMap(",
		`{<<x, 1>> \in S : x \in T}`: "SetMap(",
		`[x \in S]_x`:                "Subscripted(",
		`[x \in S |-> x]`:            "FuncLit(",
		`[STATE |-> x]`:              "Record(false",
		`[x : S]`:                    "Record(true",
		`A \X B \X C`:                `Apply(Name("\\X" )[Apply(Name("A" )[])Apply(Name("B" )[])Apply(Name("C" )[])])`,
		`(A \X B) \X C`:              `Apply(Name("\\X" )[Apply(Name("\\X" )`,
		`F(-, -x)`:                   `Apply(Name("F" )[Apply(Name("-" )[])Apply(Name("-." )`,
		`"a\\n\"\n"`:                 `String("a\\n\"\n" )`,
	} {
		if got := dump(mustParse(t, text)); !strings.HasPrefix(got, want) {
			t.Errorf("%s parses as %s", text, got)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	clean, err := os.ReadFile("testdata/Everything.tla")
	if err != nil {
		t.Fatal(err)
	}
	parse := func(text string) string {
		f, err := source.Decode("T.tla", strings.NewReader(text))
		if err != nil {
			t.Fatal(err)
		}
		m, err := ParseModule(f)
		if err != nil {
			t.Fatal(err)
		}
		return dump(m)
	}
	text := string(clean)
	for name, saved := range map[string]string{
		"CRLF":        strings.ReplaceAll(text, "\n", "\r\n"),
		"CR":          strings.ReplaceAll(text, "\n", "\r"),
		"tabs":        strings.ReplaceAll(text, "\n        ", "\n\t"),
		"hard spaces": strings.ReplaceAll(text, " == ", "\u00a0== "),
		"no newline":  strings.TrimSpace(text),
		"prose":       "Don't (* mind \" this.\n" + text + "\nNor this; \" (*\x1a",
		"stray bytes": strings.ReplaceAll(text, "comment", "\xe9\x00\xff"),
	} {
		if parse(saved) != parse(text) {
			t.Errorf("%s changes the tree", name)
		}
	}
}

func TestTokenLimit(t *testing.T) {
	_, err := ParseModule(file("---- MODULE T ----\nUSE DEF " + strings.Repeat("+,", maxTokens/2) + "+\n===="))
	if err == nil || !strings.Contains(err.Error(), "T.tla:2:") || !strings.Contains(err.Error(), "tokens, which is the limit") {
		t.Errorf("got %.200v", err)
	}
}

func TestNestingLimit(t *testing.T) {
	for _, form := range [][2]string{
		{"(", ")"}, {"{", "}"}, {"~", ""}, {"", " + x"}, {"", "'"}, {"", "[1]"}, {"[x]_[", " -> x]"}, {"LET a == ", " IN a"},
	} {
		nested := func(n int) error {
			_, err := ParseExpr(file(strings.Repeat(form[0], n) + "x" + strings.Repeat(form[1], n)))
			return err
		}
		if err := nested(MaxNesting / 3); err != nil {
			t.Errorf("%q: %v", form, err)
		}
		if err := nested(MaxNesting + 1); err == nil || !strings.Contains(err.Error(), "limit") {
			t.Errorf("%q past the limit: %v", form, err)
		}
	}
	mustParse(t, "{"+strings.Repeat("1 + 1, ", 2*MaxNesting)+"1}")
}

var expectation = regexp.MustCompile(`\\\* ### (.*)`)

// TestErrors reads files of cases with a line of dots between them. In each, the offending line ends with
// `\* ###` and a part of the error.
func TestErrors(t *testing.T) {
	for name, parse := range map[string]func(string) error{
		"module_errors.txt": func(text string) error {
			_, err := ParseModule(file("---- MODULE T ---- " + text + "\n===="))
			return err
		},
		"config_errors.txt": func(text string) error {
			_, err := ParseConfig(file(text))
			return err
		},
	} {
		for _, text := range cases(t, name) {
			at := expectation.FindStringSubmatchIndex(text)
			line, want := strings.Count(text[:at[0]], "\n")+1, text[at[2]:at[3]]
			var got *source.Error
			if !errors.As(parse(text), &got) || int(got.Pos.Line) != line || !strings.Contains(got.Message+" "+got.Hint, want) {
				t.Errorf("%s\ngot %v", text, got)
			}
		}
	}
}

func cases(t testing.TB, name string) []string {
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(string(data), "\n....\n")
}

func TestConfig(t *testing.T) {
	c, err := ParseConfig(file(cases(t, "Everything.cfg")[0]))
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, list := range [][]Name{
		{c.Init, c.Next, c.Specification, c.Symmetry, c.View, c.Alias}, c.Invariants, c.Properties, c.Constraints,
		c.ActionConstraints, c.Postconditions, {c.Extras[0].Keyword, c.Extras[0].Name},
	} {
		for _, name := range list {
			names = append(names, name.Text)
		}
	}
	for _, o := range c.Overrides {
		names = append(names, o.Name.Text+"<-"+o.Module.Text+":"+o.With.Text)
	}
	const want = "Init Next Spec Perms Seen Shown A B I!C Live Small Step After _PERIODIC Tick " +
		"Max<-:const_123 Nat<-Inner:Few ++<-:Plus"
	if got := strings.Join(names, " "); got != want || !c.NoDeadlock {
		t.Errorf("got %s, NoDeadlock %v", got, c.NoDeadlock)
	}
	a := c.Assignments
	if len(a) != 5 || a[0].Value.Int.Int64() != -3 || a[2].Module.Text != "Inner" || !a[3].Value.Bool || len(a[3].Args) != 2 {
		t.Fatalf("got %s", dump(a))
	}
	set := a[1].Value.Elems
	if set[0].Kind != ConfigModel || set[1].Kind != ConfigString || set[1].Text != "b" || set[2].Kind != ConfigSet {
		t.Errorf("got %s", dump(set))
	}
	if v, err := ParseConfigValue(file("1..3")); err == nil {
		t.Errorf("a range parses as %s", dump(v))
	}
}
