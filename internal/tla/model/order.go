package model

// TLC orders strings and model values by when it first saw their text, and CHOOSE shows that order. It sees
// the values of the model file first, then every identifier of the modules in the order in which it opens
// them, and then the string literals, those of imported modules before those of the importer.

import (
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

// standardOutlines holds, of TLC's own modules, the identifiers that a spec might well use as strings, and then
// the modules that they extend and instantiate.
var standardOutlines = map[string]struct{ words, extends, instances string }{
	"Naturals":   {"a b n", "", ""},
	"Integers":   {"a", "Naturals", ""},
	"Sequences":  {"S n s t i e m F", "", "Naturals"},
	"FiniteSets": {"S seq s n T x", "", "Naturals Sequences"},
	"TLC":        {"out val v n i d e x f g S w s p j a b", "", "Naturals Sequences FiniteSets"},
	"Bags":       {"B n S e d f x y i r s F", "TLC", "Naturals"},
	"TLCExt":     {"a b err exp e s key n val v str bool var i", "", "TLC Integers"},
	traceModule:  {"val state trace vars i level actions e pair v", "", "TLC TLCExt Sequences Naturals"},
}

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
	intern(first.words)

	// The modules that one extends are opened together, and then those that each of them extends.
	var open func(names []syntax.Name)
	open = func(names []syntax.Name) {
		from := len(opened)
		for _, name := range names {
			if outlines[name.Text] != nil {
				continue
			}
			standard := standardOutlines[name.Text]
			o := &outline{
				words:     strings.Fields(standard.words),
				extends:   bareNames(strings.Fields(standard.extends)),
				instances: bareNames(strings.Fields(standard.instances)),
			}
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
