---- MODULE WellFoundedInduction ----
(* The operators that the statements of theorems commonly use. *)
EXTENDS NaturalsInduction

OpToRel(Related(_, _), set) == {<<one, two>> \in set \X set : Related(one, two)}
SetLessThan(limit, order, set) == {member \in set : <<member, limit>> \in order}
IsTransitivelyClosedOn(order, set) ==
  \A mid \in set : \A low \in SetLessThan(mid, order, set), high \in set :
    <<mid, high>> \in order => <<low, high>> \in order
IsWellFoundedOn(order, set) ==
  \A part \in SUBSET set : part = {} \/ \E least \in part : SetLessThan(least, order, part) = {}
====
