package specgen

import (
	"fmt"
	"math"
	"strings"
)

type kind uint8

const (
	boolKind kind = iota
	intKind
	stringKind
	nodeKind    // a member of the constant set Node
	setKind     // of elem
	seqKind     // of elem
	funcKind    // from all of key to elem
	partialKind // from some of key to elem
	bagKind     // of key
	recordKind  // [a : key, b : elem]
	tupleKind   // <<key, elem>>
	optionKind  // Nil or elem
	messageKind // [tag : {"req"}, a : key] or [tag : {"ack"}, a : key, b : elem]
)

// A variable holds integers of intRange, and sequences and bags up to these sizes. Expressions have no bounds.
const (
	intRange  = "((-1)..2)"
	intCount  = 4
	maxLength = 2
	maxCopies = 2
)

type typ struct {
	kind      kind
	key, elem *typ
}

var (
	boolType   = &typ{kind: boolKind}
	intType    = &typ{kind: intKind}
	stringType = &typ{kind: stringKind}
	nodeType   = &typ{kind: nodeKind}
)

func setOf(elem *typ) *typ { return &typ{kind: setKind, elem: elem} }
func seqOf(elem *typ) *typ { return &typ{kind: seqKind, elem: elem} }

func (t *typ) is(u *typ) bool {
	return t == u || t != nil && u != nil && t.kind == u.kind && t.key.is(u.key) && t.elem.is(u.elem)
}

// count is how many values a variable of the type can hold with so many nodes.
func (t *typ) count(nodes float64) float64 {
	if t == nil {
		return 0
	}
	keys, elems := t.key.count(nodes), t.elem.count(nodes)
	return [...]float64{
		boolKind: 2, intKind: intCount, stringKind: 3, nodeKind: nodes,
		setKind: math.Pow(2, elems), seqKind: 1 + elems + elems*elems,
		funcKind: math.Pow(elems, keys), partialKind: math.Pow(elems+1, keys), bagKind: math.Pow(maxCopies+1, keys),
		recordKind: keys * elems, tupleKind: keys * elems, optionKind: elems + 1, messageKind: keys + keys*elems,
	}[t.kind]
}

// fill puts what part gives for t's key and elem in the place of K and E.
func (t *typ) fill(form string, part func(*typ) string) string {
	if t.key != nil {
		form = strings.ReplaceAll(form, "$K", part(t.key))
	}
	if t.elem != nil {
		form = strings.ReplaceAll(form, "$E", part(t.elem))
	}
	return form
}

var valueSets = [...]string{
	boolKind: "BOOLEAN", intKind: intRange, stringKind: `{"a", "b", "c"}`, nodeKind: "Node",
	setKind: "(SUBSET $E)", seqKind: fmt.Sprintf("SeqsUpTo($E, %d)", maxLength),
	funcKind: "[$K -> $E]", partialKind: "Partial($K, $E)", bagKind: fmt.Sprintf("Partial($K, 1..%d)", maxCopies),
	recordKind: "[a : $K, b : $E]", tupleKind: `($K \X $E)`, optionKind: `({Nil} \cup $E)`,
	messageKind: `([tag : {"req"}, a : $K] \cup [tag : {"ack"}, a : $K, b : $E])`,
}

// values is the set of the values that a variable of the type can hold.
func (t *typ) values() string { return t.fill(valueSets[t.kind], (*typ).values) }

// infinite is like values, but with infinite sets where membership can be tested against them.
func (t *typ) infinite() string {
	switch t.kind {
	case intKind:
		return "Nat"
	case stringKind:
		return "STRING"
	case seqKind:
		return "Seq(" + t.elem.infinite() + ")"
	case funcKind:
		return "[" + t.key.values() + " -> " + t.elem.infinite() + "]"
	case partialKind, bagKind:
		return t.values()
	}
	return t.fill(valueSets[t.kind], (*typ).infinite)
}

