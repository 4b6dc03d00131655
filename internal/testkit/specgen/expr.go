package specgen

import (
	"strconv"
	"strings"
)

func typed(t *typ, form string, kids ...*term) *term {
	return &term{form: form, kids: kids, simplest: t.simplest(), typ: t}
}

// rules makes the terms of one production: an expression of type t, with kids of the given depth. In a form, %v
// stands for the name that it binds.
type rules struct {
	*generator
	t     *typ
	depth int
	bound string
}

func (g *generator) rules(t *typ, depth int) rules { return rules{g, t, depth - 1, g.fresh("v")} }

func (r rules) make(form string, kids ...*term) *term {
	return typed(r.t, strings.ReplaceAll(form, "%v", r.bound), kids...)
}

func (r rules) sub(t *typ) *term { return r.expr(t, r.depth) }

// body makes an expression of type t in which the bound name has the type of.
func (r rules) body(t, of *typ) *term {
	return r.under(func() *term { return r.expr(t, max(r.depth, 1)) }, binding{r.bound, of})
}

// partial makes an expression that fails unless its guard holds.
func (r rules) partial(guard, form string, kids ...*term) *term {
	if r.risky && r.chance(25) {
		return r.make(form, kids...)
	}
	return r.make("IF "+guard+" THEN "+form+" ELSE $"+strconv.Itoa(len(kids)+1), append(kids, r.expr(r.t, 0))...)
}

func (r rules) pick(productions ...func() *term) *term { return oneOf(r.generator, productions...)() }

// expr makes an expression of a type.
func (g *generator) expr(t *typ, depth int) *term {
	switch {
	case depth <= 0 || t.kind != boolKind && g.chance(30):
		return g.leaf(t)
	case g.operators != nil && g.chance(25):
		if e := g.rules(t, depth).apply(); e != nil {
			return e
		}
	case g.chance(12):
		return g.rules(t, depth).control()
	case g.chance(25):
		if e := g.rules(t, depth).extract(); e != nil {
			return e
		}
	}
	return g.construct(t, depth)
}

// reachable lists the names in scope, and their parts that are always there.
func (g *generator) reachable() []binding {
	found := append([]binding(nil), g.scope...)
	for i := 0; i < len(found); i++ {
		add := func(before, after string, t *typ) { found = append(found, binding{before + found[i].text + after, t}) }
		switch t := found[i].typ; t.kind {
		case recordKind:
			add("", ".a", t.key)
			add("", ".b", t.elem)
		case messageKind:
			add("", ".a", t.key)
		case tupleKind:
			add("", "[1]", t.key)
			add("", "[2]", t.elem)
		case funcKind:
			key := t.key.simplest()
			for _, b := range g.scope {
				if b.typ.is(t.key) && !t.key.grows() {
					key = b.text
				}
			}
			add("", "["+key+"]", t.elem)
		case partialKind, bagKind:
			add("(DOMAIN ", ")", setOf(t.key))
		case seqKind:
			add("Len(", ")", intType)
		case setKind:
			add("Cardinality(", ")", intType)
		}
	}
	return found
}

// relevantType mostly gives the type of something in scope, so that expressions depend on the state.
func (g *generator) relevantType() *typ {
	if found := g.reachable(); found != nil && g.chance(85) {
		return oneOf(g, found...).typ
	}
	return g.anyType(1, 16)
}

// memberType gives a type over whose sets it is worth quantifying.
func (g *generator) memberType() *typ {
	switch t := g.relevantType(); {
	case t.kind == setKind || t.kind == seqKind:
		return t.elem
	case t.kind == funcKind || t.kind == partialKind || t.kind == bagKind:
		return t.key
	case t.count(g.nodes) <= 16:
		return t
	}
	return nodeType
}

func (g *generator) leaf(t *typ) *term {
	if g.favourite.typ.is(t) && g.chance(60) {
		return typed(t, g.favourite.text)
	}
	var fitting []string
	for _, b := range g.reachable() {
		if b.typ.is(t) {
			fitting = append(fitting, b.text)
		}
	}
	switch {
	case fitting == nil || g.chance(20):
		return g.assemble(t, g.leaf)
	case g.chance(40): // the innermost name, which would otherwise often go unused
		if last := g.scope[len(g.scope)-1]; last.typ.is(t) {
			return typed(t, last.text)
		}
	}
	return typed(t, oneOf(g, fitting...))
}

func (g *generator) literal(t *typ) *term { return g.assemble(t, g.literal) }

