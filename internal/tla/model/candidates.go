package model

import (
	"maps"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/source"
	"kinduct/internal/tla/syntax"
	"kinduct/internal/tla/value"
)

// printedModules define what a printed expression may use besides the root module's names and the model values.
var printedModules = []string{"Integers", "FiniteSets", "Sequences", "TLC"}

// readCandidates elaborates printed predicates. They are only guesses, so one that makes no sense is left out.
func (l *loader) readCandidates() {
	if len(l.options.Candidates) == 0 {
		return
	}
	names := map[string]*symbol{}
	for _, constant := range l.model.Constants {
		core.Walk(constant.Value, func(e *core.Expr) bool {
			value.Walk(e.Value, func(v value.Value) {
				if atom, ok := v.(*value.Atom); ok && atom.Kind() == value.KindModel {
					names[atom.Text()] = &symbol{name: atom.Text(), build: func(_ *module, pos source.Pos, _ []*core.Expr) *core.Expr { return literal(atom, pos) }}
				}
			})
			return true
		})
	}
	maps.Copy(names, l.standardNames())
	maps.Copy(names, l.root.names)
	for _, text := range l.options.Candidates {
		scope := *l.root
		scope.names, scope.shadowed = maps.Clone(names), nil
		l.run(func() {
			if tree, err := syntax.ParseExpr(&source.File{Path: "checkpoint", Text: text}); err == nil {
				if e := scope.expr(tree); e.Level <= core.StateLevel {
					l.model.Candidates = append(l.model.Candidates, e)
				}
			}
		})
	}
}
