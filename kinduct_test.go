package kinduct_test

import (
	"errors"
	"io/fs"
	"path/filepath"
	"testing"
	"testing/fstest"

	"kinduct"
)

func TestErrorsMatchTheirTargets(t *testing.T) {
	files := fstest.MapFS{
		"M.tla":   {Data: []byte("---- MODULE M ----\nEXTENDS Naturals\nVARIABLE x\nInit == x = 0\nNext == x' = x + 1\n====")},
		"Bad.cfg": {Data: []byte("INVARIANT Missing")},
	}
	check := func(spec string, config kinduct.Config, options kinduct.Options) error {
		config.FS = files
		model, err := kinduct.Load(t.Context(), spec, config)
		if err == nil {
			_, err = model.Check(t.Context(), options)
		}
		return err
	}
	for i, c := range []struct{ got, want error }{
		{check("None.tla", kinduct.Config{}, kinduct.Options{}), kinduct.ErrSpec},
		{check("None.tla", kinduct.Config{}, kinduct.Options{}), fs.ErrNotExist},
		{check("M.tla", kinduct.Config{ModelFile: "Bad.cfg"}, kinduct.Options{}), kinduct.ErrModelFile},
		{check("M.tla", kinduct.Config{Params: []kinduct.Param{kinduct.Size("S", 2)}}, kinduct.Options{}), kinduct.ErrOption},
		{check("M.tla", kinduct.Config{}, kinduct.Options{Depth: -1}), kinduct.ErrOption},
		{check("M.tla", kinduct.Config{}, kinduct.Options{Engine: 200}), kinduct.ErrOption},
		{check("M.tla", kinduct.Config{}, kinduct.Options{Engine: kinduct.BMC, Solver: filepath.Join(t.TempDir(), "z3")}), kinduct.ErrSolver},
	} {
		if !errors.Is(c.got, c.want) {
			t.Errorf("case %d: got %v, want %v", i, c.got, c.want)
		}
	}
}
