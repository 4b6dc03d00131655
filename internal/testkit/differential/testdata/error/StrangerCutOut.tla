---- MODULE StrangerCutOut ----
\* The difference is empty, but x is looked for in the set that it is cut from.
VARIABLE x
Init == x = 0
Next == x' = x
Inv == x \notin {{}} \ {{}}
====
