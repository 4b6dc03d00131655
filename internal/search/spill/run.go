package spill

// The fingerprints that have left memory are in one sorted file. A blocked Bloom filter (Putze, Sanders and Singler,
// 2007) says of most others that they are not there, and an index finds the one block to read for the rest.

import (
	"slices"
	"unsafe"

	"kinduct/internal/base/machine"
)

const (
	blockWords = 256
	mergeWords = 128 * blockWords
)

type run struct {
	file   *file
	index  []uint64 // the first of each block
	filter []uint64
}

// leastBits is the bits of the filter for a fingerprint below which it passes over 1% of the others.
const leastBits = 12

// sign gives a fingerprint's word of the filter, which its high bits choose, and the bits in it, from its low ones.
func (r *run) sign(fingerprint uint64) (word *uint64, mask uint64) {
	for shift := 0; shift < 30; shift += 6 {
		mask |= 1 << (fingerprint >> shift & 63)
	}
	return &r.filter[place(fingerprint, uint64(len(r.filter)))], mask
}

func (r *run) has(fingerprint uint64, buffer *[]uint64) (bool, error) {
	if word, mask := r.sign(fingerprint); *word&mask != mask {
		return false, nil
	}
	after, found := slices.BinarySearch(r.index, fingerprint)
	if found || after == 0 {
		return found, nil
	}
	if *buffer == nil {
		*buffer = make([]uint64, blockWords)
	}
	block, err := r.read(*buffer, int64(after-1)*blockWords)
	_, found = slices.BinarySearch(block, fingerprint)
	return found, err
}

// read fills the buffer, or as much of it as the file has left.
func (r *run) read(buffer []uint64, from int64) ([]uint64, error) {
	if r.file == nil {
		return nil, nil
	}
	buffer = buffer[:min(int64(len(buffer)), r.file.size/8-from)]
	_, err := r.file.ReadAt(asBytes(buffer), 8*from)
	return buffer, err
}

func (r *run) close(s *Space) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.free(&asBytes(r.filter)[0]); r.file != nil {
		s.close(r.file)
	}
}

func (s *Space) newRun() (*run, error) {
	wanted := s.limits.Memory * 3 / 10
	room, err := s.room(wanted)
	if err != nil {
		return nil, err
	}
	words := max(min(wanted, room), heapArray) / 8
	filter, err := s.words(int(words))
	if err != nil {
		return nil, err
	}
	return &run{filter: filter}, nil
}

// words is allocate for a table that is read all over.
func (s *Space) words(n int) ([]uint64, error) {
	bytes, err := s.allocate(8 * n)
	if err != nil {
		return nil, err
	}
	machine.UseHugePages(bytes)
	return unsafe.Slice((*uint64)(unsafe.Pointer(&bytes[0])), n), nil
}

func (r *run) admit(fingerprints []uint64) {
	for _, fingerprint := range fingerprints {
		word, mask := r.sign(fingerprint)
		*word |= mask
	}
}

// widenFilter gives a crowded filter most of the memory of the table, which is empty. That is done once. There are
// then more merges, but they read the file in order, and each false alarm of the filter reads it at random.
func (s *Set) widenFilter() error {
	r, space := s.old, s.space
	total := len(s.slots) + len(r.filter)
	slots := total / 4
	if r.file.size/8*leastBits < int64(64*len(r.filter)) || slots >= len(s.slots) || slots < 4*overflow {
		return nil
	}
	// The new blocks are not resident before the old ones are gone.
	defer func(peak int64) { space.peakMemory = max(peak, space.memory) }(space.peakMemory)
	table, err := space.words(slots)
	if err != nil {
		return nil
	}
	filter, err := space.words(total - slots)
	if err != nil {
		space.free(&asBytes(table)[0])
		return nil
	}
	space.free(&asBytes(s.slots)[0])
	space.free(&asBytes(r.filter)[0])
	s.slots, s.places, r.filter = table, uint64(slots-overflow), filter
	buffer := make([]uint64, mergeWords)
	for from := int64(0); from < r.file.size/8; from += mergeWords {
		some, err := r.read(buffer, from)
		if err != nil {
			return err
		}
		r.admit(some)
	}
	return nil
}

// merge replaces the file by one that also has some sorted fingerprints.
func (s *Set) merge(fresh []uint64) (err error) {
	space := s.space
	if s.old == nil {
		if s.old, err = space.newRun(); err != nil {
			return err
		}
	}
	r := s.old
	r.admit(fresh)
	merged, err := space.create()
	if err != nil {
		return err
	}
	var index, old []uint64
	var read int64
	in, out := make([]uint64, mergeWords), make([]uint64, 0, mergeWords)
	for more := true; more; out = out[:0] {
		for more && len(out) < mergeWords {
			if len(old) == 0 {
				if old, err = r.read(in, read); err != nil {
					return err
				}
				read += int64(len(old))
			}
			switch {
			case len(old) > 0 && (len(fresh) == 0 || old[0] < fresh[0]):
				out, old = append(out, old[0]), old[1:]
			case len(old) > 0 && old[0] == fresh[0]:
				old = old[1:]
			case len(fresh) > 0:
				out, fresh = append(out, fresh[0]), fresh[1:]
			default:
				more = false
			}
		}
		for i := 0; i < len(out); i += blockWords {
			index = append(index, out[i])
		}
		if err := space.write(merged, asBytes(out)); err != nil {
			return err
		}
	}
	if r.file != nil {
		space.close(r.file)
	}
	r.file, r.index = merged, index
	return nil
}
