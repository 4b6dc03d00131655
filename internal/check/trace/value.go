package trace

import "kinduct/internal/tla/value"

// Value is a TLA+ value in a trace.
type Value struct {
	value value.Value
}

// Shape tells values with parts from one another.
type Shape uint8

// The shapes. The empty function is a Sequence.
const (
	Scalar Shape = iota // a Boolean, an integer, a string, a model value, or a set with no end
	Set
	Sequence
	Record
	Function
)

// Part is a member of a set, which is its own Key, or an entry of a sequence, record or function.
type Part struct {
	Key, Value Value
}

// String returns the value in TLA+.
func (v Value) String() string { return v.value.String() }

// Equal says whether two values of one model are the same.
func (v Value) Equal(other Value) bool { return value.Equal(v.value, other.value) }

// Shape returns the value's shape.
func (v Value) Shape() Shape {
	switch v := v.value.(type) {
	case *value.Set:
		return Set
	case *value.Func:
		if v.IsSeq() {
			return Sequence
		}
		if v.IsRecord() {
			return Record
		}
		return Function
	}
	return Scalar
}

// Parts returns the value's parts in the order of their keys.
func (v Value) Parts() []Part {
	var keys, values []value.Value
	switch v := v.value.(type) {
	case *value.Set:
		keys, values = v.Elems(), v.Elems()
	case *value.Func:
		keys, values = v.Keys(), v.Vals()
	}
	parts := make([]Part, len(keys))
	for i := range parts {
		parts[i] = Part{Value{keys[i]}, Value{values[i]}}
	}
	return parts
}

// At returns the value of the part with the given key, if there is one.
func (v Value) At(key Value) (Value, bool) {
	switch v := v.value.(type) {
	case *value.Set:
		return key, v.Has(key.value)
	case *value.Func:
		at, ok := v.At(key.value)
		return Value{at}, ok
	}
	return Value{}, false
}
