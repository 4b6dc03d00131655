package syntax

// The parser descends recursively over a stream of tokens and reads no expression twice. Where two forms start alike it
// looks ahead, over brackets in one step, so its time is linear.
//
// Junction lists follow an offside rule. Inside an item, a token at or left of the bullet's column reads as the
// end of the input. The list then looks at the real token, and goes on if that is the same bullet in that column.

import (
	"fmt"
	"math/big"
	"strconv"

	"kinduct/internal/tla/source"
)

// MaxNesting bounds the height of a tree, and so the stack of everything that walks one.
const MaxNesting = 10_000

// ParseExpr parses a file that holds one expression.
func ParseExpr(f *source.File) (Expr, error) {
	return run(newStream(newScanner(f)), (*parser).expr)
}

type parser struct {
	tokens  *stream
	at      int
	bullet  *token // of the innermost open item, or nil
	depth   int    // of the node being read
	deepest int    // the greatest depth inside the expression being read
	inProof bool
	hidden  []Expr // the facts of each HIDE in the unit being read
}

// run applies a rule to all of the input. Rules report an error by a panic, which ends here.
func run[T any](tokens *stream, rule func(*parser) T) (result T, _ error) {
	p := &parser{tokens: tokens}
	if err := source.Catch(func() {
		tree := rule(p)
		if p.raw(0).kind != endToken {
			panic(p.unexpected("the end of the input"))
		}
		result = tree
	}); err != nil {
		return result, err
	}
	return result, nil
}

// raw returns the token n places ahead, whatever its column.
func (p *parser) raw(n int) *token { return p.tokens.at(p.at + n) }

var endOfItem = &token{kind: endToken}

// ahead returns the token n places ahead, under the offside rule.
func (p *parser) ahead(n int) *token {
	if t := p.raw(n); p.bullet == nil || t.indent > p.bullet.indent {
		return t
	}
	return endOfItem
}

// past returns how far ahead the token after the one at n is, taking a bracket and its contents as one.
func (p *parser) past(n int) int {
	return max(n, p.tokens.partner(p.raw(n))-p.at) + 1
}

func (p *parser) peek() *token { return p.ahead(0) }

func (p *parser) next() *token {
	t := p.raw(0)
	p.at++
	return t
}

func (p *parser) is(texts ...string) bool { return p.peek().is(texts...) }

func (p *parser) accept(texts ...string) bool {
	found := p.is(texts...)
	if found {
		p.at++
	}
	return found
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		panic(p.unexpected("`" + text + "`"))
	}
}

// finish takes the token that must follow a construct begun at opener.
func (p *parser) finish(opener *token, text string) {
	if !p.accept(text) {
		panic(p.unexpected(fmt.Sprintf("`%s` for the `%s` on line %d", text, opener.text, p.posOf(opener).Line)))
	}
}

func (p *parser) posOf(t *token) source.Pos {
	return p.tokens.file.At(t.line, t.column)
}

func (p *parser) pos() source.Pos { return p.posOf(p.raw(0)) }

func (p *parser) node() Node { return Node{p.pos()} }

// take returns the next token as a name.
func (p *parser) take() Name {
	t := p.next()
	return Name{t.text, p.posOf(t)}
}

func (p *parser) name() Name {
	if t := p.peek(); t.kind != nameToken {
		err := p.unexpected("a name")
		if t.isWord() && p.ahead(1).is(",", "==") {
			err.Hintf("%s is reserved in TLA+; choose another name", t.text)
		}
		panic(err)
	}
	return p.take()
}

func (p *parser) word(wanted string) Name {
	if !p.peek().isWord() && !p.is("WF_", "SF_") {
		panic(p.unexpected(wanted))
	}
	return p.take()
}

// smallNumbers are shared by all trees, since most literals are among them.
var smallNumbers = func() (table [1024]big.Int) {
	for i := range table {
		table[i].SetInt64(int64(i))
	}
	return table
}()

// number returns an integer that must not be changed.
func (p *parser) number() *big.Int {
	text := p.next().text
	if n, err := strconv.Atoi(text); err == nil && n < len(smallNumbers) {
		return &smallNumbers[n]
	}
	base, _ := radix(text)
	if base != 10 {
		text = text[2:]
	}
	n, _ := new(big.Int).SetString(text, base) // the scanner took only digits of that base
	return n
}

// list reads one or more items with commas between them.
func list[T any](p *parser, item func() T) []T {
	items := []T{item()}
	for p.accept(",") {
		items = append(items, item())
	}
	return items
}

// enter goes one level down, and leave comes back.
func (p *parser) enter() {
	p.depth++
	p.reach(p.depth)
}

func (p *parser) leave() { p.depth-- }

func (p *parser) reach(depth int) {
	if p.deepest = max(p.deepest, depth); depth > MaxNesting {
		panic(source.Errorf(p.pos(), "this is nested deeper than the limit of %d levels", MaxNesting).
			Hintf("split it into several definitions"))
	}
}
