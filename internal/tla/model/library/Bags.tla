---- MODULE Bags ----
(* A bag is a function from its members to their numbers of copies. *)
EXTENDS TLC
LOCAL INSTANCE Naturals
LOCAL INSTANCE KinductFold

EmptyBag == <<>>
IsABag(bag) == \A item \in DOMAIN bag : bag[item] \in Nat /\ bag[item] > 0
BagToSet(bag) == DOMAIN bag
SetToBag(set) == [item \in set |-> 1]
BagIn(item, bag) == item \in DOMAIN bag
CopiesIn(item, bag) == IF item \in DOMAIN bag THEN bag[item] ELSE 0
BagCardinality(bag) == FoldInOrder(LAMBDA item, sum : sum + bag[item], 0, DOMAIN bag)

left (+) right == [item \in DOMAIN left \cup DOMAIN right |-> CopiesIn(item, left) + CopiesIn(item, right)]
left (-) right ==
  [item \in {kept \in DOMAIN left : left[kept] > CopiesIn(kept, right)} |-> left[item] - CopiesIn(item, right)]
left \sqsubseteq right == \A item \in DOMAIN left : item \in DOMAIN right /\ left[item] <= right[item]

BagUnion(bags) == FoldInOrder(LAMBDA bag, sum : sum (+) bag, <<>>, bags)
BagOfAll(Image(_), bag) == FoldInOrder(LAMBDA item, sum : sum (+) (Image(item) :> bag[item]), <<>>, DOMAIN bag)
SubBag(bag) ==
  LET Extend(item, parts) == parts \cup {part @@ (item :> copies) : part \in parts, copies \in 1..bag[item]}
  IN FoldInOrder(Extend, {<<>>}, DOMAIN bag)
====
