---- MODULE FiniteSetsExt ----
EXTENDS Integers, FiniteSets, Folds, Functions
LOCAL INSTANCE KinductFold

FoldSet(Combine(_, _), base, set) == FoldInOrder(Combine, base, set)
ReduceSet(Combine(_, _), set, base) == FoldInOrder(Combine, base, set)
SumSet(set) == FoldInOrder(LAMBDA n, sum : sum + n, 0, set)
ProductSet(set) == FoldInOrder(LAMBDA n, product : product * n, 1, set)
MapThenSumSet(Image(_), set) == FoldInOrder(LAMBDA member, sum : sum + Image(member), 0, set)

FlattenSet(sets) == UNION sets
SymDiff(left, right) == (left \cup right) \ (left \cap right)
Quantify(set, Test(_)) == Cardinality({member \in set : Test(member)})
kSubset(size, set) == {part \in SUBSET set : Cardinality(part) = size}

Min(set) == CHOOSE least \in set : \A other \in set : least <= other
Max(set) == CHOOSE most \in set : \A other \in set : most >= other

Choices(sets) == FoldInOrder(LAMBDA set, sofar : {picks \cup {pick} : picks \in sofar, pick \in set}, {{}}, sets)
ChooseUnique(set, Test(_)) == CHOOSE only \in set : {member \in set : Test(member)} = {only}
====
