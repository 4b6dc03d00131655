package tuning

import "time"

// The portfolio. It alone goes by the clock, to share the cores; it steers no engine's own course.
const (
	Quantum              = 80 * time.Millisecond   // of a core for one engine: long beside the cost of suspending a solver, short beside a proof
	Silence              = 40 * time.Millisecond   // after its last asking, for which an engine still counts as wanting a core
	Opening              = 1200 * time.Millisecond // in which most proofs are found, so enumeration leaves induction a core
	Grace                = 30 * time.Second        // for which engines that cannot prove go on alone in a run with no time limit
	Straggling           = 500 * time.Millisecond  // for which a cancelled engine is waited for, so that it can say why it is stuck
	ClosingFactor        = 8                       // times the weight of an enumeration whose queue has passed its peak, since it will soon decide everything
	LargeSize            = 7                       // of a set, from which faults are sooner lifted from small instances than found
	HopelessSize         = 32                      // of a set, from which enumeration seldom ends
	HopelessMemoryMB     = 500                     // all that such an enumeration gets
	UnlistedSize         = 200                     // of a set, from which a term for each member takes too much memory
	HuntFirstBudget      = 20 * time.Millisecond   // for an instance in the first round of a hunt, which enumerates the least sizes; it doubles
	HuntSolverRound      = 4                       // the first whose budget is worth starting a solver for
	HuntInstances        = 64                      // at most, since a fault that needs a larger one is too deep to find
	LiftFactor           = 2000                    // times the search that found a fault, since it is likely to be in the large instance too
	LiftWeight           = 16                      // gives a lift most of a core
	ClearingTime         = 45 * time.Second        // for the smaller instances to be proved, or searched as deep as a fault
	ShorteningTime       = 300 * time.Millisecond  // for a shorter trace, which is only a convenience
	SettlingTime         = 3 * time.Second         // for the same search where the verdict may depend on it
	AssumptionTime       = 300 * time.Millisecond  // for the evaluator; an ASSUME about all quorums of a large set never ends, so the solver is next
	AssumptionWork       = 10_000 * Tick           // for that query, without which nothing else can start
	SweepFewestCovered   = 3                       // points that are worth a proof of their own
	SweepFailures        = 3                       // in a row, after which single points are the better use of the worker
	RuledOutPatience     = 20_000                  // the work on instances in a row that the ASSUMEs rule out: one each, and one for each member
	WorthResizing        = 5                       // the size from which a listed set is better reasoned about in small instances and abstractly
	SearchDelayPerMember = 60 * time.Millisecond   // since the larger the instance, the less a search of it promises
	LongestSearchDelay   = 5 * time.Second         // by which a proof has mostly come
	LargeSearchShare     = 0.5                     // of their usual weight, for the searches of a large instance
	InductionWeight      = 8                       // it wins most proofs
	IC3Weight            = 3                       // it wins where the lemmas are many
	EnumerationWeight    = 10                      // it is sure to end on a model that was written for TLC
	RefutationWeight     = 4                       // of an enumeration that only looks for faults
	SimulationWeight     = 0.5                     // it finds what it can find early
	HelperWeight         = 2                       // of bmc and of the hunt, which can only find faults
	Stagger              = 50 * time.Millisecond   // between the starts of side engines, so that the likeliest can win unhindered
	FadingTime           = 5 * time.Second         // in which an unrolling mostly ends, if the algorithm does
	FadedWeight          = 0.4                     // of the unrolling after that
	FairnessWeight       = 3                       // beside enumeration, which mostly decides liveness sooner
	VacuityTime          = 50 * time.Millisecond   // for the look for an initial state, which mostly ends at the first
	VacuityInstances     = 8                       // with none, before the user is warned
)

