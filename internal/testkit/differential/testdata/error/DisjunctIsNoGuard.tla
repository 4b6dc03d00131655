---- MODULE DisjunctIsNoGuard ----
\* While y' has no value, both disjuncts are tried, so the first does not guard the second.
CONSTANT Nil
VARIABLES x, y
Init == x = Nil /\ y = 0
Next == x' = x /\ (x' = Nil \/ DOMAIN x' = {}) /\ y' = y
====
