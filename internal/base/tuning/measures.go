package tuning

// The inference of measures, and of the invariants that an argument from fairness lacks.
const (
	TailSmallSet, TailLargeInteger = 2, 5 // in the first sampled instance, most of whose rare steps are then seen
	TailLargeSet, TailSmallInteger = 4, 3 // in the second, which refutes what holds of two members by accident

	TailFreshOdds      = 6             // one walk in so many starts from Init
	TailSuccessors     = 2             // drawn for each action, which may have several cases
	TailStates         = 300           // of each instance, whose steps are sampled at first; each further argument doubles them
	TailIdleWalks      = 8             // in a row from Init with no state left to start from, after which the instance is taken to have no more
	TailWalkLength     = 40            // steps, which take a small instance to its end, or through several rounds
	StepEvaluation     = 200_000       // the evaluator's work for a claim on one step, and for the steps of ten states
	TailEvaluation     = 4_000_000     // the evaluator's work for one term on all the steps
	PlaceValues        = 60            // that tell what a place can hold
	PlaceLabels        = 16            // of one place; with more, they are data
	PlaceBounds        = 6             // that each number is compared with
	MeasureTerms       = 400           // in one search; the cheapest are kept
	MeasureSums        = 2             // nested in one term; the solver seldom gets through more
	SumCost            = 4             // of a sum, beside 1 for a plain term, since it is much harder for the solver
	MeasureWeight      = 4             // terms in one measure; a lexicographic order does the rest
	MeasureSearch      = 20_000        // partial sums that one search visits
	MeasureTries       = 5             // that go to the solver at one point of an argument; the others mostly say the same
	MeasuresPerCase    = 12            // the longest lexicographic order
	LateMeasures       = 4             // that may rise at first; each costs a split and an ENABLED
	HastyArgumentLimit = 50 * Tick     // of a query before any invariant is inferred, when many claims are false only in unreachable states
	ArgumentLimit      = 200 * Tick    // of a query after that, doubled for each further argument
	ConjectureTries    = 4             // arguments, each of which may rest on other conjectures than the last
	ConjectureWork     = 30_000 * Tick // for the proof of one argument's conjectures, which may well be beyond the miner
)
