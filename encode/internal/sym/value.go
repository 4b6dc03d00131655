// Package sym holds symbolic TLA+ values and the operators on them.
//
// A value is a guarded union, as in Rosette: a list of items of different classes, of which exactly one
// guard holds wherever evaluation has not failed. Strings, model values and small ranges of integers are
// unions of constants, so a finite model becomes a propositional formula. A set or a function is a list of
// guarded entries. An entry with variables stands for all of its instances, which is how one representation
// serves both listed and abstract domains.
package sym

import (
	"slices"
	"strconv"

	"kinduct/internal/formula/smt"
	"kinduct/internal/tla/value"
)

// Form says what an Item is.
type Form uint8

// The forms.
const (
	Truth    Form = iota // Term
	Constant             // Const: an integer, a string or a model value
	Number               // Term
	Member               // Term, of an abstract set's sort, or a string: see text.go
	Set                  // Entries
	Function             // Entries, with values
)

// Value is an immutable symbolic value. With no alternatives, it is the result of a failure.
type Value struct {
	Alts []Alt
	// Known is the value if it is concrete.
	Known value.Value
	free  []*smt.Term
	code  *smt.Term // the element that stands for the value, if that is known: see code.go
}

// Alt is an alternative of a value.
type Alt struct {
	Guard *smt.Term
	*Item
}

// Item is a value of one class.
type Item struct {
	Form  Form
	Term  *smt.Term
	Const value.Value
	// Entries start with those whose keys are concrete, in order and each key once. Listed is their number.
	// The others may repeat a key; in a function they then agree on its value.
	Entries []Entry
	Listed  int
	// Len, if it is set, says that the set or the function's domain is 1..Len, and is not negative.
	Len *smt.Term
	// FromOne says that a listed set is 1..n, for some n that its guards decide.
	FromOne bool
	// Row names the domain of a tuple or a record all of whose keys are there for certain.
	Row string
}

// Entry is a member of a set, or a key with its value, for each value of Vars that satisfies Guard.
// There are finitely many such keys. The key of a function's entry determines its variables.
type Entry struct {
	Vars     []*smt.Term
	Guard    *smt.Term
	Key, Val *Value
}

// None is the result of a failure.
var None = &Value{}

// class is what items must share to be merged into one.
type class struct {
	form     Form
	constant value.Value
	sort     *smt.Sort
	row      string
}

func (it *Item) class() class {
	c := class{form: it.Form, constant: it.Const, row: it.Row}
	if it.Form == Member {
		c.sort = it.Term.Sort
	} else if it.Form == Function && it.Len != nil {
		c.row = "sequence"
	}
	return c
}

// Kind is the kind of the item's concrete values.
func (it *Item) Kind() value.Kind {
	if it.Form == Constant {
		return it.Const.Kind()
	} else if it.isText() {
		return value.KindString
	}
	return [...]value.Kind{
		Truth: value.KindBool, Number: value.KindInt, Member: value.KindModel, Set: value.KindSet, Function: value.KindFunc,
	}[it.Form]
}

// IsListed says that all keys are concrete.
func (it *Item) IsListed() bool { return it.Listed == len(it.Entries) }

// HasVars says that some entry stands for many.
func (it *Item) HasVars() bool {
	return slices.ContainsFunc(it.Entries[it.Listed:], func(e Entry) bool { return e.Vars != nil })
}

// IsTuple says that the item is a sequence of a known length.
func (it *Item) IsTuple() bool { return it.Row != "" && it.Row[0] == '<' }

// find returns the listed entry with the key, or nil.
func (it *Item) find(key value.Value) *Entry {
	i, found := slices.BinarySearchFunc(it.Entries[:it.Listed], key, func(e Entry, key value.Value) int {
		return value.Compare(e.Key.Known, key)
	})
	if !found {
		return nil
	}
	return &it.Entries[i]
}

// Of makes the value that is always the item.
func (c *Context) Of(it *Item) *Value { return c.union([]Alt{{c.True, it}}) }

