package model

import (
	"maps"
	"regexp"

	"kinduct/internal/base/fault"
	"kinduct/internal/tla/source"
	"kinduct/internal/tla/syntax"
)

var qualifiedName = regexp.MustCompile(`^\w+(!\w+)*$`)

// IsName says that one of Options.Invariants names a definition, and is not an expression.
func IsName(invariant string) bool { return qualifiedName.MatchString(invariant) }

// defineWritten gives a hidden definition to each invariant that a flag writes out. It runs before the model file is
// applied, so that replacements reach these as they do any other.
func (l *loader) defineWritten() {
	for _, text := range l.options.Invariants {
		if IsName(text) {
			continue
		}
		l.blaming(fault.Call, func() {
			tree, err := syntax.ParseExpr(&source.File{Path: "--inv", Text: text})
			if err != nil {
				l.fail(err)
			}
			scope := *l.root
			scope.names, scope.shadowed = l.standardNames(), nil
			maps.Copy(scope.names, l.root.names)
			s := scope.newDefinition(syntax.Name{Text: text, Pos: tree.Pos()}, nil, false)
			scope.complete(s, nil, scope.body(tree))
			set(&l.written, text, s)
		})
	}
}

// standardNames are those of printedModules.
func (l *loader) standardNames() map[string]*symbol {
	names := map[string]*symbol{}
	for _, name := range printedModules {
		l.run(func() { maps.Copy(names, l.libraryModule(name).names) })
	}
	return names
}
