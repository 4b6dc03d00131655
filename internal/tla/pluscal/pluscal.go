// Package pluscal translates the PlusCal algorithm in a file to TLA+.
//
// The algorithm is parsed, with its expressions kept as tokens and its macros expanded. Its labels are checked, its
// names are made unique, and each body is cut into steps, which are written as actions. The result has the
// definitions, the names and the states that TLC's translator gives, and each place in it maps back to the algorithm.
package pluscal

import (
	"slices"

	"kinduct/internal/tla/source"
	"kinduct/internal/tla/syntax"
)

// DefaultValue names the constant that is the initial value of a variable that is declared with none.
const DefaultValue = "defaultInitValue"

// Algorithm is what a model needs to know of an algorithm besides its translation.
type Algorithm struct {
	// Stale says how the file's translation differs from the algorithm. It is nil if it does not.
	Stale *source.Error
	// Labels holds the place of each step by the name of its action, unless the translation is stale.
	Labels map[string]source.Pos
	// Spec is the position that the translation's Spec has.
	Spec source.Pos
	// Terminates says that the algorithm's options ask for Termination to be checked.
	Terminates bool

	module *source.File // the part of the file, with a translation
}

// Read returns a file as it is to be parsed, and its algorithms. Each has the file's own translation if there is one,
// since that is what TLC would check, and otherwise ours. Unless it is stale, the positions in it are those of the
// algorithm. An algorithm that cannot be translated is an error only if the file has no translation of it.
func Read(f *source.File) (module *source.File, algorithms []*Algorithm, err error) {
	module = f
	failure := source.Catch(func() {
		for _, s := range slices.Backward(locate(f)) {
			if a := s.read(); a != nil {
				module, algorithms = s.replace(module, a.module), slices.Insert(algorithms, 0, a)
			}
		}
	})
	if failure != nil {
		return nil, nil, failure
	}
	return module, algorithms, nil
}

// replace returns a whole file with another text for the part of s.
func (s site) replace(whole, part *source.File) *source.File {
	first, last := int32(s.skipped+1), int32(countLines(part.Text))
	added := last - int32(countLines(s.file.Text))
	return &source.File{
		Path: whole.Path,
		Text: whole.Text[:s.from] + part.Text[s.skipped:] + whole.Text[s.from+len(s.file.Text)-s.skipped:],
		Origin: func(line, column int32) source.Pos {
			switch {
			case line < first:
				return whole.At(line, column)
			case line <= last:
				return part.At(line, column)
			}
			return whole.At(line-added, column)
		},
	}
}

// translation is our translation of a file's algorithm.
type translation struct {
	*translator
	tree *syntax.Module
}

func (s site) translate() translation {
	f := s.file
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

// read returns nil for an algorithm that is outside the module and has no place in it, and so is just text.
func (s site) read() *Algorithm {
	f := s.file
	r := findMarks(f.Text)
	marked := r.end.number > 0
	if s.commentEnd == 0 && !marked {
		return nil
	}
	var t translation
	failure := source.Catch(func() { t = s.translate() })
	a := &Algorithm{module: f}
	if failure == nil {
		a.Labels, a.Spec, a.Terminates = t.actions, t.pos, t.options.termination
	}
	if !marked || !r.empty(f) {
		theirs, err := syntax.ParseModule(f)
		switch {
		case err != nil && (marked || failure == nil):
			panic(err)
		case marked:
			a.judge(t, failure, theirs, &r)
			return a
		case err == nil && declaresVariables(theirs, t.translator):
			a.judge(t, failure, theirs, nil) // people edit or remove the marks
			return a
		}
	}
	if failure != nil {
		panic(failure)
	}
	if !marked {
		r.begin = s.lineAfter()
	}
	a.module = t.spliced(f, r.begin)
	return a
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
	f := a.module
	var c comparison
	if failure != nil {
		c.stale = source.Errorf(failure.Pos, "the PlusCal translation may be out of date, since the algorithm has an error: %s", failure.Message)
	} else {
		c = compare(t.tree, theirs, r)
	}
	if a.Stale = c.stale; a.Stale != nil {
		a.Labels = nil
		a.Stale.Hintf("the translation is what is checked, so run `kinduct translate %s`", f.Path)
	}
	if c.origins == nil {
		if spec, _ := forms(theirs); spec["Spec"] != nil {
			a.Spec = spec["Spec"].words[0].pos
		}
		return
	}
	a.module = &source.File{Path: f.Path, Text: f.Text, Origin: func(line, column int32) source.Pos {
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
		Text: f.Text[:after.start] + after.text + "\n" + t.text.String() + f.Text[after.end:],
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
