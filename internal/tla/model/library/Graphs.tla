---- MODULE Graphs ----
(* A graph is a record of the sets node and edge, and an edge is a pair. *)
LOCAL INSTANCE Sequences
LOCAL INSTANCE KinductPaths

EmptyGraph == [node |-> {}, edge |-> {}]
LOCAL GraphsOn(nodes, edges) == {[node |-> nodes, edge |-> some] : some \in SUBSET edges}
Graphs(nodes) == GraphsOn(nodes, nodes \X nodes)
IsDirectedGraph(graph) == DOMAIN graph = {"node", "edge"} /\ \A arc \in graph.edge : arc \in graph.node \X graph.node
IsUndirectedGraph(graph) == IsDirectedGraph(graph) /\ \A <<from, to>> \in graph.edge : <<to, from>> \in graph.edge
DirectedSubgraph(graph) == UNION {GraphsOn(nodes, graph.edge \cap (nodes \X nodes)) : nodes \in SUBSET graph.node}
UndirectedSubgraph(graph) == {part \in DirectedSubgraph(graph) : IsUndirectedGraph(part)}
Transpose(graph) == [node |-> graph.node, edge |-> {<<to, from>> : <<from, to>> \in graph.edge}]
GraphUnion(left, right) == [node |-> left.node \cup right.node, edge |-> left.edge \cup right.edge]

Successors(graph, from) == {to \in graph.node : <<from, to>> \in graph.edge}
Predecessors(graph, to) == {from \in graph.node : <<from, to>> \in graph.edge}
Roots(graph) == {to \in graph.node : Predecessors(graph, to) = {}}
Leaves(graph) == {from \in graph.node : Successors(graph, from) = {}}

Path(graph) == {walk \in Seq(graph.node) : IsWalk(walk, LAMBDA from, to : <<from, to>> \in graph.edge)}
SimplePath(graph) == WalksWithNoRepeat(graph.node, LAMBDA from, to : <<from, to>> \in graph.edge)
AreConnectedIn(start, goal, graph) == goal \in Reachable(start, graph.node, LAMBDA from, to : <<from, to>> \in graph.edge)
ConnectionsIn(graph) == [start, goal \in graph.node |-> AreConnectedIn(start, goal, graph)]
IsStronglyConnected(graph) == \A start, goal \in graph.node : AreConnectedIn(start, goal, graph)
HasCycle(graph) == \E <<from, to>> \in graph.edge : AreConnectedIn(to, from, graph)
IsDag(graph) == IsDirectedGraph(graph) /\ ~HasCycle(graph)

\* Edges point toward the root.
IsTreeWithRoot(graph, root) ==
  /\ IsDirectedGraph(graph)
  /\ Successors(graph, root) = {}
  /\ \A child \in graph.node :
       AreConnectedIn(child, root, graph) /\ \A one, two \in Successors(graph, child) : one = two
====
