---- MODULE KinductSubsets ----
(* TLC tries the members of a kSubset in an order of their own, which CHOOSE shows: by their greatest members first. *)
LOCAL INSTANCE Naturals
LOCAL INSTANCE Sequences
LOCAL INSTANCE KinductFold

ChooseSubset(size, set, Test(_)) ==
  LET Grow(member, bySize) ==
        [n \in 0..size |-> IF n = 0 THEN bySize[0]
                           ELSE bySize[n] \o [i \in 1..Len(bySize[n - 1]) |-> bySize[n - 1][i] \cup {member}]]
      listed == FoldInOrder(Grow, [n \in 0..size |-> IF n = 0 THEN <<{}>> ELSE <<>>], set)[size]
  IN listed[CHOOSE i \in 1..Len(listed) : Test(listed[i])]
====
