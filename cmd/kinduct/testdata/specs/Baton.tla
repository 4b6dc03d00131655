---- MODULE Baton ----
\* Runners hand one baton on. The laps grow for ever, so only induction proves OneHolder, and only with a lemma.
EXTENDS Naturals, FiniteSets
CONSTANTS Runner, First
ASSUME First \in Runner
VARIABLES holding, flying, laps
Init == holding = {First} /\ flying = {} /\ laps = 0
Run(r) == r \in holding /\ laps' = laps + 1 /\ UNCHANGED <<holding, flying>>
Throw(r, s) == r \in holding /\ holding' = holding \ {r} /\ flying' = flying \cup {s} /\ UNCHANGED laps
Catch(r) == r \in flying /\ flying' = flying \ {r} /\ holding' = holding \cup {r} /\ UNCHANGED laps
Next == \E r \in Runner : Run(r) \/ Catch(r) \/ \E s \in Runner : Throw(r, s)
OneHolder == \A r, s \in holding : r = s
OneBaton == /\ \A r, s \in flying : r = s
            /\ holding = {} \/ flying = {}
Short == laps < 3
====