// Induction.
const (
	InductionRounds       = 7          // each double the limits, so the last allows a query over half a minute
	Glance                = 150 * Tick // the limit of a query that is expected to fail
	FirstLimit            = 600 * Tick // of a query in the first round; nearly all that succeed need less
	DefaultK              = 10         // the largest k; a greater one almost never proves what this does not
	TransferAttempts      = 4          // that one search makes on the real domains before a larger instance is the better bet
	MostMinerEffort       = 2          // past which the miner's search takes minutes for one lemma
	FirstSamples          = 1500       // steps show every action of most protocols; each round doubles them
	UsualSize             = 3          // shows most of what a protocol does, where the model file suggests none
	DirectSize            = 4          // up to which the job's own instance is small enough to search
	SizeTries             = 8          // ever larger, for an instance that satisfies the ASSUMEs
	LeastAbstract         = 2          // size from which a listed set can be left abstract
	FirstLevels           = 4          // of integers and lengths in the first search's states; each multiplies the terms of a set of records
	MinerWorkPerStep      = 200        // takes as long as a step of the sampler, so the two keep pace
	WanderSteps           = 40         // from a state that cannot be ruled out, to see whether it leads to a fault
	BreachSuccessors      = 5000       // looked at for a step that breaks a claim, since a state may have millions
	ShrinkTries           = 400        // each evaluate all hypotheses and successors
	NoisyVariants         = 2          // of a counterexample; each costs the miner another row
	VariantMembers        = 150        // tried in one set, each by an evaluation of the step
	MostFacts             = 40         // from the spec's own predicates; each is a hypothesis in every query
	FactWork              = 200_000    // of the evaluator for one of them, since a definition that nothing uses may take any time
	FactSamples           = 20         // refute most definitions that are not invariants
	FirstRoomySteps       = 1500       // in the instance with two more members, which refutes lemmas that hold by accident
	MostRoomySteps        = 16_000     // there, at the least effort
	LeastRoomySteps       = 500        // that are worth judging every lemma again for
	RoomyFreeWork         = 250_000    // of the miner is enough for an easy proof, which then pays for no more of them
	MinerWorkPerRoomyStep = 20         // earns another step after that
	HeavyWeight           = 1000       // of a counter or an existential quantifier, beside 1 for any other node: one outweighs any plain lemma
	GroundFactor          = 2          // times the limit for package ground, which makes many queries for one
	SmallSize             = 3          // up to which a listed set is proved sooner than an abstract one
	ListableSize          = 128        // past which a listed encoding takes too long to make
	UnknownsPerProof      = 2          // after which the next round, with more work, is the better bet
	SparingWork           = 15 * Tick  // for a duty without some lemma: it is seldom much harder so, or else it never ends
	SparingSlowdown       = 2          // times what it took with the lemma, on top of that
	MostMinimised         = 60         // claims, past which cutting a proof down costs more than it did
	UnlikelyAge           = 3          // at which a hypothesis that the guide did not need starts, so that it brings in terms later
	IdleAge               = 3          // of an integer that is the argument of nothing, and so seldom what a quantifier needs
	GroundTermsPerTick    = 300        // that the search reads from models, as measured
	GroundStepsPerTerm    = 100        // of evaluation take as long as one such term
	GroundOverrun         = 5          // times its limit for all its queries together, each of which is small
	InstancesPerModel     = 12         // of one quantifier; more seldom spare a round, and they bring in terms
	GroundSteps           = 200_000    // for one quantifier in one model, since nested ones take exponential time
	SearchPatience        = 4          // times the limit in the small instance, whose queries always end
	ApproachStates        = 30         // expanded on the way to each counterexample, to refute wrong guesses
	VariantBias           = 5          // by which a lemma may cost more if it rules out the variants too
	SampleDoublings       = 4          // after which more samples slow the miner more than they help
	EveryK                = 16         // up to which each k is tried, and then only the powers of two
	OfferShare            = 4          // each offer of hypotheses gets this part of the limit
)

