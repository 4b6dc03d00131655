package pluscal

// A step becomes a conjunction of its statements. A variable that the step has assigned is read primed from there
// on, and each branch says that it leaves unchanged what another one assigns.

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"kinduct/internal/tla/source"
)

// scope says how the variables of an expression are written. Its zero value leaves them as they are.
type scope struct {
	self    *expr    // the running process, which indexes the variables that each process has a copy of
	changed *big.Int // by their place in variables; may be nil
}

func (t *translator) expr(e *expr, in scope) {
	t.layout(e, func(it item) {
		if t.put(it.text); it.role == verbatim {
			return
		}
		if at, ok := t.place[it.text]; ok && in.changed != nil && in.changed.Bit(at) == 1 {
			t.put("'")
		}
		if it.role == ownRole || t.indexed[it.text] {
			t.subscript(in)
		}
	})
}

func (t *translator) subscript(in scope) {
	if in.self != nil {
		t.put("[")
		t.expr(in.self.at(t.here()), scope{})
		t.put("]")
	}
}

// at returns e at a position, if it is the translator's own and has none.
func (e *expr) at(pos source.Pos) *expr {
	if e.items[0].pos.File != nil {
		return e
	}
	return &compose(pos).text(e.items[0].text).expr
}

// operand writes an expression on the right of `=` or `\in`.
func (t *translator) operand(e *expr, in scope) {
	if e.loose {
		t.put("(")
		defer t.put(")")
	}
	t.expr(e, in)
}

// conjunction writes statements, and that the rest of the variables in frame keep their values.
func (t *translator) conjunction(body []*stmt, in scope, frame *big.Int) {
	next := t.bullets(`/\`)
	if len(body) == 0 {
		next()
		t.put("TRUE")
	}
	outer := t.here()
	for _, s := range body {
		t.from(s.first.Pos)
		next()
		t.statement(s, in)
		in.changed = new(big.Int).Or(in.changed, t.changes(s))
	}
	var kept []string
	for rest := new(big.Int).AndNot(frame, in.changed); rest.Sign() != 0; {
		at := int(rest.TrailingZeroBits())
		kept = append(kept, t.variables[at])
		rest.SetBit(rest, at, 0)
	}
	t.from(outer)
	if len(kept) == 1 {
		next()
		t.put("UNCHANGED ", kept[0])
	} else if len(kept) > 1 {
		next()
		t.put("UNCHANGED << ")
		t.list(kept, nil)
		t.put(" >>")
	}
}

// changes returns the variables that a statement assigns on some path.
func (t *translator) changes(s *stmt) *big.Int {
	if set := t.changed[s]; set != nil {
		return set
	}
	set := new(big.Int)
	for _, a := range s.assignments {
		at, declared := t.place[a.name.Text]
		if !declared {
			panic(source.Errorf(a.name.Pos, "%s is not a variable of the algorithm, so it cannot be assigned", a.name.Text).
				Hintf("declare it after `variables`"))
		}
		set.SetBit(set, at, 1)
	}
	for _, branch := range s.branches {
		for _, inner := range branch {
			set.Or(set, t.changes(inner))
		}
	}
	t.changed[s] = set
	return set
}

func (t *translator) statement(s *stmt, in scope) {
	start := t.column
	switch s.kind {
	case assignStmt:
		t.assign(s, in)
	case ifStmt:
		t.put("IF ")
		t.expr(s.value, in)
		for i, word := range []string{"THEN ", "ELSE "} {
			t.newLine(start + len("IF "))
			t.put(word)
			t.conjunction(s.branches[i], in, t.changes(s))
		}
	case eitherStmt:
		next := t.bullets(`\/`)
		for _, branch := range s.branches {
			next()
			t.conjunction(branch, in, t.changes(s))
		}
	case withStmt:
		opening, middle, end := "LET ", " == ", " IN"
		if s.bound.member {
			opening, middle, end = `\E `, ` \in `, ":"
		}
		t.put(opening)
		t.from(s.bound.name.Pos)
		t.put(s.bound.name.Text, middle)
		t.expr(s.bound.value, in)
		t.put(end)
		t.newLine(start + 2)
		if body := s.branches[0]; len(body) == 1 && body[0].kind != awaitStmt {
			t.from(body[0].first.Pos)
			t.statement(body[0], in)
		} else {
			t.conjunction(body, in, new(big.Int))
		}
	case awaitStmt:
		t.expr(s.value, in)
	case printStmt:
		t.put("PrintT(")
		t.expr(s.value, in)
		t.put(")")
	case assertStmt:
		t.put("Assert(")
		t.expr(s.value, in)
		t.put(",")
		t.newLine(start + len("Assert("))
		t.put(quoted(assertionMessage(s)), ")")
	case skipStmt:
		t.put("TRUE")
	}
}

// assertionPrefix starts the message that TLC prints for a failed `assert`, which users' scripts look for.
const assertionPrefix = "Failure of assertion at "

func assertionMessage(s *stmt) string {
	place := fmt.Sprintf("line %d, column %d", s.first.Pos.Line, s.first.Indent)
	if s.caller != nil {
		place += fmt.Sprintf(" of macro called at line %d, column %d", s.caller.Pos.Line, s.caller.Indent)
	}
	return assertionPrefix + place + "."
}

// assign writes one equation for each variable of a multiple assignment.
func (t *translator) assign(s *stmt, in scope) {
	t.changes(s)
	all := slices.Clone(s.assignments)
	slices.SortStableFunc(all, func(a, b assignment) int { return strings.Compare(a.name.Text, b.name.Text) })
	next := t.bullets(`/\`)
	if all[0].name.Text == all[len(all)-1].name.Text {
		next = func() {}
	}
	for len(all) > 0 {
		name, n := all[0].name, 1
		for n < len(all) && all[n].name.Text == name.Text {
			n++
		}
		whole := slices.ContainsFunc(all[:n], func(a assignment) bool { return a.path == nil })
		if in.changed.Bit(t.place[name.Text]) == 1 || whole && n > 1 {
			panic(source.Errorf(all[n-1].name.Pos, "this step assigns to %s twice", name.Text).
				Hintf("put a label between the two assignments"))
		}
		next()
		t.from(name.Pos)
		t.put(name.Text, "' = ")
		indexed := in.self != nil && (t.indexed[name.Text] || name.Text == "pc" || name.Text == "stack" && t.procedures != nil)
		if whole && !indexed {
			t.operand(all[0].value, in)
		} else {
			t.except(all[:n], indexed, in)
		}
		all = all[n:]
	}
}

func (t *translator) except(parts []assignment, indexed bool, in scope) {
	t.put("[", parts[0].name.Text, " EXCEPT ")
	start := t.column
	for i, a := range parts {
		if i > 0 {
			t.put(",")
			t.newLine(start)
		}
		if t.put("!"); indexed {
			t.subscript(in)
		}
		for _, part := range a.path {
			t.expr(part, in)
		}
		t.put(" = ")
		t.expr(a.value, in)
	}
	t.put("]")
}
