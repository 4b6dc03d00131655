package temporal

// A node of the tableau is a set of obligations: formulas that must hold from here on. One step turns them
// into the obligations of the next, by []f = f /\ next []f and <>f = f \/ next <>f. A behaviour satisfies
// the formula if it has a run that postpones no <>f for ever.
//
// The tableau is built as it is used, and for the truths of a given step. So of the exponentially many
// nodes only those arise that a model can reach, and a move that owes more than another is never made.
// Each node remembers its moves in a decision tree over the atoms that it read.

import (
	"cmp"
	"slices"
)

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
	failed   *Atom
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

// Moves gives the moves of a node on a step with these truths, or else a failed atom on which they depend.
func (t *Tableau) Moves(n *Node, truth func(*Atom) Truth) (moves []Move, failed *Atom) {
	d := n.decisions
	for d != nil && d.atom != nil {
		d = d.branches[truth(d.atom)]
	}
	if d == nil {
		d = t.decide(n, truth)
	}
	return d.moves, d.failed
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
	all := expand.all(n.obligations)
	leaf := &decision{failed: all.failed}
	for _, d := range all.debts {
		leaf.moves = append(leaf.moves, Move{To: t.node(d.next), Postponed: d.postponed})
	}
	*at = leaf
	return leaf
}

// debt is what is left to do after a step. Both lists are sorted.
type debt struct{ next, postponed []*Formula }

// choices are the ways to satisfy a formula at a step, unless they depend on an atom that failed.
type choices struct {
	debts  []debt
	failed *Atom
}

func (c choices) impossible() bool { return c.failed == nil && len(c.debts) == 0 }
func (c choices) free() bool       { return len(c.debts) == 1 && len(c.debts[0].next) == 0 }

func owing(d debt) choices { return choices{debts: []debt{d}} }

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
		switch f.Value(x.truth) {
		case True:
			c = owing(debt{})
		case Failed:
			c.failed = f.Atom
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
		c = both(x.of(f.Parts[0]), owing(debt{next: self}))
	case Eventually:
		c = either(x.of(f.Parts[0]), owing(debt{next: self, postponed: self}))
	default:
		panic("temporal: a quantifier in a tableau")
	}
	x.known[f] = c
	return c
}

func (x *expansion) all(formulas []*Formula) choices {
	c := owing(debt{})
	for _, f := range formulas {
		if c = both(c, x.of(f)); c.impossible() {
			break
		}
	}
	return c
}

func both(a, b choices) choices {
	if a.impossible() || b.impossible() {
		return choices{}
	}
	c := choices{failed: cmp.Or(a.failed, b.failed)}
	for _, x := range a.debts {
		for _, y := range b.debts {
			c.debts = withLeast(c.debts, debt{union(x.next, y.next), union(x.postponed, y.postponed)})
		}
	}
	return c
}

func either(a, b choices) choices {
	if a.free() || b.free() {
		return owing(debt{})
	}
	if failed := cmp.Or(a.failed, b.failed); failed != nil {
		return choices{failed: failed}
	}
	debts := slices.Clone(a.debts)
	for _, d := range b.debts {
		debts = withLeast(debts, d)
	}
	return choices{debts: debts}
}

// withLeast adds a debt to a list of which none includes another.
func withLeast(debts []debt, d debt) []debt {
	if slices.ContainsFunc(debts, d.includes) {
		return debts
	}
	return append(slices.DeleteFunc(debts, func(other debt) bool { return other.includes(d) }), d)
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
