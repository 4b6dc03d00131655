------------------------------ MODULE AsyncIsr ------------------------------
\* Kafka's in-sync replica set (ISR), changed by asynchronous requests to the controller.
\*
\* The controller owns the ISR. The leader works from a copy that may be stale, and asks
\* for changes by message. It must never count a record as committed that some member of
\* the controller's ISR lacks, since any of them may become the next leader.
\*
\* After AsyncIsr in kafka-specification, by Jason Gustafson and Guozhang Wang. It has the
\* same constants, variables, properties and reachable states.
EXTENDS Integers

CONSTANTS Replicas, Leader,
          MaxOffset  \* bounds nothing here, so the model is infinite: see AsyncIsrBounded

ASSUME Leader \in Replicas /\ MaxOffset > 0

VARIABLES controllerState,  \* the ISR of record, and its version
          leaderState,      \* the leader's copy, what it has asked for, and each log's length
          requests,         \* sent to the controller; any may arrive late, twice or never
          updates           \* sent to the leader, likewise

vars == <<controllerState, leaderState, requests, updates>>

NoVersion == -1
Versioned(members, v) == [isr |-> members, version |-> v]
Offset(r) == leaderState.offsets[r]

LeastOffset(members) ==
    LET offsets == {Offset(r) : r \in members}
    IN  CHOOSE least \in offsets : \A other \in offsets : least <= other

\* The controller may have granted a request already, so those asked for count as members.
HighWatermark == LeastOffset(leaderState.isr \cup leaderState.pendingIsr)

Init ==
    /\ requests = {} /\ updates = {}
    /\ controllerState = Versioned(Replicas, 0)
    /\ leaderState = [offsets |-> [r \in Replicas |-> 0], isr |-> Replicas, version |-> 0,
                      pendingIsr |-> {}, pendingVersion |-> NoVersion]

-----------------------------------------------------------------------------
\* The controller.

Publish(members) ==
    LET decided == Versioned(members, controllerState.version + 1)
    IN  /\ controllerState' = decided
        /\ updates' = updates \cup {decided}
        /\ UNCHANGED <<leaderState, requests>>

Evict(r) == r \in controllerState.isr \ {Leader} /\ Publish(controllerState.isr \ {r})

Grant(request) == request.version = controllerState.version /\ Publish(request.isr)

-----------------------------------------------------------------------------
\* The leader and its followers.

Ask(members) ==
    /\ requests' = requests \cup {Versioned(members, leaderState.version)}
    /\ leaderState' = [leaderState EXCEPT !.pendingVersion = leaderState.version,
                                          !.pendingIsr = @ \cup members]
    /\ UNCHANGED <<controllerState, updates>>

AskToDrop(r) == r \in leaderState.isr \ {Leader} /\ Ask(leaderState.isr \ {r})

AskToAdd(r) == r \notin leaderState.isr /\ Offset(r) >= HighWatermark /\ Ask(leaderState.isr \cup {r})

Learn(update) ==
    /\ leaderState.version < update.version
    /\ leaderState' = [offsets |-> leaderState.offsets, isr |-> update.isr, version |-> update.version,
                       pendingIsr |-> {}, pendingVersion |-> NoVersion]
    /\ UNCHANGED <<controllerState, requests, updates>>

\* The leader takes a new record, or a follower copies one.
Extend(r) ==
    /\ r = Leader \/ Offset(r) < Offset(Leader)
    /\ leaderState' = [leaderState EXCEPT !.offsets[r] = @ + 1]
    /\ UNCHANGED <<controllerState, requests, updates>>

Next ==
    \/ \E r \in Replicas : Evict(r) \/ AskToDrop(r) \/ AskToAdd(r) \/ Extend(r)
    \/ \E request \in requests : Grant(request)
    \/ \E update \in updates : Learn(update)

Spec == Init /\ [][Next]_vars

-----------------------------------------------------------------------------
\* The original's TypeOk is false in its initial state: it puts pendingVersion in Nat, and
\* pendingVersion starts at -1. This one allows for that.
TypeOk ==
    LET Isrs == [isr : SUBSET Replicas, version : Nat]
    IN  /\ controllerState \in Isrs /\ requests \subseteq Isrs /\ updates \subseteq Isrs
        /\ leaderState \in [offsets : [Replicas -> Nat], isr : SUBSET Replicas, version : Nat,
                            pendingIsr : SUBSET Replicas, pendingVersion : Nat \cup {NoVersion}]

\* Whoever may be the next leader has every committed record.
ValidHighWatermark == \A r \in controllerState.isr : Offset(r) >= HighWatermark
=============================================================================
