// Package report shows results: as text for people, as JSON, and as an exit status.
package report

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"time"

	"kinduct/internal/search/engine"

	"golang.org/x/term"
)

// Style is an ANSI style.
type Style string

// The styles.
const (
	Bold   Style = "1"
	Dim    Style = "2"
	Red    Style = "1;31"
	Green  Style = "1;32"
	Yellow Style = "1;33"
)

// Printer writes text, in colour if it goes to a terminal and NO_COLOR is not set.
type Printer struct {
	out    io.Writer
	colour bool
	err    error
}

// NewPrinter returns a printer that writes to out.
func NewPrinter(out io.Writer) *Printer {
	return &Printer{out: out, colour: columns(out) > 0 && os.Getenv("NO_COLOR") == ""}
}

// columns returns the width of the terminal that w writes to, or 0 if it is none that takes escapes.
func columns(w io.Writer) int {
	file, ok := w.(*os.File)
	if !ok || os.Getenv("TERM") == "dumb" {
		return 0
	}
	width, _, _ := term.GetSize(int(file.Fd()))
	return width
}

// Write writes text as it is. After a failure it writes nothing more.
func (p *Printer) Write(text []byte) (n int, _ error) {
	if p.err == nil {
		n, p.err = p.out.Write(text)
	}
	return n, p.err
}

// Err returns the failure that cut the output short, if any.
func (p *Printer) Err() error { return p.err }

// Linef writes a line.
func (p *Printer) Linef(format string, args ...any) { fmt.Fprintf(p, format+"\n", args...) }

// Indented writes each line of text after so many spaces.
func (p *Printer) Indented(spaces int, text string) {
	for line := range strings.SplitSeq(text, "\n") {
		p.Linef("%*s%s", spaces, "", line)
	}
}

// width is that of the terminal, or else a usual one.
func (p *Printer) width() int { return cmp.Or(columns(p.out), lineWidth) }

// Wrapped is Indented with lines broken at spaces to fit a terminal. Elsewhere a line stays whole, for grep.
func (p *Printer) Wrapped(spaces int, text string) {
	if width := columns(p.out); width > 0 {
		text = wrap(text, width-spaces)
	}
	p.Indented(spaces, text)
}

func wrap(text string, width int) string {
	var lines []string
	for line := range strings.SplitSeq(text, "\n") {
		for len(line) > width {
			at := strings.LastIndexByte(line[:max(width, 0)+1], ' ')
			if at <= 0 {
				break
			}
			lines, line = append(lines, line[:at]), line[at+1:]
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

// Paint returns text in a style.
func (p *Printer) Paint(style Style, text string) string {
	if !p.colour {
		return text
	}
	return "\x1b[" + string(style) + "m" + text + "\x1b[0m"
}

// VerdictStyle returns the style in which a verdict is shown.
func VerdictStyle(v engine.Verdict) Style {
	switch v {
	case engine.Proved:
		return Green
	case engine.Violated, engine.Error:
		return Red
	}
	return Yellow
}

// Seconds returns a duration in seconds, to the millisecond.
func Seconds(d time.Duration) float64 { return float64(d.Milliseconds()) / 1000 }

// Number writes a count with commas, as in 11,264.
func Number[N int | int64](n N) string {
	digits := strconv.FormatInt(int64(n), 10)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Count writes a number with its noun, as in "1 state" and "2 states".
func Count[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Command writes a command line so that a POSIX shell reads each word as it is.
func Command(words ...string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=./:,@"
	quoted := make([]string, len(words))
	for i, word := range words {
		if quoted[i] = word; word == "" || strings.Trim(word, plain) != "" {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
