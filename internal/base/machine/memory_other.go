//go:build !linux

package machine

func memory() int64 { return unknownMemory }

// Resident is the memory that the process holds now, which only Linux tells.
func Resident() int64 { return 0 }

// Release is left to the system.
func Release([]byte) {}

// UseHugePages is left to the system.
func UseHugePages([]byte) {}
