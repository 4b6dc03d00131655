package source

import (
	"fmt"
	"strings"
	"unicode"
)

// excerptWidth is how many characters of a long line are shown on each side of the caret.
const excerptWidth = 100

// Error is a fault at a place in an input file.
type Error struct {
	Pos     Pos
	Message string
	Hint    string // what to do about it; may be empty
}

// Errorf returns an Error with no hint.
func Errorf(pos Pos, format string, args ...any) *Error {
	return &Error{Pos: pos, Message: fmt.Sprintf(format, args...)}
}

// Catch runs a step that reports an error by a panic with an *Error, and returns that error or nil.
func Catch(step func()) (err *Error) {
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case *Error:
			err = fault
		default:
			panic(fault)
		}
	}()
	step()
	return nil
}

// Hintf sets the hint and returns e.
func (e *Error) Hintf(format string, args ...any) *Error {
	e.Hint = fmt.Sprintf(format, args...)
	return e
}

// Error returns the position and message, then the source line with a caret, then the hint.
func (e *Error) Error() string {
	text := e.Message
	if e.Pos.File != nil {
		text = e.Pos.String() + ": " + text + e.Pos.excerpt()
	}
	if e.Hint != "" {
		text += "\nhint: " + e.Hint
	}
	return text
}

// excerpt returns the line of p and a caret under its column, each after a line break.
func (p Pos) excerpt() string {
	line := []rune(p.line())
	if len(line) == 0 {
		return ""
	}
	at := min(max(int(p.Column)-1, 0), len(line))
	var shown, margin strings.Builder
	for i := max(at-excerptWidth, 0); i < min(at+excerptWidth, len(line)); i++ {
		r, pad := line[i], ' '
		if r == '\t' {
			pad = '\t'
		} else if !unicode.IsGraphic(r) {
			r = unicode.ReplacementChar // control characters must not reach a terminal
		}
		shown.WriteRune(r)
		if i < at {
			margin.WriteRune(pad)
		}
	}
	return "\n    " + shown.String() + "\n    " + margin.String() + "^"
}

func (p Pos) line() string {
	var n int32
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(p.File.Text)) {
		if n++; n == p.Line {
			return strings.TrimSuffix(line, "\n")
		}
	}
	return ""
}
