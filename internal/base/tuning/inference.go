package tuning

// The choice of the gap in a goal's support for which lemmas are sought next. The lowest price goes first.
const (
	LikeExamples      = 12 // the latest, by which a lemma is judged
	WaryExamples      = 3  // like one another, from which even a cheap lemma should fit the variants
	WaryBias          = 3  // by which one that does not then costs more
	LemmaCostPrice    = 2  // for each level of cost at which none was found for it
	SupportDepthPrice = 1  // for each lemma between it and the goal, so that no chain of wrong guesses is followed for ever
	SubstitutePrice   = 10 // if a lemma of the right kind has fallen for it, which mostly deserves its support first
	BlockerPrice      = 1  // for each lemma that has fallen for it
	RankPrice         = 2  // for each other lemma that rules out more of the like examples than the one that it supports
	IncidentalPrice   = 6  // if that lemma rules out under half of them
)

// The work of the miner in one round, at the least effort. A million is a few tenths of a second.
const (
	GoalWork           = 16_000_000 // for one goal
	EvaluableWork      = 1_000_000  // for freedom from evaluation errors, which is a matter of types and domains
	SubstituteWork     = 2_000_000  // for another proof, where the first does not carry over
	MinerWorkPerTick   = 1000       // is charged for the solver's work in the small instance
	MinimisingShare    = 8          // the work so far is this many times what cutting a proof down may take
	Strikes            = 2          // after which a lemma that does not carry over is given up
	DoubtfulRounds     = 2          // in which a proof that does not carry over is sooner mended by a larger instance than by the solver
	SecureAfter        = 5_000_000  // of all the work, the lemmas so far are first proved for their own sake
	SecureGrowth       = 3          // times that work, they are again
	SideLemmaWork      = 100_000    // for a lemma that no goal is known to need
	CounterexampleWork = 10_000     // is charged for a query, which takes about as long
)

// The loosened shapes of a search.
const (
	FirstLengths   = 3  // that a sequence has in the first search; each entry multiplies the work of a query
	FirstSlots     = 4  // messages in a state of the first search, where any may be one; most counterexamples need two or three
	SlottedMembers = 64 // that a set of records may have, past which it has slots
	SlottedKeys    = 16 // of a bag, past which it has slots; every update rewrites all its entries
	LooseDomains   = 12 // of the functions in one place; with more it is a bag, whose keys the samples give
)

// Weakest preconditions.
const (
	PreconditionFuel     = 2000 // formulas that are evaluated or taken apart for one
	PreconditionLiterals = 24   // before any is dropped; each try is a pass over the samples
	PreconditionCost     = 10   // and more for its size
	PlainErrorCost       = 4    // up to which a clause goes before the precondition of an error
	NodesPerCost         = 12   // of that size
	PreconditionSamples  = 300  // on which literals are dropped
	EvaluationWork       = 20   // of the miner, for a whole lemma in one sample
	GenerationCost       = 2    // for each precondition that it is a precondition of, since those may go on for ever
)

// The real domain as the ally of a small instance.
const (
	BeforeAlly   = 25 * Tick  // of a query in the small instance; most that have a model find it in less
	StaleBatches = 10         // of duties, after which a session that has grown slow is renewed
	FewNeeds     = 8          // of a duty, with which the real domain is seldom lost
	AllyWork     = 40 * Tick  // for one action on the real domain
	AllyCredit   = 200 * Tick // that may be lost there before the search does without it
	AllyGain     = 10 * Tick  // that each duty which it settles earns back
)

// The values of integers at which samples are taken.
const (
	Horizon           = 3   // of Nat, where a step chooses from it: enough for three ballots after the first
	ValuesPerConstant = 2   // more instances for each, so that a bound is tight at independent values of them
	ValueSpread       = 3   // by which a value may pass the model file's
	ValueTries        = 200 // draws, most of which the ASSUMEs may rule out
)

// Linear and existential lemmas, and the sheets that they are found in.
const (
	SheetWeight         = 3      // of the variables at the least effort: a message and a member, or three members
	SheetSamples        = 300    // whose rows a sheet starts with
	SheetRows           = 1500   // at the start, since each candidate is compared with them
	SheetTargets        = 12     // rows of one counterexample; the rest are mostly mirror images
	SheetQuantities     = 160    // counts and sums; the elimination is cubic in them
	SheetWork           = 40_000 // for one source, sheet and level
	MostPopulations     = 10     // of a sheet
	PopulationTests     = 48     // of one member; selections are quadratic in them
	HarvestNumerals     = 3      // of the spec that a bound may have
	LawCost             = 3      // of an equation, which seldom holds by accident
	GuardedLawCost      = 1      // more for one that holds only in some phase
	CountingSurcharge   = 6      // for one with no counter
	BoundTerms          = 5      // in the search, which is exponential in them; widening adds more
	BoundGuards         = 3      // likewise
	MostBoundCost       = 12     // past which bounds are mostly accidents
	WidenedCubes        = 16     // combinations of labels past which no further literal of a lemma is widened
	RelationFillings    = 60     // of a definition that compares two things: all pairs of eight
	PlainPatternNodes   = 20     // up to which a guard of the spec costs no more for its size
	PatternNodesPerCost = 6      // past that; a long guard is seldom a lasting fact, and slows every query
	ChosenTermCost      = 3      // of a term of the spec with a CHOOSE, unless a property has it
	InnerTermCost       = 5      // of a term that is only a step in the definition of another
	EndCost             = 4      // of the first or last entry of a sequence, where a lemma about every entry is mostly what is needed
	StrangerCost        = 1      // of a term that the spec never compares with the others of a bound
	SourceDelay         = 2      // by which bounds and existentials cost more, since they take far longer to find than clauses
	SourceTries         = 4      // lemmas that one source and sheet give at a level, in the look for one that fits the variants
	ReserveBias         = 3      // by which one that does not fit them costs more
	SomeoneCost         = 3      // of an existential quantifier, and 1 for each of its tests
	SomeoneLiterals     = 6      // guards and quantifiers in one lemma
)

// BoundCost is that of a bound, by the number of its terms.
var BoundCost = [BoundTerms]int{5, 5, 5, 6, 7}
