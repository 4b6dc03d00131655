package core

import (
	"maps"
	"slices"
)

// Rewrite rebuilds e from the leaves up: f gets each node with its parts rewritten, and returns it or a
// replacement. Local definitions are rewritten too, as copies. What does not change is shared.
func Rewrite(e *Expr, f func(*Expr) *Expr) *Expr {
	r := rewriter{f: f}
	return r.expr(e)
}

type rewriter struct {
	f      func(*Expr) *Expr
	copies map[*Def]*Def
}

func (r *rewriter) expr(e *Expr) *Expr {
	defs := mapShared(e.Defs, r.def)
	def := r.def(e.Def)
	args := mapShared(e.Args, r.expr)
	if def != e.Def || !slices.Equal(args, e.Args) || !slices.Equal(defs, e.Defs) {
		c := *e
		c.Args, c.Def, c.Defs = args, def, defs
		e = Finish(&c)
	}
	return r.f(e)
}

func (r *rewriter) def(def *Def) *Def {
	if def == nil || !def.Local {
		return def
	}
	if c, ok := r.copies[def]; ok {
		return c
	}
	if r.copies == nil {
		r.copies = map[*Def]*Def{}
	}
	c := *def
	if def.Recursive {
		r.copies[def] = &c
	}
	c.Body = r.expr(def.Body)
	if done, ok := r.copies[def]; ok && !def.Recursive {
		return done // it was reached again through a recursive definition
	}
	r.copies[def] = &c
	if def.Recursive {
		Relevel(&c)
	} else if c.Body == def.Body {
		r.copies[def] = def
	}
	return r.copies[def]
}

// mapShared applies f to each member, and returns the slice itself if none changes.
func mapShared[T comparable](in []T, f func(T) T) []T {
	out, shared := in, true
	for i, x := range in {
		if y := f(x); y != x {
			if shared {
				out, shared = slices.Clone(in), false
			}
			out[i] = y
		}
	}
	return out
}

// Subst replaces free locals. An operator parameter takes an OpRef. Binders get new Locals, so that nothing
// is captured, and a local definition that uses a replaced name is copied.
func Subst(e *Expr, with map[*Local]*Expr) *Expr {
	s := substituter{with: make(map[*Local]*Expr, len(with))}
	maps.Copy(s.with, with)
	return s.expr(e)
}

type substituter struct {
	with   map[*Local]*Expr
	free   freeFinder
	copies map[*Def]defCopy
}

// defCopy is a copy of a local definition, good for as long as its free names have these images.
type defCopy struct {
	def    *Def
	images []*Expr
}

func (s *substituter) expr(e *Expr) *Expr {
	image := s.with[e.Local]
	if image != nil && (e.Op == LocalRef || e.Op == OpRef) {
		if image.Pos.File == nil && len(image.Args) == 0 {
			placed := *image
			placed.Pos = e.Pos
			return &placed
		}
		return image
	}
	if len(e.Args) == 0 && e.Def == nil {
		return e
	}
	c := *e
	c.Defs, c.Def = mapShared(e.Defs, s.def), s.def(e.Def)
	if bound := e.binds(); len(bound) > 0 {
		last := len(e.Args) - 1
		c.Args = slices.Clone(e.Args)
		for i := range last {
			c.Args[i] = s.expr(e.Args[i])
		}
		c.Bound = renamed(bound)
		c.Args[last] = s.under(bound, c.Bound, e.Args[last])
		if e.Op == RecFunc {
			c.Bound, c.Local = c.Bound[:1:1], c.Bound[1]
		}
		return Finish(&c)
	}
	c.Args = mapShared(e.Args, s.expr)
	if image != nil {
		c.Def, c.Local = image.Def, image.Local
		if image.Def != nil {
			c.Op = Call
		}
	} else if c.Def == e.Def && slices.Equal(c.Args, e.Args) && slices.Equal(c.Defs, e.Defs) {
		return e
	}
	return Finish(&c)
}

func renamed(locals []*Local) []*Local {
	fresh := make([]*Local, len(locals))
	for i, l := range locals {
		fresh[i] = new(*l)
	}
	return fresh
}

func (s *substituter) under(old, fresh []*Local, body *Expr) *Expr {
	saved := make([]*Expr, len(old))
	for i, l := range old {
		saved[i] = s.with[l]
		s.with[l] = Use(fresh[i])
		if l.Arity > 0 {
			s.with[l].Op = OpRef
		}
	}
	body = s.expr(body)
	for i, l := range old {
		s.with[l] = saved[i]
	}
	return body
}

func (s *substituter) def(def *Def) *Def {
	if def == nil || !def.Local {
		return def
	}
	free := s.free.ofDef(def)
	if !slices.ContainsFunc(free, func(l *Local) bool { return s.with[l] != nil }) {
		return def
	}
	images := make([]*Expr, len(free))
	for i, l := range free {
		images[i] = s.with[l]
	}
	if known, ok := s.copies[def]; ok && slices.Equal(known.images, images) {
		return known.def
	}
	if s.copies == nil {
		s.copies = map[*Def]defCopy{}
	}
	c := *def
	s.copies[def] = defCopy{&c, images}
	c.Params = renamed(def.Params)
	c.Body = s.under(def.Params, c.Params, def.Body)
	if def.Recursive {
		Relevel(&c)
	}
	return &c
}

// Unfold replaces a Call by the body of its definition, or a Let by its body with the calls of its
// definitions replaced. It returns e and false for any other node, and for a recursive definition.
func Unfold(e *Expr) (*Expr, bool) {
	switch {
	case e.Op == Call && !e.Def.Recursive:
		return Instantiate(e.Def, e.Args), true
	case e.Op == Let && !slices.ContainsFunc(e.Defs, func(d *Def) bool { return d.Recursive }):
		return inline(e), true
	}
	return e, false
}

// Instantiate returns the body of a definition, recursive or not, with arguments for its parameters.
func Instantiate(def *Def, args []*Expr) *Expr {
	if len(args) == 0 {
		return def.Body
	}
	s := substituter{with: make(map[*Local]*Expr, len(args))}
	for i, param := range def.Params {
		s.with[param] = args[i]
	}
	return s.expr(def.Body)
}

func inline(let *Expr) *Expr {
	var r rewriter
	r.f = func(e *Expr) *Expr {
		if e.Op == Call && e.Def.Local && slices.ContainsFunc(let.Defs, func(d *Def) bool { return r.copies[d] == e.Def }) {
			return Instantiate(e.Def, e.Args)
		}
		return e
	}
	return r.expr(let.Args[0])
}
