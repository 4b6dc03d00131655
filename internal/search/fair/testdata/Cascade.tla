---- MODULE Cascade ----
\* A request may bounce until its time to live is over, and is then answered.
EXTENDS Naturals
CONSTANTS P, N
ASSUME N \in Nat
VARIABLES msgs, acked, sent
vars == <<msgs, acked, sent>>
Send(p) == p \notin sent /\ sent' = sent \cup {p} /\ msgs' = msgs \cup {[type |-> "req", to |-> p, ttl |-> N]} /\ UNCHANGED acked
Bounce == \E m \in msgs : m.type = "req" /\ m.ttl > 0 /\ msgs' = (msgs \ {m}) \cup {[m EXCEPT !.ttl = @ - 1]} /\ UNCHANGED <<acked, sent>>
Answer == \E m \in msgs : m.type = "req" /\ msgs' = (msgs \ {m}) \cup {[type |-> "ack", to |-> m.to]} /\ UNCHANGED <<acked, sent>>
Ack == \E m \in msgs : m.type = "ack" /\ msgs' = msgs \ {m} /\ acked' = acked \cup {m.to} /\ UNCHANGED sent
Next == Bounce \/ Answer \/ Ack \/ \E p \in P : Send(p)
Spec == msgs = {} /\ acked = {} /\ sent = {} /\ [][Next]_vars /\ WF_vars(Next)
Live == <>(acked = P)
Known == sent \subseteq P /\ acked \subseteq P /\ (\A m \in msgs : m.to \in P) /\ \A p \in sent \ acked : \E m \in msgs : m.to = p
====
