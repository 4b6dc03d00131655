package process

import (
	"os"
	"syscall"
)

// attributes puts the child in a group of its own, out of reach of the console's Ctrl-C.
func attributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

func kill(child *os.Process) { _ = child.Kill() }

// Suspend does nothing: Windows has no documented way to stop a process.
func (p *Process) Suspend(bool) {}