// Sampling.
const (
	SampleBranching   = 200  // successors of one state at most, so that one wide state does not use up the steps
	FewStates         = 150  // up to which all are notable, since the miner can afford them
	LongestSampleWalk = 80   // for as long as it finds something new
	LastResort        = 1000 // times less likely is an action that a walk shuns
	Contestants       = 12   // in the tournament for a walk's start; more make it greedier
	NoveltyItems      = 40   // of a state that are compared, in triples, so the cost is cubic
	NoveltyLeaves     = 6    // of one item that are compared with another's
	NoveltyTally      = 6    // of items of one kind, past which more count as nothing new
	NoveltyChanged    = 4    // items bound the work on a step that changes much
	PairGain          = 30   // of a new pair, where a new triple gives 1, since pairs are that much rarer
	TallyGain         = 3000 // of a new number of items of one kind, which is rarer still
	FavourSpread      = 1.2  // of the logarithm of an action's weight in a walk, so that walks differ
	FreshWalkOdds     = 5    // one walk in so many starts from Init, and the others from a notable state
	RisingWalkOdds    = 8    // one in so many lets counters grow freely, which would otherwise take up most steps
	ShunOdds          = 3    // one action in so many is shunned, since any may be the one that spoils progress
)

// The miner. A lemma costs the sum of its literals and variables, and cheap ones are found first.
const (
	PlainCost         = 2         // of a comparison
	RichCost          = 3         // of an inclusion or a guard of the spec, which says more
	PartialCost       = 5         // of a message with only some fields given, which hides a quantifier
	EveryCost         = 6         // of a premise about every member of a set, which makes a lemma existential
	VoteCost          = 8         // of a quorum, the hardest literal for a solver
	SecondVoteCost    = 1         // for the second literal of a quorum's vote
	BasicCost         = 8         // up to which lemmas are few and seldom wrong, so any that is false in a state is taken
	MuchCheaper       = 4         // by which a lemma beats one that also rules out the variants
	LemmaLiterals     = 4         // at the least effort; the search is exponential in them
	MostLemmaLiterals = 7         // at any effort
	LemmaVariables    = 5         // at any effort; the assignments are exponential in them
	LemmasPerState    = 6         // about at most, since each becomes a hypothesis
	MinerSearches     = 200       // of assignments to one list of variables; the rest are mostly mirror images
	AnticipateSamples = 200       // on which each wider quorum is tried before the widest are tried on all
	HarvestPredicates = 60        // patterns from the spec; the first are of the properties and guards
	HarvestFunctions  = 12        // patterns of terms; each multiplies the comparisons
	PatternHoles      = 3         // at most, since the fillings are exponential in them
	PatternNodes      = 80        // at most; a larger pattern makes a lemma that no one can read
	PatternFillings   = 30        // of one pattern, so that one does not crowd out the others
	SortUnfoldings    = 20_000    // bound the work on specs whose definitions nest deeply
	LayoutScalars     = 40        // that a layout remembers; with more, a place is no enumeration
	LayoutValues      = 400       // that tell what a place can hold
	MarkNumbers       = 8         // compared with one term; each is a literal
	RecordMatches     = 120       // for one kind of record, whose fields combine exponentially
	PlainMatches      = 27        // of those are cheap: three choices for each of three fields
	MostVotes         = 12_000    // keeps the table of pairs of literals in memory
	MostScopes        = 24        // of variables; the lists of them grow as a power
	ScopeMembers      = 64        // at which a variable stands in one sample
	ScopeTerms        = 120       // over one list of variables; the comparisons are quadratic in them
	MostTypes         = 60        // facts that the shapes imply; each is a hypothesis on the real domain
	LawTerms          = 8         // in one equation; a longer one is an accident of the samples
	MostLemmaCost     = 17        // at the least effort: a quorum and a few literals
	MinerWork         = 2_000_000 // for one state at the least effort: a few seconds
	SurveyCost        = 6         // of a lemma that aims at no goal: two or three literals
	SurveyMisses      = 40        // states that such lemmas are sought for
	SurveyLemmas      = 60        // at most, since each is a hypothesis of an argument from fairness
)

