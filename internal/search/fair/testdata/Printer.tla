---- MODULE Printer ----
\* Each user has at most one document in the spool, which is printed in order.
EXTENDS Naturals, Sequences
CONSTANT P
VARIABLES spool, state
vars == <<spool, state>>
Submit(u) == state[u] = "typing" /\ spool' = Append(spool, u) /\ state' = [state EXCEPT ![u] = "spooled"]
Emit == spool # <<>> /\ spool' = Tail(spool) /\ state' = [state EXCEPT ![Head(spool)] = "typing"]
Init == spool = <<>> /\ state = [u \in P |-> "typing"]
Spec == Init /\ [][Emit \/ \E u \in P : Submit(u)]_vars /\ WF_vars(Emit)
Live == \A u \in P : state[u] = "spooled" ~> state[u] = "typing"
Known == spool \in Seq(P) /\ \A u \in P : state[u] = "spooled" => \E i \in DOMAIN spool : spool[i] = u
====
