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
	landmark = regexp.MustCompile(`\(\*|\\\*[^\r\n]*|"(?:\\.|[^"\\\r\n])*"?|-{4,}\s*MODULE\b|={4,}`)
	comments = regexp.MustCompile(`\(\*|\*\)`)
)

// maxAlgorithms bounds the algorithms of a file that holds several modules.
const maxAlgorithms = 100

// site is an algorithm in a part of a file: an outermost module, with the text before it.
type site struct {
	// file holds the part alone, after as many line breaks as keep its lines' numbers.
	file    *source.File
	skipped int // those line breaks
	from    int // the part's offset in the whole file
	// start is the offset in file of the algorithm. commentEnd is just past the comment that holds it, or 0 if it
	// is outside the module.
	start, commentEnd int
}

// locate finds the algorithm of each part of a file.
func locate(f *source.File) (sites []site) {
	if !strings.Contains(f.Text, "algorithm") {
		return nil
	}
	for from, skipped := 0, 0; from < len(f.Text); {
		s, found, size := locateFirst(f.Text[from:])
		part := f.Text[from : from+size]
		if found {
			s.file = &source.File{Path: f.Path, Text: strings.Repeat("\n", skipped) + part, Origin: f.At}
			s.skipped, s.from, s.start = skipped, from, s.start+skipped
			if s.commentEnd > 0 {
				s.commentEnd += skipped
			}
			if sites = append(sites, s); len(sites) > maxAlgorithms {
				failf(posAt(s.file, s.start), "the file has more than %d algorithms, which is the limit", maxAlgorithms)
			}
		}
		from, skipped = from+size, skipped+countLines(part)
	}
	return sites
}

// locateFirst measures the first part of a text. It finds the first algorithm in a comment of its module, or else
// the first outside it.
func locateFirst(text string) (s site, found bool, size int) {
	header := moduleStart.FindStringIndex(text)
	if header == nil {
		header = []int{len(text), len(text)}
	}
	at := header[1]
	for depth := 1; depth > 0; {
		match := landmark.FindStringIndex(text[at:])
		if match == nil {
			at = len(text)
			break
		}
		start := at + match[0]
		switch at += match[1]; text[start] {
		case '-':
			depth++
		case '=':
			depth--
		case '(':
			at = commentEnd(text, at)
			if match := algorithmStart.FindStringIndex(text[start:at]); match != nil && !found {
				s, found = site{start: start + match[0], commentEnd: at}, true
			}
		}
	}
	size = len(text)
	for rest := range lines(text[at:]) {
		if moduleStart.MatchString(text[at+rest.end:]) {
			size = at + rest.end
		}
		break
	}
	for _, outside := range [][2]int{{0, header[0]}, {at, size}} {
		if match := algorithmStart.FindStringIndex(text[outside[0]:outside[1]]); match != nil && !found {
			s, found = site{start: outside[0] + match[0]}, true
		}
	}
	return s, found, size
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

func countLines(text string) int {
	return strings.Count(text, "\n") + strings.Count(text, "\r") - strings.Count(text, "\r\n")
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
func (s site) lineAfter() line {
	f := s.file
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
