package smt

// Terms are graphs with much sharing, and SMT-LIB is a tree, so shared parts get names:
//
//   - A closed term with no quantifier becomes a constant and an equation. Z3 expands a define-fun at each
//     use and walks the result again for each assertion, which is several times slower on an unrolling.
//   - A term with a quantifier becomes a define-fun over its free variables. An equation would put the
//     quantifier in both polarities, and take the query out of the fragment that solvers decide.
//   - Any other term is bound by a let just inside the nearest binder. Lets do not reach into inner binders,
//     so shadowing cannot capture one.
//
// Names and declarations last until the Pop that matches the Push before them.

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"kinduct/internal/base/tuning"
)

// Logic is a class of terms. Each includes those before it.
type Logic uint8

// The logics.
const (
	Propositional Logic = iota // Boolean constants alone
	Ground                     // no quantifiers
	FirstOrder
)

// Printer writes the SMT-LIB commands of one session.
type Printer struct {
	out      []byte
	declared map[string]bool // sorts and symbols
	named    map[*Term]bool
	printed  map[*Term]int
	undo     []func()
	marks    []int
	logic    Logic
}

// NewPrinter returns a printer for a solver that knows nothing yet.
func NewPrinter() *Printer {
	return &Printer{declared: map[string]bool{}, named: map[*Term]bool{}, printed: map[*Term]int{}}
}

// Script gives a self-contained query, for Z3 or cvc5, of whether the assertions can hold together.
func Script(comment string, assertions ...*Term) string {
	p := NewPrinter()
	for _, line := range strings.FieldsFunc(comment, func(r rune) bool { return r < ' ' }) {
		p.Command("; " + line)
	}
	p.Command("(set-logic ALL)")
	for _, text := range p.Terms(assertions...) {
		p.Command("(assert " + text + ")")
	}
	p.Command("(check-sat)")
	return string(p.Take())
}

// Command writes one line as it is.
func (p *Printer) Command(line string) { p.out = append(append(p.out, line...), '\n') }

// Take returns the text written since the last call.
func (p *Printer) Take() []byte {
	text := p.out
	p.out = nil
	return text
}

// Push opens a scope of names. It writes nothing.
func (p *Printer) Push() { p.marks = append(p.marks, len(p.undo)) }

// Pop forgets what was declared since the matching Push. It writes nothing.
func (p *Printer) Pop() {
	mark := p.marks[len(p.marks)-1]
	for _, forget := range p.undo[mark:] {
		forget()
	}
	p.undo, p.marks = p.undo[:mark], p.marks[:len(p.marks)-1]
}

// OnPop has forget called when the current scope ends.
func (p *Printer) OnPop(forget func()) {
	if len(p.marks) > 0 {
		p.undo = append(p.undo, forget)
	}
}

// Terms writes the declarations and definitions that closed terms need, and returns the text of each.
func (p *Printer) Terms(terms ...*Term) []string {
	order, uses := census(terms, func(t *Term) bool { return p.named[t] }, func(*Term) bool { return true })
	for _, t := range order {
		p.declare(t)
		switch {
		case isSmall(t) || len(t.Free) > 0 && !t.Quantified:
		case uses[t] > 1 || p.printed[t] >= tuning.Reprints:
			p.define(t)
		default:
			p.printed[t]++
			p.OnPop(func() { p.printed[t]-- })
		}
	}
	texts := make([]string, len(terms))
	for i, t := range terms {
		texts[i] = string(p.appendTerm(nil, t, nil))
	}
	return texts
}

// Query is like Terms for terms with no quantifier, but asserts nothing, and so leaves a model in place.
// The text is that of one term.
func (p *Printer) Query(t *Term) string {
	order, uses := census([]*Term{t}, func(t *Term) bool { return p.named[t] }, func(*Term) bool { return true })
	for _, part := range order {
		p.declare(part)
	}
	return string(p.appendLets(nil, t, order, uses))
}

// Logic is the least that has all the terms so far.
func (p *Printer) Logic() Logic { return p.logic }

