// Package pluscal translates the PlusCal algorithm in a file to TLA+.
//
// The algorithm is parsed, with its expressions kept as tokens and its macros expanded. Its labels are checked, its
// names are made unique, and each body is cut into steps, which are written as actions. The result has the
// definitions, the names and the states that TLC's translator gives, and each place in it maps back to the algorithm.
package pluscal

import (
	"slices"
	"strings"

	"kinduct/internal/tla/source"
	"kinduct/internal/tla/syntax"
)

// DefaultValue names the constant that is the initial value of a variable that is declared with none.
const DefaultValue = "defaultInitValue"

// Algorithm is a file with an algorithm, ready to be parsed as TLA+.
type Algorithm struct {
	// Module is the file with a translation: its own if it has one, since that is what TLC would check, and
	// otherwise ours. Unless it is stale, positions in the translation are those of the algorithm.
	Module *source.File
	// Stale says how the file's translation differs from the algorithm. It is nil if it does not.
	Stale *source.Error
	// Spec is the position that the translation's Spec has.
	Spec source.Pos
	// Terminates says that the algorithm's options ask for Termination to be checked.
	Terminates bool
}

// translation is our translation of a file's algorithm.
type translation struct {
	*translator
	tree *syntax.Module
}

func translateFile(f *source.File, s site) translation {
	p, last := parse(f, s.start, readOptions(f))
	if s.commentEnd > 0 && last >= s.commentEnd {
		panic(source.Errorf(p.pos, "the comment that holds this algorithm ends before the algorithm does").
			Hintf("look for a `*)` in a string or after a `\\*`"))
	}
	t := translate(p)
	tree, err := syntax.ParseModule(&source.File{
		Path:   f.Path,
		Text:   "---- MODULE Translation ----\n" + t.text.String() + "====",
		Origin: func(line, column int32) source.Pos { return t.marks.origin(line-1, column) },
	})
	if err != nil {
		panic(err)
	}
	return translation{t, tree}
}

// Read returns nil for a file with no algorithm. An algorithm that cannot be translated is an error, unless the
// file has a translation.
func Read(f *source.File) (*Algorithm, error) {
	s, found := locate(f.Text)
	r := findMarks(f.Text)
	marked := r.end.number > 0
	if !found || s.commentEnd == 0 && !marked {
		return nil, nil
	}
	var t translation
	failure := catch(func() { t = translateFile(f, s) })
	a := &Algorithm{Module: f}
	if failure == nil {
		a.Spec, a.Terminates = t.pos, t.options.termination
	}
	if !marked || !r.empty(f) {
		theirs, err := syntax.ParseModule(f)
		switch {
		case err != nil && (marked || failure == nil):
			return nil, err
		case marked:
			a.judge(t, failure, theirs, &r)
			return a, nil
		case err == nil && declaresVariables(theirs, t.translator):
			a.judge(t, failure, theirs, nil) // people edit or remove the marks
			return a, nil
		}
	}
	if failure == nil && !marked {
		failure = catch(func() { r.begin = lineAfter(f, s) })
	}
	if failure != nil {
		return nil, failure
	}
	a.Module = t.spliced(f, r.begin)
	return a, nil
}

// declaresVariables reports whether a module declares one of the algorithm's variables, or any if those are unknown.
func declaresVariables(m *syntax.Module, t *translator) bool {
	return slices.ContainsFunc(m.Units, func(u syntax.Unit) bool {
		declaration, ok := u.(*syntax.Variables)
		return ok && slices.ContainsFunc(declaration.Names, func(name syntax.Name) bool {
			return t == nil || slices.Contains(t.variables, name.Text)
		})
	})
}

// judge compares the file's own translation with ours, or with none if the algorithm has an error.
func (a *Algorithm) judge(t translation, failure *source.Error, theirs *syntax.Module, r *region) {
	f := a.Module
	var c comparison
	if failure != nil {
		c.stale = source.Errorf(failure.Pos, "the PlusCal translation may be out of date, since the algorithm has an error: %s", failure.Message)
	} else {
		c = compare(t.tree, theirs, r)
	}
	if a.Stale = c.stale; a.Stale != nil {
		a.Stale.Hintf("the translation is what is checked, so run `kinduct translate %s`", f.Path)
	}
	if c.origins == nil {
		if spec, _ := forms(theirs); spec["Spec"] != nil {
			a.Spec = spec["Spec"].words[0].pos
		}
		return
	}
	a.Module = &source.File{Path: f.Path, Text: f.Text, Origin: func(line, column int32) source.Pos {
		if r.holds(line) {
			return c.origins.origin(line, column)
		}
		return f.At(line, column)
	}}
}

// spliced returns the file with the translation put in after a line.
func (t translation) spliced(f *source.File, after line) *source.File {
	added := int32(t.line)
	return &source.File{
		Path: f.Path,
		Text: strings.Join([]string{f.Text[:after.end], t.text.String(), f.Text[after.end:]}, ""),
		Origin: func(line, column int32) source.Pos {
			switch {
			case line <= after.number:
				return f.At(line, column)
			case line <= after.number+added:
				return t.marks.origin(line-after.number, column)
			}
			return f.At(line-added, column)
		},
	}
}
