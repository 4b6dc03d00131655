package pluscal

// One parser reads both syntaxes. They differ only in how bodies and conditions are bracketed.

import (
	"fmt"
	"slices"
	"strings"

	"kinduct/internal/tla/source"
	"kinduct/internal/tla/syntax"
)

type parser struct {
	*program
	file   *source.File
	lexer  *syntax.Lexer
	ahead  []syntax.Lexeme
	last   syntax.Lexeme
	braces bool // the C syntax

	macros  map[string]*macro
	routine *routine // the one being read; nil in a macro

	depth, spent, variables int
}

// parse reads the algorithm whose `--` is at an offset. It also returns the offset of its last token.
func parse(f *source.File, offset int, o options) (*program, int) {
	p := &parser{
		program: &program{options: o, labels: map[string]bool{}},
		file:    f,
		lexer:   syntax.NewLexer(f, offset),
		macros:  map[string]*macro{},
	}
	p.pos = p.next().Pos
	p.fair = p.accept("fair")
	p.expect("algorithm")
	p.next()
	p.braces = p.accept("{")
	p.globals = p.declarations()
	if p.accept("define") {
		p.openIfBraces()
		p.defines = p.tokens(true)
		p.close("define")
		p.semicolon()
	}
	for p.is("macro") {
		p.macro()
	}
	for p.is("procedure") {
		p.procedure()
	}
	if p.is("fair") && is(p.peek(1), "begin", "{") { // as version 1.5 had it
		p.fair = p.accept("fair")
	}
	for p.is("process", "fair") {
		p.process()
	}
	if p.processes == nil {
		p.main = p.begin(syntax.Name{Pos: p.pos})
		if p.main.body = p.body("algorithm"); !p.braces {
			return p.program, p.last.Offset
		}
	}
	p.close("algorithm")
	return p.program, p.last.Offset
}

func (p *parser) begin(name syntax.Name) *routine {
	if len(p.procedures)+len(p.processes) == maxRoutines {
		failf(name.Pos, "the algorithm has more than %d processes and procedures, which is the limit", maxRoutines)
	}
	p.routine = &routine{name: name}
	return p.routine
}

func (p *parser) procedure() {
	p.expect("procedure")
	r := p.begin(p.name())
	p.parenthesised(func() { r.params = append(r.params, p.declaration()) })
	r.locals = p.declarations()
	for _, v := range slices.Concat(r.params, r.locals) {
		if v.member {
			panic(source.Errorf(v.name.Pos, "a variable of a procedure cannot be declared with `\\in`").
				Hintf("give it one value with `=`, and choose another in a `with` statement"))
		}
	}
	r.body = p.body("procedure")
	p.accept(";")
	p.procedures = append(p.procedures, r)
}

func (p *parser) process() {
	fair := p.options.fairness
	if p.accept("fair") {
		if fair = weak; p.accept("+") {
			fair = strong
		}
	}
	p.expect("process")
	var id variable
	p.head(func() { id = p.binding() })
	r := p.begin(id.name)
	r.id, r.single, r.fairness = id.value, !id.member, fair
	r.locals = p.declarations()
	r.body = p.body("process")
	p.accept(";")
	p.processes = append(p.processes, r)
}

func (p *parser) declarations() (list []*variable) {
	if !p.accept("variable", "variables") {
		return nil
	}
	for !p.is("begin", "{", "define", "macro", "procedure", "process", "fair") {
		if list = append(list, p.declaration()); !p.accept(",") {
			p.semicolon()
		}
	}
	return list
}

func (p *parser) declaration() *variable {
	if p.variables++; p.variables > maxVariables {
		failf(p.peek(0).Pos, "the algorithm has more than %d variables, which is the limit", maxVariables)
	}
	if is(p.peek(1), "=", `\in`) {
		return new(p.binding())
	}
	name := p.name()
	if p.is(":=") {
		panic(p.unexpected("`=` or `\\in`").Hintf("an initial value is given with `=`"))
	}
	p.usesDefault = true
	return &variable{name: name, value: &compose(name.Pos).text(DefaultValue).expr}
}

// binding reads `name = value` or `name \in value`.
func (p *parser) binding() variable {
	v := variable{name: p.name(), member: p.is(`\in`)}
	if !p.accept("=", `\in`) {
		panic(p.unexpected("`=` or `\\in`"))
	}
	v.value = p.expr()
	return v
}

// body reads `begin ... end keyword` or `{ ... }`.
func (p *parser) body(keyword string) []*stmt {
	if p.openIfBraces(); !p.braces {
		p.expect("begin")
	}
	body := p.statements()
	p.close(keyword)
	return body
}

