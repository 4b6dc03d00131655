package specgen

import (
	"iter"
	"slices"
)

// Shrink returns a smaller spec of which interesting still holds, such that no single step makes it smaller.
// A step may leave a name undefined or the states unbounded, so interesting must be false of a spec that does
// not load, and must not count on a search ending.
func Shrink(s *Spec, interesting func(*Spec) bool) *Spec {
	// After a success the same place in the order of steps is tried again, not the first.
	for place, progressed := 0, false; ; {
		at, found := 0, false
		for candidate := range s.smaller() {
			if found = at >= place && interesting(candidate); found {
				s, place, progressed = candidate, at, true
				break
			}
			at++
		}
		if !found && !progressed {
			return s
		}
		if !found {
			place, progressed = 0, false
		}
	}
}

// smaller yields the specs that are one step smaller than s, the greatest steps first.
func (s *Spec) smaller() iter.Seq[*Spec] {
	return func(yield func(*Spec) bool) {
		more := true
		offer := func(change func(*Spec)) {
			if more {
				c := s.clone()
				change(c)
				more = yield(c)
			}
		}
		for i := range slices.Backward(s.definitions) {
			offer(func(c *Spec) { c.definitions = slices.Delete(c.definitions, i, i+1) })
		}
		for _, name := range s.variables {
			offer(func(c *Spec) { c.dropVariable(name) })
		}
		if s.deadlock {
			offer(func(c *Spec) { c.deadlock = false })
		}
		for i, d := range s.definitions {
			d.body.smaller(func(body *term) { offer(func(c *Spec) { c.definitions[i].body = body }) })
		}
	}
}

func (s *Spec) dropVariable(name string) {
	s.variables = slices.DeleteFunc(s.variables, func(v string) bool { return v == name })
	s.definitions = slices.DeleteFunc(s.definitions, func(d definition) bool { return d.head == initName(name) })
	for i, d := range s.definitions {
		s.definitions[i].body = d.body.without(unchanged(name))
	}
}

// without replaces the terms that shrink to simplest by TRUE.
func (t *term) without(simplest string) *term {
	if t.simplest == simplest {
		return &term{form: "TRUE", simplest: "TRUE"}
	}
	c := *t
	c.kids = nil
	for _, kid := range t.kids {
		c.kids = append(c.kids, kid.without(simplest))
	}
	return &c
}

func (t *term) smaller(offer func(*term)) {
	if t.simplest != "" && t.form != t.simplest {
		offer(&term{form: t.simplest, simplest: t.simplest, typ: t.typ})
		t.parts(func(part *term) {
			if part.simplest == t.simplest && part.typ.is(t.typ) && part.form != t.simplest {
				offer(part)
			}
		})
	}
	for i, kid := range t.kids {
		kid.smaller(func(smaller *term) {
			c := *t
			c.kids = slices.Clone(t.kids)
			c.kids[i] = smaller
			offer(&c)
		})
	}
}

func (t *term) parts(visit func(*term)) {
	for _, kid := range t.kids {
		visit(kid)
		kid.parts(visit)
	}
}
