package explicit

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"kinduct/internal/base/wholefile"
	"kinduct/internal/search/spill"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/value"
)

// A checkpoint is three logs that only grow, and a snapshot that says how much of each counts and holds the queue.
// It is taken with the workers idle. The logs are synced first, and the snapshot then replaces the last by a rename,
// so a run may be killed at any moment. docs/enumeration.md has the format.

const snapshotName = "search"

var logNames = [...]string{"history", "fingerprints", "notes"}

// snapshot is the first line of its file. The chunks of the two levels follow it, and then the checksum of it all.
type snapshot struct {
	Terms         terms
	Texts         [][]byte // of the atoms, whose order is a part of every set and function
	Logs          [len(logNames)]spill.Mark
	Depth         int
	Initial       int64
	Current, Next int // chunks
	Tally         tally
	Checked       []string // the goals that hold so far
	Ended         map[string]ending
}

// terms must be the same for a search to go on from another.
type terms struct {
	Hashing  uint64
	Symmetry bool
	Subject  string
}

func (s *search) terms() terms {
	names := value.NewNames()
	sample := value.NewTuple(value.NewSet(names.Str("a"), names.Model("a")), value.Int(1), value.Bool(true))
	t := terms{Hashing: spread(term(1, value.Hash(sample))), Symmetry: s.group != nil}
	if s.observer != nil {
		t.Subject = s.observer.Subject()
	}
	return t
}

// keeper takes the checkpoints. The nil keeper takes none.
type keeper struct {
	folder       string
	fingerprints *spill.Log
	due          time.Time
}

func (k *keeper) isDue() bool { return k != nil && time.Now().After(k.due) }

func (k *keeper) add(b *batch) error {
	if k == nil {
		return nil
	}
	b.bytes = b.bytes[:0]
	for _, fingerprint := range b.fingerprints {
		b.bytes = binary.LittleEndian.AppendUint64(b.bytes, fingerprint)
	}
	_, err := k.fingerprints.Append(b.bytes)
	return err
}

// save takes a checkpoint, if there is a keeper and the search has missed nothing.
func (s *search) save() {
	k := s.keeper
	if k == nil {
		return
	}
	start := time.Now()
	defer func() { k.due = time.Now().Add(max(s.budget.saveEvery, s.budget.saveShare*time.Since(start))) }()
	if s.gap != "" || s.ctx.Err() != nil {
		return
	}
	shot := snapshot{
		Terms: s.terms(), Depth: s.depth, Initial: s.history.initial, Tally: s.total(),
		Current: s.queue.current.chunks, Next: s.queue.next.chunks, Ended: map[string]ending{},
	}
	for _, text := range s.job.Instance.Names.Texts() {
		shot.Texts = append(shot.Texts, []byte(text))
	}
	for _, goal := range s.goals {
		if goal.dropped.Load() {
			shot.Ended[goal.key()] = goal.ending
		} else {
			shot.Checked = append(shot.Checked, goal.key())
		}
	}
	var err error
	for i, log := range []*spill.Log{s.history.log, k.fingerprints, s.notes.log} {
		if err == nil {
			shot.Logs[i], err = log.Sync()
		}
	}
	if err == nil {
		err = wholefile.Stream(filepath.Join(k.folder, snapshotName), func(file io.Writer) error { return s.write(file, shot) })
	}
	if err != nil {
		s.job.Board.Warn(fmt.Sprintf("A checkpoint was not taken: %v.", err))
	}
}

func (goal *watched) key() string { return goal.Kind.String() + " " + goal.Name }

func (s *search) write(file io.Writer, shot snapshot) error {
	sum := crc32.New(spill.Checksums)
	out := bufio.NewWriter(io.MultiWriter(file, sum))
	if err := json.NewEncoder(out).Encode(shot); err != nil {
		return err
	}
	var codec codec
	for _, c := range slices.Concat(slices.Concat(s.queue.current.lanes, s.queue.next.lanes)...) {
		encoded, err := codec.bytesOf(c)
		if err != nil {
			return err
		}
		binary.Write(out, binary.LittleEndian, [3]int64{c.first, int64(c.size), int64(len(encoded))})
		out.Write(encoded)
	}
	return cmp.Or(out.Flush(), binary.Write(file, binary.LittleEndian, sum.Sum32()))
}

