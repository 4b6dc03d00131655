---- MODULE Statistics ----
EXTENDS Naturals, KinductStatistics
====
