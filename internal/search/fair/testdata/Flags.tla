---- MODULE Flags ----
\* A token ring in which each node has a flag that says whether it holds the token.
EXTENDS Naturals
CONSTANT N
ASSUME N \in Nat /\ N >= 2
VARIABLES has, pc
vars == <<has, pc>>
Node == 1..N
Right(i) == IF i = N THEN 1 ELSE i + 1
Want(i) == pc[i] = "idle" /\ pc' = [pc EXCEPT ![i] = "want"] /\ UNCHANGED has
Enter(i) == has[i] /\ pc[i] = "want" /\ pc' = [pc EXCEPT ![i] = "cs"] /\ UNCHANGED has
Pass(i) == has[i] /\ pc[i] # "want" /\ pc' = [pc EXCEPT ![i] = "idle"] /\ has' = [has EXCEPT ![i] = FALSE, ![Right(i)] = TRUE]
Init == has = [i \in Node |-> i = 1] /\ pc = [i \in Node |-> "idle"]
Spec == Init /\ [][\E i \in Node : Want(i) \/ Enter(i) \/ Pass(i)]_vars /\ \A i \in Node : WF_vars(Enter(i) \/ Pass(i))
Live == \A i \in Node : pc[i] = "want" ~> pc[i] = "cs"
Known == \E i \in Node : has[i]
====
