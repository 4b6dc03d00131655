---- MODULE Relay ----
\* Parcels travel along a line of depots, and leave at the last.
EXTENDS Naturals
CONSTANTS P, N
ASSUME N \in Nat /\ N > 0
VARIABLE stock
Depot == 1..N
Move(d) == \E p \in stock[d] : stock' = IF d = N THEN [stock EXCEPT ![d] = @ \ {p}]
                                                ELSE [stock EXCEPT ![d] = @ \ {p}, ![d + 1] = @ \cup {p}]
Next == \E d \in Depot : Move(d)
Spec == stock = [d \in Depot |-> IF d = 1 THEN P ELSE {}] /\ [][Next]_stock /\ WF_stock(Next)
Live == <>\A d \in Depot : stock[d] = {}
====