// Knows says that a symbol is declared.
func (p *Printer) Knows(symbol *Symbol) bool { return p.declared[symbol.Name] }

// census lists the parts of the roots, each after its own parts, and counts their uses. It leaves out those
// to skip, and looks inside only those to enter. A negation is never named, so its uses are its argument's.
// An open term may be written out more than once, so each use of a closed part in it counts twice.
func census(roots []*Term, skip, enter func(*Term) bool) (order []*Term, uses map[*Term]int) {
	uses = map[*Term]int{}
	var visit func(t *Term, inOpen bool)
	visit = func(t *Term, inOpen bool) {
		if t.Op == OpNot {
			t = t.Args[0]
		}
		if skip(t) {
			return
		}
		first := uses[t] == 0
		uses[t]++
		if inOpen && len(t.Free) == 0 {
			uses[t]++
		}
		if !first {
			return
		}
		if enter(t) {
			for _, part := range t.Args {
				visit(part, len(t.Free) > 0)
			}
			for _, part := range t.Triggers {
				visit(part, false)
			}
		}
		order = append(order, t)
	}
	for _, root := range roots {
		visit(root, false)
	}
	return order, uses
}

// isSmall says that a term is hardly longer than a name for it would be.
func isSmall(t *Term) bool {
	if t.Op != OpApp && t.Op != OpEq && t.Op != OpLe {
		return len(t.Args) == 0
	}
	for _, arg := range t.Args {
		if len(arg.Args) > 0 {
			return false
		}
	}
	return true
}

func (p *Printer) declare(t *Term) {
	if t.Quantified {
		p.logic = FirstOrder
	} else if t.Sort != Bool || t.Op == OpApp && len(t.Args) > 0 {
		p.logic = max(p.logic, Ground)
	}
	p.declareSort(t.Sort)
	for _, v := range t.Vars {
		p.declareSort(v.Sort)
	}
	if t.Op != OpApp || !p.isNew(t.Symbol.Name) {
		return
	}
	params := make([]string, len(t.Args))
	for i, arg := range t.Args {
		params[i] = arg.Sort.Name
	}
	p.out = fmt.Appendf(p.out, "(declare-fun %s (%s) %s)\n", t.Symbol.Name, strings.Join(params, " "), t.Sort.Name)
}

func (p *Printer) declareSort(sort *Sort) {
	if sort != Bool && sort != Int && p.isNew(sort.Name) {
		p.Command("(declare-sort " + sort.Name + " 0)")
	}
}

func (p *Printer) isNew(name string) bool {
	if p.declared[name] {
		return false
	}
	p.declared[name] = true
	p.OnPop(func() { delete(p.declared, name) })
	return true
}

func (p *Printer) define(t *Term) {
	name := string(appendName(nil, 't', t))
	if t.Quantified {
		p.out = appendBinders(append(p.out, "(define-fun "+name+" "...), t.Free)
		p.out = append(p.appendBody(append(p.out, " "+t.Sort.Name+" "...), t), ")\n"...)
	} else {
		p.out = append(p.out, "(declare-fun "+name+" () "+t.Sort.Name+")\n(assert (= "+name+" "...)
		p.out = append(p.appendNode(p.out, t, nil), "))\n"...)
	}
	p.named[t] = true
	p.OnPop(func() { delete(p.named, t) })
}

// appendBody writes what is inside a binder, with a let for each shared open term.
func (p *Printer) appendBody(text []byte, body *Term) []byte {
	order, uses := census([]*Term{body},
		func(t *Term) bool { return len(t.Free) == 0 || p.named[t] },
		func(t *Term) bool { return t.Op != OpForall })
	return p.appendLets(text, body, order, uses)
}

func (p *Printer) appendLets(text []byte, body *Term, order []*Term, uses map[*Term]int) []byte {
	lets := map[*Term]bool{}
	for _, t := range order {
		if uses[t] > 1 && !isSmall(t) {
			text = append(appendName(append(text, "(let (("...), 'l', t), ' ')
			text = append(p.appendNode(text, t, lets), ")) "...)
			lets[t] = true
		}
	}
	return append(p.appendTerm(text, body, lets), strings.Repeat(")", len(lets))...)
}

