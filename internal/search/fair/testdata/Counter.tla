---- MODULE Counter ----
\* Customers draw numbers at a counter, and are served in their order, again and again.
EXTENDS Naturals
CONSTANT P
VARIABLES drawn, called, number, at
vars == <<drawn, called, number, at>>
Draw(c) == /\ at[c] = "away" /\ at' = [at EXCEPT ![c] = "queue"]
           /\ number' = [number EXCEPT ![c] = drawn] /\ drawn' = drawn + 1 /\ UNCHANGED called
StepUp(c) == at[c] = "queue" /\ number[c] = called /\ at' = [at EXCEPT ![c] = "counter"] /\ UNCHANGED <<drawn, called, number>>
Leave(c) == at[c] = "counter" /\ at' = [at EXCEPT ![c] = "away"] /\ called' = called + 1 /\ UNCHANGED <<drawn, number>>
Init == drawn = 0 /\ called = 0 /\ number = [c \in P |-> 0] /\ at = [c \in P |-> "away"]
Next == \E c \in P : Draw(c) \/ StepUp(c) \/ Leave(c)
Spec == Init /\ [][Next]_vars /\ \A c \in P : WF_vars(StepUp(c)) /\ WF_vars(Leave(c))
Live == \A c \in P : at[c] = "queue" ~> at[c] = "counter"
Known == /\ called <= drawn /\ \A c \in P : at[c] # "away" => called <= number[c] /\ number[c] < drawn
         /\ \A c \in P : at[c] = "counter" => number[c] = called
         /\ \A c, d \in P : at[c] # "away" /\ at[d] # "away" /\ number[c] = number[d] => c = d
         /\ \A n \in called..drawn - 1 : \E c \in P : at[c] # "away" /\ number[c] = n
====
