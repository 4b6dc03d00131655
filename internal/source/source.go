// Package source holds input files, positions in them and the errors that point at them.
package source

// File is a decoded input file.
type File struct {
	Path string
	Text string
}

// Pos is a place in a file. Line and Column count from 1; the zero Pos is nowhere.
type Pos struct {
	File         *File
	Line, Column int
}
