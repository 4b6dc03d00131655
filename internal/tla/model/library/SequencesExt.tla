---- MODULE SequencesExt ----
EXTENDS Sequences, Naturals, FiniteSets, FiniteSetsExt, Folds, Functions, Bags, TLC
LOCAL INSTANCE KinductChecks
LOCAL INSTANCE KinductFold

\* Sets and sequences.

ToSet(seq) == {seq[i] : i \in DOMAIN seq}
ToBag(seq) == [item \in ToSet(seq) |-> Cardinality({i \in DOMAIN seq : seq[i] = item})]
SetToSeq(set) == FoldInOrder(LAMBDA member, seq : Append(seq, member), <<>>, set)
SetToSortSeq(set, Before(_, _)) == SortSeq(SetToSeq(set), Before)
SetToSeqs(set) ==
  LET listed == SetToSeq(set) IN {[i \in DOMAIN listed |-> shuffle[listed[i]]] : shuffle \in Permutations(set)}
SetToAllKPermutations(set) == UNION {SetToSeqs(part) : part \in SUBSET set}
TupleOf(set, length) == [1..length -> set]
SeqOf(set, longest) == UNION {TupleOf(set, length) : length \in 0..longest}
BoundedSeq(set, longest) == SeqOf(set, longest)

\* Searching. A search that finds nothing gives 0.

Contains(seq, item) == \E i \in 1..Len(seq) : seq[i] = item
IsSorted(seq, Before(_, _)) == \A i \in 1..Len(seq) : \A j \in 1..Len(seq) : i < j => Before(seq[i], seq[j])

LOCAL FirstIn(seq, from, to, Test(_)) ==
  FoldInOrder(LAMBDA i, found : IF found = 0 /\ Test(seq[i]) THEN i ELSE found, 0, from..to)
LOCAL LastIn(seq, from, to, Test(_)) ==
  FoldInOrder(LAMBDA i, found : IF found = 0 /\ Test(seq[from + to - i]) THEN from + to - i ELSE found, 0, from..to)
LOCAL Within(seq, from, to, found) ==
  Provided(from > to \/ (1 <= from /\ to <= Len(seq)), "the part that is searched is outside the sequence", found)
SelectInSeq(seq, Test(_)) == FirstIn(seq, 1, Len(seq), Test)
SelectLastInSeq(seq, Test(_)) == LastIn(seq, 1, Len(seq), Test)
SelectInSubSeq(seq, from, to, Test(_)) == Within(seq, from, to, FirstIn(seq, from, to, Test))
SelectLastInSubSeq(seq, from, to, Test(_)) == Within(seq, from, to, LastIn(seq, from, to, Test))

\* Editing.

LOCAL Upto(seq, last) == SubSeq(seq, 1, last)
LOCAL From(seq, first) == SubSeq(seq, first, Len(seq))

