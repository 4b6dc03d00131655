package syntax

import (
	"slices"
	"strings"
)

type tokenKind uint8

const (
	endToken     tokenKind = iota // the end of the input, or of an item of a junction list
	badToken                      // what the scanner could not read; it is the last token
	nameToken                     // an identifier
	keywordToken                  // a reserved word that is not an operator
	symbolToken                   // punctuation
	operatorToken
	numberToken
	decimalToken
	stringToken
	stepToken // the name of a proof step, such as <1>a
)

type token struct {
	text         string // canonical; decoded for a string
	op           *operator
	line, column int32
	end          int32 // the column of its last character
	indent       int32 // the column with tabs expanded, which aligns bullets
	partner      int32 // for an opening bracket, the index of the closing one once it is scanned, or 0
	opens        bool  // it is an opening bracket
	kind         tokenKind
}

// is reports whether t is one of the given keywords, symbols or operators.
func (t *token) is(texts ...string) bool {
	return (t.kind == keywordToken || t.kind == symbolToken || t.kind == operatorToken) &&
		slices.Contains(texts, t.text)
}

func (t *token) has(f fixity) bool { return t.op != nil && t.op.fixity == f }

// isWord admits reserved words too, which may name the fields of records and the values of a model file.
func (t *token) isWord() bool {
	return t.kind == nameToken || t.kind == keywordToken || t.kind == operatorToken && isWordByte(t.text[0])
}

func (t *token) String() string {
	switch t.kind {
	case endToken:
		return "the end of the input"
	case stringToken:
		return "a string"
	case keywordToken:
		return "the keyword " + t.text
	}
	return "`" + t.text + "`"
}

var keywords = strings.Fields(`ACTION ACTIONS ASSUME ASSUMPTION AXIOM BY CASE CHOOSE CONSTANT CONSTANTS COROLLARY
	DEF DEFINE DEFS ELSE EXCEPT EXTENDS HAVE HIDE IF IN INSTANCE LAMBDA LEMMA LET LOCAL MODULE NEW OBVIOUS OMITTED
	ONLY OTHER PICK PROOF PROPOSITION PROVE QED RECURSIVE STATE SUFFICES TAKE TEMPORAL TEMPORALS THEN THEOREM USE
	VARIABLE VARIABLES WITH WITNESS`)

// punctuation gives the spellings of each symbol, the canonical one first.
var punctuation = [][]string{
	{"("}, {")"}, {"["}, {"]"}, {"]_"}, {"{"}, {"}"}, {"<<", "⟨", "〈"}, {">>", "⟩", "〉"}, {">>_", "⟩_", "〉_"},
	{","}, {":"}, {"::", "∷"}, {"."}, {"!"}, {"@"}, {"_"}, {"==", "≜"}, {"->", "→"}, {"<-", "←"}, {"|->", "↦"},
	{`\A`, `\forall`, "∀"}, {`\E`, `\exists`, "∃"}, {`\AA`, "∀∀"}, {`\EE`, "∃∃"},
}

// fixedTokens maps each spelling that has a fixed meaning to its token.
var fixedTokens = func() map[string]token {
	table := map[string]token{
		"ℕ": {kind: nameToken, text: "Nat"},
		"ℤ": {kind: nameToken, text: "Int"},
		"ℝ": {kind: nameToken, text: "Real"},
	}
	for _, word := range keywords {
		table[word] = token{kind: keywordToken, text: word}
	}
	for _, spellings := range punctuation {
		for _, spelling := range spellings {
			table[spelling] = token{kind: symbolToken, text: spellings[0]}
		}
	}
	for spelling, op := range operators {
		table[spelling] = token{kind: operatorToken, text: op.name, op: op}
	}
	return table
}()

type spelt struct {
	spelling string
	token
}

// symbolsByFirstByte lists fixedTokens, the longest spelling first.
var symbolsByFirstByte = func() (index [256][]spelt) {
	for spelling, t := range fixedTokens {
		index[spelling[0]] = append(index[spelling[0]], spelt{spelling, t})
	}
	for _, symbols := range index {
		slices.SortFunc(symbols, func(a, b spelt) int { return len(b.spelling) - len(a.spelling) })
	}
	return index
}()

const digits = "0123456789"

func isWordByte(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}
