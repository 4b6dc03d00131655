//go:build unix

package solver_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
)

// mock writes a solver that echoes as Z3 does, and runs a shell command for each check.
func mock(t *testing.T, onCheck string) string {
	return script(t, `while read -r line; do case "$line" in
'(echo "'*) line=${line#*\"}; echo "${line%\"*}";;
'(get-info'*) echo '(:rlimit 0)';;
'(check-sat'*) `+onCheck+`;;
esac; done`)
}

func script(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "mock solver")
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+text+"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestBrokenSolverGivesNoAnswer(t *testing.T) {
	for name, command := range map[string]string{
		"exits":       script(t, "exit 0"),
		"canned":      script(t, "exec yes unsat"),
		"unbalanced":  script(t, "exec yes '('"),
		"killed":      mock(t, "kill -9 $$"),
		"nonsense":    mock(t, "echo perhaps"),
		"two answers": mock(t, "echo unsat; echo unsat"),
		"error first": mock(t, `echo '(error "unknown constant")'; echo unsat`),
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t, smt.Config{Command: command})
			for range 2 {
				answer, err := s.Check(t.Context(), 0)
				var broken *smt.BrokenError
				if answer != smt.Unknown || !errors.As(err, &broken) {
					t.Fatalf("got %v, %v", answer, err)
				}
			}
		})
	}
}

func TestACrashIsUnknownUntilItRecurs(t *testing.T) {
	s := start(t, smt.Config{Command: mock(t, "ulimit -c 0; kill -SEGV $$")})
	for range 3 {
		want(t, s, smt.Unknown)
	}
	_, err := s.Check(t.Context(), 0)
	if _, broken := errors.AsType[*smt.BrokenError](err); !broken {
		t.Fatalf("the fourth crash gives %v", err)
	}
}

func TestOutOfMemoryIsUnknown(t *testing.T) {
	want(t, start(t, smt.Config{Command: mock(t, `echo '(error "out of memory")' >&2; exit 101`)}), smt.Unknown)
}

func TestHungSolverIsKilledWithItsChildren(t *testing.T) {
	pidFile := filepath.Join(t.TempDir(), "pid")
	s := start(t, smt.Config{Command: mock(t, "sleep 600 & echo $! >'"+pidFile+"'; wait")})
	if answer, err := s.Check(t.Context(), tuning.Tick); answer != smt.Unknown || err != nil {
		t.Fatalf("got %v, %v", answer, err)
	}
	pid, err := os.ReadFile(pidFile)
	if err != nil {
		t.Fatal(err)
	}
	// An orphan may stay a zombie until the system collects it.
	state, _ := exec.Command("ps", "-o", "stat=", "-p", strings.TrimSpace(string(pid))).Output()
	if strings.HasPrefix(strings.TrimSpace(string(state)), "S") {
		t.Fatalf("the solver's child is in state %s", state)
	}
}

func TestSuspendedCheckGoesOnInItsTurn(t *testing.T) {
	var asked atomic.Int32
	turn := func() bool { return asked.Add(1) > 30 }
	want(t, start(t, smt.Config{Command: mock(t, "sleep 0.1; sleep 0.1; echo sat"), Turn: turn}), smt.Sat)
	if asked.Load() <= 30 {
		t.Fatalf("the solver answered out of turn, at the %dth asking", asked.Load())
	}
}