// simplest is the value to which an expression of the type shrinks.
func (t *typ) simplest() string {
	if t.kind == funcKind {
		return "Always(" + t.key.values() + ", " + t.elem.simplest() + ")"
	}
	return t.fill([...]string{
		boolKind: "TRUE", intKind: "0", stringKind: `"a"`, nodeKind: "Leader", setKind: "{}", seqKind: "<<>>",
		partialKind: "<<>>", bagKind: "<<>>", recordKind: "[a |-> $K, b |-> $E]", tupleKind: "<<$K, $E>>",
		optionKind: "Nil", messageKind: `[tag |-> "req", a |-> $K]`,
	}[t.kind], (*typ).simplest)
}

// grows reports whether expressions of the type can leave its values.
func (t *typ) grows() bool {
	return t != nil && (t.kind == intKind || t.kind == seqKind || t.kind == bagKind || t.key.grows() || t.elem.grows())
}

// fits says that x, of the type, is among its values.
func (g *generator) fits(x string, t *typ) string {
	if !t.grows() {
		return "TRUE"
	}
	v := g.fresh("w")
	switch t.kind {
	case setKind:
		return fmt.Sprintf(`(\A %s \in %s : %s)`, v, x, g.fits(v, t.elem))
	case seqKind, funcKind, partialKind, bagKind:
		entry := x + "[" + v + "]"
		var parts []string
		switch {
		case t.kind == bagKind:
			parts = append(parts, fmt.Sprintf("%s <= %d", entry, maxCopies))
		case t.elem.grows():
			parts = append(parts, g.fits(entry, t.elem))
		}
		if t.key.grows() {
			parts = append(parts, g.fits(v, t.key))
		}
		if parts != nil {
			parts = []string{fmt.Sprintf(`(\A %s \in DOMAIN %s : %s)`, v, x, strings.Join(parts, ` /\ `))}
		}
		if t.kind == seqKind {
			parts = append(parts, fmt.Sprintf("Len(%s) <= %d", x, maxLength))
		}
		return "(" + strings.Join(parts, ` /\ `) + ")"
	case recordKind:
		return "(" + g.fits(x+".a", t.key) + ` /\ ` + g.fits(x+".b", t.elem) + ")"
	case optionKind:
		return "(" + x + " # Nil => " + g.fits(x, t.elem) + ")"
	}
	return "(" + x + ` \in ` + t.values() + ")"
}

func (g *generator) scalarType() *typ {
	if g.Family == Resizable && g.chance(50) {
		return nodeType
	}
	return oneOf(g, boolType, intType, intType, stringType, nodeType)
}

func (g *generator) keyType() *typ {
	if g.Family == Resizable {
		return nodeType
	}
	return oneOf(g, nodeType, nodeType, stringType, intType)
}

// nestedKeys returns a function or a bag whose keys have parts. It has more values than a variable's share,
// but a spec seldom reaches many of them.
func (g *generator) nestedKeys() *typ {
	key := seqOf(boolType)
	if g.Family == Resizable {
		key = setOf(nodeType)
	}
	if g.chance(50) {
		return &typ{kind: bagKind, key: key}
	}
	return &typ{partialKind, key, boolType}
}

// anyType returns a type that nests up to depth and has at most limit values.
func (g *generator) anyType(depth int, limit float64) *typ {
	for {
		if t := g.nestedType(depth); t.count(g.nodes) <= max(limit, intCount) {
			return t
		}
	}
}

func (g *generator) nestedType(depth int) *typ {
	if depth == 0 || g.chance(25) {
		return g.scalarType()
	}
	elem := g.nestedType(g.IntN(depth))
	k := oneOf(g, setKind, setKind, setKind, seqKind, seqKind, funcKind, funcKind, partialKind, bagKind,
		recordKind, tupleKind, optionKind, messageKind)
	if g.Family == Resizable && g.chance(60) {
		k = oneOf(g, setKind, funcKind)
	}
	switch k {
	case funcKind, partialKind:
		return &typ{k, g.keyType(), elem}
	case bagKind:
		return &typ{kind: k, key: g.keyType()}
	case recordKind, tupleKind, messageKind:
		return &typ{k, g.scalarType(), elem}
	case optionKind:
		if elem.kind == optionKind {
			return elem
		}
	}
	return &typ{kind: k, elem: elem}
}
