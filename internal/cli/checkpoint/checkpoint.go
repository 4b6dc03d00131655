// Package checkpoint looks after the folder of --checkpoint: whose it is, and the lemmas in it.
// The explicit search keeps files of its own there. See docs/enumeration.md.
package checkpoint

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"kinduct/internal/base/machine"
	"kinduct/internal/base/wholefile"
	"kinduct/internal/check"
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/source"
)

const (
	// version is raised when any file of the folder changes its format.
	version = 1

	ownerName, lemmasName = "kinduct-checkpoint", "lemmas"
	ownerFormat           = "kinduct checkpoint, format %d\nmodel %s\n"
	lemmaSeparator        = "\n\n"
)

// Folder is a folder that this run holds. The nil Folder keeps nothing.
type Folder struct {
	path  string
	owner *os.File // locked

	mu     sync.Mutex
	lemmas []string
	err    error
}

// Lemmas gives the lemmas in a folder, if there are any. They are only candidates, so no damage to them can mislead.
func Lemmas(folder string) []string {
	if folder == "" {
		return nil
	}
	file, err := source.Read(filepath.Join(folder, lemmasName))
	if err != nil {
		return nil
	}
	return strings.Split(strings.TrimSpace(file.Text), lemmaSeparator)
}

// Open takes the folder that the options name, if they name one, and has them keep their lemmas in it.
func Open(model *check.Model, options *check.Options) (*Folder, error) {
	path := options.Enumeration.Checkpoint
	if path == "" {
		return nil, nil
	}
	owner, err := own(path, digest(model))
	if err != nil {
		return nil, fmt.Errorf("cannot keep a checkpoint in %s: %w", path, err)
	}
	f := &Folder{path: path, owner: owner, lemmas: core.Texts(model.Core.Candidates)}
	options.KeepLemmas = f.keep
	return f, nil
}

// digest stands for all that decides which states a model has, and what is checked of them.
func digest(m *check.Model) string {
	hash := sha256.New()
	for _, file := range m.Core.Files {
		fmt.Fprintf(hash, "%q", strings.ReplaceAll(file.Text, "\r\n", "\n"))
	}
	c := m.Config
	for _, p := range c.Params {
		fmt.Fprintf(hash, "%q %t ", p, p.IsSize)
	}
	fmt.Fprintf(hash, "%q %q %q %t %t", c.Invariants, c.Properties, c.Constants, c.NoConstraint, c.NoDeadlock)
	return fmt.Sprintf("sha256:%x", hash.Sum(nil))
}

func own(folder, model string) (*os.File, error) {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, err
	}
	path := filepath.Join(folder, ownerName)
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return !wholefile.IsTemporary(e.Name()) }) {
		if err := wholefile.Write(path, fmt.Appendf(nil, ownerFormat, version, model)); err != nil {
			return nil, err
		}
	}
	owner, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errors.New("it holds other files; name a new or an empty folder")
	} else if err != nil {
		return nil, err
	}
	var format int
	var stored string
	switch _, scanErr := fmt.Fscanf(owner, ownerFormat, &format, &stored); {
	case format != version && format > 0:
		err = fmt.Errorf("it has format %d, and this kinduct reads %d; name another folder", format, version)
	case scanErr != nil:
		err = fmt.Errorf("its file %s is damaged; delete the folder, or name another", ownerName)
	case stored != model:
		err = errors.New("it belongs to another model, or to other constants or properties; delete it, or name another folder")
	case machine.IsHeld(owner):
		err = errors.New("another run is using it")
	}
	if err != nil {
		owner.Close()
		return nil, err
	}
	for _, entry := range entries {
		if wholefile.IsTemporary(entry.Name()) { // left by a run that was killed
			os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
	return owner, nil
}

func (f *Folder) keep(lemmas []*core.Expr) {
	f.mu.Lock()
	defer f.mu.Unlock()
	before := len(f.lemmas)
	if f.lemmas = engine.AppendNew(f.lemmas, core.Texts(lemmas)...); len(f.lemmas) > before {
		f.err = wholefile.Write(filepath.Join(f.path, lemmasName), []byte(strings.Join(f.lemmas, lemmaSeparator)+"\n"))
	}
}

// End keeps the lemmas of a result, which may be nil, and returns the error of the last writing.
func (f *Folder) End(result *check.Result) error {
	if f == nil || result == nil {
		return nil
	}
	f.keep(result.Lemmas)
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.err
}

// Close lets other runs use the folder.
func (f *Folder) Close() {
	if f != nil {
		f.owner.Close()
	}
}
