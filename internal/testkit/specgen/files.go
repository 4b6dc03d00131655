package specgen

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing/fstest"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/model"
)

// prelude holds the definitions and modules that a spec gets if it mentions them.
var prelude = []struct{ mention, module, text string }{
	{mention: "Fold", module: "FiniteSetsExt, SequencesExt"},
	{mention: "Bag", module: "Bags"},
	{mention: "SeqsUpTo(", text: `SeqsUpTo(S, n) == UNION {[1..k -> S] : k \in 0..n}`},
	{mention: "Partial(", text: `Partial(S, T) == UNION {[D -> T] : D \in SUBSET S}`},
	{mention: "Always(", text: `Always(S, v) == [k \in S |-> v]`},
	{mention: "Twice(", text: `Twice(F(_), v) == F(F(v))`},
	{mention: "Largest(", text: `Largest(S) == CHOOSE m \in S : \A k \in S : k <= m`},
	{mention: "Total(", text: "RECURSIVE Total(_)\n" +
		`Total(S) == IF S = {} THEN 0 ELSE LET k == CHOOSE m \in S : TRUE IN k + Total(S \ {k})`},
	{mention: "Mirror(", text: "RECURSIVE Mirror(_)\nMirror(s) == IF s = <<>> THEN s ELSE Append(Mirror(Tail(s)), Head(s))"},
	{mention: "Repeat(", text: "RECURSIVE Repeat(_, _)\nRepeat(v, n) == IF n <= 0 THEN <<>> ELSE <<v>> \\o Repeat(v, n - 1)"},
	{mention: "Carry(", text: "RECURSIVE Carry(_, _)\nCarry(n, v) == IF n <= 0 THEN v ELSE Carry(n - 1, v)"},
	{mention: "Same", text: "Same(v) == v' = v"},
	{mention: "Can(", text: "Can(A) == ENABLED A"},
	{mention: "Through(", text: "Through(P(_), n, v) == LET RECURSIVE F(_, _)\n" +
		"  F(k, w) == IF k <= 0 THEN P(w) ELSE F(k - 1, w) IN F(n, v)"},
}

// Files returns the modules and the model file, by their file names.
func (s *Spec) Files() fstest.MapFS {
	bodies := map[string]string{}
	for _, d := range s.definitions {
		bodies[d.module] += d.text() + "\n"
	}
	bodies[Root] += fmt.Sprintf("Init == %s\nNext == %s\nSpec == %s\n",
		strings.Join(s.names(initRole), ` /\ `), strings.Join(s.names(actionRole), ` \/ `),
		strings.Join(append([]string{`Init /\ [][Next]_vars`}, s.names(fairnessRole)...), ` /\ `))
	all := strings.Join(slices.Collect(maps.Values(bodies)), "")

	files := fstest.MapFS{Root + ".cfg": {Data: []byte(s.config())}}
	write := func(name, text string) {
		files[name+".tla"] = &fstest.MapFile{Data: []byte("---- MODULE " + name + " ----\n" + text + "====\n")}
	}
	start := preludeOf(all)
	if strings.Contains(all, "INSTANCE") || bodies[base] != "" {
		write(common, start)
		start = "EXTENDS " + common + "\n"
	}
	declare := func(constants, variables []string) string {
		return start + "CONSTANTS " + strings.Join(append([]string{"Node, Leader, Nil"}, constants...), ", ") +
			"\nVARIABLES " + strings.Join(variables, ", ") + "\n"
	}
	for _, m := range s.inners {
		if strings.Contains(all, "INSTANCE "+m.name+" ") {
			write(m.name, declare(m.constants, m.variables)+bodies[m.name])
		}
	}
	declarations := declare(nil, s.variables) + "vars == <<" + strings.Join(s.variables, ", ") + ">>\n"
	if bodies[base] != "" {
		write(base, declarations+bodies[base])
		declarations = "EXTENDS " + base + "\n"
	}
	write(Root, declarations+bodies[Root])
	return files
}

func preludeOf(text string) string {
	modules, helpers := "EXTENDS Integers, Sequences, FiniteSets, TLC", ""
	for _, entry := range prelude {
		switch {
		case !strings.Contains(text, entry.mention):
		case entry.module != "":
			modules += ", " + entry.module
		default:
			helpers += entry.text + "\n"
		}
	}
	return modules + "\n" + helpers
}

func (s *Spec) config() string {
	prefix, none := "n", "Nil"
	if s.typedValues {
		prefix, none = "n_", "z_nil"
	}
	nodes := make([]string, s.nodes)
	for i := range nodes {
		nodes[i] = fmt.Sprint(prefix, i+1)
	}
	text := fmt.Sprintf("SPECIFICATION Spec\nCONSTANTS Node = {%s} Leader = %s Nil = %s\n", strings.Join(nodes, ", "), nodes[0], none)
	for _, d := range s.definitions {
		if d.role == overrideRole {
			text += "CONSTANT " + d.preface + d.name() + "\n"
		}
	}
	for r, keyword := range [...]string{
		constraintRole: "CONSTRAINT", actionConstraintRole: "ACTION_CONSTRAINT",
		invariantRole: "INVARIANT", propertyRole: "PROPERTY",
	} {
		if names := s.names(role(r)); keyword != "" && names != nil {
			text += keyword + " " + strings.Join(names, " ") + "\n"
		}
	}
	if !s.deadlock {
		text += "CHECK_DEADLOCK FALSE\n"
	}
	return text
}

// Load loads the spec, and leaves the constants that are named open for sizing.
func (s *Spec) Load(open ...string) (*core.Model, error) {
	return model.Load(Root+".tla", model.Options{Open: open, FS: s.Files()})
}

// String gives all the files, each under its name.
func (s *Spec) String() (text string) {
	files := s.Files()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		text += "-- " + name + " --\n" + string(files[name].Data)
	}
	return text
}
