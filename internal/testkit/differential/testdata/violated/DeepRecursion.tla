---- MODULE DeepRecursion ----
\* The recursion goes deeper than it is unfolded at first, and where it is cut nothing may be made of its value.
EXTENDS Integers
VARIABLE n
RECURSIVE Count(_)
Count(k) == IF k <= 0 THEN 0 ELSE 1 + Count(k - 1)
Init == n = 40
Next == n' = n + 1
Small == n < 50
Inv == Count(n) # 42
====
