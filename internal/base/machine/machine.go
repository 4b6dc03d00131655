// Package machine tells how much memory and disk the program may use, and maps memory outside Go's heap.
// Where the system cannot say or do something, it gives a modest default or an error.
package machine

import "sync"

// unknownMemory stands in for the memory of a system that does not tell.
const unknownMemory = 8 << 30

// Memory is the least of the machine's memory, the container's limit, and what `ulimit -v` and `-d` leave, in bytes.
var Memory = sync.OnceValue(memory)
