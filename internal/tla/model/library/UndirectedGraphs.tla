---- MODULE UndirectedGraphs ----
(* A graph is a record of the sets node and edge, and an edge is the set of its ends. *)
LOCAL INSTANCE Sequences
LOCAL INSTANCE FiniteSets
LOCAL INSTANCE KinductPaths

LOCAL HasEdgesOfSize(graph, sizes) ==
  DOMAIN graph = {"node", "edge"} /\ \A ends \in graph.edge : ends \subseteq graph.node /\ Cardinality(ends) \in sizes
IsUndirectedGraph(graph) == HasEdgesOfSize(graph, {1, 2})
IsLoopFreeUndirectedGraph(graph) == HasEdgesOfSize(graph, {2})
UndirectedSubgraph(graph) ==
  UNION {{[node |-> nodes, edge |-> some] : some \in SUBSET {ends \in graph.edge : ends \subseteq nodes}} :
           nodes \in SUBSET graph.node}
UndirectedGraphs(nodes) == [node : {nodes}, edge : SUBSET {{one, two} : one, two \in nodes}]

Path(graph) == {walk \in Seq(graph.node) : IsWalk(walk, LAMBDA from, to : {from, to} \in graph.edge)}
SimplePath(graph) == WalksWithNoRepeat(graph.node, LAMBDA from, to : {from, to} \in graph.edge)

LOCAL ComponentOf(start, graph) == Reachable(start, graph.node, LAMBDA from, to : {from, to} \in graph.edge)
ConnectedComponents(graph) == {ComponentOf(start, graph) : start \in graph.node}
AreConnectedIn(start, goal, graph) == goal \in ComponentOf(start, graph)
IsStronglyConnected(graph) == \E start \in graph.node : ComponentOf(start, graph) = graph.node
====
