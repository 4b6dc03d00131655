-------------------------------- MODULE hpcha --------------------------------
\* Failover between the head nodes of a cluster, through a witness that grants one lease.
\*
\* Servers compete for the lease by sending heartbeats. The witness grants it to one of
\* them, which then takes up the work. A server that crashes loses its lease at once.
\*
\* After the specification hpcha. It has the same constants, variables, properties,
\* fairness and reachable states.
EXTENDS FiniteSets, Naturals

CONSTANT SERVER

VARIABLES currentLeader,   \* those to whom the witness has granted the lease
          serverState,     \* the role that each server believes it has
          serverHeartBeat  \* whether each server sends heartbeats

vars == <<currentLeader, serverState, serverHeartBeat>>

Vacant == currentLeader = {}
Leads(s) == serverState[s] = "leader"
Beats(s) == serverHeartBeat[s] = "heartbeating"

SetRole(s, role) == serverState' = [serverState EXCEPT ![s] = role]
SetBeat(s, beat) == serverHeartBeat' = [serverHeartBeat EXCEPT ![s] = beat]

Init ==
    /\ currentLeader = {}
    /\ serverHeartBeat = [s \in SERVER |-> "stopped"]
    /\ serverState = [s \in SERVER |-> "follower"]

-----------------------------------------------------------------------------
\* The witness.

Grant ==
    /\ Vacant
    /\ \E s \in SERVER : Beats(s) /\ currentLeader' = {s}
    /\ UNCHANGED <<serverState, serverHeartBeat>>

Revoke ==
    /\ \E s \in currentLeader : ~Beats(s) /\ currentLeader' = currentLeader \ {s}
    /\ UNCHANGED <<serverState, serverHeartBeat>>

\* A server.

Compete(s) == (Vacant \/ Leads(s)) /\ SetBeat(s, "heartbeating") /\ UNCHANGED <<currentLeader, serverState>>

Concede(s) == ~Vacant /\ s \notin currentLeader /\ SetBeat(s, "stopped") /\ UNCHANGED <<currentLeader, serverState>>

TakeOver(s) == s \in currentLeader /\ ~Leads(s) /\ SetRole(s, "leader") /\ UNCHANGED <<currentLeader, serverHeartBeat>>

Crash(s) == currentLeader' = currentLeader \ {s} /\ SetRole(s, "follower") /\ SetBeat(s, "stopped")

Next == Grant \/ Revoke \/ \E s \in SERVER : Compete(s) \/ Concede(s) \/ TakeOver(s) \/ Crash(s)

Spec == Init /\ [][Next]_vars

\* Crashes can disable Grant and TakeOver again and again, so those two need strong fairness.
FairSpec ==
    /\ Spec
    /\ SF_vars(Grant)
    /\ WF_vars(Revoke)
    /\ \A s \in SERVER : SF_vars(TakeOver(s)) /\ WF_vars(Compete(s)) /\ WF_vars(Concede(s))

-----------------------------------------------------------------------------
TypeOK ==
    /\ currentLeader \in SUBSET SERVER
    /\ serverState \in [SERVER -> {"leader", "follower"}]
    /\ serverHeartBeat \in [SERVER -> {"stopped", "heartbeating"}]

\* The witness grants one lease at most, and one server at most acts as leader.
SingleLeaderElected == Cardinality(currentLeader) <= 1
SingleLeaderStepUp == \A s, t \in SERVER : Leads(s) /\ Leads(t) => s = t

\* Each stage of a failover leads to the next.
SomeoneBeats == \E s \in SERVER : Beats(s)
EventualHeartBeat == Vacant ~> SomeoneBeats
EventualElected == SomeoneBeats ~> ~Vacant
EventualStepUp == ~Vacant ~> \E s \in SERVER : Leads(s)
=============================================================================
