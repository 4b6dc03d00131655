package value

import (
	"unsafe"

	"kinduct/internal/base/machine"
)

// Prefetch starts to bring a set or a function into the processor's cache.
func Prefetch(v Value) {
	if address := (*[2]uintptr)(unsafe.Pointer(&v))[1]; isCompound(v) {
		machine.Prefetch(address)
		machine.Prefetch(address + 64)
	}
}

func isCompound(v Value) bool {
	_, isFunc := v.(*Func)
	_, isSet := v.(*Set)
	return isFunc || isSet
}

// inline puts a header and its parts in one allocation, and so in one or two cache lines.
type inline[Header, Room any] struct {
	header Header
	room   Room
}

// allocate returns a zero Set or Func, and room for n parts.
func allocate[Header Set | Func](n int) (*Header, []Value) {
	switch {
	case n <= 1:
		p := new(inline[Header, [1]Value])
		return &p.header, p.room[:n:n]
	case n == 2:
		p := new(inline[Header, [2]Value])
		return &p.header, p.room[:]
	case n == 3:
		p := new(inline[Header, [3]Value])
		return &p.header, p.room[:]
	case n == 4:
		p := new(inline[Header, [4]Value])
		return &p.header, p.room[:]
	case n <= 6:
		p := new(inline[Header, [6]Value])
		return &p.header, p.room[:n:n]
	case n <= 8:
		p := new(inline[Header, [8]Value])
		return &p.header, p.room[:n:n]
	}
	return new(Header), make([]Value, n)
}