Cons(item, seq) == <<item>> \o seq
Snoc(item, seq) == Append(seq, item)
Front(seq) == Upto(seq, Len(seq) - 1)
Last(seq) == seq[Len(seq)]
Reverse(seq) == [i \in 1..Len(seq) |-> seq[Len(seq) + 1 - i]]
InsertAt(seq, at, item) == Append(Upto(seq, at - 1), item) \o From(seq, at)
ReplaceAt(seq, at, item) == [seq EXCEPT ![at] = item]
RemoveAt(seq, at) == Upto(seq, at - 1) \o From(seq, at + 1)
Remove(seq, item) == SelectSeq(seq, LAMBDA other : other # item)
RemoveFirstMatch(seq, Test(_)) == LET at == SelectInSeq(seq, Test) IN IF at = 0 THEN seq ELSE RemoveAt(seq, at)
RemoveFirst(seq, item) == RemoveFirstMatch(seq, LAMBDA other : other = item)
ReplaceAll(seq, was, item) == [i \in 1..Len(seq) |-> IF seq[i] # was THEN seq[i] ELSE item]

\* Prefixes and suffixes.

IsPrefix(part, whole) == Len(part) <= Len(whole) /\ part = Upto(whole, Len(part))
IsSuffix(part, whole) == Len(part) <= Len(whole) /\ part = From(whole, Len(whole) + 1 - Len(part))
IsStrictPrefix(part, whole) == Len(part) < Len(whole) /\ IsPrefix(part, whole)
IsStrictSuffix(part, whole) == Len(part) < Len(whole) /\ IsSuffix(part, whole)
Prefixes(seq) == {Upto(seq, last) : last \in 0..Len(seq)}
Suffixes(seq) == {From(seq, first) : first \in 1..Len(seq) + 1}
CommonPrefixes(seqs) ==
  IF seqs = {} THEN {} ELSE {part \in Prefixes(CHOOSE seq \in seqs : TRUE) : \A seq \in seqs : IsPrefix(part, seq)}
LongestCommonPrefix(seqs) ==
  LET common == CommonPrefixes(seqs) IN CHOOSE part \in common : Len(part) + 1 = Cardinality(common)

\* Folds.

SeqMod(n, length) == ((n + length - 1) % length) + 1
FoldLeftDomain(Combine(_, _), base, seq) == FoldInOrder(LAMBDA i, sum : Combine(sum, i), base, DOMAIN seq)
FoldRightDomain(Combine(_, _), seq, base) ==
  FoldInOrder(LAMBDA i, sum : Combine(Len(seq) + 1 - i, sum), base, DOMAIN seq)
FoldSeq(Combine(_, _), base, seq) == FoldInOrder(LAMBDA i, sum : Combine(seq[i], sum), base, DOMAIN seq)
FoldLeft(Combine(_, _), base, seq) == FoldInOrder(LAMBDA i, sum : Combine(sum, seq[i]), base, DOMAIN seq)
FoldRight(Combine(_, _), seq, base) == FoldRightDomain(LAMBDA i, sum : Combine(seq[i], sum), seq, base)

\* It starts from the first part, not from <<>>, so that it joins strings too.
FlattenSeq(parts) ==
  IF Len(parts) = 0 THEN parts ELSE FoldInOrder(LAMBDA i, joined : joined \o parts[i], parts[1], 2..Len(parts))
Zip(left, right) == [i \in {j \in 1..Len(left) : j <= Len(right)} |-> <<left[i], right[i]>>]
Interleave(left, right) ==
  CASE Len(left) = Len(right) ->
    IF Len(left) = 0 THEN << <<>>, <<>> >>
    ELSE [i \in 1..2 * Len(left) |-> IF i % 2 = 0 THEN <<right[i \div 2]>> ELSE <<left[(i + 1) \div 2]>>]

\* Runs of consecutive members.

SubSeqs(seq) == {SubSeq(seq, first, last) : first \in 1..Len(seq) + 1, last \in 0..Len(seq)}
AllSubSeqs(seq) == FoldSeq(LAMBDA item, sofar : sofar \cup {Append(part, item) : part \in sofar}, {<<>>}, seq)
LOCAL OccursAt(at, part, whole) == IsPrefix(part, From(whole, at))
IndexFirstSubSeq(part, whole) == CHOOSE at \in 1..Len(whole) + 1 : OccursAt(at, part, whole)
ReplaceSubSeqAt(at, with, part, whole) == Upto(whole, at - 1) \o with \o From(whole, at + Len(part))
ReplaceFirstSubSeq(with, part, whole) ==
  IF \E at \in 1..Len(whole) + 1 : OccursAt(at, part, whole)
  THEN ReplaceSubSeqAt(IndexFirstSubSeq(part, whole), with, part, whole)
  ELSE whole
ReplaceAllSubSeqs(with, part, whole) ==
  LET Scan(at, sofar) ==
        CASE at < sofar.next -> sofar
          [] Len(part) = 0 -> [sofar EXCEPT !.out = @ \o with \o SubSeq(whole, at, at)]
          [] OccursAt(at, part, whole) -> [next |-> at + Len(part), out |-> sofar.out \o with]
          [] OTHER -> [sofar EXCEPT !.out = @ \o SubSeq(whole, at, at)]
  IN IF part = whole THEN with ELSE FoldInOrder(Scan, [next |-> 1, out |-> Upto(whole, 0)], 1..Len(whole)).out
====
