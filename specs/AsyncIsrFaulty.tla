--------------------------- MODULE AsyncIsrFaulty ---------------------------
\* AsyncIsr with a fault: the leader commits without the replicas that it has asked to add.
\* If the controller grants the request first, the new member misses a committed record.
EXTENDS AsyncIsr

HastyWatermark == LeastOffset(leaderState.isr)
=============================================================================