func (p *Printer) appendTerm(text []byte, t *Term, lets map[*Term]bool) []byte {
	switch {
	case lets[t]:
		return appendName(text, 'l', t)
	case !p.named[t]:
		return p.appendNode(text, t, lets)
	case len(t.Free) == 0:
		return appendName(text, 't', t)
	}
	return p.appendArgs(appendName(append(text, '('), 't', t), t.Free, nil)
}

var operators = [...]string{
	OpTrue: "true", OpFalse: "false", OpNot: "not", OpAnd: "and", OpOr: "or", OpIte: "ite",
	OpEq: "=", OpLe: "<=", OpMul: "*", OpDiv: "div", OpMod: "mod",
}

// appendNode writes out the top of a term, whether or not it has a name.
func (p *Printer) appendNode(text []byte, t *Term, lets map[*Term]bool) []byte {
	var head string
	switch t.Op {
	case OpNum:
		return appendInteger(text, t.Num)
	case OpVar:
		return appendName(text, 'v', t)
	case OpSum:
		return p.appendSum(text, t, lets)
	case OpForall:
		return p.appendForall(text, t)
	case OpApp:
		head = t.Symbol.Name
	default:
		head = operators[t.Op]
	}
	if len(t.Args) == 0 {
		return append(text, head...)
	}
	return p.appendArgs(append(append(text, '('), head...), t.Args, lets)
}

// appendArgs ends a list whose head is written.
func (p *Printer) appendArgs(text []byte, args []*Term, lets map[*Term]bool) []byte {
	for _, arg := range args {
		text = p.appendTerm(append(text, ' '), arg, lets)
	}
	return append(text, ')')
}

func (p *Printer) appendSum(text []byte, t *Term, lets map[*Term]bool) []byte {
	text = append(text, "(+"...)
	for i, arg := range t.Args {
		if t.Coefs[i].Cmp(one) == 0 {
			text = p.appendTerm(append(text, ' '), arg, lets)
		} else {
			text = p.appendArgs(appendInteger(append(text, " (* "...), t.Coefs[i]), t.Args[i:i+1], lets)
		}
	}
	if t.Num.Sign() != 0 || len(t.Args) == 1 {
		text = appendInteger(append(text, ' '), t.Num)
	}
	return append(text, ')')
}

func (p *Printer) appendForall(text []byte, t *Term) []byte {
	text = append(appendBinders(append(text, "(forall "...), t.Vars), ' ')
	if len(t.Triggers) == 0 {
		return append(p.appendBody(text, t.Args[0]), ')')
	}
	text = p.appendBody(append(text, "(! "...), t.Args[0])
	// A trigger that mentions every variable is enough alone. The others make one pattern together.
	var partial []*Term
	for _, trigger := range t.Triggers {
		if all(t.Vars, trigger.Mentions) {
			text = p.appendArgs(append(text, " :pattern ("...), []*Term{trigger}, nil)
		} else {
			partial = append(partial, trigger)
		}
	}
	if len(partial) > 0 {
		text = p.appendArgs(append(text, " :pattern ("...), partial, nil)
	}
	return fmt.Appendf(text, " :weight %d))", t.weight())
}

func appendBinders(text []byte, vars []*Term) []byte {
	text = append(text, '(')
	for _, v := range vars {
		text = append(appendName(append(text, '('), 'v', v), " "+v.Sort.Name+")"...)
	}
	return append(text, ')')
}

// appendName writes a name that no Symbol has, since those hold no exclamation mark.
func appendName(text []byte, kind byte, t *Term) []byte {
	return strconv.AppendInt(append(text, kind, '!'), int64(t.ID), 10)
}

func appendInteger(text []byte, n *big.Int) []byte {
	if n.Sign() >= 0 {
		return n.Append(text, 10)
	}
	return append(new(big.Int).Neg(n).Append(append(text, "(- "...), 10), ')')
}
