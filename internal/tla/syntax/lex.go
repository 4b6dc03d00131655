package syntax

import (
	"strings"

	"kinduct/internal/tla/source"
)

// Lexeme is a token, as PlusCal's translator needs one: it copies expressions and does not parse them.
type Lexeme struct {
	Kind LexemeKind
	// Text is as written. Canonical is the same for all spellings of a symbol, and the value of a string.
	Text, Canonical string
	Pos             source.Pos
	Indent          int // the column with tabs expanded
	Offset          int // in bytes, from the start of the file
	// Loose marks an infix operator that binds no tighter than `=`.
	Loose bool
}

// LexemeKind is a class of tokens.
type LexemeKind uint8

// The kinds of Lexeme.
const (
	EndOfText LexemeKind = iota
	Identifier
	Literal
	Symbol // an operator, a keyword or punctuation
)

// Lexer reads the tokens of TLA+, and the semicolon.
type Lexer struct{ s *scanner }

// NewLexer returns a Lexer that starts at a byte of the file.
func NewLexer(f *source.File, offset int) *Lexer {
	s := newScanner(f)
	s.advance(offset)
	return &Lexer{s}
}

// Next returns the next token, past any comments.
func (l *Lexer) Next() (Lexeme, *source.Error) {
	s := l.s
	s.skipBlanks()
	before := s.rest
	lexeme := Lexeme{Kind: Symbol, Pos: s.pos(), Indent: int(s.indent), Offset: len(s.file.Text) - len(before)}
	if strings.HasPrefix(before, ";") {
		s.advance(1)
		lexeme.Text, lexeme.Canonical = ";", ";"
		return lexeme, nil
	}
	t := s.scan()
	lexeme.Text, lexeme.Canonical = before[:len(before)-len(s.rest)], t.text
	lexeme.Loose = t.has(infix) && !t.op.tighter(operators["="])
	switch t.kind {
	case endToken, badToken:
		lexeme.Kind = EndOfText
	case nameToken:
		lexeme.Kind = Identifier
	case numberToken, decimalToken, stringToken:
		lexeme.Kind = Literal
	}
	return lexeme, s.err
}