// resume says whether the search goes on from a checkpoint. If it does not, it is ready to start.
func (s *search) resume() bool {
	folder := s.job.Options.Enumeration.Checkpoint
	if folder == "" {
		return false
	} else if isOrdered(s.job.Instance) {
		s.job.Board.Warn("The search takes no checkpoints, since they could not hold what the spec does with TLCGet and TLCSet.")
		return false
	}
	s.keeper = &keeper{folder: folder}
	defer func() { s.keeper.due = time.Now().Add(s.budget.saveEvery) }()
	path := filepath.Join(folder, snapshotName)
	shot, err := s.read(path)
	if err == nil {
		s.depth, s.earlier, s.history.initial = shot.Depth, shot.Tally, shot.Initial
		s.history.size, s.queue.width = shot.Logs[0].Size/linkBytes, s.queue.current.size
		if err := s.refill(); err != nil {
			s.fail(err)
		}
		for _, goal := range s.goals {
			if !slices.Contains(shot.Checked, goal.key()) {
				s.endAgain(goal, shot.Ended[goal.key()])
			}
		}
		s.job.Board.Stats().Add("states from the checkpoint", s.history.size)
		s.reach(s.depth - 1)
		return true
	}
	if errors.Is(err, spill.ErrMemory) || errors.Is(err, spill.ErrDisk) || errors.Is(err, syscall.ENOSPC) { // it may be sound
		s.fail(err)
		return true
	}
	if !errors.Is(err, fs.ErrNotExist) {
		s.job.Board.Warn(fmt.Sprintf("The search starts afresh, and not from the checkpoint in %s: %v.", folder, err))
	}
	s.reset()
	os.Remove(path)
	if err := s.openLogs(snapshot{}); err != nil {
		s.fail(err)
	}
	return false
}

func (s *search) openLogs(shot snapshot) error {
	for i, log := range []**spill.Log{&s.history.log, &s.keeper.fingerprints, &s.notes.log} {
		opened, err := s.space.OpenLog(filepath.Join(s.keeper.folder, logNames[i]), shot.Logs[i])
		if err != nil {
			return err
		}
		*log = opened
	}
	return nil
}

// read opens the logs and fills the queue. It makes no use of a file until all of it has been checked.
func (s *search) read(path string) (shot snapshot, err error) {
	file, err := os.Open(path)
	if err != nil {
		return shot, err
	}
	defer file.Close()
	size, _ := file.Seek(0, io.SeekEnd)
	sum := crc32.New(spill.Checksums)
	var stored uint32
	io.Copy(sum, io.NewSectionReader(file, 0, max(size-crc32.Size, 0)))
	if binary.Read(io.NewSectionReader(file, size-crc32.Size, crc32.Size), binary.LittleEndian, &stored) != nil || stored != sum.Sum32() {
		return shot, spill.ErrDamaged
	}
	in := bufio.NewReader(io.NewSectionReader(file, 0, size))
	if line, _ := in.ReadBytes('\n'); json.Unmarshal(line, &shot) != nil {
		return shot, spill.ErrDamaged
	}
	if shot.Terms != s.terms() || len(shot.Tally.Actions) != len(eval.New(s.ctx, s.job.Instance).ActionNames()) || !s.adopt(shot.Texts) {
		return shot, errors.New("it was made on other terms")
	}
	if err := s.openLogs(shot); err != nil {
		return shot, err
	}
	for i := range shot.Current + shot.Next {
		var header [3]int64
		if err := binary.Read(in, binary.LittleEndian, &header); err != nil {
			return shot, err
		}
		encoded, l := make([]byte, header[2]), &s.queue.current
		if i >= shot.Current {
			l = &s.queue.next
		}
		_, err := io.ReadFull(in, encoded)
		if err = cmp.Or(err, l.add(s.space, 0, &chunk{first: header[0], size: int(header[1])}, encoded)); err != nil {
			return shot, err
		}
	}
	return shot, nil
}

// adopt makes the atoms of an earlier run, and says whether they are in the same order.
func (s *search) adopt(texts [][]byte) bool {
	var atoms []value.Value
	for _, text := range texts {
		atoms = append(atoms, s.job.Instance.Names.Str(string(text)))
	}
	return slices.IsSortedFunc(atoms, value.Compare)
}

// refill puts the logged fingerprints back into the set.
func (s *search) refill() error {
	const most = 64
	log, hand := s.keeper.fingerprints, s.seen.Hand()
	in := bufio.NewReaderSize(io.NewSectionReader(log, 0, log.Size()), 1<<16)
	fingerprints := make([]uint64, most)
	for left := s.history.size; left > 0 && s.ctx.Err() == nil; left -= most {
		some := fingerprints[:min(left, most)]
		if err := binary.Read(in, binary.LittleEndian, some); err != nil {
			return err
		}
		for _, fingerprint := range some {
			hand.Expect(fingerprint)
		}
		for _, fingerprint := range some {
			if _, err := hand.Add(fingerprint); err != nil {
				return err
			}
		}
	}
	return nil
}
