----------------------------- MODULE hpchaFaulty -----------------------------
\* hpcha with a fault: any server's heartbeats may stop, even the leader's. The witness
\* then moves the lease while the old leader still works, and there are two.
EXTENDS hpcha

FallSilent(s) == SetBeat(s, "stopped") /\ UNCHANGED <<currentLeader, serverState>>
=============================================================================
