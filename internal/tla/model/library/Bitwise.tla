---- MODULE Bitwise ----
(* For negative numbers, Not and shiftR give what they give on the 32 bits of TLC's integers. *)
EXTENDS KinductBits
LOCAL INSTANCE Naturals

\* It flips the bits up to the highest one that is set.
Not(n) ==
  LET RECURSIVE Ones(_)
      Ones(rest) == IF rest = 0 THEN 0 ELSE 2 * Ones(rest \div 2) + 1
  IN IF n < 0 THEN 0 ELSE Ones(n) - n
shiftR(n, places) == (IF n < 0 /\ places > 0 THEN n + 2^32 ELSE n) \div 2^places
====
