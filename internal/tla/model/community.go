package model

import (
	"slices"
	"strings"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/source"
	"kinduct/internal/tla/syntax"
)

// overriddenByTLC lists the operators that TLC computes in Java, whatever a module of that name says of them. Their
// text may be a placeholder, or differ in its order of evaluation, so the built-in definition stands for it here too.
var overriddenByTLC = map[string]string{
	"BagsExt":         "FoldBag",
	"Bitwise":         "& | ^^ Not shiftR",
	"CSV":             "CSVWrite CSVWriteRecord CSVRead CSVRecords",
	"Combinatorics":   "factorial choose",
	"DyadicRationals": "Add Half",
	"FiniteSetsExt":   "FoldSet Quantify kSubset",
	"Functions":       "IsInjective AntiFunction FoldFunction FoldFunctionOnSet",
	"GraphViz":        "DotDiGraph",
	"Graphs":          "SimplePath AreConnectedIn IsStronglyConnected",
	"IOUtils":         "IOSerialize IODeserialize Serialize Deserialize atoi IOEnv IOExec IOEnvExec IOExecTemplate IOEnvExecTemplate",
	"Json":            "ToJson ToJsonArray ToJsonObject JsonSerialize JsonDeserialize ndJsonSerialize ndJsonDeserialize",
	"SVG":             "SVGElemToString NodeOfRingNetwork NodesOfDirectedMultiGraph PointOnLine",
	"SequencesExt": "SetToSeq SetToSeqs Contains LongestCommonPrefix FoldSeq FoldLeft FoldRight FoldLeftDomain FoldRightDomain " +
		"ReplaceFirstSubSeq ReplaceAllSubSeqs IsPrefix SelectInSeq SelectInSubSeq SelectLastInSeq SelectLastInSubSeq " +
		"RemoveFirst RemoveFirstMatch Suffixes AllSubSeqs",
	"Statistics":       "ChiSquare",
	"UndirectedGraphs": "SimplePath AreConnectedIn ConnectedComponents",
	"VectorClocks":     "CausalOrder",
}

// asInTLC returns the body that a definition of a user's module has for TLC. A community module has no constants or
// variables, so one that has is the user's own, under the same name.
func (m *module) asInTLC(s *symbol, params []*core.Local, body *core.Expr) *core.Expr {
	if m.library || m.in.root || s.def.Local || !slices.Contains(strings.Fields(overriddenByTLC[m.name]), s.name) ||
		len(m.parametersOf(m.moduleSource, s.pos)) > 0 {
		return body
	}
	own := m.libraryModule(m.name).names[s.name]
	if !slices.Equal(own.params, s.params) {
		return body
	}
	return m.use(own, s.pos, nil, references(params))
}

// isReusable says that a spec may define a name of a built-in module again. It may have been written for a version
// of a community module that lacked the name, or did not pass on the standard module that has it.
func (l *loader) isReusable(s *symbol) bool {
	if !s.library || s.home.tree != nil || !builtinModules[s.home.name].standard {
		return s.library
	}
	var leadsHome func(name string) bool
	leadsHome = func(name string) bool {
		return name == s.home.name || slices.ContainsFunc(builtinModules[name].extends, leadsHome)
	}
	return !slices.ContainsFunc(l.modules, func(m *module) bool {
		return !m.library && slices.ContainsFunc(slices.Concat(m.tree.Extends, instanced(m.tree)), func(n syntax.Name) bool { return leadsHome(n.Text) })
	})
}

// injectiveAsInTLC reads the [a : S, b : T] of IsInjective([a : S, b : T]) as a record of sets, as the module's Java does.
func (m *module) injectiveAsInTLC(s *symbol, args []*core.Expr) []*core.Expr {
	if s.name != "IsInjective" || s.home.name != "Functions" || len(args) != 1 || args[0].Op != core.RecordSet {
		return args
	}
	record := *args[0]
	record.Op = core.Record
	m.warnf(record.Pos, "this is a set of records and no function; as in TLC, IsInjective compares the sets of its fields")
	return []*core.Expr{&record}
}

// chooseAsTLC gives a CHOOSE from a kSubset the order in which TLC tries its members.
func (m *module) chooseAsTLC(choice *core.Expr, pos source.Pos) *core.Expr {
	from := choice.Args[0]
	for from.Op == core.Call && from.Def.Body != nil && !from.Def.Recursive && !m.replaced[lastStep(from.Def.Name)] {
		if from.Def.Library && from.Def.Name == "kSubset" {
			test := &core.Def{Name: "LAMBDA", Params: choice.Bound, Body: choice.Args[1], Local: true, Pos: pos}
			return m.use(m.libraryModule("KinductSubsets").names["ChooseSubset"], pos, nil, append(slices.Clone(from.Args), operatorOf(test, pos)))
		}
		if from.Def.Body.Op != core.Call {
			break
		}
		from = core.Instantiate(from.Def, from.Args)
	}
	return choice
}
