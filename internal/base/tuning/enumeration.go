package tuning

// The cache of steps and predicates. Work is in the evaluator's units, of about 20 ns.
const (
	// RecordingCost is the work of recording an evaluation and keeping the result. A part of a formula records
	// only while its hits have saved that much.
	RecordingCost = 24
	// RecordingCredit is the work that each part is advanced, and the most that it can save up.
	RecordingCredit = 4096 * RecordingCost
	// StepWork is what a step costs that is evaluated, beyond the loops and calls that the evaluator counts.
	StepWork = 6
	// MissCost is the work of a look-up that finds nothing. A part that runs into debt by it stops looking for a time.
	MissCost = 3
	// ShortestSleep and LongestSleep bound that time, in evaluations. It doubles each time.
	ShortestSleep, LongestSleep = 1 << 13, 1 << 18
	// CacheAfter is the states that are evaluated before any is recorded. Most searches end sooner.
	CacheAfter = 64
	// WidestSplit is the largest domain for which each member gets a tree of its own.
	WidestSplit = 256
	// ShortestCacheLife is the states that a cache must last before it is full. One that does not is given up.
	ShortestCacheLife = 256
)

// How an enumeration shares out its memory limit. What is left is for the program and the garbage collector.
const (
	// MachineShare is the part of the machine's memory that is the default limit. The solvers need some too.
	MachineShare = 0.5
	// HeapShare is the part of the limit that is kept for Go's heap, and MostHeap the most bytes that are.
	HeapShare, MostHeap = 0.4, 1 << 30
	// ProgramShare is the part that is kept for the code and the model, and MostProgram the most bytes.
	ProgramShare, MostProgram = 0.2, 12 << 20
	// CacheShare is the part for the caches of all the workers, and MostCache the most bytes for one.
	CacheShare, MostCache = 1.0 / 16, 48 << 20
	// QueueShare is the part for states that wait as values, and MostQueue the most bytes. The others are encoded.
	QueueShare, MostQueue = 1.0 / 32, 32 << 20
	// BallastShare is the part for garbage, and MostBallast the most bytes. With less, the collector runs all the time.
	BallastShare, MostBallast = 1.0 / 16, 48 << 20
	// TraceBytes is what each state of a trace takes for each variable, and twice more, until it has been reported.
	TraceBytes = 700
)

// SoloStates is the states up to which one worker does everything, so that small models give the same trace each time.
const SoloStates = 1000

// The walks of a simulation that runs beside other engines.
const (
	// WalksBeforeLong is the short walks that come first. Most faults that a simulation finds, it finds in these.
	WalksBeforeLong = 64
	// LongStepsPerShort is the share of the long walk. Its steps are all new ground, and it has an end.
	LongStepsPerShort = 4
	// LongestWalk is in steps, and LongWalkBytes bounds what the states of one take.
	LongestWalk, LongWalkBytes = 1 << 20, 128 << 20
	// LongWalkRepeats is the visits to each of its states, on average, past which a longer walk promises nothing.
	LongWalkRepeats = 8
	// LassoEvery is how often a short walk is searched for a lasso, which takes several times as long as the walk.
	LassoEvery = 4
)
