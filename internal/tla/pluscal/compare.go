package pluscal

// A translation in the file is up to date if it says what ours says. Translators, and their versions, differ in
// layout, in how they group conjuncts, and in how they write that a variable is unchanged. So each definition is
// brought to a normal form, a list of words, and those are compared. Two equal forms also pair their positions,
// which lets an error in the file's translation point into the algorithm.

import (
	"cmp"
	"fmt"
	"maps"
	"math/big"
	"reflect"
	"slices"
	"strings"

	"kinduct/internal/tla/source"
	"kinduct/internal/tla/syntax"
)

type word struct {
	text string
	pos  source.Pos
}

// form is the normal form of one definition or declaration.
type form struct {
	words    []word
	messages []string // of assertions, which change when lines move, and are no part of the meaning

	terminating syntax.Expr // older translators write its body in Next
}

// forms returns the normal forms of a module's units by their names, and the names in order.
func forms(m *syntax.Module) (byName map[string]*form, order []syntax.Name) {
	byName = map[string]*form{}
	var terminating syntax.Expr
	add := func(name syntax.Name, kind string) *form {
		f := &form{words: []word{{kind, name.Pos}}, terminating: terminating}
		byName[name.Text], order = f, append(order, name)
		return f
	}
	for _, unit := range m.Units {
		switch u := unit.(type) {
		case *syntax.Variables:
			for _, name := range u.Names {
				add(name, "VARIABLE")
			}
		case *syntax.Constants:
			for _, param := range u.Params {
				add(param.Name, "CONSTANT")
			}
		case *syntax.FuncDef:
			add(u.Name, "==").value(reflect.ValueOf(u))
		case *syntax.Instance:
			add(u.Name, "==").value(reflect.ValueOf(u))
		case *syntax.OpDef:
			if tuple, ok := u.Body.(*syntax.Tuple); u.Name.Text == "vars" && ok && namesIn(tuple) != nil {
				add(u.Name, "==").sorted(namesIn(tuple))
			} else if u.Name.Text == "Terminating" {
				terminating = u.Body
			} else {
				add(u.Name, "==").value(reflect.ValueOf(u))
			}
		}
	}
	return byName, order
}

func (f *form) add(text string, pos source.Pos) { f.words = append(f.words, word{text, pos}) }

func (f *form) sorted(names []syntax.Name) {
	slices.SortFunc(names, func(a, b syntax.Name) int { return strings.Compare(a.Text, b.Text) })
	for _, name := range names {
		f.add(name.Text, name.Pos)
	}
}

// value adds any part of a syntax tree.
func (f *form) value(v reflect.Value) {
	switch part := v.Interface().(type) {
	case nil, source.Pos, syntax.Node:
		return
	case *big.Int:
		f.add(part.String(), source.Pos{})
		return
	case syntax.Name:
		f.add(part.Text, part.Pos)
		return
	}
	switch v.Kind() {
	case reflect.Interface:
		if e, ok := v.Interface().(syntax.Expr); ok {
			f.expr(e)
		} else {
			f.value(v.Elem())
		}
	case reflect.Pointer:
		if !v.IsNil() {
			f.value(v.Elem())
		}
	case reflect.Struct:
		for i := range v.NumField() {
			f.value(v.Field(i))
		}
	case reflect.Slice:
		f.add(fmt.Sprint(v.Len()), source.Pos{})
		for i := range v.Len() {
			f.value(v.Index(i))
		}
	default:
		f.add(fmt.Sprint(v.Interface()), source.Pos{})
	}
}

