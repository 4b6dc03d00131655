package syntax

import (
	"strings"

	"kinduct/internal/tla/source"
)

// unexpected describes the next token as not what was wanted, with a hint if it looks like a common slip.
func (p *parser) unexpected(wanted string) *source.Error {
	t := p.raw(0)
	if t.kind == badToken {
		return p.tokens.err
	}
	found := t.String()
	if t.kind == nameToken && p.atDefinition() {
		found = "the definition of " + t.text
	}
	pos := p.pos()
	if t.kind == endToken && p.at > 0 {
		pos = p.posOf(p.raw(-1))
	}
	return source.Errorf(pos, "expected %s, found %s", wanted, found).Hintf("%s", p.likelySlip())
}

func (p *parser) likelySlip() string {
	t, after := p.raw(0), p.raw(1)
	before := endOfItem
	if p.at > 0 {
		before = p.raw(-1)
	}
	switch {
	case before.is(",") && t.is(")", "]", "}", ">>"), before.is(",") && p.atDefinition():
		return "remove the comma before it"
	case p.peek() == endOfItem && t.kind != endToken && !t.is("====", "----") && !p.atDefinition():
		return "an item of a `" + p.bullet.text + "` list ends at anything that is not to the right of its bullet (" +
			p.posOf(p.bullet).String() + "); indent this further"
	case t.is("!") && after.is("="), t.is("=") && before.is("!"):
		return "write `#` or `/=` for \"not equal\""
	case t.is("=="), p.atDefinition() && before.line == t.line:
		return "`==` makes a definition; write `=` to compare"
	case t.is("<-"):
		return "write `< -` with a space to compare with a negative number"
	case t.is("<") && before.is("<="):
		return "`=<` is an operator; write `= <<` with a space"
	case t.is("->"):
		return "a function or record is written with `|->`, and \"implies\" is `=>`"
	case t.is("*") && after.is(")"), t.is(")") && before.is("*"):
		return "this closes a comment that is not open"
	case t.kind == nameToken && t.text != strings.ToUpper(t.text) && !p.atDefinition() &&
		fixedTokens[strings.ToUpper(t.text)].text != "":
		return "keywords are in capitals: " + strings.ToUpper(t.text)
	}
	return ""
}

func (p *parser) conflict(left *operator) *source.Error {
	a, b := strings.TrimSuffix(left.name, "."), p.peek().text
	if left.fixity == infix {
		a = left.name
	}
	err := source.Errorf(p.pos(), "neither of `%s` and `%s` binds tighter than the other", a, b)
	switch {
	case left == p.peek().op:
		err.Message = "`" + b + "` cannot be chained"
	case left.fixity == infix && left.low == operators[`/\`].low:
		return err.Hintf("add parentheses, or if this is a bullet, align it with the others of its list")
	}
	return err.Hintf("add parentheses")
}
