package value

// TLC compares two values part by part, in order, up to the first difference. If the parts that differ there are
// of different classes, that is an error.

import "slices"

// Class is a kind and, for a model value, its type: the letter before the underscore of a name such as p_1, or 0.
type Class struct {
	Kind Kind
	Type byte
}

// Untyped is the class of the model values that can be compared with anything.
var Untyped = Class{Kind: KindModel}

// ModelType is the type of the model value of this name.
func ModelType(name string) byte {
	if len(name) > 2 && name[1] == '_' {
		return name[0]
	}
	return 0
}

// Class is ClassOf(a).
func (a *Atom) Class() Class { return Class{a.kind, a.typ} }

// ClassOf returns the class of any value.
func ClassOf(v Value) Class {
	if atom, ok := v.(*Atom); ok {
		return atom.Class()
	}
	return Class{Kind: v.Kind()}
}

// Clashes says that values of these classes cannot be compared.
func (c Class) Clashes(d Class) bool { return c != d && c != Untyped && d != Untyped }

// String names the class with its article, for messages.
func (c Class) String() string {
	if c.Type != 0 {
		return "a model value of type " + string(rune(c.Type))
	}
	return c.Kind.String()
}

// Clash says whether `a = b` is an error, and if so gives the two parts that cannot be compared.
// It is not symmetric: a record on the left clashes with every tuple but <<>>, on the right with one of its size.
func Clash(a, b Value) (x, y Value, clash bool) {
	for {
		left, right, compound := comparedParts(a, b)
		if !compound {
			return a, b, ClassOf(a).Clashes(ClassOf(b))
		} else if len(left) != len(right) {
			return nil, nil, false
		}
		i := 0
		for i < len(left) && Equal(left[i], right[i]) {
			i++
		}
		if i == len(left) {
			return nil, nil, false
		}
		a, b = left[i], right[i]
	}
}

// comparedParts returns the lists that decide between two functions or two listed sets.
func comparedParts(a, b Value) (left, right []Value, compound bool) {
	switch a := a.(type) {
	case *Func:
		switch b, ok := b.(*Func); {
		case !ok:
		case a.keys.Equal(b.keys):
			return a.vals, b.vals, true
		case b.IsSeq() && b.Len() > 0 && a.IsRecord():
			return a.Keys()[:1], b.Keys()[:1], true
		default:
			return a.Keys(), b.Keys(), true
		}
	case *Set:
		if b, ok := b.(*Set); ok {
			return a.elems, b.elems, true
		}
	}
	return nil, nil, false
}

// incomparable says that a and b clash whichever comes first. Which does in a set is an accident of TLC's sorting.
func incomparable(a, b Value) bool {
	_, _, clash := Clash(a, b)
	if clash {
		_, _, clash = Clash(b, a)
	}
	return clash
}

// Mixed returns two members that cannot be compared, if there are any.
func (s *Set) Mixed() (a, b Value, mixed bool) {
	if len(s.elems) < 2 {
		return nil, nil, false
	}
	first := slices.IndexFunc(s.elems, func(v Value) bool { return ClassOf(v) != Untyped })
	if first < 0 {
		return nil, nil, false
	} else if a = s.elems[first]; a.Kind() < KindSet || a.Kind() != s.elems[len(s.elems)-1].Kind() {
		b, mixed = s.Stranger(a)
		return a, b, mixed
	}
	// Values that agree up to some part are neighbours, so if any two clash there, two neighbours do.
	for i := first + 1; i < len(s.elems); i++ {
		if a, b = s.elems[i-1], s.elems[i]; incomparable(a, b) {
			return a, b, true
		}
	}
	return nil, nil, false
}

// Stranger returns a member that v cannot be compared with, if there is one.
func (s *Set) Stranger(v Value) (member Value, found bool) {
	class := ClassOf(v)
	if len(s.elems) == 0 || class == Untyped {
		return nil, false
	}
	clashes := func(member Value) bool { return class.Clashes(ClassOf(member)) }
	switch last := s.elems[len(s.elems)-1]; {
	case clashes(last):
		return last, true
	case last.Kind() == KindModel:
		if at := slices.IndexFunc(s.elems, clashes); at >= 0 {
			return s.elems[at], true
		}
	case class.Kind >= KindSet:
		at, _ := slices.BinarySearchFunc(s.elems, v, Compare)
		for _, neighbour := range s.elems[max(at-1, 0):min(at+1, len(s.elems))] {
			if incomparable(v, neighbour) {
				return neighbour, true
			}
		}
	}
	return nil, false
}

// HashWith is the hash that s would have with v, which is not a member, added.
func (s *Set) HashWith(v Value) uint64 { return s.hash + memberTerm(Hash(v)) }
