package certificate

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// Module extends a spec, and states an invariant.
type Module struct {
	Name, Text string
	// Invariant is the name that was asked for, or the next free one if the spec has that.
	Invariant string
	// ModelValues are those that the lemmas name. The module declares each as a constant.
	ModelValues []string
}

// newModule returns the module whose invariant is the conjunction of the lemmas and the spec's named invariants.
func newModule(model *core.Model, name, invariant string, lemmas []*core.Expr, invariants []string, scope string) Module {
	taken := declared(model)
	fresh := func(name string) string {
		for taken[name] {
			name += "_"
		}
		taken[name] = true
		return name
	}
	m := Module{Name: name, Invariant: fresh(invariant)}
	modules, modelValues := needs(lemmas)
	m.ModelValues = slices.DeleteFunc(modelValues, func(name string) bool { return taken[name] })
	var b strings.Builder
	fmt.Fprintf(&b, "---- MODULE %s ----\n", m.Name)
	fmt.Fprintf(&b, "\\* Written by kinduct, which proved %s%s.\n", m.Invariant, scope)
	fmt.Fprintf(&b, "EXTENDS %s\n\n", strings.Join(append([]string{model.Name}, modules...), ", "))
	if len(m.ModelValues) > 0 {
		fmt.Fprintf(&b, "CONSTANTS %s\n\n", strings.Join(m.ModelValues, ", "))
	}
	conjuncts := slices.Clone(invariants)
	for i, lemma := range lemmas {
		name := fresh(fmt.Sprint("Lemma", i+1))
		conjuncts = append(conjuncts, name)
		fmt.Fprintf(&b, "%s == %s\n\n", name, lemma)
	}
	if len(conjuncts) == 0 {
		conjuncts = []string{"TRUE"}
	}
	fmt.Fprintf(&b, "%s ==\n    /\\ %s\n====\n", m.Invariant, strings.Join(conjuncts, "\n    /\\ "))
	m.Text = b.String()
	return m
}

func declared(model *core.Model) map[string]bool {
	names := map[string]bool{}
	for _, def := range model.Defs {
		names[def.Name] = true
	}
	for _, c := range model.Constants {
		names[c.Name] = true
	}
	for _, v := range model.Variables {
		names[v.Name] = true
	}
	return names
}

// standardModules says which standard module defines an operator.
var standardModules = map[string][]core.Op{
	"Integers": {core.Neg, core.Add, core.Sub, core.Mul, core.Div, core.Mod, core.Pow, core.Less, core.LessEq,
		core.Greater, core.GreaterEq, core.Range, core.NatSet, core.IntSet},
	"FiniteSets": {core.Cardinality, core.IsFiniteSet},
	"Sequences":  {core.SeqSet, core.Len, core.Append, core.Concat, core.Head, core.Tail, core.SubSeq, core.SelectSeq},
	"TLC":        {core.MapsTo, core.Merge, core.Assert, core.Print, core.ToString, core.Permutations},
}

// needs returns the standard modules and the model values that the text of the lemmas uses. No more modules
// are extended than that, since a spec may define a name that one of the others does.
func needs(lemmas []*core.Expr) (modules, modelValues []string) {
	used, named := map[string]bool{}, map[string]bool{}
	var visit func(e *core.Expr) bool
	visit = func(e *core.Expr) bool {
		for module, ops := range standardModules {
			if slices.Contains(ops, e.Op) {
				used[module] = true
			}
		}
		if e.Op == core.Native && e.NativeName() == core.IsInteger {
			used["Integers"] = true
		}
		if e.Op == core.Call && !e.Def.Visible && !e.Def.Local && !e.Def.Recursive {
			core.Walk(e.Def.Body, visit) // the printer writes it out
		}
		if e.Op == core.Lit {
			value.Walk(e.Value, func(v value.Value) {
				switch v := v.(type) {
				case *value.Atom:
					if v.Kind() == value.KindModel {
						named[v.Text()] = true
					}
				case value.Int:
					if v < 0 {
						used["Integers"] = true
					}
				case *value.Func:
					if !v.IsSeq() && !v.IsRecord() {
						used["TLC"] = true
					}
				}
			})
		}
		return true
	}
	for _, lemma := range lemmas {
		core.Walk(lemma, visit)
	}
	return slices.Sorted(maps.Keys(used)), slices.Sorted(maps.Keys(named))
}
