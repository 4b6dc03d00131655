// Package private lets a public type carry data that only this module can reach.
//
// Every exported field of the Go API is a promise. The command line is built on that API, but needs more than
// is worth promising. A public struct embeds a Part under an unexported name, and Of opens it.
package private

// Part holds a T, and has no exported field or method that embedding could promote.
type Part[T any] struct{ data T }

// New returns the Part that holds data.
func New[T any](data T) Part[T] { return Part[T]{data} }

func (p *Part[T]) open() *T { return &p.data }

// Of returns the data of the Part that a struct embeds.
func Of[T any](owner interface{ open() *T }) *T { return owner.open() }
