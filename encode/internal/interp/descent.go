package interp

// The ways in which the argument of a recursion may shrink: see summary.go.

import (
	"kinduct/encode/internal/sym"
	"kinduct/internal/formula/smt"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// descent is the calls of a recursion, each with a member of a set of its own.
type descent struct {
	// sized is a call whose argument has the size n, or is that number.
	sized func(n *smt.Term) stage
	// until gives the members and the last call, if the recursion ends where stops holds of n. Otherwise they are nil.
	until func(n, stops *smt.Term) (members *sym.Item, last stage)
	at    func(member *sym.Value) stage
}

// stage is one call.
type stage struct {
	argument *thunk
	key      *sym.Value // what must be in the domain, if the recursion is a function; it may be nil
	read     reading
	// leadsTo says that an expression is the argument of the next call.
	leadsTo func(*core.Expr, *env) bool
}

// descents lists those that fit the first argument.
func (r *recurrence) descents(start *sym.Value) []descent {
	if start = r.AsOneSequence(start); r.HasKind(start, value.KindInt) == r.True {
		return []descent{r.counting(r.Number(start), -1), r.counting(r.Number(start), 1)}
	} else if len(start.Alts) != 1 {
		return nil
	}
	switch it := start.Alts[0].Item; {
	case it.Form == sym.Function && it.Len != nil:
		return []descent{r.shortening(it, true), r.shortening(it, false)}
	case it.Form != sym.Set || !it.HasVars():
		return nil
	}
	// A function that has a value for a set must have one for each of its subsets.
	if r.domain != nil {
		if domain, _ := r.resolve(r.domain, r.outer); domain.Op != core.PowerSet {
			return nil
		}
	}
	return []descent{r.removing(start)}
}

func (r *recurrence) stageOf(argument *sym.Value, isNext func(*sym.Value) bool) stage {
	return stage{
		argument: r.valued(argument), key: argument,
		read:    func(*core.Expr, *env) *sym.Value { return nil },
		leadsTo: func(e *core.Expr, en *env) bool { return isNext(r.eval(e, en)) },
	}
}

// counting goes from start by steps of 1 or -1.
func (r *recurrence) counting(start *smt.Term, by int64) descent {
	step := r.Num(by)
	at := func(n *smt.Term) stage {
		return r.stageOf(r.Leaf(n), func(next *sym.Value) bool { return next == r.Leaf(r.Add(n, step)) })
	}
	reached := func(n, end *smt.Term) *smt.Term { return r.Le(r.Mul(step, end), r.Mul(step, n)) }
	return descent{
		sized: at,
		at:    func(member *sym.Value) stage { return at(r.Number(member)) },
		until: func(n, stops *smt.Term) (*sym.Item, stage) {
			edge := r.Edge(stops, n)
			if edge == nil {
				return nil, stage{}
			} else if _, _, endsByItself := r.Bounds(r.Sub(edge, start)); endsByItself {
				return nil, stage{}
			}
			for _, end := range []*smt.Term{edge, r.Add(edge, step), r.Sub(edge, step)} {
				last := end
				switch stops {
				case r.Eq(n, end):
					r.Fail(reached(start, r.Add(end, step))) // the recursion never ends
				case reached(n, end):
					last = r.Ite(reached(start, end), start, end)
				default:
					continue
				}
				lo, hi := start, r.Sub(end, step)
				if by < 0 {
					lo, hi = hi, lo
				}
				return r.Range(r.Leaf(lo), r.Leaf(hi), 0), at(last)
			}
			return nil, stage{}
		},
	}
}

func (r *recurrence) isEmptiness(n, stops *smt.Term) bool {
	return stops == r.Eq(n, r.Num(0)) || stops == r.Le(n, r.Num(0))
}

// shortening takes the first or the last element off a sequence. The member of a call is the length that is left.
func (r *recurrence) shortening(s *sym.Item, fromHead bool) descent {
	left := func(length, n *smt.Term) *sym.Value {
		return r.Sequence(length, func(i *smt.Term) *sym.Value {
			if fromHead {
				i = r.Add(i, r.Sub(s.Len, n))
			}
			_, element := r.Lookup(s, r.Leaf(i))
			return element
		})
	}
	at := func(n *smt.Term) stage {
		shorter := r.Sub(n, r.Num(1))
		return r.stageOf(left(n, n), func(next *sym.Value) bool { return r.SameSequence(next, left(r.AtLeastZero(shorter), shorter)) })
	}
	return descent{
		sized: at,
		at:    func(member *sym.Value) stage { return at(r.Number(member)) },
		until: func(n, stops *smt.Term) (*sym.Item, stage) {
			if !r.isEmptiness(n, stops) {
				return nil, stage{}
			}
			return r.Range(r.Int(1), r.Leaf(s.Len), 0), at(r.Num(0))
		},
	}
}

// removing takes the member that CHOOSE gives out of a set. Each member comes up once, in some order.
func (r *recurrence) removing(set *sym.Value) descent {
	return descent{
		sized: func(n *smt.Term) stage {
			left := r.opaque()
			return stage{argument: left, read: func(e *core.Expr, en *env) *sym.Value {
				if e.Op == core.Cardinality && r.isOpaque(e.Args[0], en, left) {
					return r.Leaf(n)
				}
				for i := 0; e.Op == core.Eq && i < 2; i++ {
					if r.isOpaque(e.Args[i], en, left) && r.Same(r.eval(e.Args[1-i], en), r.Lift(value.NewSet())) == r.True {
						return r.Bool(r.Eq(n, r.Num(0)))
					}
				}
				return nil
			}}
		},
		until: func(n, stops *smt.Term) (*sym.Item, stage) {
			if !r.isEmptiness(n, stops) {
				return nil, stage{}
			}
			last := r.stageOf(r.Lift(value.NewSet()), nil)
			last.key = set
			return r.AsSet(set), last
		},
		at: func(member *sym.Value) stage {
			left := r.opaque()
			return stage{
				argument: left,
				read: func(e *core.Expr, en *env) *sym.Value {
					if e.Op == core.Choose && e.Bound[0].Parts == 0 && r.isOpaque(e.Args[0], en, left) && e.Args[1].Value == value.Value(value.Bool(true)) {
						return member
					}
					return nil
				},
				leadsTo: func(e *core.Expr, en *env) bool {
					if e, en = r.resolve(e, en); e.Op != core.Diff || !r.isOpaque(e.Args[0], en, left) {
						return false
					}
					taken, en := r.resolve(e.Args[1], en)
					return taken.Op == core.SetLit && len(taken.Args) == 1 && r.eval(taken.Args[0], en) == member
				},
			}
		},
	}
}
