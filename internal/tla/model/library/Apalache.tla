---- MODULE Apalache ----
(* Hints to that checker stand for their argument. *)
EXTENDS KinductSolverOps
LOCAL INSTANCE Naturals
LOCAL INSTANCE KinductFold

target := new == target = new
Skolem(formula) == formula
Expand(set) == set
ConstCardinality(formula) == formula

SetAsFun(pairs) == [key \in {pair[1] : pair \in pairs} |-> (CHOOSE pair \in pairs : pair[1] = key)[2]]
MkSeq(length, Item(_)) == [i \in 1..length |-> Item(i)]
FunAsSeq(fun, length, capacity) == [i \in {j \in 1..capacity : j <= length} |-> fun[i]]
Repeat(Step(_, _), times, start) == FoldInOrder(LAMBDA i, sofar : Step(sofar, i), start, 1..times)
ApaFoldSet(Combine(_, _), base, set) == FoldInOrder(LAMBDA member, sum : Combine(sum, member), base, set)
ApaFoldSeqLeft(Combine(_, _), base, seq) == FoldInOrder(LAMBDA i, sum : Combine(sum, seq[i]), base, DOMAIN seq)
====
