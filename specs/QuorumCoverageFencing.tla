------------------------ MODULE QuorumCoverageFencing ------------------------
\* When has a BookKeeper client fenced enough bookies to recover a ledger?
\*
\* The old writer needs aq bookies of the ensemble to acknowledge a write, so recovery is
\* safe once it can no longer gather that many. Here are four tests for that, two that
\* count and two that range over the ack quorums, and the claim that they always agree.
\*
\* After QuorumCoverageFencing in bookkeeper-tlaplus, by Jack Vanlightly. It has the same
\* constants, variables, property and reachable states.
EXTENDS FiniteSets, Naturals

CONSTANTS ALL_BOOKIES,
          PENDING, FENCED, UNKNOWN  \* no answer yet; fenced; an error or a time-out

VARIABLES curr_ensemble, ensemble_size,
          aq,    \* the size of an ack quorum
          state  \* what the client has heard from each bookie of the ensemble

vars == <<curr_ensemble, ensemble_size, aq, state>>

\* Every ensemble and every size of quorum.
Init ==
    /\ curr_ensemble \in SUBSET ALL_BOOKIES
    /\ ensemble_size = Cardinality(curr_ensemble)
    /\ aq \in 1..ensemble_size
    /\ state = [b \in curr_ensemble |-> PENDING]

Hear(b, answer) ==
    /\ state[b] = PENDING
    /\ state' = [state EXCEPT ![b] = answer]
    /\ UNCHANGED <<curr_ensemble, ensemble_size, aq>>

Next == \E b \in curr_ensemble : Hear(b, FENCED) \/ Hear(b, UNKNOWN)

Spec == Init /\ [][Next]_vars

-----------------------------------------------------------------------------
Fenced == {b \in curr_ensemble : state[b] = FENCED}
Doubtful == {b \in curr_ensemble : state[b] \in {PENDING, UNKNOWN}}
AckQuorums == {q \in SUBSET curr_ensemble : Cardinality(q) = aq}

ManyFenced == Cardinality(Fenced) > ensemble_size - aq
FewDoubtful == Cardinality(Doubtful) < aq
EveryQuorumFenced == \A q \in AckQuorums : q \cap Fenced # {}
NoQuorumDoubtful == ~ \E q \in AckQuorums : q \subseteq Doubtful

Equivalence ==
    /\ ManyFenced <=> FewDoubtful
    /\ ManyFenced <=> EveryQuorumFenced
    /\ ManyFenced <=> NoQuorumDoubtful
=============================================================================
