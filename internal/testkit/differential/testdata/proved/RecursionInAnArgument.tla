---- MODULE RecursionInAnArgument ----
\* The first recursion that might be a fold is met inside another, which is not looked at as one.
EXTENDS Integers, FiniteSets
VARIABLE x
RECURSIVE Empty(_, _)
Empty(n, v) == IF n <= 0 THEN {} ELSE Empty(n - 1, Cardinality(x))
Same(v) == v' = v
Through(P(_), v) == LET RECURSIVE F(_, _)
                        F(k, w) == IF k <= 0 THEN P(w) ELSE F(k - 1, w)
                    IN F(1, v)
Spec == x = {} /\ [][UNCHANGED x]_x
Steady == [][Through(Same, Empty(1, 0))]_x
====
