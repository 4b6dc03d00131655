package core

import (
	"slices"
	"strconv"
	"strings"

	"kinduct/internal/tla/value"
)

// printer holds the names in scope. TLA+ has no shadowing, so a bound name must differ from all of them.
type printer struct {
	taken     map[string]bool
	locals    map[*Local]text
	recursive map[*Def]string // the hidden recursive definitions that a printed LET has named
	at        *Local          // what @ stands for
}

func newPrinter(e *Expr) *printer {
	p := &printer{taken: map[string]bool{}, locals: map[*Local]text{}, recursive: map[*Def]string{}}
	for _, l := range FreeLocals(e) {
		p.declare(l)
	}
	WalkCalls(e, func(e *Expr) bool {
		switch {
		case e.Var != nil:
			p.taken[e.Var.Name] = true
		case e.Const != nil:
			p.taken[e.Const.Name] = true
		case e.Def != nil && e.Def.Visible:
			p.taken[e.Def.Name] = true
		case e.Op == Lit:
			for _, word := range strings.FieldsFunc(e.Value.String(), func(r rune) bool { return strings.ContainsRune(" ,{}<>()[]", r) }) {
				p.taken[word] = true
			}
		}
		return true
	})
	return p
}

func (p *printer) fresh(hint string) string {
	hint = hint[strings.LastIndexByte(hint, '!')+1:]
	if !value.IsName(hint) {
		hint = "x"
	}
	name := hint
	for i := 2; p.taken[name]; i++ {
		name = hint + strconv.Itoa(i)
	}
	p.taken[name] = true
	return name
}

// declare names a local until the returned function is called.
func (p *printer) declare(l *Local) (name string, release func()) {
	name = p.fresh(l.Name)
	outer := p.locals[l]
	p.locals[l] = atom(name)
	return name, func() {
		delete(p.taken, name)
		p.locals[l] = outer
	}
}

func (p *printer) local(l *Local) text {
	if l == p.at {
		return atom("@")
	}
	return p.locals[l]
}

func (p *printer) call(e *Expr) text {
	def := e.Def
	if name, ok := p.recursive[def]; ok {
		return p.applied(name, e.Args)
	}
	switch {
	case def.Visible && (value.IsName(def.Name) || strings.Contains(def.Name[1:], "!") && def.Name != "!!"):
		return p.applied(def.Name, e.Args)
	case def.Visible && len(e.Args) == 2:
		return text{s: p.expr(e.Args[0]).primary() + " " + def.Name + " " + p.expr(e.Args[1]).primary(), low: 2}
	case !def.Recursive:
		return p.expr(Instantiate(def, e.Args))
	}
	// Other members of a mutual recursion come to stand inside this one's body.
	name := p.fresh(def.Name)
	p.recursive[def] = name
	declaration := name
	if len(def.Params) > 0 {
		declaration += placeholders(len(def.Params))
	}
	params, body := p.abstraction(def)
	if params != "" {
		params = "(" + params + ")"
	}
	call := p.applied(name, e.Args)
	delete(p.recursive, def)
	delete(p.taken, name)
	return openEnded("LET RECURSIVE " + declaration + " " + name + params + " == " + body + " IN " + call.s)
}

func placeholders(n int) string { return "(" + strings.Repeat("_, ", n-1) + "_)" }

func (p *printer) abstraction(def *Def) (params, body string) {
	names := make([]string, len(def.Params))
	for i, param := range def.Params {
		name, release := p.declare(param)
		defer release()
		if param.Arity > 0 {
			name += placeholders(param.Arity)
		}
		names[i] = name
	}
	return strings.Join(names, ", "), p.expr(def.Body).s
}

func (p *printer) operatorArgument(e *Expr) text {
	if e.Def == nil {
		return p.local(e.Local)
	}
	if e.Def.Visible && value.IsName(e.Def.Name) {
		return atom(e.Def.Name)
	}
	lambda := &Def{Params: renamed(e.Def.Params)}
	args := make([]*Expr, len(lambda.Params))
	for i, param := range lambda.Params {
		args[i] = Use(param)
	}
	lambda.Body = CallOf(e.Def, args...)
	params, body := p.abstraction(lambda)
	return openEnded("LAMBDA " + params + " : " + body)
}

