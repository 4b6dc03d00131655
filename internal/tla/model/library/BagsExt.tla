---- MODULE BagsExt ----
LOCAL INSTANCE Naturals
LOCAL INSTANCE Bags
LOCAL INSTANCE KinductFold

BagAdd(bag, item) == bag (+) (item :> 1)
BagRemove(bag, item) == bag (-) (item :> 1)
BagRemoveAll(bag, item) == [kept \in DOMAIN bag \ {item} |-> bag[kept]]

FoldBag(Combine(_, _), base, bag) ==
  LET AllCopies(item, sofar) == FoldInOrder(LAMBDA copy, sum : Combine(sum, item), sofar, 1..bag[item])
  IN FoldInOrder(AllCopies, base, DOMAIN bag)
MapThenFoldBag(Combine(_, _), base, Image(_), Pick(_), bag) ==
  FoldBag(LAMBDA sum, item : Combine(sum, Image(item)), base, bag)
SumBag(bag) == FoldInOrder(LAMBDA n, sum : sum + n * bag[n], 0, DOMAIN bag)
ProductBag(bag) == FoldBag(LAMBDA product, n : product * n, 1, bag)
====
