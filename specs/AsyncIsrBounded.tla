--------------------------- MODULE AsyncIsrBounded ---------------------------
\* AsyncIsr with short logs and few versions, so that its states can be listed.
EXTENDS AsyncIsr

CONSTANT MaxVersion

Bounded == controllerState.version <= MaxVersion /\ Offset(Leader) <= MaxOffset
=============================================================================
