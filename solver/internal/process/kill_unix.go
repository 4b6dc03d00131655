//go:build unix

package process

import (
	"os"
	"syscall"
)

// kill ends the child's whole group, since the child may be a script around the real solver.
func kill(child *os.Process) { _ = syscall.Kill(-child.Pid, syscall.SIGKILL) }
