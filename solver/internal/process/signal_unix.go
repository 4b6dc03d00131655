//go:build unix

package process

import (
	"os"
	"syscall"
)

// kill ends the child's whole group, since the child may be a script around the real solver.
func kill(child *os.Process) { _ = syscall.Kill(-child.Pid, syscall.SIGKILL) }

// Suspend stops the child, or lets it go on. It is safe for concurrent use.
func (p *Process) Suspend(stop bool) {
	signal := syscall.SIGCONT
	if stop {
		signal = syscall.SIGSTOP
	}
	if !p.dead.Load() {
		_ = syscall.Kill(-p.cmd.Process.Pid, signal)
	}
}
