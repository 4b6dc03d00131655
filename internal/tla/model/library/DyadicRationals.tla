---- MODULE DyadicRationals ----
(* Fractions whose denominator is a power of two. *)
LOCAL INSTANCE Integers
LOCAL INSTANCE Sequences
LOCAL INSTANCE TLC

LOCAL InLowestTerms(top, bottom) ==
  LET RECURSIVE Euclid(_, _)
      Euclid(larger, smaller) == IF smaller = 0 THEN larger ELSE Euclid(smaller, larger % smaller)
      common == Euclid(top, bottom)
  IN [num |-> top \div common, den |-> bottom \div common]

Zero == [num |-> 0, den |-> 1]
One == [num |-> 1, den |-> 1]
IsDyadicRational(fraction) ==
  LET RECURSIVE Halves(_)
      Halves(rest) == rest = 1 \/ (rest > 1 /\ rest % 2 = 0 /\ Halves(rest \div 2))
  IN Halves(fraction.den)
Half(fraction) == InLowestTerms(fraction.num, 2 * fraction.den)
Add(left, right) ==
  IF left = Zero THEN right ELSE InLowestTerms(left.num * right.den + right.num * left.den, left.den * right.den)
PrettyPrint(fraction) ==
  IF fraction \in {Zero, One} THEN ToString(fraction.num) ELSE ToString(fraction.num) \o "/" \o ToString(fraction.den)
====