// IC3.
const (
	IC3ListedSize      = 32            // the largest set whose instance is searched at all
	IC3Rungs           = 6             // the small instances tried for lemmas that carry over
	IC3Instances       = 300           // among which they are chosen; with several parameters most add nothing
	IC3TransferLimit   = 3000 * Tick   // of a query about such lemmas, which may well be wrong at the real size
	IC3CheckLimit      = 60_000 * Tick // of a query of the final check, which the search has in effect answered before
	Bundles            = 8             // of lemmas in such a check of many: enough to share out among the cores
	IC3Recursion       = 4             // unfoldings at first: each slows all of many queries, and the samples soon show if more are needed
	IC3SharedLimit     = 15000 * Tick  // of a query beside other engines; the search needs hundreds
	IC3SharedLemmas    = 60            // past which they describe one instance, not the spec, and would only slow other engines
	ClauseImages       = 650           // that one quantified clause stands for: two members of 26
	MirrorRows         = 40_000        // that the table of samples takes in
	CandidateLooks     = 500           // at samples refute most false candidates without a query
	CubeGuesses        = 16            // from the samples before literals are dropped from a core instead; each is a query
	GuessLiterals      = 5             // at most; the search is exponential in them
	GuessEffort        = 20_000        // in sets looked at, which takes about as long as a query
	GuessRelations     = 60            // between two integers, which are quadratic in the bounds
	SummedBounds       = 4             // among which sums are tried too
	BoundWeakenings    = 4             // by bisection; each is a query
	PlaceScalars       = 16            // that guard a place; with more, it is no enumeration
	ProjectedMembers   = 2000          // of a set that are surveyed
	Projections        = 120           // of one set, each a literal in every cube
	ProjectionFields   = 3             // at most; the projections are exponential in them
	IC3RandomSteps     = 20_000        // beside the breadth-first samples
	WalksPastMisfit    = 30            // since what has grown once tends to go on growing
	MisfitWalkSteps    = 10            // in each
	ShapeGrowths       = 24            // after which the states are taken to have no finite shape
	SharedShapeGrowths = 3             // the same for a small instance that is searched beside other engines
	GrowthsPerEffort   = 2             // after which more samples are cheaper than more rounds
	IC3FirstStates     = 2000          // sampled breadth first; later efforts take multiples
	IC3FirstQueries    = 150           // after which more samples are cheaper than more queries
)

// Bounded model checking, and lifting traces.
const (
	DefaultSteps     = 10          // of bmc alone; each further one about triples the time
	OpenSteps        = 1000        // beside other engines, where time is the real bound
	FirstRecursion   = 16          // how far one is unfolded once the default has cut it short; it then doubles
	DeepestRecursion = 512         // past which the terms are too many
	RejectedEnds     = 16          // that the evaluator may reject at one depth; each costs a query
	EndWork          = 5000 * Tick // to show that no path is long enough, which is asked at every depth
	LiftSurplus      = 1           // for a message left behind or a shared counter advanced, as copying a step tends to do
	LiftDifference   = 4           // for one in what belongs to a member, which matters more
	LiftChoices      = 20_000      // of successors that are compared, since a large instance may have endlessly many
	LiftInitialWork  = 500_000     // since Init may pass over a vast set and find nothing
	ManyOrders       = 256         // in which successors are tried for a step of the small trace, if they cannot all be
	FewOrders        = 2           // for a step that would only get nearer
	QuickSteps       = 10_000      // enumerated in the look for an error before random ones are tried
)

// Liveness by the solver.
const (
	FairnessLimit      = 1500 * Tick // of a query; most claims are false, and on an abstract domain the solver may never find out
	StandstillWork     = 4000 * Tick // for the lemmas of a standstill, where counting rounds is still to be tried
	FairnessSplits     = 64          // in one argument: six nested cases
	FairnessCandidates = 300         // predicates, and as many measures; each is a query in every pass
	FairnessRecursion  = 32          // the one deeper unfolding, since the whole argument is made again
	MostRounds         = 256         // of a monitor, which counts in unary
	FairnessListed     = 6           // size up to which the members of a set are taken one by one
	MostScenarios      = 256         // past which a disjunction is left out, which can only lose a proof
	MostNarrowings     = 40          // of one scope, which are exponential in its binders
	MonitorObligations = 8           // of [] and <>; each doubles the successors of a state
)

