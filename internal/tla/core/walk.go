package core

import (
	"slices"

	"kinduct/internal/tla/value"
)

// Walk visits e and then, if visit returns true, its parts: the arguments and, once each, the bodies of
// the local definitions that it calls or passes. It does not enter other definitions.
func Walk(e *Expr, visit func(*Expr) bool) {
	w := walker{visit: visit}
	w.walk(e)
}

// WalkCalls is Walk, but it enters every definition, once.
func WalkCalls(e *Expr, visit func(*Expr) bool) {
	w := walker{visit: visit, everyDef: true}
	w.walk(e)
}

// Mentions says that e, or a definition that it calls, has one of some operators.
func Mentions(e *Expr, ops ...Op) (found bool) {
	WalkCalls(e, func(part *Expr) bool {
		found = found || slices.Contains(ops, part.Op)
		return !found
	})
	return found
}

type walker struct {
	visit    func(*Expr) bool
	everyDef bool
	seen     map[*Def]bool
}

func (w *walker) walk(e *Expr) {
	if e == nil || !w.visit(e) {
		return
	}
	for _, arg := range e.Args {
		w.walk(arg)
	}
	if def := e.Def; def != nil && (def.Local || w.everyDef) && !w.seen[def] {
		if w.seen == nil {
			w.seen = map[*Def]bool{}
		}
		w.seen[def] = true
		w.walk(def.Body)
	}
}

// Variables lists the state variables that e reads or sets, through calls too, by Index.
func Variables(e *Expr) []*Variable {
	var vars []*Variable
	WalkCalls(e, func(e *Expr) bool {
		if e.Op == VarRef && !slices.Contains(vars, e.Var) {
			vars = append(vars, e.Var)
		}
		return true
	})
	slices.SortFunc(vars, func(a, b *Variable) int { return a.Index - b.Index })
	return vars
}

// Constants lists the constants that e reads, through calls too, in order of first use.
// It does not look into the Value of a constant.
func Constants(e *Expr) []*Constant {
	var consts []*Constant
	WalkCalls(e, func(e *Expr) bool {
		if e.Op == ConstRef && !slices.Contains(consts, e.Const) {
			consts = append(consts, e.Const)
		}
		return true
	})
	return consts
}

// FreeLocals lists the bound variables and parameters that e uses but does not bind, through calls of
// local definitions too, in order of first use.
func FreeLocals(e *Expr) []*Local {
	var f freeFinder
	return f.collect(e, nil, nil)
}

// freeFinder remembers the free names of local definitions.
type freeFinder struct {
	ofDefs map[*Def][]*Local
	open   []*Def // the definitions that are being searched
	cut    bool   // the search met an open definition, so what it found in between is partial
}

func (f *freeFinder) collect(e *Expr, bound, free []*Local) []*Local {
	add := func(l *Local) {
		if !slices.Contains(bound, l) && !slices.Contains(free, l) {
			free = append(free, l)
		}
	}
	if e.Local != nil && e.Op != RecFunc {
		add(e.Local)
	}
	if e.Def != nil && e.Def.Local {
		for _, l := range f.ofDef(e.Def) {
			add(l)
		}
	}
	for i, arg := range e.Args {
		if i == len(e.Args)-1 {
			bound = append(bound, e.binds()...)
		}
		free = f.collect(arg, bound, free)
	}
	return free
}

func (f *freeFinder) ofDef(def *Def) []*Local {
	if free, ok := f.ofDefs[def]; ok || def.Body == nil {
		return free
	}
	if slices.Contains(f.open, def) {
		f.cut = true
		return nil
	}
	outerCut := f.cut
	f.open, f.cut = append(f.open, def), false
	free := f.collect(def.Body, slices.Clip(def.Params), nil)
	f.open = f.open[:len(f.open)-1]
	if !f.cut || len(f.open) == 0 {
		if f.ofDefs == nil {
			f.ofDefs = map[*Def][]*Local{}
		}
		f.ofDefs[def] = free
	}
	f.cut = f.cut || outerCut
	return free
}

// binds lists the names that e binds in its last argument.
func (e *Expr) binds() []*Local {
	if e.Op == RecFunc {
		return []*Local{e.Bound[0], e.Local}
	}
	return e.Bound
}

// Equal says that two expressions are the same but for positions and the choice of bound names.
func Equal(a, b *Expr) bool {
	var m matcher
	return m.equal(a, b)
}

type matcher struct {
	left, right []*Local // bound side by side, the innermost last
	assumed     map[[2]*Def]bool
}

func (m *matcher) equal(a, b *Expr) bool {
	if a == b && len(m.left) == 0 {
		return true
	}
	if a == nil || b == nil || a.Op != b.Op || a.Var != b.Var || a.Const != b.Const ||
		len(a.Args) != len(b.Args) || !slices.EqualFunc(a.Fields, b.Fields, value.Equal) {
		return false
	}
	if a.Value != nil && !value.Equal(a.Value, b.Value) {
		return false
	}
	if a.Op != RecFunc && !m.sameLocal(a.Local, b.Local) || !m.sameDef(a.Def, b.Def) {
		return false
	}
	if a.Op.SaysEnabled() && !slices.EqualFunc(a.Defs, b.Defs, m.sameDef) {
		return false
	}
	for i := range a.Args {
		if i == len(a.Args)-1 {
			return m.under(a.binds(), b.binds(), a.Args[i], b.Args[i])
		}
		if !m.equal(a.Args[i], b.Args[i]) {
			return false
		}
	}
	return true
}

func (m *matcher) under(left, right []*Local, a, b *Expr) bool {
	if !slices.EqualFunc(left, right, func(l, r *Local) bool { return l.Parts == r.Parts }) {
		return false
	}
	n := len(m.left)
	m.left, m.right = append(m.left, left...), append(m.right, right...)
	same := m.equal(a, b)
	m.left, m.right = m.left[:n], m.right[:n]
	return same
}

func (m *matcher) sameLocal(a, b *Local) bool {
	for i := len(m.left) - 1; i >= 0; i-- {
		if m.left[i] == a || m.right[i] == b {
			return m.left[i] == a && m.right[i] == b
		}
	}
	return a == b
}

func (m *matcher) sameDef(a, b *Def) bool {
	if a == nil || b == nil || !a.Local || !b.Local {
		return a == b
	}
	if m.assumed[[2]*Def{a, b}] {
		return true
	}
	if m.assumed == nil {
		m.assumed = map[[2]*Def]bool{}
	}
	m.assumed[[2]*Def{a, b}] = true
	return m.under(a.Params, b.Params, a.Body, b.Body)
}
