---- MODULE Library ----
(* Values of the built-in operators. TLC with the community modules accepts this file too. *)
EXTENDS Integers, Sequences, FiniteSets, TLC, Bags, BagsExt, FiniteSetsExt, SequencesExt, Bitwise
D == INSTANCE Graphs
U == INSTANCE UndirectedGraphs
Push(e, s) == Append(s, e)
Odd(n) == n % 2 = 1
Pairs == << <<1, 1>>, <<0, 5>>, <<1, 0>> >>

ASSUME SortSeq(Pairs, LAMBDA p, q : p[1] < q[1]) = << <<0, 5>>, <<1, 1>>, <<1, 0>> >>
ASSUME SortSeq(Pairs, LAMBDA p, q : p[1] <= q[1]) = << <<0, 5>>, <<1, 0>>, <<1, 1>> >>
ASSUME MapThenFoldSet(Push, <<>>, LAMBDA n : 2 * n, Max, 1..3) = <<2, 4, 6>>

ASSUME Range(<<1, 1, 2>>) = {1, 2} /\ Restrict(<<4, 5>>, {2}) = 2 :> 5
ASSUME RestrictDomain(<<4, 5>>, Odd) = <<4>> /\ RestrictValues(<<4, 5>>, Odd) = 2 :> 5
ASSUME IsRestriction(<<4>>, <<4, 5>>) /\ ~IsRestriction(<<4, 5>>, <<4>>) /\ Pointwise(<<1>>, <<2>>, -) = <<-1>>
ASSUME Inverse(<<2, 1>>, 1..2, 1..3) = <<2, 1, 1>> /\ AntiFunction(<<2, 3, 1>>) = <<3, 1, 2>>
ASSUME IsInjective(<<1, 2>>) /\ ~IsInjective(<<1, 1>>) /\ Bijection(1..2, 1..2) = {<<1, 2>>, <<2, 1>>}
ASSUME Cardinality(Injection(1..2, 1..3)) = 6 /\ Cardinality(Surjection(1..3, 1..2)) = 6
ASSUME ExistsInjection({1}, 1..2) /\ ~ExistsSurjection({1}, 1..2) /\ ~ExistsBijection({1}, 1..2)
ASSUME FoldFunction(Push, <<>>, <<4, 5, 6>>) = <<4, 5, 6>>
ASSUME IsInjective([p : {1}, q : {1, 2}]) /\ ~IsInjective([p : {3}, q : {3}])
ASSUME FoldFunctionOnSet(Push, <<>>, <<4, 5, 6>>, {1, 3}) = <<4, 6>>

ASSUME FoldSet(Push, <<>>, 1..3) = <<1, 2, 3>>
ASSUME ReduceSet(Push, 1..3, <<>>) = <<1, 2, 3>>
ASSUME SumSet(1..4) = 10 /\ ProductSet(1..4) = 24 /\ MapThenSumSet(LAMBDA n : n % 2, 1..4) = 2
ASSUME FlattenSet({{1}, {2}}) = 1..2 /\ SymDiff(1..2, 2..3) = {1, 3} /\ Quantify(1..3, Odd) = 2
ASSUME kSubset(2, 1..3) = {{1, 2}, {1, 3}, {2, 3}} /\ Min(2..4) = 2 /\ Max(2..4) = 4
ASSUME Choices({{1, 2}, {2}}) = {{1, 2}, {2}} /\ ChooseUnique(2..4, Odd) = 3

