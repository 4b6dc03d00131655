// Package spill holds the bulk of an enumeration: in memory while that lasts, and then on disk.
//
// Its memory lies outside Go's heap, so it is counted exactly and the garbage collector does not double it. Its files
// lose their names as soon as they are open, so none is left behind however the process ends.
package spill

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"kinduct/internal/base/machine"
)

// The errors of a Space that is used up.
var (
	ErrMemory = errors.New("the memory is used up")
	ErrDisk   = errors.New("the disk allowance is used up")
)

// Limits are in bytes.
type Limits struct {
	Memory   int64  // for the Space
	Resident int64  // for the whole process, which mapped files are kept to
	Disk     int64  // 0 for none
	Folder   string // empty for the system's temporary folder
}

// Space is the memory and disk of one search. It is safe for concurrent use.
type Space struct {
	limits Limits
	paged  atomic.Bool // some array lies in a file

	mu                   sync.Mutex // also guards the logs
	memory, disk         int64
	peakMemory, peakDisk int64
	trimmed              time.Time
	unpaged              int64 // what was resident after the last release of the files
	logs                 map[*Log]bool
	blocks               map[*byte]block
	files                map[*file]bool
}

type block struct {
	bytes []byte
	file  *file // nil for plain memory
}

// file counts its size against the disk limit, unless it is a part of a checkpoint.
type file struct {
	*os.File
	size      int64
	temporary bool
}

// NewSpace makes a space, which the caller closes.
func NewSpace(limits Limits) *Space {
	return &Space{limits: limits, logs: map[*Log]bool{}, blocks: map[*byte]block{}, files: map[*file]bool{}}
}

// Close frees all that was made in the space, none of which may be used again.
func (s *Space) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for start := range s.blocks {
		s.free(start)
	}
	for f := range s.files {
		s.close(f)
	}
}

// Peak gives the most memory and disk that were in use.
func (s *Space) Peak() (memory, disk int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.peakMemory, s.peakDisk
}

// The methods below are called with mu held.

// room is the memory that is free. If that is less than wanted, the logs first go to disk: they cost least there.
func (s *Space) room(wanted int64) (int64, error) {
	if s.limits.Memory-s.memory < wanted && s.limits.Disk > 0 {
		for l := range s.logs {
			if err := l.evict(); err != nil {
				return 0, err
			}
		}
	}
	return s.limits.Memory - s.memory, nil
}

func (s *Space) allocate(size int) ([]byte, error) {
	bytes, err := machine.Map(size)
	if err != nil {
		return nil, ErrMemory
	}
	s.blocks[&bytes[0]] = block{bytes: bytes}
	s.memory += int64(size)
	s.peakMemory = max(s.peakMemory, s.memory)
	return bytes, nil
}

// free ignores what is not the start of a block.
func (s *Space) free(start *byte) {
	b, ok := s.blocks[start]
	if !ok {
		return
	}
	delete(s.blocks, start)
	if machine.Unmap(b.bytes); b.file != nil {
		s.close(b.file)
	} else {
		s.memory -= int64(len(b.bytes))
	}
}

func (s *Space) create() (*file, error) {
	if s.limits.Disk == 0 {
		return nil, ErrMemory
	}
	f, err := os.CreateTemp(s.limits.Folder, ".kinduct-")
	if err != nil {
		return nil, s.describe(err)
	}
	os.Remove(f.Name())
	created := &file{File: f, temporary: true}
	s.files[created] = true
	return created, nil
}

func (s *Space) write(f *file, data []byte) error {
	if f.temporary && s.disk+int64(len(data)) > s.limits.Disk {
		return ErrDisk
	}
	if _, err := f.WriteAt(data, f.size); err != nil {
		return s.describe(err)
	}
	if f.size += int64(len(data)); f.temporary {
		s.disk += int64(len(data))
		s.peakDisk = max(s.peakDisk, s.disk)
	}
	return nil
}

func (s *Space) close(f *file) {
	delete(s.files, f)
	if f.Close(); f.temporary {
		os.Remove(f.Name()) // Windows does not remove an open file
		s.disk -= f.size
	}
}

// describe leaves out the name of the file, which is gone.
func (s *Space) describe(err error) error {
	return fmt.Errorf("cannot write in %s: %w", cmp.Or(s.limits.Folder, os.TempDir()), cmp.Or(errors.Unwrap(err), err))
}
