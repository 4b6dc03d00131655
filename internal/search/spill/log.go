package spill

import (
	"errors"
	"hash/crc32"
	"io"
	"os"
)

const pageSize = 256 << 10

// Log is a sequence of bytes that grows at its end. It lies in a file, then in pages, and then in a tail.
type Log struct {
	space *Space
	file  *file // once there is one, no more pages are made
	pages [][]byte
	tail  []byte
	mark  Mark
}

// Mark identifies the contents of a log.
type Mark struct {
	Size     int64
	Checksum uint32
}

// Checksums is the table of every checksum in a checkpoint.
var Checksums = crc32.MakeTable(crc32.Castagnoli)

// ErrDamaged says that a file does not hold what was written to it.
var ErrDamaged = errors.New("it is damaged")

// NewLog makes an empty log.
func (s *Space) NewLog() *Log {
	s.mu.Lock()
	defer s.mu.Unlock()
	l := &Log{space: s}
	s.logs[l] = true
	return l
}

// OpenLog makes a log in a file that stays. The file must start with what the mark stands for, and is cut to that.
func (s *Space) OpenLog(path string, mark Mark) (*Log, error) {
	f, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	sum := crc32.New(Checksums)
	if _, err = io.CopyN(sum, f, mark.Size); err != nil || sum.Sum32() != mark.Checksum {
		err = ErrDamaged
	} else {
		err = f.Truncate(mark.Size)
	}
	if err != nil {
		f.Close()
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	l := &Log{space: s, file: &file{File: f, size: mark.Size}, mark: mark}
	s.files[l.file] = true
	return l, nil
}

// Size is the number of bytes.
func (l *Log) Size() int64 {
	l.space.mu.Lock()
	defer l.space.mu.Unlock()
	return l.mark.Size
}

// Append adds data, and returns where it starts. After an error the log can still be read, but must not be added to.
func (l *Log) Append(data []byte) (offset int64, err error) {
	l.space.mu.Lock()
	defer l.space.mu.Unlock()
	offset = l.mark.Size
	l.mark = Mark{offset + int64(len(data)), crc32.Update(l.mark.Checksum, Checksums, data)}
	for l.tail = append(l.tail, data...); len(l.tail) >= pageSize && err == nil; {
		err = l.turnPage()
	}
	return offset, err
}

func (l *Log) turnPage() error {
	s := l.space
	if l.file == nil && s.memory+pageSize <= s.limits.Memory {
		if page, err := s.allocate(pageSize); err == nil {
			l.pages = append(l.pages, page)
			l.tail = l.tail[:copy(l.tail, l.tail[copy(page, l.tail):])]
			return nil
		}
	}
	return l.flush()
}

func (l *Log) flush() error {
	err := l.needFile()
	if err == nil {
		err = l.evict()
	}
	if err == nil {
		err = l.space.write(l.file, l.tail)
	}
	if err == nil {
		l.tail = l.tail[:0]
	}
	return err
}

func (l *Log) needFile() (err error) {
	if l.file == nil {
		l.file, err = l.space.create()
	}
	return err
}

func (l *Log) evict() error {
	for ; len(l.pages) > 0; l.pages = l.pages[1:] {
		if err := l.needFile(); err != nil {
			return err
		}
		if err := l.space.write(l.file, l.pages[0]); err != nil {
			return err
		}
		l.space.free(&l.pages[0][0])
	}
	return nil
}

// Sync makes sure that an opened log is on the disk, and gives the mark by which to open it again.
func (l *Log) Sync() (Mark, error) {
	l.space.mu.Lock()
	defer l.space.mu.Unlock()
	return l.mark, errors.Join(l.flush(), l.file.Sync())
}

// ReadAt is that of io.ReaderAt.
func (l *Log) ReadAt(into []byte, offset int64) (n int, err error) {
	l.space.mu.Lock()
	defer l.space.mu.Unlock()
	var filed int64
	if l.file != nil {
		filed = l.file.size
	}
	paged := int64(len(l.pages)) * pageSize
	for read := 0; n < len(into) && err == nil; n += read {
		switch at := offset + int64(n); {
		case at >= l.mark.Size:
			return n, io.EOF
		case at < filed:
			read, err = l.file.ReadAt(into[n:min(int64(len(into)), filed-offset)], at)
		case at-filed < paged:
			read = copy(into[n:], l.pages[(at-filed)/pageSize][(at-filed)%pageSize:])
		default:
			read = copy(into[n:], l.tail[at-filed-paged:])
		}
	}
	return n, err
}

// Close frees the log. The file of an opened one stays.
func (l *Log) Close() {
	s := l.space
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, page := range l.pages {
		s.free(&page[0])
	}
	if l.file != nil {
		s.close(l.file)
	}
	delete(s.logs, l)
	l.file, l.pages, l.tail, l.mark = nil, nil, nil, Mark{}
}
