package model

// TLC orders strings and model values by when it first saw their text, and CHOOSE shows that order. It sees
// the values of the model file first, then every identifier of the modules in the order in which it opens
// them, and then the string literals, those of imported modules before those of the importer.

import (
	_ "embed"
	"slices"
	"strings"

	"kinduct/internal/tla/syntax"
)

// outline is what a module adds to the order, and the modules that it has TLC open.
type outline struct {
	words, strings     []string
	extends, instances []syntax.Name
}

// traceModule is one that TLC has every root module extend, and with it most of the standard ones.
const traceModule = "_TLCTrace"

//go:embed order.txt
var orderTable string

// knownOutline is the outline of one of TLC's own modules or the community's, as TLC reads it. The built-in module
// of that name has other words.
func knownOutline(name string) *outline {
	_, line, found := strings.Cut(orderTable, "\n"+name+" |")
	if !found {
		return &outline{}
	}
	line, _, _ = strings.Cut(line, "\n")
	column := func(i int) []string { return strings.Fields(strings.Split(line, "|")[i]) }
	return &outline{extends: bareNames(column(0)), instances: bareNames(column(1)), words: column(2), strings: column(3)}
}

// languageWords are known to TLC before it reads any module.
const languageWords = "STRING FALSE TRUE BOOLEAN SUBSET UNION DOMAIN ENABLED UNCHANGED"

func outlineOf(tree *syntax.Module) *outline {
	return &outline{tree.Words, tree.Strings, tree.Extends, instanced(tree)}
}

// readImports reads the modules that the root needs, and interns their words and strings in TLC's order.
func (l *loader) readImports(root *file) {
	intern := func(texts []string) {
		for _, text := range texts {
			l.model.Names.Str(text)
		}
	}
	first := outlineOf(root.tree)
	first.extends = append(slices.Clip(first.extends), syntax.Name{Text: traceModule})
	outlines, opened := map[string]*outline{root.tree.Name.Text: first}, []*outline{first}
	intern(strings.Fields(languageWords))
	intern(first.words)

	// The modules that one extends are opened together, and then those that each of them extends.
	var open func(names []syntax.Name)
	open = func(names []syntax.Name) {
		from := len(opened)
		for _, name := range names {
			if outlines[name.Text] != nil {
				continue
			}
			o := knownOutline(name.Text)
			if name.Pos.File != nil {
				if f := l.find(name, false); f != nil && !f.library {
					o = outlineOf(f.tree)
				}
			}
			outlines[name.Text], opened = o, append(opened, o)
			intern(o.words)
		}
		for _, o := range opened[from:] {
			open(o.extends)
		}
	}
	open(first.extends)
	for i := 0; i < len(opened); i++ {
		for _, name := range opened[i].instances {
			open([]syntax.Name{name})
		}
	}

	var finish func(name string)
	finish = func(name string) {
		o := outlines[name]
		if delete(outlines, name); o == nil {
			return
		}
		for _, imported := range slices.Concat(o.extends, o.instances) {
			finish(imported.Text)
		}
		intern(o.strings)
	}
	finish(root.tree.Name.Text)
}

// instanced lists the modules of other files that the units of a module may need.
func instanced(tree *syntax.Module) []syntax.Name {
	var names []syntax.Name
	nested := map[string]bool{}
	for _, unit := range tree.Units {
		switch u := unit.(type) {
		case *syntax.Instance:
			if !nested[u.Module.Text] {
				names = append(names, u.Module)
			}
		case *syntax.Module:
			nested[u.Name.Text] = true
			names = append(append(names, u.Extends...), instanced(u)...)
		}
	}
	return names
}
