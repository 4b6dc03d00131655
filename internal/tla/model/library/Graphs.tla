---- MODULE Graphs ----
(* A graph is a record of the sets node and edge, and an edge is a pair. *)
EXTENDS Naturals, Sequences, FiniteSets, SequencesExt, Relation
LOCAL INSTANCE KinductPaths

EmptyGraph == [node |-> {}, edge |-> {}]
LOCAL GraphsOn(nodes, edges) == {[node |-> nodes, edge |-> some] : some \in SUBSET edges}
Graphs(nodes) == GraphsOn(nodes, nodes \X nodes)
IsDirectedGraph(graph) == DOMAIN graph = {"node", "edge"} /\ \A arc \in graph.edge : arc \in graph.node \X graph.node
IsUndirectedGraph(graph) == IsDirectedGraph(graph) /\ \A <<from, to>> \in graph.edge : <<to, from>> \in graph.edge
DirectedSubgraph(graph) == UNION {GraphsOn(nodes, graph.edge \cap (nodes \X nodes)) : nodes \in SUBSET graph.node}
UndirectedSubgraph(graph) == {part \in DirectedSubgraph(graph) : IsUndirectedGraph(part)}
Transpose(graph) == [node |-> graph.node, edge |-> {<<arc[2], arc[1]>> : arc \in graph.edge}]
GraphUnion(left, right) == [node |-> left.node \cup right.node, edge |-> left.edge \cup right.edge]

Successors(graph, from) == {to \in graph.node : <<from, to>> \in graph.edge}
Predecessors(graph, to) == {from \in graph.node : <<from, to>> \in graph.edge}
AllSuccessors(graph, nodes) == {to \in graph.node : \E from \in nodes : <<from, to>> \in graph.edge}
AllPredecessors(graph, nodes) == {from \in graph.node : \E to \in nodes : <<from, to>> \in graph.edge}
OutDegree(graph, from) == Cardinality(Successors(graph, from))
InDegree(graph, to) == Cardinality(Predecessors(graph, to))
Roots(graph) == {to \in graph.node : Predecessors(graph, to) = {}}
Leaves(graph) == {from \in graph.node : Successors(graph, from) = {}}

Path(graph) == {walk \in Seq(graph.node) : IsWalk(walk, LAMBDA from, to : <<from, to>> \in graph.edge)}
SimplePath(graph) == WalksWithNoRepeat(graph.node, LAMBDA from, to : <<from, to>> \in graph.edge)
AreConnectedIn(start, goal, graph) == goal \in Reachable(start, graph.node, LAMBDA from, to : <<from, to>> \in graph.edge)
ConnectionsIn(graph) == [start, goal \in graph.node |-> AreConnectedIn(start, goal, graph)]
IsStronglyConnected(graph) == \A start, goal \in graph.node : AreConnectedIn(start, goal, graph)
Descendants(graph, start) ==
  UNION {Reachable(next, graph.node, LAMBDA from, to : <<from, to>> \in graph.edge) : next \in Successors(graph, start)}
Ancestors(graph, start) ==
  UNION {Reachable(next, graph.node, LAMBDA to, from : <<from, to>> \in graph.edge) : next \in Predecessors(graph, start)}
HasCycle(graph) == \E start \in graph.node : start \in Descendants(graph, start)
IsBipartiteWithPartitions(graph, left, right) ==
  /\ \A node \in left : node \notin right
  /\ graph.node \ left \subseteq right
  /\ \A arc \in graph.edge : <<arc[1], arc[2]>> \in (left \X right) \cup (right \X left)
IsDag(graph) == IsDirectedGraph(graph) /\ ~HasCycle(graph)

\* Edges point toward the root.
IsTreeWithRoot(graph, root) ==
  /\ IsDirectedGraph(graph)
  /\ root \in graph.node
  /\ Successors(graph, root) = {}
  /\ \A child \in graph.node :
       AreConnectedIn(child, root, graph) /\ \A one, two \in Successors(graph, child) : one = two
====
