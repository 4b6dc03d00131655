package pluscal

import (
	"iter"
	"regexp"
	"strings"

	"kinduct/internal/tla/source"
	"kinduct/internal/tla/syntax"
)

var (
	algorithmStart = regexp.MustCompile(`--(fair\s+)?algorithm\s+\w`)
	moduleStart    = regexp.MustCompile(`-{4,}\s*MODULE\b`)
	beginMark      = regexp.MustCompile(`^\W*BEGIN +TRANSLATION`)
	endMark        = regexp.MustCompile(`^\W*END +TRANSLATION`)
	// landmark matches what decides whether a place is in a module, a comment or a string.
	landmark = regexp.MustCompile(`\(\*|\\\*[^\r\n]*|"(?:\\.|[^"\\\r\n])*"|-{4,}\s*MODULE\b|={4,}`)
	comments = regexp.MustCompile(`\(\*|\*\)`)
)

// site is where an algorithm is in its file, in bytes.
type site struct {
	start int
	// commentEnd is just past the comment that holds it, or 0 if it is outside all modules.
	commentEnd int
}

// locate finds the first algorithm in a comment of a module, or else the first outside the modules.
func locate(text string) (s site, found bool) {
	if !strings.Contains(text, "algorithm") {
		return s, false
	}
	for at, depth := 0, 0; ; {
		if depth == 0 {
			outside, module := text[at:], moduleStart.FindStringIndex(text[at:])
			if module != nil {
				outside = outside[:module[0]]
			}
			if match := algorithmStart.FindStringIndex(outside); match != nil && !found {
				s, found = site{start: at + match[0]}, true
			}
			if module == nil {
				return s, found
			}
			at, depth = at+module[1], 1
		}
		match := landmark.FindStringIndex(text[at:])
		if match == nil {
			return s, found
		}
		start := at + match[0]
		switch at += match[1]; text[start] {
		case '-':
			depth++
		case '=':
			depth--
		case '(':
			at = commentEnd(text, at)
			if match := algorithmStart.FindStringIndex(text[start:at]); match != nil {
				return site{start + match[0], at}, true
			}
		}
	}
}

// commentEnd returns the offset past the comment that was opened just before an offset.
func commentEnd(text string, at int) int {
	for depth := 1; depth > 0; {
		match := comments.FindStringIndex(text[at:])
		if match == nil {
			return len(text)
		}
		if depth--; text[at+match[0]] == '(' {
			depth += 2
		}
		at += match[1]
	}
	return at
}

type line struct {
	number     int32
	start, end int // end is past the line break
	text       string
}

// lines splits a text at the line breaks of all systems.
func lines(text string) iter.Seq[line] {
	return func(yield func(line) bool) {
		for l := (line{number: 1}); l.start < len(text); l.number, l.start = l.number+1, l.end {
			l.text, l.end = text[l.start:], len(text)
			if i := strings.IndexAny(l.text, "\r\n"); i >= 0 {
				if l.text, l.end = l.text[:i], l.start+i+1; strings.HasPrefix(text[l.start+i:], "\r\n") {
					l.end++
				}
			}
			if !yield(l) {
				return
			}
		}
	}
}

// region is the place of a translation: between the line that begins it and the line that ends it.
type region struct{ begin, end line }

func (r *region) holds(number int32) bool { return r.begin.number < number && number < r.end.number }

// findMarks returns the lines around the translation. Those that the file lacks have the number 0.
func findMarks(text string) (r region) {
	for l := range lines(text) {
		switch {
		case !strings.Contains(l.text, "TRANSLATION"):
		case r.begin.number == 0 && beginMark.MatchString(l.text):
			r.begin = l
		case r.begin.number > 0 && endMark.MatchString(l.text):
			r.end = l
			return r
		}
	}
	return r
}

// empty reports whether the region holds nothing but comments.
func (r *region) empty(f *source.File) bool {
	t, _ := syntax.NewLexer(f, r.begin.end).Next() // a token that cannot be read still has its place
	return t.Offset >= r.end.start
}

// lineAfter returns the line after which a translation goes in a file that has no marks.
func lineAfter(f *source.File, s site) line {
	if s.commentEnd == 0 {
		panic(source.Errorf(posAt(f, s.start), "this algorithm is outside the module, and nothing says where its translation goes").
			Hintf(`put it in a comment of the module, or add the lines \* BEGIN TRANSLATION and \* END TRANSLATION there`))
	}
	var last line
	for last = range lines(f.Text) {
		if last.end >= s.commentEnd {
			break
		}
	}
	if !strings.HasSuffix(f.Text[:s.commentEnd], "*)") || last.end == len(f.Text) {
		panic(source.Errorf(posAt(f, s.start), "the module does not go on after the comment that holds this algorithm").
			Hintf("close the comment with `*)`, and end the module on a later line"))
	}
	rest := strings.TrimSpace(f.Text[s.commentEnd:last.end])
	if rest != "" && !strings.HasPrefix(rest, `\*`) {
		panic(source.Errorf(posAt(f, s.commentEnd), "the translation goes after the algorithm's comment, where this is in the way").
			Hintf("start a new line after the `*)`"))
	}
	return last
}
