package spill

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"kinduct/internal/tla/value"
)

func newSpace(t *testing.T, memory, disk int64) *Space {
	t.Helper()
	folder := t.TempDir()
	s := NewSpace(Limits{Memory: memory, Disk: disk, Folder: folder})
	t.Cleanup(func() {
		if s.Close(); s.memory != 0 || s.disk != 0 {
			t.Errorf("%d bytes of memory and %d of disk are not accounted for", s.memory, s.disk)
		}
		if left, _ := os.ReadDir(folder); len(left) > 0 {
			t.Errorf("%v is left behind", left)
		}
	})
	return s
}

func TestEachFingerprintIsNewOnce(t *testing.T) {
	const n = 150_000
	for _, memory := range []int64{256 << 10, 64 << 20} {
		space := newSpace(t, memory, 1<<30)
		set := space.NewSet()
		var told [n]atomic.Int32
		var group sync.WaitGroup
		for worker := range uint64(3) {
			hand, random := set.Hand(), rand.New(rand.NewPCG(worker, 0))
			group.Go(func() {
				for i := range n {
					for _, member := range []int{i, random.IntN(i + 1)} {
						added, err := hand.Add(value.Mix(uint64(member)))
						if err != nil {
							t.Error(err)
							return
						} else if added {
							told[member].Add(1)
						}
					}
				}
			})
		}
		group.Wait()
		for i := range told {
			if told[i].Load() != 1 {
				t.Fatalf("%d was new %d times", i, told[i].Load())
			}
		}
		known := make([]bool, 1)
		set.Hand().Recall([]uint64{value.Mix(n)}, known)
		if peak, disk := space.Peak(); set.Len() != n || known[0] || peak > memory || (disk > 0) != (memory < 8*n) {
			t.Errorf("%d members in %d bytes, and %d on disk", set.Len(), peak, disk)
		}
	}
}

func TestSetStopsAtItsLimits(t *testing.T) {
	for disk, want := range map[int64]error{0: ErrMemory, 1 << 20: ErrDisk} {
		hand := newSpace(t, 256<<10, disk).NewSet().Hand()
		var err error
		for i := uint64(0); err == nil && i < 1<<20; i++ {
			_, err = hand.Add(value.Mix(i))
		}
		if !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestLogAndArrayKeepTheirContents(t *testing.T) {
	space, random := newSpace(t, 4*pageSize, 1<<30), rand.NewChaCha8([32]byte{})
	log := space.NewLog()
	var want, array []byte
	for range 40 {
		data := make([]byte, random.Uint64()%(pageSize/2))
		random.Read(data)
		if offset, err := log.Append(data); err != nil || offset != int64(len(want)) {
			t.Fatal(offset, err)
		}
		want, array = append(want, data...), Append(space, array, data...)
		from := int64(random.Uint64() % uint64(len(want)))
		got, err := io.ReadAll(io.NewSectionReader(log, from, log.Size()))
		if err != nil || !bytes.Equal(got, want[from:]) || !bytes.Equal(array, want) {
			t.Fatalf("at %d of %d: %v", from, len(want), err)
		}
	}
	if !space.paged.Load() {
		t.Error("the array never went to disk")
	}
}

func TestOpenedLogIsCutToItsMarkAndChecked(t *testing.T) {
	space, path := newSpace(t, 1<<20, 0), filepath.Join(t.TempDir(), "log")
	log, err := space.OpenLog(path, Mark{})
	if err != nil {
		t.Fatal(err)
	}
	log.Append([]byte("kept"))
	mark, _ := log.Sync()
	log.Append([]byte("lost"))
	log.Sync()
	log.Close()
	if _, err := space.OpenLog(path, mark); err != nil {
		t.Fatal(err)
	}
	if got, _ := os.ReadFile(path); string(got) != "kept" {
		t.Errorf("got %q", got)
	}
	for _, damaged := range []string{"kep", "kapt"} {
		os.WriteFile(path, []byte(damaged), 0o666)
		if _, err := space.OpenLog(path, mark); !errors.Is(err, ErrDamaged) {
			t.Errorf("%q gives %v", damaged, err)
		}
	}
}
