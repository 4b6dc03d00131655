---- MODULE Community ----
(* Values of the other community modules, and of the corners in which TLC's Java differs from their text. *)
EXTENDS SequencesExt, BagsExt, Bitwise, Graphs, Combinatorics, Quorum, Json, IOUtils, TLCExt, Statistics, VectorClocks,
        Randomization
R == INSTANCE DyadicRationals
S == INSTANCE SVG
H == INSTANCE HTML
Fails(e) == AssertError("", e)

ASSUME ~BagIn(1, <<0>>) /\ <<0>> \sqsubseteq EmptyBag /\ ~IsABag(3) /\ ~IsABag(<<"a">>) /\ ~IsABag(<<0>>)
ASSUME Fails(BagCardinality(<<-1>>)) /\ Fails(<<0>> (+) <<1>>) /\ Fails(SumBag(<<0>>)) /\ ~Fails(<<0>> (-) <<1>>)
ASSUME BagUnion({<<0>>, <<2>>}) = <<2>> /\ BagAdd(<<0>>, 1) = <<1>> /\ BagRemove(<<1, 2>>, 1) = 2 :> 2
ASSUME Fails(FoldFunctionOnSet(+, 0, 7, {})) /\ ~Fails(FoldFunctionOnSet(+, 0, <<>>, {}))
ASSUME MapThenFoldBag(+, 10, LAMBDA n : n, Max, 3 :> 2) = 26
ASSUME Not(-5) = 0 /\ shiftR(-8, 1) = 2147483644 /\ shiftR(-8, 0) = -8

ASSUME ToBag(<<"a", "b", "a">>) = [a |-> 2, b |-> 1] /\ IsSorted(<<1, 1>>, <=) /\ ~IsSorted(<<1, 1>>, <)
ASSUME SelectLastInSeq(<<0, 2, 1>>, LAMBDA n : 4 \div n = 2) = 2 /\ Fails(SelectInSubSeq(<<1>>, 1, 2, LAMBDA n : TRUE))
ASSUME Fails(AntiFunction(<<1, 1>>)) /\ FlattenSeq("") = ""
Pairs(set) == kSubset(2, set)
ASSUME (CHOOSE pair \in Pairs(3..6) : SumSet(pair) = 9) = {4, 5} /\ Fails(CHOOSE pair \in kSubset(3, {1}) : TRUE)
ASSUME Cardinality(kSubset(38, 1..40)) = 780 /\ kSubset(-1, {1}) = {} /\ kSubset(0, {1}) = {{}}
ASSUME 1..20 \in kSubset(20, 1..40) /\ 1..19 \notin kSubset(20, 1..40) /\ \E half \in kSubset(20, 1..40) : 21 \in half

Next(a, b) == b = a + 1
Steps == [a, b \in 1..3 |-> Next(a, b)]
ASSUME TransitiveClosure(Steps, 1..3) = [a, b \in 1..3 |-> a < b] /\ ~IsConnected(Steps, 1..3)
ASSUME IsTotallyOrdered(ReflexiveTransitiveClosure(Steps, 1..3), 1..3) /\ IsStrictlyTotallyOrderedUnder(<, 1..3)
ASSUME IsAsymmetricUnder(Next, 1..3) /\ ~IsTransitive(Steps, 1..3) /\ IsSymmetricUnder(#, 1..3)
Loop == [node |-> 1..3, edge |-> {<<1, 2>>, <<2, 3>>, <<3, 2>>}]
ASSUME Descendants(Loop, 1) = 2..3 /\ Ancestors(Loop, 2) = 1..3 /\ InDegree(Loop, 2) = 2 /\ AllSuccessors(Loop, 1..2) = 2..3
ASSUME IsBipartiteWithPartitions(Loop, {1, 3}, {2}) /\ ~IsBipartiteWithPartitions(Loop, {1}, 2..3)
ASSUME Cardinality(QuorumSystem(1..2)) = 3 /\ Cardinality(QuorumSystem(1..3)) = 11 /\ QuorumSystem({}) = {}

ASSUME factorial[5] = 120 /\ choose(50, 25) = 126410606437752 /\ choose(2, 5) = 0
ASSUME R!Add(R!Half(R!One), R!Half(R!One)) = R!One /\ R!PrettyPrint(R!Half(R!Half(R!One))) = "1/4"
\* The statistic is 4, and 3.84 is the bound at 5% for one degree of freedom; 6 against 5.99 for two.
ASSUME ~ChiSquare(<<1, 1>>, <<60, 40>>, "0.05") /\ ChiSquare(<<1, 1>>, <<60, 40>>, "0.04")
ASSUME ~ChiSquare(<<1, 1, 1>>, <<0, 3, 6>>, "0.05") /\ ChiSquare(<<1, 1, 1>>, <<0, 3, 6>>, "0.049")
Clocks == << <<2, 1>>, <<0, 1>>, <<1, 0>> >>
ASSUME ~IsCausalOrder(Clocks, LAMBDA c : c)
ASSUME CausalOrder(Clocks, LAMBDA c : c, LAMBDA c : 1, LAMBDA c : DOMAIN c) = << <<0, 1>>, <<1, 0>>, <<2, 1>> >>

ASSUME ToJson(<<{2, 1}, 0 :> "<\"", [k |-> TRUE], <<>> >>) = "[[1,2],{\"0\":\"<\\\"\"},{\"k\":true},[]]"
ASSUME atoi("-12") = -12 /\ Fails(atoi("1.5")) /\ zeroPadN(7, 3) = "007" /\ ToString(TLCModelValue("m")) = "m"
ASSUME S!SVGElemToString(S!Group(<<S!SVGElem("t", <<>>, <<>>, "<<>>")>>, [a_b |-> "c"])) = "<g a-b='c'><t>&lt;&lt;&gt;&gt;</t></g>"
ASSUME S!NodeOfRingNetwork(5, 5, 4, 1, 2) = [x |-> 1, y |-> 5]
ASSUME S!PointOnLine([x |-> 0, y |-> 0], [x |-> 7, y |-> -7], 2) = [x |-> 3, y |-> -3]
ASSUME H!HTMLCircle("i", <<"c">>, "s", <<"in">>) = "<div id=\"i\" class=\"default_box default_circle c\" style=\"s\">\nin\n</div>"

Drawn == RandomSubset(50, [1..40 -> SUBSET (1..9)])
ASSUME Cardinality(Drawn) = 50 /\ Drawn \subseteq [1..40 -> SUBSET (1..9)] /\ RandomSubset(5, 1..3) = 1..3
ASSUME {RandomElement(1..4) : i \in 1..200} = 1..4 /\ Fails(RandomElement({})) /\ Fails(RandomElement(Nat))
ASSUME LET sizes == [part \in RandomSetOfSubsets(200, 10, 1..1000) |-> Cardinality(part)] IN SumFunction(sizes) \in 1800..2200
ASSUME RandomSetOfSubsets(1, 3, 1..3) = {1..3} /\ Fails(RandomSetOfSubsets(9, 1, 1..3))
====
