package model

// The operators of the language and of the standard modules are core operations, and are listed here so that
// using them needs no parsing. The other built-in modules are TLA+ files in the folder library.

import (
	"math/big"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/source"
	"kinduct/internal/tla/syntax"
	"kinduct/internal/tla/value"
)

// builder makes the expression for a use of a primitive.
type builder func(m *module, pos source.Pos, args []*core.Expr) *core.Expr

type primitive struct {
	name   string
	params []int
	build  builder
}

type builtinModule struct {
	standard   bool // a file of this name does not replace it
	extends    []string
	primitives []primitive
}

var (
	languageSymbols = map[string]*symbol{}
	builtinModules  map[string]builtinModule
)

func init() {
	for _, p := range []primitive{
		constant("TRUE", value.Bool(true)), constant("FALSE", value.Bool(false)),
		constant("BOOLEAN", value.NewSet(value.Bool(false), value.Bool(true))), operation("STRING", 0, core.StringSet),
		operation(`/\`, 2, core.And), operation(`\/`, 2, core.Or), operation("~", 1, core.Not),
		operation("=>", 2, core.Implies), operation("<=>", 2, core.Iff),
		operation("=", 2, core.Eq), negation("#", core.Eq), operation(`\in`, 2, core.In), negation(`\notin`, core.In),
		operation(`\cup`, 2, core.Union), operation(`\cap`, 2, core.Intersect), operation(`\`, 2, core.Diff),
		operation(`\subseteq`, 2, core.Subseteq), operation(`\X`, 2, core.Product), operation("SUBSET", 1, core.PowerSet),
		operation("UNION", 1, core.BigUnion), operation("DOMAIN", 1, core.Domain),
		operation("'", 1, core.Prime), operation("UNCHANGED", 1, core.Unchanged), operation("ENABLED", 1, core.Enabled),
		operation("[]", 1, core.Always), operation("<>", 1, core.Eventually), operation("~>", 2, core.LeadsTo),
		{`\cdot`, []int{0, 0}, composition},
		refusedAt(core.TemporalLevel, "-+->", "the operator", 0, 0),
	} {
		languageSymbols[p.name] = &symbol{name: p.name, params: p.params, build: p.build}
	}
	builtinModules = map[string]builtinModule{
		"Naturals": {standard: true, primitives: []primitive{
			operation("Nat", 0, core.NatSet), operation("+", 2, core.Add), operation("-", 2, core.Sub),
			operation("*", 2, core.Mul), operation("^", 2, core.Pow), operation(`\div`, 2, core.Div),
			operation("%", 2, core.Mod), operation("..", 2, core.Range), operation("<", 2, core.Less),
			operation("<=", 2, core.LessEq), operation(">", 2, core.Greater), operation(">=", 2, core.GreaterEq),
		}},
		"Integers": {standard: true, extends: []string{"Naturals"}, primitives: []primitive{
			operation("Int", 0, core.IntSet), {"-.", []int{0}, minus},
		}},
		"Reals": {standard: true, extends: []string{"Integers"},
			primitives: refused("real numbers", map[string]int{"Real": 0, "Infinity": 0, "/": 2})},
		"Sequences": {standard: true, primitives: []primitive{
			operation("Seq", 1, core.SeqSet), operation("Len", 1, core.Len), operation(`\o`, 2, core.Concat),
			operation("Append", 2, core.Append), operation("Head", 1, core.Head), operation("Tail", 1, core.Tail),
			operation("SubSeq", 3, core.SubSeq), {"SelectSeq", []int{0, 1}, selectSeq},
		}},
		"FiniteSets": {standard: true, primitives: []primitive{
			operation("Cardinality", 1, core.Cardinality), operation("IsFiniteSet", 1, core.IsFiniteSet),
		}},
		"TLC": {standard: true, primitives: append([]primitive{
			operation(":>", 2, core.MapsTo), operation("@@", 2, core.Merge), operation("Assert", 2, core.Assert),
			operation("Print", 2, core.Print), {"PrintT", []int{0}, printTrue}, operation("ToString", 1, core.ToString),
			operation("Permutations", 1, core.Permutations), operation("Any", 0, core.Universe),
			identity("TLCEval", 1), {"SortSeq", []int{0, 2}, inLibrary("KinductSort", "InsertionSort")},
			{"TLCGet", []int{0}, runGet}, operation("TLCSet", 2, core.RunSet), {"JavaTime", nil, javaTime},
		}, draws(map[string]int{"RandomElement": 1})...)},
		"TLCExt": {standard: true, primitives: append([]primitive{
			operation("AssertEq", 2, core.Eq), identity("TLCNoOp", 1), {"TLCCache", []int{0, 0}, cached},
			{"TLCGetOrDefault", []int{0, 0}, runGet}, {"TLCGetAndSet", []int{0, 2, 0, 0}, getAndSet}, {"CounterExample", nil, counterExample},
			{"PickSuccessor", []int{0}, pickSuccessor}, {"TLCEvalDefinition", []int{0}, definitionByName},
			{"TLCDefer", []int{0}, constant("", value.Bool(true)).build}, {"ToTrace", []int{0}, inLibrary("KinductTrace", "StatesInOrder")},
			{core.AssertError, []int{0, 0}, assertError}, {"Trace", nil, traceSoFar},
		}, natives(map[string]int{"TLCModelValue": 1, "TLCFP": 1})...)},
		"Randomization": {standard: true, primitives: draws(map[string]int{
			"RandomSubset": 2, "RandomSetOfSubsets": 3, "RandomSubsetSet": 3, "TestRandomSetOfSubsets": 3,
		})},
		"Json": {primitives: natives(map[string]int{
			"ToJson": 1, "ToJsonArray": 1, "ToJsonObject": 1, "JsonSerialize": 2, "JsonDeserialize": 1,
			"ndJsonSerialize": 2, "ndJsonDeserialize": 1,
		})},
		"CSV":                   {primitives: natives(map[string]int{"CSVWrite": 3, "CSVWriteRecord": 4, "CSVRead": 3, "CSVRecords": 1})},
		"DifferentialEquations": {primitives: refused("real numbers", map[string]int{"Integrate": 4})},
		"ShiViz":                {extends: []string{"Toolbox"}, primitives: refused("exploring a trace", map[string]int{"Host": 0, "Clock": 0})},
		"Toolbox":               {primitives: refused("exploring a trace", map[string]int{"_TETrace": 0, "_TEPosition": 0})},

		// Proofs are skipped, so a proof library only passes on the modules that it extends.
		"TLAPS":                 {},
		"NaturalsInduction":     {extends: []string{"Integers"}},
		"FunctionTheorems":      {extends: []string{"Integers", "Functions"}},
		"FiniteSetTheorems":     {extends: []string{"FiniteSets", "Sequences", "FunctionTheorems", "WellFoundedInduction"}},
		"SequenceTheorems":      {extends: []string{"Sequences", "FunctionTheorems", "WellFoundedInduction"}},
		"BagsTheorems":          {extends: []string{"Bags", "FiniteSetTheorems"}},
		"FoldsTheorems":         {extends: []string{"Folds", "FiniteSets"}},
		"FiniteSetsExtTheorems": {extends: []string{"FiniteSetsExt", "FiniteSets", "Integers"}},
		"SequencesExtTheorems":  {extends: []string{"SequencesExt", "SequenceTheorems"}},
		"GraphTheorems":         {extends: []string{"Graphs"}},
		"QuorumTheorems":        {extends: []string{"Quorum", "Integers", "FiniteSets"}},

		// These are for the modules of the library.
		"KinductFold": {primitives: []primitive{{"FoldInOrder", []int{2, 0, 0}, fold}}},
		"KinductBits": {primitives: []primitive{
			operation("&", 2, core.BitAnd), operation("|", 2, core.BitOr), operation("^^", 2, core.BitXor),
		}},
		"KinductChecks": {primitives: append(natives(map[string]int{core.IsFunction: 1, core.IsInteger: 1}),
			primitive{"Provided", []int{0, 0, 0}, provided}, refusedAt(core.TemporalLevel, "OverRealTime", "a formula of module RealTime"))},
		"KinductIO": {primitives: natives(map[string]int{
			"IOSerialize": 3, "IODeserialize": 2, "Serialize": 3, "Deserialize": 2, "IOExec": 1, "IOEnvExec": 2,
			"IOExecTemplate": 2, "IOEnvExecTemplate": 3, "IOEnv": 0, "atoi": 1,
		})},
		"KinductLayout": {primitives: append(natives(map[string]int{"NodeOfRingNetwork": 5}),
			refusedAt(core.ConstantLevel, "NodesOfDirectedMultiGraph", "laying out a graph", 0, 0, 0))},
		"KinductOrder":      {primitives: natives(map[string]int{"SortByKeys": 2})},
		"KinductStatistics": {primitives: natives(map[string]int{"ChiSquare": 3})},
		"KinductSolverOps":  {primitives: refused("a choice left to the solver", map[string]int{"Gen": 1, "Guess": 1})},
	}
}

// builtin returns a module of primitives. One that the model file replaces becomes a definition.
func (l *loader) builtin(name string) *module {
	if m := l.builtins[name]; m != nil {
		return m
	}
	spec := builtinModules[name]
	m := &module{loader: l, name: name, in: &instantiation{}, names: make(map[string]*symbol, 16), nested: map[string]moduleSource{}}
	m.library = true
	l.builtins[name], l.modules = m, append(l.modules, m)
	for _, base := range spec.extends {
		m.extend(l.libraryModule(base), source.Pos{})
	}
	for _, p := range spec.primitives {
		s := &symbol{name: p.name, params: p.params, build: p.build, home: m, library: true}
		if l.replaced[p.name] {
			s = m.newDefinition(syntax.Name{Text: p.name}, p.params, false)
			params := freshParams(p.params)
			m.complete(s, params, p.build(m, source.Pos{}, references(params)))
		}
		m.add(s, false)
	}
	return m
}

func (l *loader) libraryModule(name string) *module {
	return l.require(syntax.Name{Text: name}, l.locate(syntax.Name{Text: name}, nil, true), nil)
}

// builtinHome names the standard module that defines a name, if there is one.
func builtinHome(name string) string {
	for home, spec := range builtinModules {
		for _, p := range spec.primitives {
			if p.name == name && spec.standard {
				return home
			}
		}
	}
	return ""
}

func operation(name string, arity int, op core.Op) primitive {
	return primitive{name, make([]int, arity), func(m *module, pos source.Pos, args []*core.Expr) *core.Expr {
		return m.node(op, pos, args...)
	}}
}

func negation(name string, op core.Op) primitive {
	return primitive{name, []int{0, 0}, func(m *module, pos source.Pos, args []*core.Expr) *core.Expr {
		return m.node(core.Not, pos, m.node(op, pos, args...))
	}}
}

func constant(name string, v value.Value) primitive {
	return primitive{name, nil, func(_ *module, pos source.Pos, _ []*core.Expr) *core.Expr { return literal(v, pos) }}
}

// identity is a hint to TLC whose value is its first argument.
func identity(name string, arity int) primitive {
	return primitive{name, make([]int, arity), func(_ *module, _ source.Pos, args []*core.Expr) *core.Expr { return args[0] }}
}

func refusedAt(level core.Level, name, what string, params ...int) primitive {
	return primitive{name, params, func(m *module, pos source.Pos, _ []*core.Expr) *core.Expr {
		return m.refuse(pos, level, "%s (%s) is not supported", name, what)
	}}
}

func refused(what string, arities map[string]int) []primitive {
	var out []primitive
	for name, arity := range arities {
		out = append(out, refusedAt(core.ConstantLevel, name, what, make([]int, arity)...))
	}
	return out
}

func composition(m *module, pos source.Pos, args []*core.Expr) *core.Expr {
	e := m.refuse(pos, core.ActionLevel, `\cdot (composing actions) is supported only by enumeration and simulation`)
	e.Args = args
	return m.checked(e)
}

func minus(m *module, pos source.Pos, args []*core.Expr) *core.Expr {
	if n := args[0]; n.Op == core.Lit && n.Value.Kind() == value.KindInt {
		return literal(value.FromBig(new(big.Int).Neg(value.ToBig(n.Value))), pos)
	}
	return m.node(core.Neg, pos, args...)
}

func printTrue(m *module, pos source.Pos, args []*core.Expr) *core.Expr {
	return m.node(core.Print, pos, args[0], literal(value.Bool(true), pos))
}

func selectSeq(m *module, pos source.Pos, args []*core.Expr) *core.Expr {
	member := m.newLocal("e", 0)
	return m.binder(core.SelectSeq, pos, member, args[0], m.applyOperator(args[1], pos, core.Use(member)))
}

// inLibrary stands for a definition of a module of the library.
func inLibrary(home, name string) builder {
	return func(m *module, pos source.Pos, args []*core.Expr) *core.Expr {
		return m.use(m.libraryModule(home).names[name], pos, nil, args)
	}
}

// fold is FoldInOrder(Step(member, sum), base, set).
func fold(m *module, pos source.Pos, args []*core.Expr) *core.Expr {
	bound := []*core.Local{m.newLocal("e", 0), m.newLocal("acc", 0)}
	body := m.applyOperator(args[0], pos, references(bound)...)
	return m.checked(&core.Expr{Op: core.Fold, Bound: bound, Args: []*core.Expr{args[2], args[1], body}, Pos: pos})
}
