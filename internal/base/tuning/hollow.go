package tuning

// The look for hollow proofs.
const (
	HollowFirstSteps  = 400        // of sampling, which show every action of most specs
	HollowSteps       = 12_000     // for what is still unseen and not proved impossible: a fraction of a second
	HollowEvaluation  = 40_000_000 // the evaluator's work for all of it, so that costly states cannot hold a result up
	HollowLargestSize = 8          // members past which a smaller instance is sampled, since a walk then gets nowhere
	HollowProofWork   = 300 * Tick // for the proofs that the rest never happens
)
