package temporal

// A node of the tableau is a set of obligations: formulas that must hold from here on. One step turns them
// into the obligations of the next, by []f = f /\ next []f and <>f = f \/ next <>f. A behaviour satisfies
// the formula if it has a run that postpones no <>f for ever.
//
// The tableau is built as it is used, and for the truths of a given step. So of the exponentially many
// nodes only those arise that a model can reach, and a move that owes more than another is never made.
// Each node remembers its moves in a decision tree over the atoms that it read.

import "slices"

// Node is a node of a tableau.
type Node struct {
	obligations []*Formula
	decisions   *decision
}

// Move is one way for a node to take a step.
type Move struct {
	To *Node
	// Postponed holds the eventualities that this step leaves unmet.
	Postponed []*Formula
}

type decision struct {
	atom     *Atom // nil in a leaf
	branches [Failed + 1]*decision
	moves    []Move
}

// Tableau recognises the behaviours of a formula with no quantifiers. It is used by one goroutine.
type Tableau struct {
	Start *Node
	nodes map[string]*Node
}

// NewTableau makes the tableau of a formula.
func NewTableau(f *Formula) *Tableau {
	t := &Tableau{nodes: map[string]*Node{}}
	t.Start = t.node(union(f.Split(And), nil))
	return t
}

func (t *Tableau) node(obligations []*Formula) *Node {
	k := key(obligations)
	if t.nodes[k] == nil {
		t.nodes[k] = &Node{obligations: obligations}
	}
	return t.nodes[k]
}

// Moves gives the moves of a node on a step with these truths.
func (t *Tableau) Moves(n *Node, truth func(*Atom) Truth) []Move {
	d := n.decisions
	for d != nil && d.atom != nil {
		d = d.branches[truth(d.atom)]
	}
	if d == nil {
		d = t.decide(n, truth)
	}
	return d.moves
}

func (t *Tableau) decide(n *Node, truth func(*Atom) Truth) *decision {
	at := &n.decisions
	read := map[*Atom]Truth{}
	expand := expansion{known: map[*Formula]choices{}, truth: func(a *Atom) Truth {
		if read[a] == 0 {
			read[a] = truth(a)
			if *at == nil {
				*at = &decision{atom: a}
			}
			at = &(*at).branches[read[a]]
		}
		return read[a]
	}}
	leaf := &decision{}
	for _, d := range expand.all(n.obligations) {
		leaf.moves = append(leaf.moves, Move{To: t.node(d.next), Postponed: d.postponed})
	}
	*at = leaf
	return leaf
}

// debt is what is left to do after a step. Both lists are sorted.
type debt struct{ next, postponed []*Formula }

// choices are the ways to satisfy a formula at a step. None includes another.
type choices []debt

func (c choices) free() bool { return len(c) == 1 && len(c[0].next) == 0 }

type expansion struct {
	truth func(*Atom) Truth
	known map[*Formula]choices
}

func (x *expansion) of(f *Formula) choices {
	c, ok := x.known[f]
	if ok {
		return c
	}
	self := []*Formula{f}
	switch f.Op {
	case Literal:
		if f.Value(x.truth) == True {
			c = choices{{}}
		}
	case And:
		c = x.all(f.Parts)
	case Or:
		for _, part := range f.Parts {
			if c = either(c, x.of(part)); c.free() {
				break
			}
		}
	case Always:
		c = both(x.of(f.Parts[0]), choices{{next: self}})
	case Eventually:
		c = either(x.of(f.Parts[0]), choices{{next: self, postponed: self}})
	default:
		panic("temporal: a quantifier in a tableau")
	}
	x.known[f] = c
	return c
}

func (x *expansion) all(formulas []*Formula) choices {
	c := choices{{}}
	for _, f := range formulas {
		if c = both(c, x.of(f)); len(c) == 0 {
			break
		}
	}
	return c
}

func both(a, b choices) (c choices) {
	for _, x := range a {
		for _, y := range b {
			c = c.with(debt{union(x.next, y.next), union(x.postponed, y.postponed)})
		}
	}
	return c
}

func either(a, b choices) choices {
	c := slices.Clone(a)
	for _, d := range b {
		c = c.with(d)
	}
	return c
}

func (c choices) with(d debt) choices {
	if slices.ContainsFunc(c, d.includes) {
		return c
	}
	return append(slices.DeleteFunc(c, func(other debt) bool { return other.includes(d) }), d)
}

func (d debt) includes(other debt) bool {
	return isSubset(other.next, d.next) && isSubset(other.postponed, d.postponed)
}

func isSubset(a, b []*Formula) bool {
	return !slices.ContainsFunc(a, func(f *Formula) bool { return !slices.Contains(b, f) })
}

func union(a, b []*Formula) []*Formula {
	all := slices.Concat(a, b)
	slices.SortFunc(all, func(f, g *Formula) int { return f.id - g.id })
	return slices.Compact(all)
}
