--------------------- MODULE QuorumCoverageFencingFaulty ---------------------
\* QuorumCoverageFencing with a fault: the client gives up on a bookie that timed out, as
\* if it were down. That bookie may still acknowledge the old writer.
EXTENDS QuorumCoverageFencing

FewUnanswered == Cardinality({b \in curr_ensemble : state[b] = PENDING}) < aq
=============================================================================
