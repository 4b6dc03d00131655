package pluscal

import (
	"slices"
	"strings"
	"unicode/utf8"

	"kinduct/internal/tla/source"
	"kinduct/internal/tla/syntax"
)

// expr is a TLA+ expression as a list of tokens. It keeps their layout, since bullets depend on it.
type expr struct {
	items []item
	size  int  // in tokens, with those of nested expressions
	loose bool // it needs parentheses to stand on the right of `=`
}

type item struct {
	text   string
	role   role
	nested *expr // a macro's argument, which goes in parentheses
	pos    source.Pos

	breaks        int // line breaks before it
	indent, width int // of the token that the user wrote here
}

type role uint8

const (
	verbatim role = iota
	nameRole      // an identifier that is not a field: a variable, perhaps
	ownRole       // pc or stack, of the process that is running
)

func (e *expr) is(texts ...string) bool {
	return slices.EqualFunc(e.items, texts, func(it item, text string) bool { return it.nested == nil && it.text == text })
}

// compose builds an expression of the translator's own.
type composer struct {
	expr
	pos            source.Pos
	column, breaks int
}

func compose(pos source.Pos) *composer { return &composer{pos: pos} }

func (c *composer) add(role role, text string) *composer {
	c.items = append(c.items, item{text: text, role: role, pos: c.pos, breaks: c.breaks, indent: c.column, width: len(text)})
	c.size, c.column, c.breaks = c.size+1, c.column+len(text), 0
	return c
}

func (c *composer) text(text string) *composer { return c.add(verbatim, text) }

func (c *composer) line(column int) *composer {
	c.column, c.breaks = column, 1
	return c
}

func quoted(name string) string { return `"` + name + `"` }

// endsExpression holds the words and symbols of PlusCal that no expression can hold.
var endsExpression = func() map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(`; := || do then begin variable variables end else elsif if either or while with
		call return goto print assert skip procedure define process fair`) {
		set[word] = true
	}
	return set
}()

var closerOf = map[string]string{"(": ")", "[": "]", "{": "}", "<<": ">>"}

func isCloser(t syntax.Lexeme) bool { return is(t, ")", "]", "]_", "}", ">>", ">>_") }

// expr reads an expression that must be there.
func (p *parser) expr() *expr {
	e := p.tokens(false)
	if e.size == 0 {
		panic(p.unexpected("an expression"))
	}
	return e
}

// tokens reads up to the end of an expression, or of the definitions in a `define`.
func (p *parser) tokens(definitions bool) *expr {
	var (
		e             = &expr{}
		open          []syntax.Lexeme
		last          syntax.Lexeme
		binders, lets int // the \A, \E and LET outside brackets that wait for their `:` or IN
	)
	for {
		t := p.peek(0)
		field := t.Kind == syntax.Identifier && (is(last, ".") || is(last, "[", ",") && is(p.peek(1), ":", "|->"))
		stops := t.Kind == syntax.EndOfText || p.atCommentEnd() ||
			t.Kind != syntax.Literal && endsExpression[t.Canonical] && !(t.Kind == syntax.Identifier && is(last, ".", "[", ","))
		if len(open) > 0 && stops {
			panic(p.unclosed(open[len(open)-1]))
		}
		if len(open) == 0 {
			// Two operands in a row: a semicolon is missing, and the caller says so.
			adjacent := t.Kind == syntax.Identifier && lets == 0 &&
				(last.Kind == syntax.Identifier || last.Kind == syntax.Literal || is(last, ")", "]", "}", ">>"))
			if stops || isCloser(t) || !definitions && (adjacent || is(t, ",") && binders+lets == 0) {
				return e
			}
			e.loose = e.loose || t.Loose
			switch {
			case is(t, `\A`, `\E`):
				binders++
			case is(t, ":") && binders > 0:
				binders--
			case is(t, "LET"):
				lets++
			case is(t, "IN") && lets > 0:
				lets--
			}
		}
		switch {
		case is(t, "(", "[", "{", "<<"):
			open = append(open, t)
		case isCloser(t):
			opener := open[len(open)-1]
			if open = open[:len(open)-1]; !strings.HasPrefix(t.Canonical, closerOf[opener.Canonical]) {
				panic(p.unclosed(opener))
			}
		}
		it := item{text: t.Text, pos: t.Pos, indent: t.Indent, width: utf8.RuneCountInString(t.Text)}
		if t.Kind == syntax.Identifier && !field {
			it.role = nameRole
		}
		if e.size > 0 {
			it.breaks = int(t.Pos.Line - last.Pos.Line)
		}
		e.items, e.size, last = append(e.items, it), e.size+1, p.next()
	}
}

func (p *parser) unclosed(opener syntax.Lexeme) *source.Error {
	err := p.unexpected("`" + closerOf[opener.Canonical] + "` for the `" + opener.Text + "` at " + opener.Pos.String())
	if t := p.peek(0); t.Kind == syntax.Identifier {
		err.Hintf("%s is reserved in PlusCal; if the brackets are right, choose another name", t.Text)
	}
	return err
}
