---- MODULE Baton ----
\* A baton goes round a ring of stations. Its holder may work, and then passes it on.
EXTENDS Naturals
CONSTANT N
ASSUME N \in Nat /\ N > 0
VARIABLES holder, worked
vars == <<holder, worked>>
Station == 0..N - 1
Work == ~worked /\ worked' = TRUE /\ UNCHANGED holder
Pass == worked /\ worked' = FALSE /\ holder' = (holder + 1) % N
Spec == holder = 0 /\ worked = FALSE /\ [][Work \/ Pass]_vars /\ WF_vars(Work) /\ WF_vars(Pass)
Live == \A s \in Station : []<>(holder = s)
Known == holder \in Station
====
