---- MODULE ImplicationIsAGuard ----
\* An implication evaluates its right side only if its left side holds.
CONSTANT Nil
VARIABLES x, y
Init == x = Nil /\ y = 0
Next == x' = x /\ (x' # Nil => DOMAIN x' = {}) /\ y' = y
====
