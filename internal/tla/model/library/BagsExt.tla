---- MODULE BagsExt ----
LOCAL INSTANCE Naturals
LOCAL INSTANCE Bags
LOCAL INSTANCE Folds
LOCAL INSTANCE KinductFold
LOCAL INSTANCE KinductChecks

BagAdd(bag, item) == [key \in DOMAIN bag \cup {item} |-> CopiesIn(key, bag) + IF key = item THEN 1 ELSE 0]
BagRemove(bag, item) ==
  [key \in {kept \in DOMAIN bag : kept # item \/ bag[kept] # 1} |-> bag[key] - IF key = item THEN 1 ELSE 0]
BagRemoveAll(bag, item) == [kept \in DOMAIN bag \ {item} |-> bag[kept]]

LOCAL OfBag(bag, result) ==
  Provided(\A item \in DOMAIN bag : bag[item] > 0, "a fold is applied to a function with a count below 1, which is not a bag", result)

FoldBag(Combine(_, _), base, bag) ==
  LET AllCopies(item, sofar) == FoldInOrder(LAMBDA copy, sum : Combine(sum, item), sofar, 1..bag[item])
  IN OfBag(bag, FoldInOrder(AllCopies, base, DOMAIN bag))
\* The copies of each member are folded from the base, and so are the results. Pick is not used.
MapThenFoldBag(Combine(_, _), base, Image(_), Pick(_), bag) ==
  LET AllCopies(item) == FoldInOrder(LAMBDA copy, sum : Combine(sum, Image(item)), base, 1..bag[item])
  IN OfBag(bag, MapThenFoldSet(Combine, base, AllCopies, LAMBDA left : CHOOSE item \in left : TRUE, DOMAIN bag))
SumBag(bag) == OfBag(bag, FoldInOrder(LAMBDA n, sum : sum + n * bag[n], 0, DOMAIN bag))
ProductBag(bag) == FoldBag(LAMBDA product, n : product * n, 1, bag)
====
