package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"kinduct/internal/tla/source"
)

const (
	// tabWidth is that of the TLA+ tools, so that both see the same bullets as aligned.
	tabWidth = 8
	// maxDigits bounds a literal, whose conversion takes more than linear time.
	maxDigits = 10_000
)

type scanner struct {
	file                 *source.File
	rest                 string
	line, column, indent int32
	err                  *source.Error
}

func newScanner(f *source.File) *scanner {
	return &scanner{file: f, rest: f.Text, line: 1, column: 1, indent: 1}
}

// scan reads the next token.
func (s *scanner) scan() token {
	s.skipBlanks()
	t, size := token{kind: endToken}, 0
	if s.err == nil && s.rest != "" {
		t, size = s.token()
	}
	t.line, t.column, t.indent = s.line, s.column, s.indent
	if s.err != nil {
		t.kind = badToken
	} else {
		s.advance(size)
	}
	t.end = s.column - 1
	return t
}

func (s *scanner) pos() source.Pos {
	return s.file.At(s.line, s.column)
}

func (s *scanner) advance(size int) {
	for i, r := range s.rest[:size] {
		switch {
		case r == '\n' || r == '\r' && !strings.HasPrefix(s.rest[i:], "\r\n"):
			s.line, s.column, s.indent = s.line+1, 1, 1
		case r == '\t':
			s.column++
			s.indent += tabWidth - (s.indent-1)%tabWidth
		default:
			s.column++
			s.indent++
		}
	}
	s.rest = s.rest[size:]
}

func (s *scanner) skipBlanks() {
	for s.err == nil {
		r, size := utf8.DecodeRuneInString(s.rest)
		switch {
		case unicode.IsSpace(r):
			s.advance(size)
		case strings.HasPrefix(s.rest, `\*`):
			s.advance(spanUntil(s.rest, "\r\n"))
		case strings.HasPrefix(s.rest, "(*"):
			s.skipComment()
		default:
			return
		}
	}
}

func (s *scanner) skipComment() {
	depth := 0
	for i := 0; i+1 < len(s.rest); i++ {
		switch s.rest[i : i+2] {
		case "(*":
			depth++
			i++
		case "*)":
			i++
			if depth--; depth == 0 {
				s.advance(i + 1)
				return
			}
		}
	}
	s.err = source.Errorf(s.pos(), "this comment is never closed").
		Hintf("comments nest, so each `(*` inside it needs a `*)` of its own")
}

// token reads the token that starts s.rest, and gives its size in bytes.
func (s *scanner) token() (token, int) {
	text := s.rest
	switch c := text[0]; {
	case isWordByte(c):
		return s.word()
	case c == '"':
		return s.quoted()
	case strings.HasPrefix(text, "----"), strings.HasPrefix(text, "===="):
		return token{kind: symbolToken, text: text[:4]}, span(text, text[:1])
	}
	if size := stepSize(text); size > 0 {
		return token{kind: stepToken, text: strings.TrimRight(text[:size], ".")}, size
	}
	if _, valid := radix(text); valid != "" && span(text[2:], valid) > 0 {
		return s.number(numberToken, 2+span(text[2:], valid))
	}
	for _, symbol := range symbolsByFirstByte[text[0]] {
		if strings.HasPrefix(text, symbol.spelling) {
			return symbol.token, len(symbol.spelling)
		}
	}
	s.strayCharacter()
	return token{}, 0
}

func (s *scanner) strayCharacter() {
	r, _ := utf8.DecodeRuneInString(s.rest)
	s.err = source.Errorf(s.pos(), "the character %#U is not part of TLA+", r)
	switch {
	case r == utf8.RuneError || r == 0:
		s.err.Message = "these bytes are not text"
		s.err.Hintf("save the file as UTF-8")
	case r == ';':
		s.err.Hintf("nothing separates definitions; PlusCal goes inside a comment")
	case strings.ContainsRune("“”‘’`", r):
		s.err.Hintf(`write strings between plain double quotes ("), and a prime as '`)
	case unicode.IsLetter(r):
		s.err.Hintf("a name has only the letters A to Z, digits and underscores")
	}
}

func (s *scanner) word() (token, int) {
	text := s.rest
	if strings.HasPrefix(text, "WF_") || strings.HasPrefix(text, "SF_") {
		return token{kind: symbolToken, text: text[:3]}, 3
	}
	size := wordSize(text)
	if t, ok := fixedTokens[text[:size]]; ok {
		return t, size
	}
	if text[0] > '9' || span(text, digits) < size {
		return token{kind: nameToken, text: text[:size]}, size
	}
	if after, ok := strings.CutPrefix(text[size:], "."); ok && span(after, digits) > 0 {
		return s.number(decimalToken, size+1+span(after, digits))
	}
	return s.number(numberToken, size)
}

func (s *scanner) number(kind tokenKind, size int) (token, int) {
	if size > maxDigits {
		s.err = source.Errorf(s.pos(), "this number is longer than the limit of %d digits", maxDigits)
	}
	return token{kind: kind, text: s.rest[:size]}, size
}

var unescaper = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\n`, "\n", `\t`, "\t", `\r`, "\r", `\f`, "\f")

func (s *scanner) quoted() (token, int) {
	escaped := false
	for i := 1; i < len(s.rest) && s.rest[i] != '\n' && s.rest[i] != '\r'; i++ {
		if s.rest[i] == '"' && !escaped {
			return token{kind: stringToken, text: unescaper.Replace(s.rest[1:i])}, i + 1
		}
		escaped = s.rest[i] == '\\' && !escaped
	}
	s.err = source.Errorf(s.pos(), "this string is not closed on its line").
		Hintf(`end it with ", and write a quote inside it as \"`)
	return token{}, 0
}

// stepSize measures the proof step that starts text, such as <1>, <2>a. or <*>, or returns 0.
func stepSize(text string) int {
	level, ok := strings.CutPrefix(text, "<")
	if !ok {
		return 0
	}
	n := span(level, digits)
	if strings.HasPrefix(level, "*") || strings.HasPrefix(level, "+") {
		n = 1
	}
	name, ok := strings.CutPrefix(level[n:], ">")
	if n == 0 || !ok || strings.HasPrefix(name, ">") { // <<x<1>> is a tuple
		return 0
	}
	size := n + 2 + wordSize(name)
	return size + span(text[size:], ".")
}

// radix gives the base and digits of a number that starts as text does with \b, \o or \h.
func radix(text string) (base int, valid string) {
	if len(text) > 2 && text[0] == '\\' {
		switch text[1] {
		case 'b', 'B':
			return 2, digits[:2]
		case 'o', 'O':
			return 8, digits[:8]
		case 'h', 'H':
			return 16, digits + "abcdefABCDEF"
		}
	}
	return 10, ""
}

// span counts the leading bytes of text that are in set.
func span(text, set string) int { return len(text) - len(strings.TrimLeft(text, set)) }

// spanUntil counts the leading bytes of text that are not in set.
func spanUntil(text, set string) int {
	if i := strings.IndexAny(text, set); i >= 0 {
		return i
	}
	return len(text)
}

func wordSize(text string) int {
	size := 0
	for size < len(text) && isWordByte(text[size]) {
		size++
	}
	return size
}
