// Package temporal gives meaning to temporal formulas: it brings them into a normal form, builds their
// tableau, and, with none of that, evaluates them on a lasso.
//
// A formula is read at a step, which is a state and its successor. So a predicate and an action are atoms alike.
package temporal

import (
	"encoding/binary"

	"kinduct/internal/tla/core"
)

// Op says what a Formula is.
type Op uint8

// The kinds of formula. TRUE is And of nothing, and FALSE is Or of nothing.
const (
	Literal Op = iota // Atom, perhaps Negated
	And
	Or
	Always
	Eventually
	Forall // Parts[0] for each Local in Domain, a constant set that was not listed
	Exists
)

// Atom is a predicate or an action.
type Atom struct {
	Expr  *core.Expr
	Index int // dense in its Parser
	// Stuttering is the truth of <<A>>_v or [A]_v on a step that changes nothing. It is zero for any other atom.
	Stuttering Truth
}

// IsAction says that the atom reads the next state.
func (a *Atom) IsAction() bool { return a.Expr.Level == core.ActionLevel }

// Formula is a temporal formula with negation at the atoms only. Equal formulas of one Parser are the same pointer.
type Formula struct {
	Op      Op
	Atom    *Atom
	Negated bool
	Parts   []*Formula
	Local   *core.Local
	Domain  *core.Expr

	// Plain says that no temporal operator occurs, so that one step decides the formula.
	Plain bool
	// Limit says that it combines only []<>p and <>[]p of plain p, so that no prefix of a behaviour matters.
	Limit bool

	id int
}

// Recurring gives p if the formula is []<>p of a plain p, and otherwise nil.
func (f *Formula) Recurring() *Formula { return f.under(Always, Eventually) }

// Lasting gives p if the formula is <>[]p of a plain p, and otherwise nil.
func (f *Formula) Lasting() *Formula { return f.under(Eventually, Always) }

func (f *Formula) under(outer, inner Op) *Formula {
	if f.Op == outer && f.Parts[0].Op == inner && f.Parts[0].Parts[0].Plain {
		return f.Parts[0].Parts[0]
	}
	return nil
}

// Split lists the parts of a formula that is an And or an Or, as op says. Any other is its own one part.
func (f *Formula) Split(op Op) []*Formula {
	if f.Op == op {
		return f.Parts
	}
	return []*Formula{f}
}

// Walk visits f and then, if visit returns true, its parts. A shared part is visited once.
func (f *Formula) Walk(visit func(*Formula) bool) {
	seen := map[*Formula]bool{}
	var walk func(*Formula)
	walk = func(f *Formula) {
		if seen[f] {
			return
		}
		seen[f] = true
		if visit(f) {
			for _, part := range f.Parts {
				walk(part)
			}
		}
	}
	walk(f)
}

// Expr turns a plain formula back into an expression.
func (f *Formula) Expr() *core.Expr {
	return f.Rebuild(func(*Formula) *core.Expr { panic("temporal: Expr of a formula that is not plain") })
}

// Rebuild is Expr for any formula: replace says what stands for each outermost [] and <>.
func (f *Formula) Rebuild(replace func(*Formula) *core.Expr) *core.Expr {
	switch f.Op {
	case Literal:
		if f.Negated {
			return core.Negate(f.Atom.Expr)
		}
		return f.Atom.Expr
	case Always, Eventually:
		return replace(f)
	}
	parts := make([]*core.Expr, len(f.Parts))
	for i, part := range f.Parts {
		parts[i] = part.Rebuild(replace)
	}
	switch f.Op {
	case Forall:
		return core.Bind(core.Forall, f.Local, f.Domain, parts[0])
	case Exists:
		return core.Bind(core.Exists, f.Local, f.Domain, parts[0])
	case And:
		return core.Conj(parts...)
	}
	return core.Disj(parts...)
}

func (f *Formula) isEmpty(op Op) bool { return f.Op == op && len(f.Parts) == 0 }

func dual(op Op) Op {
	return [...]Op{And: Or, Or: And, Always: Eventually, Eventually: Always, Forall: Exists, Exists: Forall}[op]
}

func key(formulas []*Formula) string {
	var text []byte
	for _, f := range formulas {
		text = binary.AppendUvarint(text, uint64(f.id))
	}
	return string(text)
}
