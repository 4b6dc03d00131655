---- MODULE RealTime ----
(* Timing constraints range over the real numbers, so a spec can state them but no engine can check them. *)
EXTENDS Reals
LOCAL INSTANCE KinductChecks
VARIABLE now

RTBound(action, sub, earliest, latest) == OverRealTime
RTnow(sub) == OverRealTime
====