// assemble writes out a value from its parts.
func (g *generator) assemble(t *typ, part func(*typ) *term) *term {
	switch t.kind {
	case boolKind:
		return typed(t, oneOf(g, "TRUE", "FALSE"))
	case intKind:
		return typed(t, oneOf(g, "0", "0", "1", "1", "2", "-1"))
	case stringKind:
		return typed(t, oneOf(g, `"a"`, `"b"`, `"c"`))
	case nodeKind:
		if g.Family != Resizable && g.chance(40) {
			return typed(t, `CHOOSE other \in Node : other # Leader`)
		}
	case setKind, seqKind:
		if t.kind == setKind && t.elem.count(g.nodes) <= 4 && g.chance(35) {
			return typed(t, t.elem.values())
		}
		n := g.IntN(3)
		e := typed(t, map[kind][]string{setKind: {"{}", "{$1}", "{$1, $2}"}, seqKind: {"<<>>", "<<$1>>", "<<$1, $2>>"}}[t.kind][n])
		for range n {
			e.kids = append(e.kids, part(t.elem))
		}
		return e
	case funcKind:
		return typed(t, "Always("+t.key.values()+", $1)", part(t.elem))
	case partialKind:
		if g.chance(60) {
			return typed(t, "$1 :> $2", part(t.key), part(t.elem))
		}
	case bagKind:
		return typed(t, "SetToBag($1)", part(setOf(t.key)))
	case recordKind:
		return typed(t, oneOf(g, "[a |-> $1, b |-> $2]", "[b |-> $2, a |-> $1]"), part(t.key), part(t.elem))
	case tupleKind:
		return typed(t, "<<$1, $2>>", part(t.key), part(t.elem))
	case optionKind:
		if g.chance(65) {
			return typed(t, "$1", part(t.elem))
		}
	case messageKind:
		if g.chance(50) {
			return typed(t, `[tag |-> "ack", a |-> $1, b |-> $2]`, part(t.key), part(t.elem))
		}
		return typed(t, `[tag |-> "req", a |-> $1]`, part(t.key))
	}
	return typed(t, t.simplest())
}

// control makes the expressions that any type has.
func (r rules) control() *term {
	t, other := r.t, r.memberType()
	conditional := func() *term { return r.make("IF $1 THEN $2 ELSE $3", r.expr(boolType, 1), r.sub(t), r.sub(t)) }
	return r.pick(
		conditional, conditional,
		func() *term {
			return r.make("CASE $1 -> $2 [] $3 -> $4 [] OTHER -> $5", r.sub(boolType), r.sub(t), r.sub(boolType), r.sub(t), r.sub(t))
		},
		func() *term {
			return r.partial(`$1 \/ $3`, "(CASE $1 -> $2 [] $3 -> $4)", r.sub(boolType), r.sub(t), r.sub(boolType), r.sub(t))
		},
		func() *term { return r.make("LET %v == $1 IN $2", r.sub(other), r.body(t, other)) },
		func() *term { return r.make("LET F%v(%v) == $2 IN F%v($1)", r.sub(other), r.body(t, other)) },
		func() *term { return r.make("Twice(LAMBDA %v : $1, $2)", r.body(t, t), r.sub(t)) },
		func() *term {
			return r.partial(`\E %v \in $1 : $2`, `(CHOOSE %v \in $1 : $2)`, r.sub(setOf(t)), r.body(boolType, t))
		},
		func() *term {
			if !r.iterates {
				return conditional()
			}
			sum := binding{"s" + r.bound, t}
			step := r.under(func() *term { return r.body(t, other) }, sum)
			if r.chance(50) {
				return r.make("FoldSet(LAMBDA %v, s%v : $1, $2, $3)", step, r.sub(t), r.sub(setOf(other)))
			}
			return r.make("FoldLeft(LAMBDA s%v, %v : $1, $2, $3)", step, r.sub(t), r.sub(seqOf(other)))
		},
	)
}

// extract takes a value out of something in scope that may hold one. It returns nil if nothing does.
func (r rules) extract() *term {
	var holders []*typ
	for _, b := range r.reachable() {
		if b.typ.elem.is(r.t) {
			holders = append(holders, b.typ)
		}
	}
	if holders == nil {
		return nil
	}
	t := oneOf(r.generator, holders...)
	holder := r.sub(t)
	switch t.kind {
	case setKind:
		return r.partial("$1 # {}", `(CHOOSE %v \in $1 : TRUE)`, holder)
	case seqKind:
		if r.chance(50) {
			return r.partial("$1 # <<>>", oneOf(r.generator, "Head($1)", "$1[Len($1)]"), holder)
		}
		return r.partial(`$2 \in 1..Len($1)`, "$1[$2]", holder, r.sub(intType))
	case funcKind, partialKind:
		return r.partial(`$2 \in DOMAIN $1`, "$1[$2]", holder, r.sub(t.key))
	case optionKind:
		return r.make("IF $1 = Nil THEN $2 ELSE $1", holder, r.sub(r.t))
	case messageKind:
		return r.partial(oneOf(r.generator, `$1.tag = "ack"`, `"b" \in DOMAIN $1`), "$1.b", holder)
	case recordKind:
		return r.make("$1.b", holder)
	}
	return r.make("$1[2]", holder)
}
