package ic3

import (
	"math"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// place is a variable, or a part of one that keys lead to.
type place struct {
	expr     *core.Expr
	variable *core.Variable
	parent   *place
	key      value.Value
	parts    []*place
	// members holds the records and tuples that stand in a set here, by hash, and odd says that others do too.
	members map[uint64]*value.Func
	odd     bool

	scalars   []value.Value // the strings, model values and first few integers that stand here in some sample
	composite bool          // so does a set or a function
	// guards must hold for it to have a value of its main kind. They are nil until needed.
	guards  []*core.Expr
	numbers []int64 // its integer for each value of the variable; nil until needed
}

// absent stands for no integer. It makes any sum with a bounded one fall short of any bound.
const absent = math.MinInt64 / 4

func isBounded(n value.Int) bool { return math.MinInt32 < n && n < math.MaxInt32 }

// survey takes in a value of the place, and says whether it holds an integer.
func (p *place) survey(v value.Value) (integers bool) {
	switch v := v.(type) {
	case *value.Set:
		p.composite = true
		p.surveyMembers(v)
	case *value.Func:
		p.composite = true
		for i, key := range v.Keys() {
			integers = p.part(key, i).survey(v.Vals()[i]) || integers
		}
	case value.Int, *value.Atom:
		if len(p.scalars) < tuning.PlaceScalars && !slices.Contains(p.scalars, v) {
			p.scalars = append(p.scalars, v)
		}
	}
	return integers || v.Kind() == value.KindInt
}

// part returns the place under a key, which is most often the one at the hint.
func (p *place) part(key value.Value, hint int) *place {
	if hint < len(p.parts) && value.Equal(p.parts[hint].key, key) {
		return p.parts[hint]
	}
	at := slices.IndexFunc(p.parts, func(part *place) bool { return value.Equal(part.key, key) })
	if at < 0 {
		at = len(p.parts)
		p.parts = append(p.parts, &place{expr: core.New(core.Apply, p.expr, core.Literal(key)), variable: p.variable, parent: p, key: key})
	}
	return p.parts[at]
}

// in returns what stands at the place in a value of its variable, or nil.
func (p *place) in(v value.Value) value.Value {
	if p.parent == nil {
		return v
	}
	if f, ok := p.parent.in(v).(*value.Func); ok {
		if part, ok := f.At(p.key); ok {
			return part
		}
	}
	return nil
}

func (r *round) guardsOf(p *place) []*core.Expr {
	if p.guards != nil {
		return p.guards
	}
	p.guards = []*core.Expr{}
	add := func(guard *core.Expr) {
		if f := must(r.sys.Holds(guard, r.now, nil)); r.b.Or(f.True, f.Fails) != r.b.True {
			p.guards = append(p.guards, guard)
		}
	}
	if p.parent != nil {
		p.guards = append(p.guards, r.guardsOf(p.parent)...)
		add(core.New(core.In, core.Literal(p.key), core.New(core.Domain, p.parent.expr)))
	}
	for _, scalar := range p.scalars {
		switch {
		case scalar.Kind() == value.KindModel:
			add(core.Negate(core.New(core.Eq, p.expr, core.Literal(scalar))))
		case p.composite || scalar.Kind() == value.KindString:
			add(core.Negate(core.Same(p.expr, core.Literal(scalar))))
		}
	}
	return p.guards
}

// addend is an integer place, or its negative. One with no place is 0.
type addend struct {
	*place
	negative bool
}

// at returns a function that gives the addend in a row of the table.
func (a addend) at(t *table) func(row int) int64 {
	if a.place == nil {
		return func(int) int64 { return 0 }
	}
	c := &t.columns[a.variable.Index]
	if a.numbers == nil {
		a.numbers = make([]int64, len(c.values))
		for id, v := range c.values {
			if n, ok := a.in(v).(value.Int); ok && isBounded(n) {
				a.numbers[id] = int64(n)
			} else {
				a.numbers[id] = absent
			}
		}
	}
	numbers := a.numbers
	return func(row int) int64 {
		n := numbers[c.cells[row]]
		if a.negative && n != absent {
			return -n
		}
		return n
	}
}

// bound says that x + y >= least. If only one is negative, or has no place, it is y.
type bound struct {
	x, y  addend
	least int64
}

func (b bound) test() *core.Expr {
	number := func(n int64) *core.Expr { return core.Literal(value.Int(n)) }
	sum := b.x.expr
	if b.y.place != nil && b.x.negative == b.y.negative {
		sum = core.New(core.Add, sum, b.y.expr)
	}
	switch {
	case b.x.negative:
		return core.New(core.LessEq, sum, number(-b.least))
	case !b.y.negative:
		return core.New(core.GreaterEq, sum, number(b.least))
	case b.least == 0:
		return core.New(core.GreaterEq, sum, b.y.expr)
	case b.least == 1:
		return core.New(core.Greater, sum, b.y.expr)
	case b.least > 0:
		return core.New(core.Greater, sum, core.New(core.Add, b.y.expr, number(b.least-1)))
	}
	return core.New(core.GreaterEq, core.New(core.Add, sum, number(-b.least)), b.y.expr)
}

func (r *round) boundLiteral(b bound) *literal {
	if r.bounds[b] == nil {
		parts := slices.Clone(r.guardsOf(b.x.place))
		if b.y.place != nil {
			for _, guard := range r.guardsOf(b.y.place) {
				if !slices.Contains(parts, guard) {
					parts = append(parts, guard)
				}
			}
		}
		e := core.Conj(append(parts, b.test())...)
		r.bounds[b] = &literal{expr: e, now: r.holds(e, r.now, nil), bound: &b}
	}
	return r.bounds[b]
}
