//go:build unix && !linux

package process

import "syscall"

// attributes puts the child in a group of its own, out of reach of the terminal's Ctrl-C.
func attributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }
