package process

import "syscall"

// attributes puts the child in a group of its own, out of reach of the terminal's Ctrl-C, and has the kernel
// kill it if this program dies.
func attributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
