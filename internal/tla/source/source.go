// Package source holds input files, positions in them and the errors that point at them.
package source

import (
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize is the size in bytes of the largest file that is read.
const MaxSize = 8 << 20

// File is a decoded input file.
type File struct {
	Path string
	Text string
	// Origin is set in a generated text. It gives the place in the user's file that a place here came from.
	Origin func(line, column int32) Pos
}

// At returns the position by which a place in the text is reported.
func (f *File) At(line, column int32) Pos {
	if f.Origin != nil {
		return f.Origin(line, column)
	}
	return Pos{f, line, column}
}

// Pos is a place in a file. Line and Column count from 1, Column in characters; the zero Pos is nowhere.
type Pos struct {
	File         *File
	Line, Column int32
}

// String returns "file:line:column", or nothing for the zero Pos.
func (p Pos) String() string {
	if p.File == nil {
		return ""
	}
	return fmt.Sprintf("%s:%d:%d", p.File.Path, p.Line, p.Column)
}

// Read reads and decodes the file at path.
func Read(path string) (*File, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return Decode(path, f)
}

// Decode reads UTF-8, or UTF-16 with a byte-order mark. Stray bytes become U+FFFD.
func Decode(path string, r io.Reader) (*File, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxSize+1))
	if err != nil {
		return nil, err
	}
	if len(data) > MaxSize {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB for one file", path, MaxSize>>20)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &File{Path: path, Text: string(text)}, nil
}