// Bool makes a Boolean.
func (c *Context) Bool(t *smt.Term) *Value { return c.Leaf(t) }

// Leaf makes the Boolean, the integer or the member of an abstract set that a term stands for.
func (c *Context) Leaf(t *smt.Term) *Value {
	v := c.leaves[t]
	switch {
	case v != nil:
		return v
	case t.Sort == smt.Bool:
		v = c.Of(&Item{Form: Truth, Term: t})
	case t.Sort != smt.Int:
		v = c.Of(&Item{Form: Member, Term: t})
	case t.Op == smt.OpNum && t.Num.IsInt64():
		v = c.Int(t.Num.Int64())
	default:
		v = c.Of(&Item{Form: Number, Term: t})
	}
	c.leaves[t] = v
	return v
}

// Int makes an integer.
func (c *Context) Int(n int64) *Value { return c.Lift(value.FromInt(n)) }

// union makes a value of alternatives whose classes differ.
func (c *Context) union(alts []Alt) *Value {
	alts = slices.DeleteFunc(alts, func(a Alt) bool { return a.Guard == c.False })
	if sure := slices.IndexFunc(alts, func(a Alt) bool { return a.Guard == c.True }); sure >= 0 {
		alts = alts[sure : sure+1]
	}
	v := &Value{Alts: alts}
	switch len(alts) {
	case 0:
		return None
	case 1:
		alts[0].Guard = c.True
		v.Known = c.concrete(alts[0].Item)
	}
	if v.Known == nil {
		for _, a := range alts {
			v.free = a.appendFree(appendMissing(v.free, a.Guard.Free, nil))
		}
	}
	return v
}

func (it *Item) appendFree(free []*smt.Term) []*smt.Term {
	for _, t := range []*smt.Term{it.Term, it.Len} {
		if t != nil {
			free = appendMissing(free, t.Free, nil)
		}
	}
	for _, e := range it.Entries {
		free = appendMissing(appendMissing(free, e.Guard.Free, e.Vars), e.Key.free, e.Vars)
		if e.Val != nil {
			free = appendMissing(free, e.Val.free, e.Vars)
		}
	}
	return free
}

func appendMissing(list, more, except []*smt.Term) []*smt.Term {
	for _, v := range more {
		if !slices.Contains(list, v) && !slices.Contains(except, v) {
			list = append(list, v)
		}
	}
	return list
}

// concrete returns the item's value if it has just one.
func (c *Context) concrete(it *Item) value.Value {
	switch {
	case it.Form == Constant:
		return it.Const
	case it.Term == c.True || it.Term == c.False:
		return value.Bool(it.Term == c.True)
	case it.Term != nil && it.Term.Op == smt.OpNum:
		return value.FromBig(it.Term.Num)
	case it.Term != nil || !it.IsListed():
		return nil
	case slices.ContainsFunc(it.Entries, func(e Entry) bool { return e.Guard != c.True || e.Val != nil && e.Val.Known == nil }):
		return nil
	}
	var keys, vals []value.Value
	for _, e := range it.Entries {
		keys = append(keys, e.Key.Known)
		if e.Val != nil {
			vals = append(vals, e.Val.Known)
		}
	}
	if it.Form == Set {
		return value.SortedSet(keys)
	}
	return value.FuncOn(value.SortedSet(keys), vals)
}

// rowOf names the domain of a function if it is that of a tuple or a record for certain.
func (c *Context) rowOf(it *Item) string {
	if it.Form != Function || !it.IsListed() {
		return ""
	}
	tuple, fields := true, []byte{'['}
	for i, e := range it.Entries {
		tuple = tuple && e.Key.Known == value.Value(value.Int(i+1))
		if e.Guard != c.True || !tuple && (e.Key.Known.Kind() != value.KindString || i > 0 && len(fields) == 1) {
			return ""
		}
		if !tuple {
			fields = strconv.AppendQuote(fields, e.Key.Known.(*value.Atom).Text())
		}
	}
	if tuple {
		return "<" + strconv.Itoa(len(it.Entries))
	}
	return string(fields)
}
