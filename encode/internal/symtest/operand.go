package symtest

import (
	"slices"

	"kinduct/encode/internal/sym"
	"kinduct/internal/formula/smt"
	"kinduct/internal/tla/value"
)

// Operand is a symbolic value, with what it is under each of some guards.
type Operand struct {
	Form   string
	Value  *sym.Value
	Points []sym.Possibility
}

// Forms gives the ways to have any of the values. The operands of one way cover them together.
func (b *Bench) Forms(values []value.Value) [][]Operand {
	var constants []Operand
	for _, v := range values {
		constants = append(constants, Operand{"constant", b.Lift(v), []sym.Possibility{{Guard: b.True, Value: v}}})
	}
	forms := [][]Operand{constants}
	if len(values) > 1 {
		forms = append(forms, []Operand{b.Merged(values)})
	}
	if unlisted, ok := b.Unlisted(values); ok && !b.ListedOnly && len(values) > 1 {
		forms = append(forms, []Operand{unlisted})
	}
	return forms
}

func (b *Bench) points(values []value.Value) (points []sym.Possibility) {
	for i, guard := range b.Selectors(len(values), func() *smt.Term { return b.Fresh("bit", smt.Bool) }) {
		points = append(points, sym.Possibility{Guard: guard, Value: values[i]})
	}
	return points
}

// Merged is the guarded union of the values.
func (b *Bench) Merged(values []value.Value) Operand {
	o := Operand{Form: "merged", Points: b.points(values)}
	var cases []sym.Case
	for _, p := range o.Points {
		cases = append(cases, sym.Case{Guard: p.Guard, Value: b.Lift(p.Value)})
	}
	o.Value = b.Switch(cases)
	return o
}

// Unlisted gives the values as a widened shape has them: an integer as a term, and a set, a sequence or a function
// of integers as one entry with a variable. Values of other kinds have no such form here.
func (b *Bench) Unlisted(values []value.Value) (o Operand, ok bool) {
	o = Operand{Form: "unlisted", Points: b.points(values)}
	all := func(holds func(value.Value) bool) bool {
		return !slices.ContainsFunc(values, func(v value.Value) bool { return !holds(v) })
	}
	number := func(v value.Value) *smt.Term { return b.Big(value.ToBig(v)) }
	if all(isInt) {
		n := b.Fresh("n", smt.Int)
		for i, v := range values {
			o.Points[i].Guard = b.Eq(n, number(v))
		}
		o.Value = b.Leaf(n)
		return o, true
	}
	if !all(func(v value.Value) bool {
		keys, vals := parts(v)
		return v.Kind() == values[0].Kind() && keys != nil && !slices.ContainsFunc(slices.Concat(keys.Elems(), vals), notInt)
	}) {
		return o, false
	}
	at := func(key *smt.Term) (has, val *smt.Term) {
		has, val = b.False, b.Fresh("junk", smt.Int)
		for _, p := range o.Points {
			keys, vals := parts(p.Value)
			for i, k := range keys.Elems() {
				here := b.And(p.Guard, b.Eq(key, number(k)))
				if has = b.Or(has, here); vals != nil {
					val = b.Ite(here, number(vals[i]), val)
				}
			}
		}
		return has, val
	}
	x := b.Var(smt.Int)
	has, val := at(x)
	entry := sym.Entry{Vars: []*smt.Term{x}, Guard: has, Key: b.Leaf(x)}
	switch {
	case values[0].Kind() == value.KindSet:
		o.Value = b.Of(b.Unchecked([]sym.Entry{entry}))
	case all(isSequence):
		length := b.Num(0)
		for _, p := range o.Points {
			keys, _ := parts(p.Value)
			length = b.Ite(p.Guard, b.Num(int64(keys.Len())), length)
		}
		o.Value = b.Sequence(length, func(index *smt.Term) *sym.Value {
			_, val := at(index)
			return b.Leaf(val)
		})
	default:
		entry.Val = b.Leaf(val)
		o.Value = b.FunctionOf([]sym.Entry{entry})
	}
	return o, true
}

func isInt(v value.Value) bool  { return v.Kind() == value.KindInt }
func notInt(v value.Value) bool { return !isInt(v) }

func isSequence(v value.Value) bool {
	keys, _ := parts(v)
	return keys.Equal(value.Range(1, int64(keys.Len())))
}

// parts gives a set itself, or the domain and the values of a function.
func parts(v value.Value) (*value.Set, []value.Value) {
	if f, ok := v.(*value.Func); ok {
		return f.Domain(), f.Vals()
	}
	set, _ := v.(*value.Set)
	return set, nil
}