func (p *printer) binder(e *Expr) text {
	switch e.Op {
	case Forall, Exists:
		return p.quantifier(e)
	case Except:
		return atom("[" + p.except(e) + "]")
	case Fold:
		return p.fold(e)
	case SelectSeq:
		seq := p.plain(e.Args[0])
		name, body := p.abstraction(&Def{Params: e.Bound, Body: e.Args[1]})
		return atom("SelectSeq(" + seq + ", LAMBDA " + name + " : " + body + ")")
	case RecFunc:
		name, release := p.declare(e.Local)
		defer release()
		bounds, body := p.bounded(e.Bound, e.Args[:1], e.Args[1])
		return openEnded("LET " + name + "[" + bounds + "] == " + body.s + " IN " + name)
	}
	last := len(e.Args) - 1
	bounds, body := p.bounded(e.Bound, e.Args[:last], e.Args[last])
	switch e.Op {
	case Choose:
		return openEnded("CHOOSE " + bounds + " : " + body.s)
	case Filter:
		return atom("{" + bounds + " : " + body.s + "}")
	case Map:
		return atom("{" + body.above(5).closed().s + " : " + bounds + "}")
	}
	return atom("[" + bounds + " |-> " + body.s + "]")
}

// bounded prints `x, y \in S, z \in T` and a body in the scope of those names.
func (p *printer) bounded(locals []*Local, domains []*Expr, body *Expr) (string, text) {
	sets := make([]string, len(domains))
	for i, domain := range domains {
		if domain.Op != Universe {
			sets[i] = ` \in ` + p.expr(domain).closed().above(5).s
		}
	}
	parts := make([]string, len(locals))
	for i, l := range locals {
		name, release := p.declare(l)
		defer release()
		if i == len(locals)-1 || sets[i] != sets[i+1] {
			name += sets[i]
		}
		parts[i] = name
	}
	return strings.Join(parts, ", "), p.expr(body)
}

func (p *printer) quantifier(e *Expr) text {
	locals, domains, body := []*Local{e.Bound[0]}, []*Expr{e.Args[0]}, shown(e.Args[1])
	for body.Op == e.Op && (body.Args[0].Op == Universe) == (e.Args[0].Op == Universe) &&
		!slices.ContainsFunc(FreeLocals(body.Args[0]), func(l *Local) bool { return slices.Contains(locals, l) }) {
		locals, domains, body = append(locals, body.Bound[0]), append(domains, body.Args[0]), shown(body.Args[1])
	}
	bounds, printed := p.bounded(locals, domains, body)
	if e.Op == Forall {
		return openEnded(`\A ` + bounds + " : " + printed.s)
	}
	return openEnded(`\E ` + bounds + " : " + printed.s)
}

// except prints what stands between the brackets, with nested clauses and paths joined again.
func (p *printer) except(e *Expr) string {
	function := e.Args[0]
	var head string
	if function.Op == Except {
		head = p.except(function) + ", !"
	} else {
		head = p.expr(function).primary() + " EXCEPT !"
	}
	path, old := "", function
	for {
		path += p.selector(e.Args[1])
		old = New(Apply, old, e.Args[1])
		// Inside a further EXCEPT, @ means something else, so this one is written out.
		if slices.Contains(FreeLocals(e.Args[2]), e.Bound[0]) {
			at := p.at
			p.at = nil
			p.locals[e.Bound[0]] = p.expr(old)
			p.at = at
		}
		inner := e.Args[2]
		if inner.Op != Except || inner.Args[0].Op != LocalRef || inner.Args[0].Local != e.Bound[0] ||
			slices.Contains(FreeLocals(inner.Args[1]), e.Bound[0]) {
			break
		}
		e = inner
	}
	outer := p.at
	p.at = e.Bound[0]
	defer func() { p.at = outer }()
	return head + path + " = " + p.plain(e.Args[2])
}

func (p *printer) fold(e *Expr) text {
	member, sum, rest := e.Bound[0], e.Bound[1], &Local{Name: "rest"}
	def := &Def{Name: "Over", Params: []*Local{rest, sum}, Local: true, Recursive: true}
	some := &Local{Name: member.Name}
	first := Bind(Choose, some, Use(rest), Conj())
	def.Body = New(If, New(Eq, Use(rest), New(SetLit)), Use(sum),
		CallOf(def, New(Diff, Use(rest), New(SetLit, first)), Subst(e.Args[2], map[*Local]*Expr{member: first})))
	return p.call(CallOf(def, e.Args[0], e.Args[1]))
}
