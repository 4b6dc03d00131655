---- MODULE Folds ----
\* The member that is picked first is combined last. In this form the encoder can tell that a fold is a sum.
MapThenFoldSet(Combine(_, _), base, Image(_), Pick(_), set) ==
  LET RECURSIVE From(_)
      From(left) == IF left = {} THEN base ELSE LET next == Pick(left) IN Combine(Image(next), From(left \ {next}))
  IN From(set)
====
