---- MODULE ConstantForAVariable ----
\* Under the inner module's ENABLED, n is a variable, although the instance puts a constant for it.
---- MODULE Inner ----
EXTENDS Integers
VARIABLE n
After == n + 1
IsIn(k) == \E f \in [{1} -> {k}] : f[1] = n
CanMove == ENABLED (n' = 7 /\ After = 1 /\ After' = 8 /\ IsIn(7)')
====
VARIABLE x
I == INSTANCE Inner WITH n <- 0
Init == x = FALSE
Next == x' = TRUE
Inv == x => ~I!CanMove
====
