---- MODULE GraphViz ----
LOCAL INSTANCE Sequences
LOCAL INSTANCE TLC
LOCAL INSTANCE TLCExt
LOCAL INSTANCE KinductFold

DotDiGraph(graph, NodeLabel(_), EdgeLabel(_)) ==
  LET Id(node) == ToString(TLCFP(node))
      Entry(text, what, label) == text \o what \o "[label=" \o ToString(label) \o "];"
      nodes == FoldInOrder(LAMBDA node, text : Entry(text, Id(node), NodeLabel(node)), "digraph MyGraph {", graph.node)
  IN FoldInOrder(LAMBDA arc, text : Entry(text, Id(arc[1]) \o "->" \o Id(arc[2]), EdgeLabel(arc)), nodes, graph.edge) \o "}"
====
