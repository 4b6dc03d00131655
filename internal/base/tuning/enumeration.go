package tuning

// The sketch of a graph for liveness.
const (
	SketchSteps   = 1 << 13 // at most, so that searching it again after each level costs little
	SketchBatches = 1 << 9  // of LivenessBatch items for one property: some milliseconds
	SketchTrusted = 1 << 14 // states after which a sketch that clears all is likely to go on doing so, and no notes are kept
)
