//go:build amd64 || arm64

package machine

// Prefetch starts to bring what lies at an address into the processor's cache, and does not wait. Any address will do.
func Prefetch(address uintptr)
