package theory

// A fact that bounds a counter from above can only contradict a query that presses it up, as "is a majority" does. Most
// counters are pressed one way, so most facts about them can be left out, with the witnesses that they would bring.

import "kinduct/internal/formula/smt"

// pressure says which changes of a number may make a query true.
type pressure uint8

const (
	up pressure = 1 << iota
	down
)

func (p pressure) reversed() pressure { return p&up<<1 | p&down>>1 }

// pressures holds those on the fixed counters, and on the others by their symbols. If it is nil, all are pressed both ways.
type pressures map[pressed]pressure

type pressed struct {
	fixed  *smt.Term
	symbol *smt.Symbol
}

func pressedOf(count *smt.Term) pressed {
	if len(count.Free) > 0 {
		return pressed{symbol: count.Symbol}
	}
	return pressed{fixed: count}
}

func (p pressures) on(s counted) pressure {
	if p == nil || s.isRange() {
		return up | down
	}
	return p[pressedOf(s.count)]
}

// pressuresOf follows the signs down from assertions. A Boolean is pressed up if it had better be true.
func (th *Theory) pressuresOf(assertions []*smt.Term) pressures {
	found, seen := pressures{}, map[*smt.Term]pressure{}
	var press func(t *smt.Term, p pressure)
	press = func(t *smt.Term, p pressure) {
		if seen[t]&p == p {
			return
		}
		seen[t] |= p
		if f := th.aggregate(t); f != nil {
			found[pressedOf(t)] |= p
			press(f.holds, up|down)
		}
		for i, arg := range t.Args {
			switch {
			case t.Op == smt.OpNot, t.Op == smt.OpLe && i == 0, t.Op == smt.OpSum && t.Coefs[i].Sign() < 0:
				press(arg, p.reversed())
			case t.Op == smt.OpAnd, t.Op == smt.OpOr, t.Op == smt.OpForall, t.Op == smt.OpSum, t.Op == smt.OpIte && i > 0:
				press(arg, p)
			default:
				press(arg, up|down)
			}
		}
	}
	for _, t := range assertions {
		press(t, up)
	}
	return found
}
