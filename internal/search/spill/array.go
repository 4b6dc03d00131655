package spill

// Arrays are for algorithms that read at random. One that memory has no room for is a mapped file, which the system
// pages in and out. An array's elements must hold no pointers, and it must not be used once it is freed.

import (
	"time"
	"unsafe"

	"kinduct/internal/base/machine"
)

// Exhausted is what Make and Append panic with if there is no room.
type Exhausted struct{ Err error }

const (
	// heapArray is the most bytes of an array that is left to the garbage collector.
	heapArray = 64 << 10
	// stride is the bytes that are copied between two calls of Trim.
	stride = 4 << 20
	// trimEvery is a time in which page faults bring in no more than a few megabytes.
	trimEvery = 500 * time.Microsecond
)

// Make is make([]T, n), for an array that is mostly used near where it last was. If there is a disk, such arrays
// leave most of the memory to the scattered ones, and to the pages of files.
func Make[T any](s *Space, n int) []T { return makeArray[T](s, n, s.limits.Memory*2/3) }

// MakeScattered is Make for an array that is used all over, and so is very slow on disk.
func MakeScattered[T any](s *Space, n int) []T { return makeArray[T](s, n, 0) }

func makeArray[T any](s *Space, n int, spare int64) []T {
	size := n * int(unsafe.Sizeof(*new(T)))
	if size <= heapArray {
		return make([]T, n)
	}
	bytes, err := s.array(size, spare)
	if err != nil {
		panic(Exhausted{err})
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&bytes[0])), n)
}

// Append is append, for a slice that starts where its array does. It frees the array if it moves.
func Append[T any](s *Space, list []T, items ...T) []T {
	if len(list)+len(items) > cap(list) {
		list = Grow(s, list, len(list)/2+len(items)+16)
	}
	return append(list, items...)
}

// Grow makes room for so many more items in such a slice, and for no others.
func Grow[T any](s *Space, list []T, more int) []T {
	if len(list)+more <= cap(list) {
		return list
	}
	larger := Make[T](s, len(list)+more)[:len(list)]
	step := stride / int(unsafe.Sizeof(*new(T)))
	for i := 0; i < len(list); i += step {
		copy(larger[i:], list[i:min(i+step, len(list))])
		s.Trim()
	}
	Free(s, list)
	return larger
}

// Free gives back the array at whose start a slice lies.
func Free[T any](s *Space, list []T) {
	if cap(list)*int(unsafe.Sizeof(*new(T))) > heapArray {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.free((*byte)(unsafe.Pointer(unsafe.SliceData(list))))
	}
}

func (s *Space) array(size int, spare int64) ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	wanted := int64(size)
	if s.limits.Disk > 0 {
		wanted += spare
	}
	if room, err := s.room(wanted); err != nil {
		return nil, err
	} else if room >= wanted {
		bytes, err := s.allocate(size)
		machine.UseHugePages(bytes)
		return bytes, err
	}
	f, err := s.create()
	if err != nil {
		return nil, err
	}
	// Writing to a hole on a full disk would kill the process, so the file has none.
	zeros := make([]byte, heapArray)
	for f.size < int64(size) && err == nil {
		err = s.write(f, zeros)
	}
	var bytes []byte
	if err == nil {
		bytes, err = machine.MapFile(f.File, size)
	}
	if err != nil {
		s.close(f)
		return nil, err
	}
	s.blocks[&bytes[0]] = block{bytes, f}
	s.paged.Store(true)
	return bytes, nil
}

// Trim keeps the process within its resident limit. Whoever uses arrays calls it after every few hundred accesses.
func (s *Space) Trim() {
	if !s.paged.Load() {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if time.Since(s.trimmed) < trimEvery {
		return
	}
	// The files get a share even if the rest of the process leaves them none, or every access would be a page fault.
	if s.trimmed = time.Now(); machine.Resident() < max(s.limits.Resident, s.unpaged+s.limits.Memory/4) {
		return
	}
	defer func() { s.unpaged = machine.Resident() }()
	for _, b := range s.blocks {
		if b.file != nil {
			machine.Release(b.bytes)
		}
	}
}
