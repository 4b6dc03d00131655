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

// The facts about sums that a query gets. Each brings witnesses, on which the solver instantiates every hypothesis.
const (
	// PairsOfSums is enough for the differences of nine sums.
	PairsOfSums = 36
	// TriplesOfSums is enough to split any of five sums into two others.
	TriplesOfSums = 30
)

// Simplification in context, which visits a shared term anew under each set of assumptions.
const (
	// SimplifyWork is the visits for a whole formula: some ten times what an invariant of a dozen lines takes.
	SimplifyWork = 50_000
	// GuardWork is the visits for the failures under one guard, which is done at every level of an expression.
	GuardWork = 1_000
	// SplitsPerQuantifier is enough for two indexes into the sequence of one member. Each may double the quantifier.
	SplitsPerQuantifier = 4
)

// TriggerWeight is Z3's weight of a fact about all the sets of a family, and twice that of one about pairs of them. Such
// a fact brings a witness, of which the hypotheses make new sets without end. Z3 puts an instance off once its weight and
// those of its ancestors pass 10, and drops it past 20. Raft gains from a higher one, but Byzantine quorums need two
// such facts in a row.
const TriggerWeight = 4

// WorkPerCVC5Unit makes a limit last about as long under cvc5, which counts some 200 units in a millisecond.
const WorkPerCVC5Unit Work = 20

// SetsInTriples is how many counted sets are taken three at a time one by one, and not family by family: two quorums
// before a step and two after it, the faulty members, and one more.
const SetsInTriples = 6

// ProductDepth is how many levels of sums and conditions a product is multiplied into: enough for (2 * N + 1) times a
// count that a step changes by one. Each may multiply its size.
const ProductDepth = 5

// LateWeight is past the 10 up to which Z3 instantiates at once, and leaves room below 20 for what follows. On the facts
// about two families of quorums it takes the hardest obligations of Raft from over 400,000 units of work to under 150,000.
const LateWeight = 14
