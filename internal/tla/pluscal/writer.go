package pluscal

import (
	"sort"
	"strings"
	"unicode/utf8"

	"kinduct/internal/tla/source"
)

// lineWidth is where lists are wrapped.
const lineWidth = 78

// writer makes a text, and notes where in the algorithm each part of it came from.
type writer struct {
	text         strings.Builder
	line, column int // from 0
	marks        marks
}

// mark says that the text from a place up to the next mark came from pos.
type mark struct {
	line, column int32
	pos          source.Pos
}

type marks []mark

// origin finds the last mark at or before a place, or else the first.
func (m marks) origin(line, column int32) source.Pos {
	after := sort.Search(len(m), func(i int) bool { return m[i].line > line || m[i].line == line && m[i].column > column })
	return m[max(after-1, 0)].pos
}

func (w *writer) from(pos source.Pos) {
	if n := len(w.marks); n == 0 || w.marks[n-1].pos != pos {
		w.marks = append(w.marks, mark{int32(w.line + 1), int32(w.column + 1), pos})
	}
}

func (w *writer) here() source.Pos { return w.marks[len(w.marks)-1].pos }

// put writes texts that hold no line break.
func (w *writer) put(texts ...string) {
	for _, text := range texts {
		w.text.WriteString(text)
		w.column += utf8.RuneCountInString(text)
	}
	if w.text.Len() > source.MaxSize {
		failTooLarge(w.here())
	}
}

func failTooLarge(pos source.Pos) {
	failf(pos, "the translation is larger than the limit of %d MiB for one file", source.MaxSize>>20)
}

func (w *writer) newLine(column int) {
	w.text.WriteByte('\n')
	w.line, w.column = w.line+1, 0
	w.pad(column)
}

func (w *writer) pad(column int) { w.put(strings.Repeat(" ", max(column-w.column, 0))) }

// endUnit leaves an empty line.
func (w *writer) endUnit() {
	w.newLine(0)
	w.newLine(0)
}

// list writes names with commas between them, each from its own position if it has one.
func (w *writer) list(names []string, positions map[string]source.Pos) {
	start := w.column
	for i, name := range names {
		if i > 0 {
			if w.put(","); w.column+len(name) >= max(lineWidth, start+lineWidth/2) {
				w.newLine(start)
			} else {
				w.put(" ")
			}
		}
		if pos, ok := positions[name]; ok {
			w.from(pos)
		}
		w.put(name)
	}
}

// bullets returns a function that starts the next item of a list whose bullets stand in the present column.
func (w *writer) bullets(bullet string) func() {
	column, started := w.column, false
	return func() {
		if started {
			w.newLine(column)
		}
		started = true
		w.put(bullet, " ")
	}
}

// placed is a token's column in the algorithm and in the translation.
type placed struct{ old, new int }

// layout writes an expression, each token by spell. Tokens change their width, so a line is indented relative to
// the token that stood above its start, which keeps bullets aligned and all else on the same side of them.
func (w *writer) layout(e *expr, spell func(item)) {
	outer, left := w.here(), e.items[0].indent
	for _, it := range e.items {
		left = min(left, it.indent)
	}
	shift := w.column - left
	var lines [][]placed // the earlier lines that no later one starts to the left of
	for i, it := range e.items {
		if i > 0 && it.breaks == 0 {
			before := e.items[i-1]
			w.pad(w.column + it.indent - before.indent - before.width)
		} else {
			for len(lines) > 0 && lines[len(lines)-1][0].old > it.indent {
				lines = lines[:len(lines)-1]
			}
			column := it.indent + shift
			if len(lines) > 0 {
				column = columnUnder(lines[len(lines)-1], it.indent)
			}
			if i > 0 && it.breaks > 1 {
				w.newLine(0)
			}
			if i > 0 {
				w.newLine(0)
			}
			w.pad(column)
			lines = append(lines, nil)
		}
		lines[len(lines)-1] = append(lines[len(lines)-1], placed{it.indent, w.column})
		if w.from(it.pos); it.nested == nil {
			spell(it)
			continue
		}
		w.put("(")
		w.layout(it.nested, spell)
		w.put(")")
	}
	w.from(outer)
}

func columnUnder(line []placed, old int) int {
	next := sort.Search(len(line), func(i int) bool { return line[i].old > old })
	column := line[next-1].new + old - line[next-1].old
	if next < len(line) {
		column = min(column, line[next].new-1)
	}
	return column
}
