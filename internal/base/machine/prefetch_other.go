//go:build !amd64 && !arm64

package machine

// Prefetch does nothing on this processor.
func Prefetch(uintptr) {}
