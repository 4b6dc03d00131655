---- MODULE SetMergedThenRead ----
\* The shortest trace is found only if the members that several branches give a set are read back from the solver.
EXTENDS Integers, FiniteSets
CONSTANTS Node, Leader
VARIABLES x, y
Init == x = 0 /\ y = Node \cup {Leader}
Move == \E p \in -1..2 : x' = 0 - p /\ x' \in -1..2 /\ (y' = {} \/ y' = {n \in y : TRUE})
Reset == \E p \in {Cardinality(y)} : x' = (IF x > 0 THEN (x % 2) % x ELSE 0) /\ UNCHANGED y
Stay == \E p \in -1..2 : UNCHANGED <<x, y>>
Next == Move \/ Reset \/ Stay
====
