---- MODULE KinductPaths ----
(* What directed and undirected graphs have in common. *)
LOCAL INSTANCE Naturals
LOCAL INSTANCE Sequences
LOCAL INSTANCE KinductFold

IsWalk(walk, Linked(_, _)) == Len(walk) > 0 /\ \A i \in 2..Len(walk) : Linked(walk[i - 1], walk[i])

\* Each of these takes one round for each node, which is enough for the longest path.
Reachable(start, nodes, Linked(_, _)) ==
  LET Grow(round, seen) == {to \in nodes : to \in seen \/ \E from \in seen : Linked(from, to)}
  IN FoldInOrder(Grow, {start} \cap nodes, nodes)
WalksWithNoRepeat(nodes, Linked(_, _)) ==
  LET Steps(walk) == {to \in nodes : Linked(walk[Len(walk)], to) /\ \A i \in 1..Len(walk) : walk[i] # to}
      Grow(round, walks) == walks \cup UNION {{Append(walk, to) : to \in Steps(walk)} : walk \in walks}
  IN FoldInOrder(Grow, {<<start>> : start \in nodes}, nodes)
====
