---- MODULE Room ----
\* Guests come and go, and nobody counts them: Fits fails as soon as there are more guests than seats.
EXTENDS Naturals, FiniteSets
CONSTANTS Guest, Seats
ASSUME Seats \in Nat /\ Seats # 7
VARIABLE inside
Init == inside = {}
Enter(g) == g \notin inside /\ inside' = inside \cup {g}
Leave(g) == g \in inside /\ inside' = inside \ {g}
Next == \E g \in Guest : Enter(g) \/ Leave(g)
Spec == Init /\ [][Next]_inside /\ WF_inside(Next)
Known == inside \subseteq Guest
Fits == Cardinality(inside) <= Seats
Settles == <>[](inside = {})
====
