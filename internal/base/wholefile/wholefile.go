// Package wholefile writes files whole or not at all.
package wholefile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Write replaces the file at path with data. If it fails or is interrupted, the old file stays as it was.
func Write(path string, data []byte) error {
	return Stream(path, func(file io.Writer) error {
		_, err := file.Write(data)
		return err
	})
}

// Stream is Write for contents that are written piece by piece.
func Stream(path string, write func(io.Writer) error) error {
	if err := replace(path, write); err != nil {
		// The cause names the temporary file, which would only puzzle.
		if cause := errors.Unwrap(err); cause != nil {
			err = cause
		}
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

const temporaryPrefix = ".kinduct-"

// IsTemporary says that a name is that of a file which has not yet taken the place of another.
func IsTemporary(name string) bool { return strings.HasPrefix(name, temporaryPrefix) }

func replace(path string, write func(io.Writer) error) error {
	mode := fs.FileMode(0o666)
	if old, err := os.Stat(path); err == nil {
		// A rename would put a file in the place of a pipe or a device, such as /dev/stdout.
		if !old.Mode().IsRegular() {
			file, err := os.OpenFile(path, os.O_WRONLY, mode)
			if err != nil {
				return err
			}
			return cmp.Or(write(file), file.Close())
		}
		mode = old.Mode().Perm()
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	}
	temporary := filepath.Join(filepath.Dir(path), temporaryPrefix+rand.Text())
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer os.Remove(temporary)
	if err = cmp.Or(write(file), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(temporary, path)
}

// Probe says early whether a later Write to path is bound to fail. The empty path passes.
func Probe(path string) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return fmt.Errorf("cannot write %s: it is a folder", path)
	}
	if info, err := os.Stat(filepath.Dir(path)); err != nil || !info.IsDir() {
		return fmt.Errorf("cannot write %s: there is no folder %s", path, filepath.Dir(path))
	}
	return nil
}
