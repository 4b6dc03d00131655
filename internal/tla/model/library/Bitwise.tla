---- MODULE Bitwise ----
EXTENDS KinductBits
LOCAL INSTANCE Naturals

\* It flips the bits up to the highest one that is set.
Not(n) ==
  LET RECURSIVE Ones(_)
      Ones(rest) == IF rest = 0 THEN 0 ELSE 2 * Ones(rest \div 2) + 1
  IN Ones(n) - n
shiftR(n, places) == n \div 2^places
====
