---- MODULE Relation ----
(* A relation is an operator R, or a function from pairs to Booleans. *)
EXTENDS Naturals, FiniteSets
LOCAL INSTANCE KinductFold

LOCAL Comparable(R(_, _), set) == \A one, two \in set : one = two \/ R(one, two) \/ R(two, one)

IsReflexiveUnder(R(_, _), set) == \A one \in set : R(one, one)
IsIrreflexiveUnder(R(_, _), set) == \A one \in set : ~R(one, one)
IsSymmetricUnder(R(_, _), set) == \A one, two \in set : R(one, two) => R(two, one)
IsAntiSymmetricUnder(R(_, _), set) == \A one, two \in set : R(one, two) /\ R(two, one) => one = two
IsAsymmetricUnder(R(_, _), set) == \A one, two \in set : R(one, two) => ~R(two, one)
IsTransitiveUnder(R(_, _), set) == \A low, mid, high \in set : R(low, mid) /\ R(mid, high) => R(low, high)
IsPartiallyOrderedUnder(R(_, _), set) == IsReflexiveUnder(R, set) /\ IsAntiSymmetricUnder(R, set) /\ IsTransitiveUnder(R, set)
IsStrictlyPartiallyOrderedUnder(R(_, _), set) == IsAsymmetricUnder(R, set) /\ IsTransitiveUnder(R, set)
IsTotallyOrderedUnder(R(_, _), set) == IsPartiallyOrderedUnder(R, set) /\ Comparable(R, set)
IsStrictlyTotallyOrderedUnder(R(_, _), set) == IsStrictlyPartiallyOrderedUnder(R, set) /\ Comparable(R, set)

IsReflexive(table, set) == IsReflexiveUnder(LAMBDA one, two : table[one, two], set)
IsIrreflexive(table, set) == IsIrreflexiveUnder(LAMBDA one, two : table[one, two], set)
IsSymmetric(table, set) == IsSymmetricUnder(LAMBDA one, two : table[one, two], set)
IsAntiSymmetric(table, set) == IsAntiSymmetricUnder(LAMBDA one, two : table[one, two], set)
IsAsymmetric(table, set) == IsAsymmetricUnder(LAMBDA one, two : table[one, two], set)
IsTransitive(table, set) == IsTransitiveUnder(LAMBDA one, two : table[one, two], set)
IsPartiallyOrdered(table, set) == IsPartiallyOrderedUnder(LAMBDA one, two : table[one, two], set)
IsStrictlyPartiallyOrdered(table, set) == IsStrictlyPartiallyOrderedUnder(LAMBDA one, two : table[one, two], set)
IsTotallyOrdered(table, set) == IsTotallyOrderedUnder(LAMBDA one, two : table[one, two], set)
IsStrictlyTotallyOrdered(table, set) == IsStrictlyTotallyOrderedUnder(LAMBDA one, two : table[one, two], set)

\* Warshall's algorithm.
TransitiveClosure(table, set) ==
  LET Through(mid, known) == [from, to \in set |-> known[from, to] \/ (known[from, mid] /\ known[mid, to])]
  IN FoldInOrder(Through, [from, to \in set |-> table[from, to]], set)
ReflexiveTransitiveClosure(table, set) == TransitiveClosure([from, to \in set |-> from = to \/ table[from, to]], set)
IsConnected(table, set) == LET reaches == ReflexiveTransitiveClosure(table, set) IN \A pair \in DOMAIN reaches : reaches[pair]
====