// Simulation, and liveness by enumeration.
const (
	SimulationSteps   = 1_000_000   // of a simulation that is run alone: a few seconds
	SimulationWork    = 100_000_000 // of the evaluator, for the same where steps are costly
	StaleWalks        = 2000        // in a row with no new state, and at least half of all, end a simulation
	SimulationSeen    = 1 << 17     // states that it remembers for this, in a few megabytes
	StallLimit        = 4           // tries that change nothing end a walk
	LongestPhase      = 24          // in steps for which a walk keeps its bias among the actions
	InitialTries      = 8           // at a random initial state before they are listed
	MostInitial       = 10_000      // states that are then kept
	LivenessFirstLook = 10_000      // at an incomplete graph; a smaller one is soon complete, and then a fault of safety comes first
	LivenessGrowth    = 6           // of the graph between two looks, so that all but the last cost a fifth
	LivenessLastLook  = 100_000     // the most states searched after a search has given up, perhaps for lack of memory
	LivenessBatch     = 128         // of items that a reader takes; no more are not worth a second goroutine
)

// The encoder.
const (
	DefaultRecursion     = 12     // unfoldings cover most recursions over a model file's sets
	WidestRun            = 4      // of branches up to which choices are taken apart: that keeps values concrete, but copies the action
	MostBranches         = 64     // that go on side by side before they are merged
	RecursionCases       = 1024   // into which the arguments of one call are split, each then concrete
	DecidedFactor        = 16     // times deeper may a recursion on concrete values go; it need not end, as no state may have its arguments
	DeepestCalls         = 20_000 // of such a recursion, which is what the stack bears
	ListedInFormulas     = 1024   // members up to which a quantifier is expanded, which solvers prefer
	ListedInActions      = 16     // less, since a choice needs no quantifier and costs only its symbols
	MostTabulated        = 4096   // combinations of arguments for an operator with no encoding
	MostTabulatedCalls   = 400    // the same for a definition that has a costly one
	SetPatterns          = 600    // the entries that a set gets from the shape of its members; each is a symbol
	KeyPatterns          = 32     // the same for a function, whose every update rewrites all entries
	SetSlots             = 32     // for the members of a sampled set that has no small universe; their equalities are quadratic
	SetSlotsWithIntegers = 8      // less, since arithmetic makes each costly
	ShapePatience        = 3      // rounds in which a part may grow before it is widened
	MostConstants        = 48     // that an integer has as separate alternatives, which keeps finite models propositional
	ListedKeys           = 64     // up to which a symbolic key is replaced by concrete ones
	TabulatedPairs       = 256    // of constants for which arithmetic needs no solver's theory
	ComparedBits         = 2000   // of a path for one swap; the first break most of the symmetry
	SymmetrySplits       = 8      // of a class by one constant; further members are left alone
	PruneDepth           = 3      // into a guard in the look for a contradiction; deeper ones are rare
	SplitsPerCount       = 6      // conditions taken out of one formula, each of which doubles the work
	GuessedRanges        = 2      // of a query that are tried, around sets or beside them
	LargestVenn          = 5      // diagram in sets; its regions double with each
	TriplesAmong         = 4      // kinds of counted set; with more, the pigeonhole principle is stated for pairs only
	LargestSplit         = 10     // in atoms over which regions are formed; they double with each
	ChainedBounds        = 3      // that are added up to decide a comparison: enough for i <= j <= k <= n
	FlattenUpTo          = 8      // operands are spliced into a junction: that shows clashes, but a long chain would take quadratic room
	Reprints             = 2      // of a term before it gets a name; at 1, every part of a term that is asserted twice would get one
)

// The solver's processes.
const (
	HangTime        = 2 * time.Second       // allowed to any query, since Z3 counts no work while it parses, nor in some loops
	HangTimePerTick = 10 * time.Millisecond // of its limit comes on top: several times the slowest rate that was measured
	GreetingTime    = 20 * time.Second      // for a solver's first sign of life, even from a slow disk
	ReusableBytes   = 1 << 20               // sent to a process, past which a reset is slow and leaves much memory in use
	SolverCrashes   = 3                     // in one session before it counts as broken; Z3 4.8.12 now and then does at a limit
	SolverIdleTime  = 2 * time.Second       // for which a process waits for the next session, since a reset is quicker than a start
	IdleSolvers     = 4                     // at most, each holding tens of megabytes
)

