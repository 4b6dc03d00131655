---- MODULE ImpossibleLengths ----
\* Joining x to itself pairs lengths that cannot occur together. They must not hide the ones that can.
EXTENDS Integers, Sequences
VARIABLES x, y
Init == x \in {<<>>, <<1>>, <<1, 2>>, <<2, 0>>} /\ y = <<>>
Next == \E p \in 0..1 : y' = <<p>> \o x \o (IF p > 0 THEN <<>> ELSE x) /\ UNCHANGED x
Inv == y # <<0>>
====
