// Package value holds the concrete values of TLA+.
package value

// Value is an immutable TLA+ value.
type Value interface {
	String() string
}
