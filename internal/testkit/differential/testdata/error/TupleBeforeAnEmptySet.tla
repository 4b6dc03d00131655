---- MODULE TupleBeforeAnEmptySet ----
VARIABLE x
Init == x = [b |-> 0]
Next == x' = x
Inv == \A <<p, q>> \in {<<>> : v \in {"a", "b"}} : \A w \in {} : x.b \in {}
====
