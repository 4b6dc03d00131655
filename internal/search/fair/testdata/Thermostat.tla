---- MODULE Thermostat ----
\* A heater acts once on each reading, which may be old. The room is disturbed until the door is shut.
EXTENDS Integers
CONSTANT N
ASSUME N \in Nat
VARIABLES room, reading, acted, shut
vars == <<room, reading, acted, shut>>
Draught == ~shut /\ room' \in 0..2 * N /\ UNCHANGED <<reading, acted, shut>>
Shut == shut' = TRUE /\ UNCHANGED <<room, reading, acted>>
Read == reading' = room /\ acted' = FALSE /\ UNCHANGED <<room, shut>>
Act == ~acted /\ reading # N /\ room' = room + (IF reading < N THEN 1 ELSE -1) /\ acted' = TRUE /\ UNCHANGED <<reading, shut>>
Init == room = 0 /\ reading = 0 /\ acted = FALSE /\ shut = FALSE
Spec == Init /\ [][Draught \/ Shut \/ Read \/ Act]_vars /\ WF_vars(Shut) /\ WF_vars(Read) /\ WF_vars(Act)
Live == <>[](room = N)
====
