---- MODULE OutsideTheConstraint ----
\* A state outside the constraint is checked before it is dropped.
EXTENDS Sequences, Naturals
VARIABLE s
Init == s = <<>>
Next == s' = Append(s, Len(s))
Short == Len(s) <= 2
====
