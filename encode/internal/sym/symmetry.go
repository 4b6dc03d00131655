package sym

// Two strings or model values are alike while swapping them changes no constant that the encoding has read.
// Swapping them in a path then gives another path, but for what depends on TLC's order of values: CHOOSE, folds,
// and which member of a set fails first. A symmetric context either allows for every order there, or tells
// the members apart. So it encodes all real paths, their mirror images and perhaps more, and a search may keep to the
// least of the mirror images (Crawford, Ginsberg, Luks and Roy's lex-leader constraints).

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/tla/value"
)

type symmetry struct {
	classes [][]*value.Atom // of two members or more
	alike   map[*value.Atom]bool
	given   map[*Value]bool
	holders map[*Value]bool // whether a value may hold an alike member; true may be out of date
	// current stands for the present classes. Constraints that depend on it lapse when a class is split.
	current *smt.Term
}

// SeekSymmetry makes the context symmetric. It must not have made a value yet.
func (c *Context) SeekSymmetry() {
	c.symmetry = &symmetry{alike: map[*value.Atom]bool{}, given: map[*Value]bool{}, holders: map[*Value]bool{}}
}

// Given lifts a value that the spec or the model file gives.
func (c *Context) Given(concrete value.Value) *Value {
	v, s := c.Lift(concrete), c.symmetry
	if s == nil || s.given[v] {
		return v
	}
	s.given[v] = true
	var fresh []*value.Atom
	held := map[*value.Atom]bool{}
	value.Walk(concrete, func(part value.Value) {
		if atom, ok := part.(*value.Atom); ok {
			if _, met := s.alike[atom]; !met {
				s.alike[atom], fresh = false, append(fresh, atom)
			}
			held[atom] = true
		}
	})
	var classes [][]*value.Atom
	for _, class := range s.classes {
		if slices.ContainsFunc(class, func(atom *value.Atom) bool { return held[atom] }) {
			classes = append(classes, c.split(class, concrete)...)
		} else {
			classes = append(classes, class)
		}
	}
	s.regroup(classes, c.split(fresh, concrete))
	return v
}

// split groups the atoms whose swaps leave v as it is.
func (c *Context) split(atoms []*value.Atom, v value.Value) (classes [][]*value.Atom) {
	for _, atom := range atoms {
		c.Tick()
		i := slices.IndexFunc(classes, func(class []*value.Atom) bool {
			return class[0].Kind() == atom.Kind() && value.Equal(v, swap{class[0], atom}.apply(v))
		})
		if i >= 0 {
			classes[i] = append(classes[i], atom)
		} else if len(classes) < tuning.SymmetrySplits {
			classes = append(classes, []*value.Atom{atom})
		}
	}
	return classes
}

// regroup takes what has become of the classes, and new ones.
func (s *symmetry) regroup(old, fresh [][]*value.Atom) {
	if !slices.EqualFunc(old, s.classes, slices.Equal) {
		s.current = nil
	} else if len(fresh) == 0 {
		return
	}
	for _, atom := range slices.Concat(s.classes...) {
		s.alike[atom] = false
	}
	s.classes = slices.DeleteFunc(slices.Concat(old, fresh), func(class []*value.Atom) bool { return len(class) < 2 })
	for _, atom := range slices.Concat(s.classes...) {
		s.alike[atom] = true
	}
}

// TellApart makes each string or model value that v may hold unlike any other.
func (c *Context) TellApart(v *Value) {
	if c.symmetry == nil || v == nil {
		return
	}
	for _, a := range v.Alts {
		if a.Form == Constant {
			c.Given(a.Const)
		}
		for _, e := range a.Entries {
			c.TellApart(e.Key)
			c.TellApart(e.Val)
		}
	}
}

// FixOrder makes the order of a set's members the same in all mirror images.
func (c *Context) FixOrder(set *Item) {
	for _, e := range set.Entries {
		c.TellApart(e.Key)
	}
}

// Unordered says that the keys of a set or function come in another order in some mirror image.
func (c *Context) Unordered(it *Item) bool {
	return c.symmetry != nil && slices.ContainsFunc(it.Entries, func(e Entry) bool { return c.holdsAlike(e.Key) })
}

func (c *Context) holdsAlike(v *Value) bool {
	s := c.symmetry
	if v == nil || s == nil || len(s.classes) == 0 {
		return false
	}
	holds, known := s.holders[v]
	if !known {
		holds = slices.ContainsFunc(v.Alts, func(a Alt) bool {
			atom, _ := a.Const.(*value.Atom)
			return s.alike[atom] || slices.ContainsFunc(a.Entries, func(e Entry) bool { return c.holdsAlike(e.Key) || c.holdsAlike(e.Val) })
		})
		s.holders[v] = holds
	}
	return holds
}

type swap [2]*value.Atom

func (s swap) apply(v value.Value) value.Value {
	return value.Rename(v, func(atom *value.Atom) *value.Atom {
		if i := slices.Index(s[:], atom); i >= 0 {
			return s[1-i]
		}
		return atom
	})
}
