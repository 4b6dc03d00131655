---- MODULE Everything ----
EXTENDS Naturals, Sequences \* a comment

CONSTANTS N, Pick(_, _), _ ++ _
VARIABLES x, y
ASSUME Positive == N > \h0

(* a (* nested *) comment *)
RECURSIVE Sum(_)
Sum(s) == IF s = <<>> THEN 0 ELSE Head(s) + Sum(Tail(s))

LOCAL fact[n \in Nat] == CASE n = 0 -> 1 [] OTHER -> n * fact[n - 1]

a (+) b == [a EXCEPT ![b].count = @ + 1.5, !.name = "q\"r"]
-. a == {<<i, j>> \in a \X a : i # j} \cup {i' : i, j \in a}

Twice(F(_), v) == LET once == F(v) IN F(once)
Four == Twice(LAMBDA v : v + 2, 0) + Fold(+, 0)

Next ==
        \/ /\ first :: x' \in [{1} -> [k : BOOLEAN]]
           /\ UNCHANGED y
        \/ ∃ v ∈ ℕ : y' = [i \in 1..v |-> [k |-> CHOOSE c : c]]

Spec == [][Next]_<<x, y>> /\ WF_x(Next) /\ \EE z : <><<Next!1>>_z

---- MODULE Inner ----
CONSTANT M
====
I(m) == INSTANCE Inner WITH M <- m, ++ <- +

THEOREM Safe == ASSUME NEW n \in Nat, NEW VARIABLE v PROVE Next!first
<1>1. CASE n = 0
  <2> DEFINE d == I(n)!Op
  <2> QED BY <1>1, Positive!: DEF d, ++
<1>2. PICK k \in Nat : k > n
  OBVIOUS
<1> QED
----
USE ONLY Safe DEF Sum
====
