package certificate

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"kinduct/internal/check"
)

// Partial gives the invariants that an undecided run has proved as a module to go on from, or nil if there are none.
func Partial(r *check.Result) *Module { return partial(r, r.Spec+"Lemmas") }

func partial(r *check.Result, name string) *Module {
	if r.Partial == nil || len(r.Partial.Invariants) == 0 {
		return nil
	}
	m := newModule(r.Model.Core, name, "Proved", r.Partial.Invariants, nil, scopeOf(r.Model))
	return &m
}

// WritePartial writes Partial into a folder. The user may have added to an earlier one, so it takes a name that is free.
func WritePartial(folder string, r *check.Result) (*Module, error) {
	m := Partial(r)
	if m == nil {
		return nil, nil
	} else if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, err
	}
	for stem, number := m.Name, 2; ; number++ {
		file, err := os.OpenFile(filepath.Join(folder, m.Name+".tla"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if errors.Is(err, fs.ErrExist) {
			m = partial(r, fmt.Sprint(stem, number))
			continue
		} else if err != nil {
			return nil, err
		}
		_, err = file.WriteString(m.Text)
		if err = errors.Join(err, file.Close()); err != nil {
			return nil, errors.Join(err, os.Remove(file.Name()))
		}
		return m, nil
	}
}
