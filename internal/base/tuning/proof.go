package tuning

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
