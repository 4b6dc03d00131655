---- MODULE Newer ----
(* Values of the built-in operators that not every release of the community modules has. *)
EXTENDS Apalache, Graphs, FiniteSetTheorems, SequenceTheorems, BagsTheorems, SequencesExtTheorems, TLAPS

ASSUME SetAsFun({<<1, 5>>, <<2, 6>>}) = <<5, 6>> /\ MkSeq(2, LAMBDA i : 2 * i) = <<2, 4>> /\ FunAsSeq(<<4, 5, 6>>, 2, 3) = <<4, 5>>
ASSUME ApaFoldSet(Append, <<>>, 1..2) = <<1, 2>> /\ ApaFoldSeqLeft(Append, <<>>, <<5, 4>>) = <<5, 4>>
ASSUME Repeat(Append, 2, <<>>) = <<1, 2>> /\ Skolem(1 := 1) /\ Expand({1}) = {1}
ASSUME SumFunction(<<4, 5>>) = 9
ASSUME IsWellFoundedOn(OpToRel(<, 1..3), 1..3) /\ ~IsWellFoundedOn(OpToRel(<=, 1..3), 1..3)
ASSUME IsTransitivelyClosedOn(OpToRel(<, 1..3), 1..3) /\ ~IsTransitivelyClosedOn({<<1, 2>>, <<2, 3>>}, 1..3)
Line == [node |-> 1..3, edge |-> {<<1, 2>>, <<2, 3>>}]
ASSUME Roots(Line) = {1} /\ Leaves(Line) = {3} /\ IsDag(Line) /\ HasCycle(GraphUnion(Line, Transpose(Line)))
ASSUME Cardinality(Graphs(1..2)) = 16 /\ Graphs({}) = {EmptyGraph}
====