ASSUME ToSet(<<1, 1>>) = {1} /\ SetToSeq({3, 1, 2}) = <<1, 2, 3>> /\ SetToSortSeq(1..3, >) = <<3, 2, 1>>
ASSUME SetToSeqs({4, 5}) = {<<4, 5>>, <<5, 4>>} /\ Cardinality(SetToAllKPermutations(1..3)) = 16
ASSUME TupleOf({1}, 2) = {<<1, 1>>} /\ BoundedSeq({1}, 1) = {<<>>, <<1>>}
ASSUME Contains(<<1>>, 1) /\ SelectInSeq(<<2, 3, 5>>, Odd) = 2 /\ SelectLastInSeq(<<2, 3, 5>>, Odd) = 3
ASSUME SelectInSubSeq(<<1, 2, 3, 5>>, 2, 4, Odd) = 3 /\ SelectInSeq(<<2>>, Odd) = 0
ASSUME SelectLastInSubSeq(<<1, 2, 3, 5>>, 2, 3, Odd) = 3
ASSUME Cons(1, <<2>>) = Snoc(2, <<1>>) /\ Front(<<1, 2>>) = <<1>> /\ Last(<<1, 2>>) = 2 /\ Reverse(<<1, 2>>) = <<2, 1>>
ASSUME InsertAt(<<1, 3>>, 2, 2) = <<1, 2, 3>> /\ ReplaceAt(<<1>>, 1, 2) = <<2>> /\ RemoveAt(<<1, 2>>, 1) = <<2>>
ASSUME Remove(<<1, 2, 1>>, 1) = <<2>> /\ RemoveFirst(<<1, 2, 1>>, 1) = <<2, 1>> /\ ReplaceAll(<<1, 2>>, 1, 3) = <<3, 2>>
ASSUME IsPrefix(<<1>>, <<1, 2>>) /\ IsSuffix(<<2>>, <<1, 2>>) /\ ~IsStrictPrefix(<<1>>, <<1>>) /\ IsStrictSuffix(<<>>, <<1>>)
ASSUME Prefixes(<<1, 2>>) = {<<>>, <<1>>, <<1, 2>>} /\ Suffixes(<<1, 2>>) = {<<>>, <<2>>, <<1, 2>>}
ASSUME LongestCommonPrefix({<<1, 2>>, <<1, 3>>}) = <<1>> /\ SeqMod(6, 3) = 3 /\ SeqMod(7, 3) = 1
ASSUME FoldSeq(Push, <<>>, <<4, 5>>) = <<4, 5>>
ASSUME FoldLeft(Append, <<>>, <<4, 5>>) = <<4, 5>> /\ FoldRight(Push, <<4, 5>>, <<>>) = <<5, 4>>
ASSUME FoldLeftDomain(Append, <<>>, <<4, 5>>) = <<1, 2>> /\ FoldRightDomain(Push, <<4, 5>>, <<>>) = <<2, 1>>
ASSUME FlattenSeq(<< <<1>>, <<>>, <<2>> >>) = <<1, 2>> /\ Zip(<<1, 2>>, <<3>>) = << <<1, 3>> >>
ASSUME Interleave(<<1>>, <<2>>) = << <<1>>, <<2>> >>
ASSUME Cardinality(SubSeqs(<<1, 2, 3>>)) = 7 /\ Cardinality(AllSubSeqs(<<1, 2, 3>>)) = 8
ASSUME IndexFirstSubSeq(<<2, 3>>, <<1, 2, 3>>) = 2
ASSUME ReplaceFirstSubSeq("x", "ab", "cabab") = "cxab" /\ ReplaceAllSubSeqs("x", "ab", "cabab") = "cxx"

ASSUME IsABag(<<2>>) /\ ~IsABag(<<0>>) /\ SetToBag({1}) (+) <<1, 3>> = <<2, 3>> /\ <<2, 3>> (-) <<5, 1>> = 2 :> 2
ASSUME <<1>> \sqsubseteq <<2>> /\ BagCardinality(<<2, 3>>) = 5 /\ CopiesIn(3, <<2>>) = 0 /\ BagToSet(EmptyBag) = {}
ASSUME BagUnion({<<1>>, <<2, 1>>}) = <<3, 1>> /\ BagOfAll(Odd, <<1, 2, 3>>) = (TRUE :> 4 @@ FALSE :> 2)
ASSUME SubBag(<<2>>) = {<<>>, <<1>>, <<2>>}
ASSUME BagAdd(<<1>>, 2) = <<1, 1>> /\ BagRemove(<<1, 2>>, 1) = 2 :> 2 /\ BagRemoveAll(<<1, 2>>, 2) = <<1>>
ASSUME SumBag(<<1, 3>>) = 7 /\ ProductBag(<<1, 3>>) = 8
ASSUME FoldBag(LAMBDA p, q : 10 * p + q, 0, <<2, 1>>) = 112

Line == [node |-> 1..3, edge |-> {<<1, 2>>, <<2, 3>>}]
ASSUME D!IsDirectedGraph(Line) /\ ~D!IsUndirectedGraph(Line) /\ ~D!IsStronglyConnected(Line) /\ D!IsTreeWithRoot(Line, 3)
ASSUME D!AreConnectedIn(1, 3, Line) /\ D!ConnectionsIn(D!Transpose(Line))[3, 1] /\ ~D!ConnectionsIn(Line)[3, 1]
ASSUME Cardinality(D!SimplePath(Line)) = 6 /\ Cardinality(D!DirectedSubgraph(Line)) = 13 /\ <<1, 2>> \in D!Path(Line)
Split == [node |-> 1..3, edge |-> {{1, 2}}]
ASSUME U!IsLoopFreeUndirectedGraph(Split) /\ U!ConnectedComponents(Split) = {{1, 2}, {3}} /\ ~U!IsStronglyConnected(Split)
ASSUME U!AreConnectedIn(2, 1, Split) /\ Cardinality(U!SimplePath(Split)) = 5 /\ Cardinality(U!UndirectedSubgraph(Split)) = 10

ASSUME 6 & 3 = 2 /\ 6 | 3 = 7 /\ 6 ^^ 3 = 5 /\ Not(5) = 2 /\ shiftR(13, 2) = 3
====
