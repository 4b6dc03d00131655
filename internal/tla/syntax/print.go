package syntax

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Format writes an expression in ASCII so that it parses to the same tree. Only junction lists break lines.
// It serves generated specs and the tests of the parser; what users read is printed by package core.
func Format(e Expr) string {
	var p printer
	p.write(e)
	return p.text.String()
}

type printer struct {
	text   strings.Builder
	column int
}

var escaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\t", `\t`, "\r", `\r`, "\f", `\f`)

// write takes text, names and parts of trees.
func (p *printer) write(parts ...any) {
	for _, part := range parts {
		switch part := part.(type) {
		case string:
			p.text.WriteString(part)
			p.column += utf8.RuneCountInString(part)
		case Name:
			p.write(part.Text)
		case []Name:
			join(p, part, ", ")
		case []Expr:
			join(p, part, ", ")
		case []Bound:
			join(p, part, ", ")
		case Expr:
			p.expr(part)
		case Unit:
			p.unit(part)
		default:
			p.clause(part)
		}
	}
}

func join[T any](p *printer, items []T, separator string) {
	for i, item := range items {
		if i > 0 {
			p.write(separator)
		}
		p.write(item)
	}
}

func (p *printer) expr(e Expr) {
	switch e := e.(type) {
	case *Number:
		p.write(e.Value.String())
	case *Decimal:
		p.write(e.Text)
	case *String:
		p.write(`"`, escaper.Replace(e.Value), `"`)
	case *Old:
		p.write("@")
	case *Apply:
		p.apply(e)
	case *Path:
		join(p, e.Steps, "!")
	case *Junction:
		p.junction(e)
	case *Quantifier:
		letter := pick(e.Forall, "A", "E")
		p.write(`\`, letter, pick(e.Temporal, letter, ""), " ", e.Bounds, " : ", e.Body)
	case *Choose:
		p.write("CHOOSE ", e.Bound, " : ", e.Body)
	case *SetLit:
		p.write("{", e.Elems, "}")
	case *SetFilter:
		p.write("{", Bound{e.Bound.Names, e.Bound.Tuple, nil}, ` \in `)
		p.operand(e.Bound.Domain, operators[`\in`], false)
		p.write(" : ", e.Body, "}")
	case *SetMap:
		p.write("{")
		p.closed(e.Body)
		p.write(" : ", e.Bounds, "}")
	case *FuncLit:
		p.write("[", e.Bounds, " |-> ", e.Body, "]")
	case *FuncSet:
		p.write("[")
		p.closed(e.Domain)
		p.write(" -> ", e.Range, "]")
	case *Select:
		p.closed(e.Base)
		p.write(e.Selector)
	case *Record:
		for i, field := range e.Fields {
			p.write(pick(i == 0, "[", ", "), field.Name, pick(e.Set, " : ", " |-> "), field.Value)
		}
		p.write("]")
	case *Except:
		p.write("[")
		p.closed(e.Base)
		p.write(" EXCEPT ")
		join(p, e.Updates, ", ")
		p.write("]")
	case *Tuple:
		p.write("<<", e.Elems, ">>")
	case *If:
		p.write("IF ", e.Cond, " THEN ", e.Then, " ELSE ", e.Else)
	case *Case:
		p.write("CASE ")
		join(p, e.Arms, " [] ")
		if e.Other != nil {
			p.write(" [] OTHER -> ", e.Other)
		}
	case *Let:
		p.write("LET ")
		join(p, e.Units, " ")
		p.write(" IN ", e.Body)
	case *Lambda:
		p.write("LAMBDA ", e.Params, " : ", e.Body)
	case *Label:
		p.write(e.Name)
		parameters(p, e.Params)
		p.write(" :: ", e.Body)
	case *Subscripted:
		p.subscripted(e)
	default:
		panic(fmt.Sprintf("%T is part of a theorem, not an expression", e))
	}
}

func (p *printer) clause(part any) {
	switch c := part.(type) {
	case Bound:
		p.write(pick(c.Tuple, "<<", ""), c.Names, pick(c.Tuple, ">>", ""))
		if c.Domain != nil {
			p.write(` \in `, c.Domain)
		}
	case Selector:
		if c.Args == nil {
			p.write(".", c.Field)
		} else {
			p.write("[", c.Args, "]")
		}
	case Update:
		p.write("!")
		join(p, c.Path, "")
		p.write(" = ", c.Value)
	case Arm:
		p.write(c.Guard, " -> ")
		p.closed(c.Value)
	case Step:
		text := []string{NameStep: c.Name.Text, IndexStep: fmt.Sprint(c.Index), LastStep: ">>", BodyStep: ":", OpStep: "@"}[c.Kind]
		space := pick(wordSize(text) < len(text), " ", "") // a symbol might join with its neighbours
		p.write(space, text, space)
		parameters(p, c.Args)
	case Param:
		p.param(c)
	case Substitution:
		p.write(c.Name, " <- ", c.Value)
	}
}

func (p *printer) param(param Param) {
	switch op := operators[param.Name.Text]; {
	case op != nil:
		p.write(pick(op.fixity == prefix, "", "_ "), param.Name, pick(op.fixity == postfix, "", " _"))
	case param.Arity > 0:
		p.write(param.Name, "(_", strings.Repeat(", _", param.Arity-1), ")")
	default:
		p.write(param.Name)
	}
}

func (p *printer) unit(u Unit) {
	switch u := u.(type) {
	case *Recursive:
		p.write("RECURSIVE ")
		join(p, u.Params, ", ")
	case *FuncDef:
		p.write(u.Name, "[", u.Bounds, "] == ")
		p.closed(u.Body)
	case *OpDef:
		p.head(u.Name, u.Params)
		p.closed(u.Body)
	case *Instance:
		p.head(u.Name, u.Params)
		p.write("INSTANCE ", u.Module, pick(u.With != nil, " WITH ", ""))
		join(p, u.With, ", ")
	}
}

func (p *printer) head(name Name, params []Param) {
	switch op := operators[name.Text]; {
	case op == nil:
		p.write(name)
		parameters(p, params)
	case op.fixity == prefix:
		p.write(name, " ", params[0])
	default:
		p.write(params[0], " ", name, " ")
		join(p, params[1:], "")
	}
	p.write(" == ")
}

func parameters[T any](p *printer, params []T) {
	if len(params) > 0 {
		p.write("(")
		join(p, params, ", ")
		p.write(")")
	}
}

func (p *printer) apply(e *Apply) {
	switch op := operatorOf(e); {
	case op == nil && operators[e.Name.Text] != nil:
		p.write(" ", e.Name, " ") // the spaces keep it from making (+) or (*
	case op == nil:
		p.write(e.Name)
		parameters(p, e.Args)
	case op.fixity == prefix:
		apart := isWordByte(op.name[0]) || operatorOf(e.Args[0]) != nil
		p.write(strings.TrimSuffix(op.name, "."), pick(apart, " ", ""))
		p.operand(e.Args[0], op, false)
	case op.fixity == postfix:
		p.operand(e.Args[0], op, false)
		p.write(op.name)
	default:
		p.operand(e.Args[0], op, op.chains && op.name != `\X`)
		for _, arg := range e.Args[1:] {
			p.write(" ", op.name, " ")
			p.operand(arg, op, false)
		}
	}
}

// operand writes an operand of op. With chained set, one made by op itself needs no parentheses.
func (p *printer) operand(e Expr, op *operator, chained bool) {
	inner := operatorOf(e)
	p.enclose(e, !isClosed(e) && (inner == nil || !inner.tighter(op) && !(chained && inner == op)))
}

func (p *printer) junction(e *Junction) {
	column := p.column
	for i, item := range e.Items {
		if i > 0 {
			p.write("\n", strings.Repeat(" ", column))
			p.column = column
		}
		p.write(pick(e.And, `/\ `, `\/ `), item)
	}
}

func (p *printer) subscripted(e *Subscripted) {
	switch e.Kind {
	case Square:
		p.write("[", e.Action, "]_")
	case Angle:
		p.write("<<", e.Action, ">>_")
	default:
		p.write(pick(e.Kind == WeakFair, "WF_", "SF_"))
	}
	name, ok := e.Sub.(*Apply)
	p.enclose(e.Sub, !ok || name.Args != nil)
	if e.Kind == WeakFair || e.Kind == StrongFair {
		p.enclose(e.Action, true)
	}
}

// closed keeps e apart from what is around it. In braces or brackets, a leading `x \in S` would bind x; before
// a `[]`, a trailing CASE would take it.
func (p *printer) closed(e Expr) { p.enclose(e, !isClosed(e)) }

func (p *printer) enclose(e Expr, parentheses bool) {
	p.write(pick(parentheses, "(", ""), e, pick(parentheses, ")", ""))
}

// operatorOf returns the operator that e applies to operands, or nil.
func operatorOf(e Expr) *operator {
	if apply, ok := e.(*Apply); ok && apply.Args != nil {
		return operators[apply.Name.Text]
	}
	return nil
}

// isClosed reports whether nothing written beside e can change how it is grouped.
func isClosed(e Expr) bool {
	switch e.(type) {
	case *Junction, *Quantifier, *Choose, *If, *Case, *Let, *Lambda, *Label:
		return false
	}
	return operatorOf(e) == nil
}

func pick(cond bool, yes, no string) string {
	if cond {
		return yes
	}
	return no
}
