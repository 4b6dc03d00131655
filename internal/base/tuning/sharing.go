package tuning

import "time"

// How the portfolio shares the cores, beyond the weights.
const (
	HeadStart       = 400 * time.Millisecond // in which enumeration has all the cores; it ends on most models that were written for TLC
	LongestSilence  = time.Second            // for which an engine that was given a core, and has not asked again, is taken to be using it
	EnumerationCore = 2                      // times EnumerationWeight, which is more than all the others have, so that it keeps one of two cores
	SharedMemoryMB  = 1200                   // of an enumeration beside solvers, which leaves them room within 2 GB

	HuntNearSize  = 6               // up to which an instance is worth a search for faults; few need a larger one
	HuntFarFree   = time.Second     // on larger ones, in which most faults that need them are found
	HuntFarShare  = 0.1             // of the time after that, while a prover is at work
	HuntFarEarly  = 3 * time.Second // within which most proofs come
	HuntLateShare = 0.5             // of the time once none has
)
