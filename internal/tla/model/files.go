package model

import (
	"cmp"
	"embed"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"kinduct/internal/base/fault"
	"kinduct/internal/tla/source"
	"kinduct/internal/tla/syntax"
)

//go:embed library/*.tla
var library embed.FS

// file is a parsed module file.
type file struct {
	tree    *syntax.Module
	library bool
}

// fileKey tells a built-in module from a user's of the same name: built-in ones import only each other.
type fileKey struct {
	name    string
	library bool
}

func readFrom(files fs.FS, path string) (*source.File, error) {
	if files == nil {
		return source.Read(path)
	}
	f, err := files.Open(filepath.ToSlash(filepath.Clean(path)))
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return source.Decode(path, f)
}

func (l *loader) parse(text *source.File, isLibrary bool) *file {
	translated := l.withTranslation(text)
	l.rootText = cmp.Or(l.rootText, translated)
	tree, err := syntax.ParseModule(translated)
	if err != nil {
		l.fail(err)
	}
	if !isLibrary {
		l.model.Files = append(l.model.Files, text)
	}
	f := &file{tree: tree, library: isLibrary}
	l.files[fileKey{tree.Name.Text, isLibrary}] = f
	return f
}

func (l *loader) readRoot(path string) *file {
	text, err := readFrom(l.options.FS, path)
	if errors.Is(err, fs.ErrNotExist) && filepath.Ext(path) == "" {
		text, err = readFrom(l.options.FS, path+".tla")
	}
	if err != nil {
		l.fail(err)
	}
	l.folders = append([]string{filepath.Dir(path)}, l.options.Include...)
	return l.parse(text, false)
}

func (l *loader) readConfig(specPath string) {
	l.blame = fault.ModelFile
	path, root := l.options.Config, l.model.Files[0]
	if path == "" {
		path = strings.TrimSuffix(specPath, ".tla") + ".cfg"
	}
	text, err := readFrom(l.options.FS, path)
	switch {
	case err == nil:
	case l.options.Config != "" && filepath.Ext(path) != ".cfg":
		if suffixed, failed := readFrom(l.options.FS, path+".cfg"); failed == nil {
			text, err = suffixed, nil
		}
	case l.options.Config == "" && errors.Is(err, fs.ErrNotExist) && syntax.HoldsConfig(root):
		text, err = root, nil
	}
	if err == nil {
		if l.model.ModelFile = text; text.Path != root.Path {
			l.model.Files = append(l.model.Files, text)
		}
		l.config, err = syntax.ParseConfig(text)
	}
	if err != nil && (l.options.Config != "" || !errors.Is(err, fs.ErrNotExist)) {
		l.fail(err)
	}
	l.noteReplacements()
}

// find returns the file of a module, or nil for a built-in module that has none or a name that is unknown.
func (l *loader) find(name syntax.Name, fromLibrary bool) *file {
	key := fileKey{name.Text, fromLibrary}
	if f, ok := l.files[key]; ok {
		return f
	}
	var f *file
	if fromLibrary {
		if text, err := readFrom(library, "library/"+name.Text+".tla"); err == nil {
			text.Path = "<built-in>/" + name.Text + ".tla"
			f = l.parse(text, true)
		}
	} else if f = l.search(name); f == nil {
		f = l.find(name, true)
	}
	l.files[key] = f
	return f
}

// search looks for a user's module. A standard one is never taken from a file, whose definitions
// could not be evaluated.
func (l *loader) search(name syntax.Name) *file {
	if builtinModules[name.Text].standard || name.Text == "Bags" {
		return nil
	}
	for _, folder := range l.folders {
		text, err := readFrom(l.options.FS, filepath.Join(folder, name.Text+".tla"))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			l.failf(name.Pos, "module %s cannot be read: %v", name.Text, err)
		}
		f := l.parse(text, false)
		if got := f.tree.Name; got.Text != name.Text {
			l.fail(source.Errorf(got.Pos, "the file of module %s holds module %s", name.Text, got.Text).
				Hintf("give the module and its file the same name"))
		}
		return f
	}
	return l.afterRoot(name.Text)
}

// afterRoot looks for a module in the root module's file, after its end.
func (l *loader) afterRoot(name string) *file {
	tree, err := syntax.ParseLaterModule(l.rootText, name)
	if err != nil {
		l.fail(err)
	} else if tree == nil {
		return nil
	}
	return &file{tree: tree}
}

func (l *loader) failNoModule(name syntax.Name) {
	var known []string
	for builtin := range builtinModules {
		known = append(known, builtin)
	}
	entries, _ := library.ReadDir("library")
	for _, folder := range l.folders {
		// A folder that cannot be listed only costs a suggestion.
		var listed []fs.DirEntry
		if l.options.FS != nil {
			listed, _ = fs.ReadDir(l.options.FS, filepath.ToSlash(folder))
		} else {
			listed, _ = os.ReadDir(folder)
		}
		entries = append(entries, listed...)
	}
	for _, entry := range entries {
		if module, ok := strings.CutSuffix(entry.Name(), ".tla"); ok {
			known = append(known, module)
		}
	}
	err := source.Errorf(name.Pos, "there is no module %s", name.Text)
	if err.Hint = didYouMean(name.Text, known); err.Hint == "" {
		err.Hintf("put %s.tla beside the spec, or name its folder with -I", name.Text)
	}
	l.fail(err)
}
