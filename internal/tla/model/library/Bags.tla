---- MODULE Bags ----
(* A bag is a function from its members to their numbers of copies. On other functions, each operator does as TLC's. *)
EXTENDS TLC
LOCAL INSTANCE Naturals
LOCAL INSTANCE KinductFold
LOCAL INSTANCE KinductChecks

EmptyBag == <<>>
IsABag(bag) == IsFunction(bag) /\ \A item \in DOMAIN bag : IsInteger(bag[item]) /\ bag[item] > 0
BagToSet(bag) == DOMAIN bag
SetToBag(set) == [item \in set |-> 1]
BagIn(item, bag) == item \in DOMAIN bag /\ bag[item] > 0
CopiesIn(item, bag) == IF item \in DOMAIN bag THEN bag[item] ELSE 0

LOCAL Positive(bag) == \A item \in DOMAIN bag : bag[item] > 0
BagCardinality(bag) ==
  Provided(Positive(bag), "BagCardinality is applied to a function with a count below 1, which is not a bag",
           FoldInOrder(LAMBDA item, sum : sum + bag[item], 0, DOMAIN bag))

LOCAL Plus(left, right) == [item \in DOMAIN left \cup DOMAIN right |-> CopiesIn(item, left) + CopiesIn(item, right)]
left (+) right ==
  Provided(Positive(left) /\ Positive(right), "(+) is applied to a function with a count below 1, which is not a bag",
           Plus(left, right))
left (-) right ==
  [item \in {kept \in DOMAIN left : left[kept] > CopiesIn(kept, right)} |-> left[item] - CopiesIn(item, right)]
left \sqsubseteq right == \A item \in DOMAIN left : left[item] <= CopiesIn(item, right)

BagUnion(bags) == FoldInOrder(LAMBDA bag, sum : Plus(sum, bag), <<>>, bags)
BagOfAll(Image(_), bag) == FoldInOrder(LAMBDA item, sum : Plus(sum, Image(item) :> bag[item]), <<>>, DOMAIN bag)
SubBag(bag) ==
  LET Extend(item, parts) == parts \cup {part @@ (item :> copies) : part \in parts, copies \in 1..bag[item]}
  IN Provided(Positive(bag), "SubBag is applied to a function with a count below 1, which is not a bag",
              FoldInOrder(Extend, {<<>>}, DOMAIN bag))
====
