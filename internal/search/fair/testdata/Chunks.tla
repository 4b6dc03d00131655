---- MODULE Chunks ----
\* Workers take tasks of any length from a list, and may hand back what is left after doing some of it.
EXTENDS Naturals, Sequences
CONSTANTS P, N
ASSUME N \in Nat
VARIABLES todo, left, submitted
vars == <<todo, left, submitted>>
Submit == submitted < N /\ submitted' = submitted + 1 /\ \E n \in 1..N : todo' = Append(todo, n) /\ UNCHANGED left
Take(w) == left[w] = 0 /\ todo # <<>> /\ left' = [left EXCEPT ![w] = Head(todo)] /\ todo' = Tail(todo) /\ UNCHANGED submitted
Work(w) == left[w] > 0 /\ left' = [left EXCEPT ![w] = @ - 1] /\ UNCHANGED <<todo, submitted>>
Yield(w) == left[w] > 1 /\ todo' = Append(todo, left[w] - 1) /\ left' = [left EXCEPT ![w] = 0] /\ UNCHANGED submitted
Init == todo = <<>> /\ left = [w \in P |-> 0] /\ submitted = 0
Next == Submit \/ \E w \in P : Take(w) \/ Work(w) \/ Yield(w)
Spec == Init /\ [][Next]_vars /\ \A w \in P : WF_vars(Take(w) \/ Work(w))
Live == <>[](todo = <<>> /\ \A w \in P : left[w] = 0)
Known == todo \in Seq(Nat) /\ left \in [P -> Nat]
====