// The evaluator.
const (
	EagerLimit      = 1 << 16 // members up to which a filter or a function over an unlisted set is worked out at once
	InlineLimit     = 100_000 // of a unit's size, past which calls share their code
	SmallSet        = 4096    // up to which one such as SUBSET S is listed once and kept
	QuickSet        = 256     // up to which a replay or a random search simply enumerates a domain
	SamplesToTry    = 32      // from a larger one before a random search gives up
	SampledInts     = 8       // how far from zero a random integer is, since specs branch on small ones
	ForkFuel        = 200     // in expressions looked at, so that compiling stays linear
	LongTrace       = 20      // from which a replay first tries the action of the step before, as such a trace mostly repeats one
	MemoRoom        = 1 << 19 // for keys in all the tables of an evaluator: some tens of megabytes
	MemoSmallest    = 16      // rows of a table, since most expressions see few keys
	MemoLargest     = 1 << 14 // rows, past which a table misses the processor's cache
	MemoHolds       = 1 << 21 // bounds rows times the size of a row, which is at most its work
	MemoWarmUp      = 8       // evaluations before there is a table
	SpeculativeWork = 1 << 14 // on a key that the expression itself may never have needed
)

// FlowCopies bounds the uses of definitions that sizing follows apart from one another, which can be exponentially many.
const FlowCopies = 2000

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

// The look for hollow proofs.
const (
	HollowFirstSteps  = 400        // of sampling, which show every action of most specs
	HollowSteps       = 12_000     // for what is still unseen and not proved impossible: a fraction of a second
	HollowEvaluation  = 40_000_000 // the evaluator's work for all of it, so that costly states cannot hold a result up
	HollowLargestSize = 8          // members past which a smaller instance is sampled, since a walk then gets nowhere
	HollowLemmas      = 100        // past which a proof describes one instance, and it takes seconds to state them again
	HollowProofWork   = 300 * Tick // for the proofs that the rest never happens
)

// The kernel.
const (
	KernelLanes    = 4          // sessions among which the obligations of a large proof are dealt out; each takes 25 ms to start
	KernelLaneWork = 400 * Tick // the expected work from which those starts pay
	KernelPatience = 4          // times the search's limit for a query; it is all but sure to succeed

	AuditSize          = 3        // members in each set of the instance that is walked: enough for a majority and an outsider
	AuditLargestSize   = 4        // members up to which an abstract encoding is pinned; the query grows with each
	AuditLargestWalked = 128      // members past which one step of the evaluator uses up AuditEvaluation
	AuditEvaluation    = 100_000  // the evaluator's work for each stage of an audit: a few milliseconds
	AuditWalks         = 4        // so that one early dead end does not leave the audit blind
	AuditWalkLength    = 24       // steps, which take most protocols through a round or two
	AuditMixtures      = 24       // unreachable states, of which a few falsify most claims
	AuditSuccessors    = 50       // of one state, in the look for an error
	AuditStepProbes    = 16       // steps that are probed; each probe is a query
	AuditValueProbes   = 3        // further probes, for values of claims that the others did not show
	AuditPathDepth     = 6        // steps from Init within which a solver finds a pinned state in AuditProbeWork
	AuditProbeWork     = 2 * Tick // a pinned query is refuted in less; to find its model can take far more
)

// TypicalAmong is how many instances are looked through for one of a typical size. With three parameters, that
// reaches sets of two or three members.
const TypicalAmong = 60

// MappedCandidates is how many reachable states are tried as the next state of an ENABLED whose action sets only
// expressions of the variables. A witness is mostly a few steps away, and the search runs once for each state.
const MappedCandidates = 2000

// The search for the evidence of an induction.
const (
	SurveyLanes      = 4   // sessions among which the duties of a given invariant are dealt out
	DutiesPerLane    = 12  // fewer take less time than another session does to start
	Selections       = 8   // of a few hypotheses, for a duty on which the solver is lost among them all
	RankedSelections = 3   // the first take the 2, 4 and 8 most relevant; the rest are drawn
	GridRound        = 2   // of inference, before which the grid is first made; most proofs are found sooner
	StretchedSamples = 100 // whose neighbours widen the shapes for one, enough to reach every place of a state
	GridInstances    = 6   // small instances in which a counterexample to induction is looked for
	FirstPassShare   = 12  // the first pass gets this part of the limit: most duties need far less, and a hopeless offer ends sooner
)
