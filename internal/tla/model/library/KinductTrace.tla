---- MODULE KinductTrace ----
(* What ToTrace of module TLCExt stands for. A counterexample's states are pairs of a number and a record. *)
StatesInOrder(example) ==
  [number \in {pair[1] : pair \in example.state} |-> (CHOOSE pair \in example.state : pair[1] = number)[2]]
====
