package tuning

// The instances of a constant that is a set of sets and is left open. They serve the search for faults and lemmas.
const (
	// QuorumSystemsPerSize is how many values are kept for each size. Three members have 14 kinds of system
	// in which any two quorums meet.
	QuorumSystemsPerSize = 16
	// QuorumSystemsTried bounds the values on which the ASSUMEs are evaluated, for each size.
	QuorumSystemsTried = 400
	// QuorumsInASystem admits the majorities of nine members. An ASSUME about all pairs is quadratic in it.
	QuorumsInASystem = 128
)
