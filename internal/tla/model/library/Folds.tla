---- MODULE Folds ----
LOCAL INSTANCE Naturals
LOCAL INSTANCE Sequences
LOCAL INSTANCE KinductFold

\* The member that is picked first is combined last.
MapThenFoldSet(Combine(_, _), base, Image(_), Pick(_), set) ==
  LET Take(ignored, sofar) ==
        LET next == Pick(sofar.left) IN [left |-> sofar.left \ {next}, stack |-> <<next>> \o sofar.stack]
      stack == FoldInOrder(Take, [left |-> set, stack |-> <<>>], set).stack
  IN FoldInOrder(LAMBDA i, sum : Combine(Image(stack[i]), sum), base, 1..Len(stack))
====
