---- MODULE Backoff ----
\* Each client dials, and waits longer after each failure, until it connects or runs out of attempts.
EXTENDS Naturals
CONSTANTS P, N
ASSUME N \in Nat
VARIABLE client
Dial(c) == /\ client[c].phase = "dialing"
           /\ \/ client' = [client EXCEPT ![c].phase = "connected"]
              \/ client' = [client EXCEPT ![c] = IF @.failures >= N THEN [@ EXCEPT !.phase = "gave up"]
                                                 ELSE [phase |-> "waiting", failures |-> @.failures + 1, timer |-> 2 * @.failures]]
Wait(c) == /\ client[c].phase = "waiting"
           /\ client' = IF client[c].timer = 0 THEN [client EXCEPT ![c].phase = "dialing"] ELSE [client EXCEPT ![c].timer = @ - 1]
Init == client = [c \in P |-> [phase |-> "dialing", failures |-> 0, timer |-> 0]]
Next == \E c \in P : Dial(c) \/ Wait(c)
Spec == Init /\ [][Next]_client /\ WF_client(Next)
Live == <>\A c \in P : client[c].phase \in {"connected", "gave up"}
====
