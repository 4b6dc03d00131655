// Package examples lists the bundled models and writes them out.
package examples

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"kinduct/internal/base/wholefile"
	"kinduct/specs"
)

// Example is a bundled module, with the first sentence of its opening comment.
type Example struct {
	File, Summary string
}

// List returns the bundled modules.
func List() ([]Example, error) {
	names, err := fs.Glob(specs.FS(), "*.tla")
	if err != nil {
		return nil, err
	}
	var all []Example
	for _, name := range names {
		text, err := fs.ReadFile(specs.FS(), name)
		if err != nil {
			return nil, err
		}
		var words []string
		for _, line := range strings.Split(string(text), "\n")[1:] {
			comment, ok := strings.CutPrefix(line, `\* `)
			if !ok {
				break
			}
			words = append(words, comment)
		}
		summary, _, _ := strings.Cut(strings.Join(words, " ")+" ", ". ")
		all = append(all, Example{name, strings.TrimSpace(summary)})
	}
	return all, nil
}

// Write puts the modules and their model files in a folder. If one is there already with other content,
// it writes none.
func Write(folder string) error {
	entries, err := fs.ReadDir(specs.FS(), ".")
	if err != nil {
		return err
	}
	files := map[string][]byte{}
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		if files[path], err = fs.ReadFile(specs.FS(), entry.Name()); err != nil {
			return err
		}
		if old, err := os.ReadFile(path); err == nil && !bytes.Equal(old, files[path]) {
			return fmt.Errorf("%s differs from the bundled file, so nothing was written: name another folder", path)
		}
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	for path, text := range files {
		err = errors.Join(err, wholefile.Write(path, text))
	}
	return err
}
