---- MODULE StepLostToACutRecursion ----
EXTENDS Integers
VARIABLES n, bad
RECURSIVE Down(_)
Down(k) == IF k <= 0 THEN 0 ELSE 1 + Down(k - 1)
Init == n \in 0..5000 /\ bad = FALSE
Next == n > 4000 /\ n < 4020 /\ n' = n /\ bad' = (Down(n - 4000) > 17)
Inv == ~bad
====