func (f *form) expr(e syntax.Expr) {
	var kept []syntax.Name
	conjuncts := slices.DeleteFunc(f.operands(nil, e, `/\`), func(e syntax.Expr) bool {
		names := unchanged(e)
		kept = append(kept, names...)
		return names != nil || nameOf(e).Text == "TRUE"
	})
	if len(conjuncts) != 1 || kept != nil {
		f.junction(`/\`, e, conjuncts)
		f.add(fmt.Sprint(len(kept)), source.Pos{})
		f.sorted(kept)
		return
	}
	e = conjuncts[0]
	if disjuncts := f.operands(nil, e, `\/`); len(disjuncts) > 1 {
		f.junction(`\/`, e, disjuncts)
		return
	} else if disjuncts[0] != e {
		f.expr(disjuncts[0])
		return
	}
	if s, ok := e.(*syntax.String); ok && strings.HasPrefix(s.Value, assertionPrefix) {
		f.messages = append(f.messages, s.Value)
		f.add(assertionPrefix, e.Pos())
		return
	}
	f.add(reflect.TypeOf(e).String(), e.Pos())
	f.value(reflect.ValueOf(e))
}

func (f *form) junction(op string, e syntax.Expr, items []syntax.Expr) {
	f.add(fmt.Sprint(op, len(items)), e.Pos())
	for _, item := range items {
		f.expr(item)
	}
}

// operands appends the operands of a conjunction or a disjunction, however it is written and nested.
func (f *form) operands(list []syntax.Expr, e syntax.Expr, op string) []syntax.Expr {
	var parts []syntax.Expr
	switch e := e.(type) {
	case *syntax.Junction:
		if e.And == (op == `/\`) || len(e.Items) == 1 {
			parts = e.Items
		}
	case *syntax.Apply:
		if e.Name.Text == op {
			parts = e.Args
		} else if e.Name.Text == "Terminating" && f.terminating != nil {
			parts, f.terminating = []syntax.Expr{f.terminating}, nil // once, in case it names itself
		}
	}
	if parts == nil {
		return append(list, e)
	}
	for _, part := range parts {
		list = f.operands(list, part, op)
	}
	return list
}

func nameOf(e syntax.Expr) syntax.Name {
	if a, ok := e.(*syntax.Apply); ok && len(a.Args) == 0 {
		return a.Name
	}
	return syntax.Name{}
}

// namesIn returns the names of a tuple of names, or one name, or nil.
func namesIn(e syntax.Expr) (names []syntax.Name) {
	parts := []syntax.Expr{e}
	if tuple, ok := e.(*syntax.Tuple); ok {
		parts = tuple.Elems
	}
	for _, part := range parts {
		if nameOf(part).Text == "" {
			return nil
		}
		names = append(names, nameOf(part))
	}
	return names
}

// unchanged returns the names of `UNCHANGED <<x, y>>` or of `x' = x`.
func unchanged(e syntax.Expr) []syntax.Name {
	a, ok := e.(*syntax.Apply)
	if ok && a.Name.Text == "UNCHANGED" && len(a.Args) == 1 {
		return namesIn(a.Args[0])
	}
	if ok && a.Name.Text == "=" && len(a.Args) == 2 {
		left, ok := a.Args[0].(*syntax.Apply)
		if name := nameOf(a.Args[1]); ok && left.Name.Text == "'" && len(left.Args) == 1 && name.Text != "" && nameOf(left.Args[0]).Text == name.Text {
			return []syntax.Name{name}
		}
	}
	return nil
}

// comparison is what comes of comparing the file's translation with ours.
type comparison struct {
	stale   *source.Error // the first difference, or nil
	moved   bool          // some assertion names a line on which it no longer is
	origins marks         // for the text of a translation that is up to date
}

// compare looks for each of our definitions in the file's module. If it knows the lines of the translation, it also
// looks there for others.
func compare(ours, theirs *syntax.Module, lines *region) (c comparison) {
	mine, order := forms(ours)
	found, foundOrder := forms(theirs)
	differs := func(pos source.Pos, format string, name string) {
		if c.stale == nil {
			c.stale = source.Errorf(pos, "the PlusCal translation is out of date: "+format, name)
		}
	}
	origins := map[source.Pos]source.Pos{}
	for _, name := range order {
		a, b := mine[name.Text], found[name.Text]
		switch {
		case b == nil && name.Text == "Termination":
		case b == nil:
			differs(name.Pos, "it lacks %s", name.Text)
		case !slices.EqualFunc(a.words, b.words, func(a, b word) bool { return a.text == b.text }):
			differs(name.Pos, "its %s is not what the algorithm says", name.Text)
		default:
			c.moved = c.moved || !slices.Equal(a.messages, b.messages)
			for i, w := range b.words {
				if w.pos.File != nil && a.words[i].pos.File != nil {
					origins[w.pos] = a.words[i].pos
				}
			}
		}
	}
	for _, name := range foundOrder {
		if lines != nil && lines.holds(name.Pos.Line) && mine[name.Text] == nil && name.Text != "Termination" {
			differs(name.Pos, "it has %s, which the algorithm does not give", name.Text)
		}
	}
	if c.stale != nil || lines == nil {
		return c
	}
	for _, pos := range slices.SortedFunc(maps.Keys(origins), func(a, b source.Pos) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	}) {
		c.origins = append(c.origins, mark{pos.Line, pos.Column, origins[pos]})
	}
	return c
}
