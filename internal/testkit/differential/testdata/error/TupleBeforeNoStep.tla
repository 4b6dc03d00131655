---- MODULE TupleBeforeNoStep ----
VARIABLE x
Init == x = 0
Next == x' = x \/ \E <<p, q>> \in {<<>> : v \in {"a", "b"}} : \E w \in {} : x' = w
====
