package explicit

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"kinduct/internal/search/engine"
)

const cube = `VARIABLES x, y, s
Init == x = 0 /\ y = 0 /\ s = [name |-> "", z |-> 0]
Next == \/ x' = (x + 1) % 50 /\ UNCHANGED <<y, s>>
        \/ y' = (y + 1) % 50 /\ UNCHANGED <<x, s>>
        \/ s' = [s EXCEPT !.z = (@ + 1) % 50, !.name = IF s.z = 49 THEN "" ELSE ToString(s.z)] /\ UNCHANGED <<x, y>>
Early == x < 3
Late == x + y + s.z < 140
`

const cubeVerdicts = "Early violated 4, Late violated 141, Deadlock proved, Evaluation proved, 125000 states"

// runCube leaves the Space so little memory that all of the search goes through the disk.
func runCube(ctx context.Context, t *testing.T, enumeration engine.Enumeration, listener func(engine.Progress)) *engine.Board {
	t.Helper()
	job := newJob(t, cube, "INVARIANTS Early Late", engine.Options{Workers: 2, KeepGoing: true, Enumeration: enumeration})
	job.Board.Listen(listener)
	b := newBudget(job.Options)
	b.Memory, b.queue, b.saveEvery, b.saveShare, b.reportEvery = 400<<10, 1<<10, 20*time.Millisecond, 1, 0
	explore(ctx, job, nil, b)
	return job.Board
}

func figure(board *engine.Board, name string) int64 {
	for _, f := range board.Stats().Figures() {
		if f.Name == name {
			return f.Count
		}
	}
	return 0
}

func TestSearchGoesOnToDisk(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	board := runCube(t.Context(), t, engine.Enumeration{DiskMB: engine.AutoDisk}, nil)
	if got := summary(board); got != cubeVerdicts || figure(board, "bytes of states on disk") == 0 {
		t.Errorf("got %s", got)
	}
	board = runCube(t.Context(), t, engine.Enumeration{DiskMB: 1}, nil)
	if outcome := board.Outcome(board.Goals()[1]); outcome.Depth == 0 || !strings.Contains(outcome.Reason, "disk limit of 1 MB") {
		t.Errorf("got %+v", outcome)
	}
	if left, _ := os.ReadDir(folder); len(left) > 0 {
		t.Errorf("%v is left behind", left)
	}
}

func TestSearchGoesOnFromACheckpoint(t *testing.T) {
	options := engine.Enumeration{DiskMB: engine.AutoDisk, Checkpoint: t.TempDir()}
	for _, stopAt := range []int64{30_000, 70_000, 110_000} {
		ctx, cancel := context.WithCancel(t.Context())
		runCube(ctx, t, options, func(p engine.Progress) {
			if p.Distinct > stopAt {
				cancel()
			}
		})
		cancel()
	}
	board := runCube(t.Context(), t, options, nil)
	if got, kept := summary(board), figure(board, "states from the checkpoint"); got != cubeVerdicts || kept == 0 || kept == 125_000 {
		t.Errorf("got %s, with %d states from the checkpoint", got, kept)
	}
	for _, name := range []string{snapshotName, "fingerprints"} {
		path := filepath.Join(options.Checkpoint, name)
		data, _ := os.ReadFile(path)
		data[len(data)/2] ^= 1
		os.WriteFile(path, data, 0o666)
		board := runCube(t.Context(), t, options, nil)
		if got := summary(board); got != cubeVerdicts || !strings.Contains(fmt.Sprint(board.Warnings()), "damaged") {
			t.Errorf("with %s damaged: %s, %v", name, got, board.Warnings())
		}
	}
}
