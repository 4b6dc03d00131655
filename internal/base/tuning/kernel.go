package tuning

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
