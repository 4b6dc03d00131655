//go:build linux || darwin

package machine

import (
	"errors"
	"os"
	"syscall"
)

// Map gives zeroed memory that the garbage collector knows nothing of.
func Map(size int) ([]byte, error) {
	return syscall.Mmap(-1, 0, size, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
}

// MapFile is Map for the contents of a file.
func MapFile(file *os.File, size int) ([]byte, error) {
	return syscall.Mmap(int(file.Fd()), 0, size, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_SHARED)
}

// Unmap frees what Map or MapFile gave.
func Unmap(pages []byte) { syscall.Munmap(pages) }

// FreeDisk is the bytes that can still be written in a folder.
func FreeDisk(folder string) int64 {
	var info syscall.Statfs_t
	if syscall.Statfs(folder, &info) != nil {
		return 0
	}
	return int64(info.Bavail) * int64(info.Bsize)
}

// IsHeld takes a lock on a file, until it is closed or the process ends, and says if another has it.
func IsHeld(file *os.File) bool {
	return errors.Is(syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK)
}