func (p *parser) openIfBraces() {
	if p.braces {
		p.expect("{")
	}
}

func (p *parser) close(keyword string) {
	if p.braces {
		p.expect("}")
	} else if !p.accept("end") {
		panic(p.unexpected("`end " + keyword + "`"))
	} else if !p.accept(keyword) {
		panic(p.unexpected("`" + keyword + "` after `end`"))
	}
}

// head reads what the C syntax puts in parentheses and the other does not.
func (p *parser) head(read func()) {
	if p.braces {
		p.expect("(")
	}
	if read(); p.braces {
		p.expect(")")
	}
}

func (p *parser) parenthesised(item func()) {
	p.expect("(")
	for first := true; !p.accept(")"); first = false {
		if !first && !p.accept(",") {
			panic(p.unexpected("`,` or `)`"))
		}
		item()
	}
}

func (p *parser) arguments() (args []*expr) {
	p.parenthesised(func() { args = append(args, p.expr()) })
	return args
}

// semicolon takes the `;` after a statement or a declaration, which can be left out where a block starts or ends.
func (p *parser) semicolon() {
	if p.accept(";") || p.is("end", "begin", "else", "elsif", "or", "do", "macro", "procedure", "process", "fair", "define", "{", "}") {
		return
	}
	err := p.unexpected("`;`")
	if err.Hint == "" && p.peek(0).Kind == syntax.Identifier {
		err.Hintf("put a `;` after the `%s` on line %d", p.last.Text, p.last.Pos.Line)
	}
	panic(err)
}

func (p *parser) peek(n int) syntax.Lexeme {
	for len(p.ahead) <= n {
		t, err := p.lexer.Next()
		if err != nil {
			panic(err)
		}
		p.spend(t.Pos, 1)
		p.ahead = append(p.ahead, t)
	}
	return p.ahead[n]
}

func (p *parser) next() syntax.Lexeme {
	p.last = p.peek(0)
	p.ahead = slices.Delete(p.ahead, 0, 1)
	return p.last
}

func is(t syntax.Lexeme, texts ...string) bool {
	return t.Kind != syntax.Literal && slices.Contains(texts, t.Canonical)
}

func (p *parser) is(texts ...string) bool { return is(p.peek(0), texts...) }

func (p *parser) accept(texts ...string) bool {
	found := p.is(texts...)
	if found {
		p.next()
	}
	return found
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		panic(p.unexpected("`" + text + "`"))
	}
}

func (p *parser) name() syntax.Name {
	t := p.peek(0)
	if t.Kind != syntax.Identifier || endsExpression[t.Text] {
		panic(p.unexpected("a name"))
	}
	return syntax.Name{Text: p.next().Text, Pos: t.Pos}
}

func (p *parser) atCommentEnd() bool {
	return p.is("*", "**") && strings.HasPrefix(strings.TrimLeft(p.file.Text[p.peek(0).Offset:], "*"), ")")
}

func (p *parser) unexpected(wanted string) *source.Error {
	t := p.peek(0)
	if t.Kind == syntax.EndOfText || p.atCommentEnd() {
		closer := "`end algorithm`"
		if p.braces {
			closer = "a `}` that matches its first `{`"
		}
		return source.Errorf(t.Pos, "expected %s, but the algorithm's comment ends here", wanted).
			Hintf("the algorithm must end with %s", closer)
	}
	err := source.Errorf(t.Pos, "expected %s, found `%s`", wanted, t.Text)
	switch {
	case p.braces && p.is("begin", "then", "do", "end", "elsif"):
		err.Hintf("this algorithm opens with `{`, so it is in the C syntax, which has braces in place of `%s`", t.Text)
	case !p.braces && p.is("{", "}"):
		err.Hintf("for the C syntax, put a `{` after the algorithm's name; the other syntax has no braces")
	case p.is("variable", "variables", "define", "macro", "procedure"):
		err.Hintf("the parts of an algorithm come in this order: one list of variables, define, macros, procedures, processes")
	}
	return err
}

func (p *parser) spend(pos source.Pos, tokens int) {
	if p.spent += tokens; p.spent > maxTokens {
		failf(pos, "the algorithm has more than %d tokens with its macros expanded, which is the limit", maxTokens)
	}
}

func (p *parser) enter(pos source.Pos) {
	if p.depth++; p.depth > maxDepth {
		failf(pos, "statements are nested deeper than the limit of %d levels", maxDepth)
	}
}

func (p *parser) leave() { p.depth-- }

func countArguments(n int) string {
	if n == 1 {
		return "1 argument"
	}
	return fmt.Sprintf("%d arguments", n)
}
