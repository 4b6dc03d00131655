---- MODULE Quorum ----
(* A quorum system has a quorum, any two of its quorums meet, and a quorum with one more node is a quorum. *)
QuorumSystem(nodes) ==
  {quorums \in SUBSET SUBSET nodes :
     /\ nodes \in quorums
     /\ \A quorum \in quorums : nodes \ quorum \notin quorums /\ \A node \in nodes : quorum \cup {node} \in quorums}
====
