package engine

import (
	"io"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/source"
)

// Enumeration holds the options that only the search of the user's own model gets, and no side job.
type Enumeration struct {
	// DiskMB is what may be written once the memory is used up: 0 for nothing, or AutoDisk.
	DiskMB int
	// Checkpoint is a folder that belongs to this run and this model, or empty.
	Checkpoint string
	Coverage   bool
	// Dump, if set, receives the nodes and edges of the state graph as lines of DOT, from one goroutine at a time.
	Dump io.Writer
	// Premises are state predicates, of which the search says whether any state satisfies them.
	Premises []core.Named
}

// AutoDisk allows half of the free space.
const AutoDisk = -1

// Coverage says which parts of a spec a search exercised.
type Coverage struct {
	Actions   []ActionCount
	Unreached []Unreached // in source order
}

// ActionCount is the steps that an action took, and how many of them found a new state.
type ActionCount struct {
	Name            string
	Steps, Distinct int64
}

// Unreached is an expression that was never evaluated, though the one around it was.
type Unreached struct {
	Pos  source.Pos
	Text string
}
