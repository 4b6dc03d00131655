---- MODULE VectorClocks ----
EXTENDS Naturals, Sequences, Functions
LOCAL INSTANCE KinductFold
LOCAL INSTANCE KinductOrder

\* Each entry has seen something that no earlier one had. A node that a clock lacks is at time 0.
IsCausalOrder(log, Clock(_)) ==
  LET clocks == [at \in 1..Len(log) |-> Clock(log[at])]
      Ahead(late, early) == \E node \in DOMAIN late : late[node] > IF node \in DOMAIN early THEN early[node] ELSE 0
  IN \A at \in 1..Len(log) : \A before \in 1..at - 1 : Ahead(clocks[at], clocks[before])

\* What happened before has the smaller sum of times.
CausalOrder(log, Clock(_), Node(_), Nodes(_)) ==
  LET Total(clock) == FoldInOrder(LAMBDA node, sum : sum + clock[node], 0, Nodes(clock))
  IN SortByKeys(log, [at \in 1..Len(log) |-> Total(Clock(log[at]))])
====
