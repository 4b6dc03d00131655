---- MODULE Combinatorics ----
EXTENDS Naturals
LOCAL INSTANCE KinductFold
LOCAL INSTANCE KinductChecks

factorial[number \in Nat] == FoldInOrder(LAMBDA factor, product : product * factor, 1, 1..number)
choose(from, taken) ==
  Provided(from >= 0 /\ taken >= 0, "choose is applied to a negative number",
           FoldInOrder(LAMBDA i, ways : (ways * (from + 1 - i)) \div i, 1, 1..taken))
====
