---- MODULE KinductSort ----
(* What SortSeq of module TLC stands for. *)
LOCAL INSTANCE Integers
LOCAL INSTANCE Sequences
LOCAL INSTANCE KinductFold

\* Each member moves left past all that it goes before, so a strict order keeps equal members in turn.
InsertionSort(seq, Before(_, _)) ==
  LET Insert(i, done) ==
        LET Passes(k) == \A j \in 1..Len(done) : j > k => Before(seq[i], done[j])
            at == CHOOSE k \in 0..Len(done) : Passes(k) /\ (k > 0 => ~Before(seq[i], done[k]))
        IN [j \in 1..Len(done) + 1 |-> IF j <= at THEN done[j] ELSE IF j = at + 1 THEN seq[i] ELSE done[j - 1]]
  IN FoldInOrder(Insert, <<>>, 1..Len(seq))
====
