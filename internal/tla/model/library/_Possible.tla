----------------------------- MODULE _Possible -----------------------------
(* What the model file's keyword _POSSIBLE stands for. A register holds, for *)
(* each name, how often its predicate was seen to be true.                   *)
LOCAL INSTANCE Naturals
LOCAL INSTANCE TLC
LOCAL INSTANCE TLCExt

_Counts == TLCGetOrDefault("s:_possible", <<>>)

LOCAL CountOf(name) == IF name \in DOMAIN _Counts THEN _Counts[name] ELSE 0

_Track(holds, name) == TLCSet("s:_possible", (name :> CountOf(name) + (IF holds THEN 1 ELSE 0)) @@ _Counts)

_CheckName(name) == CountOf(name) > 0

_PrintCounts == PrintT(_Counts)
=============================================================================
