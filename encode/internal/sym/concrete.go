package sym

// The ways between concrete and symbolic values.

import (
	"context"
	"errors"
	"slices"

	"kinduct/internal/smt"
	"kinduct/internal/value"
)

// NameMember makes a model value stand for a term of an abstract set.
func (c *Context) NameMember(atom value.Value, term *smt.Term) { c.members[atom] = term }

// Reserve says which model values are in an abstract set at some size. One that is not named has no meaning.
func (c *Context) Reserve(isMember func(*value.Atom) bool) { c.reserved = append(c.reserved, isMember) }

func (c *Context) isReserved(v value.Value) bool {
	return v.Kind() == value.KindModel &&
		slices.ContainsFunc(c.reserved, func(isMember func(*value.Atom) bool) bool { return isMember(v.(*value.Atom)) })
}

// Lift makes a concrete value symbolic.
func (c *Context) Lift(v value.Value) *Value {
	hash := value.Hash(v)
	for _, known := range c.lifted[hash] {
		if value.Equal(known.Known, v) {
			return known
		}
	}
	c.Tick()
	lifted := c.lift(v)
	if lifted.Known != nil {
		c.lifted[hash] = append(c.lifted[hash], lifted)
	}
	return lifted
}

func (c *Context) lift(v value.Value) *Value {
	var entries []Entry
	switch v := v.(type) {
	case value.Bool:
		return c.Bool(c.Builder.Bool(bool(v)))
	case *value.BigInt:
		return c.Leaf(c.Big(value.ToBig(v)))
	case value.Int, *value.Atom:
		if term := c.members[v]; term != nil {
			return c.Leaf(term)
		} else if c.isReserved(v) {
			c.Refuse("%s is in an abstract set at some sizes, and the model does not name it", v)
		}
		return c.Of(&Item{Form: Constant, Const: v})
	case *value.Set:
		for _, member := range v.Elems() {
			entries = append(entries, Entry{Guard: c.True, Key: c.Lift(member)})
		}
		return c.Of(c.collect(Set, entries))
	case *value.Func:
		for i, key := range v.Keys() {
			entries = append(entries, Entry{Guard: c.True, Key: c.Lift(key), Val: c.Lift(v.Vals()[i])})
		}
		return c.FunctionOf(entries)
	}
	c.Refuse("%s cannot be listed, so it can only be tested for membership", v)
	return None
}

// Possibility is a concrete value that a symbolic one has if the guard holds.
type Possibility struct {
	Guard *smt.Term
	Value value.Value
}

// Possibilities lists the concrete values of v, or fails if they may be more than the limit.
func (c *Context) Possibilities(v *Value, limit int) ([]Possibility, bool) {
	if v.Known != nil {
		return []Possibility{{c.True, v.Known}}, true
	}
	if c.spread(v, limit) > limit {
		return nil, false
	}
	return c.possibilities(v), true
}

// spread counts the possibilities of v, up to just past the limit.
func (c *Context) spread(v *Value, limit int) int {
	if v.Known != nil {
		return 1
	}
	total := 0
	for _, a := range v.Alts {
		n := 1
		switch {
		case a.Form == Truth:
			n = 2
		case a.Form == Number:
			n = c.rangeOf(a.Term).size(limit)
		case a.Form == Member || !a.IsListed():
			return limit + 1
		}
		for _, e := range a.Entries {
			options := 1
			if e.Val != nil {
				options = c.spread(e.Val, limit)
			}
			if e.Guard != c.True {
				options++
			}
			if n *= options; n > limit {
				break
			}
		}
		if total += n; total > limit {
			return limit + 1
		}
	}
	return total
}

func (c *Context) possibilities(v *Value) []Possibility {
	if v.Known != nil {
		return []Possibility{{c.True, v.Known}}
	}
	var all []Possibility
	for _, a := range v.Alts {
		add := func(guard *smt.Term, concrete value.Value) {
			if guard = c.And(a.Guard, guard); guard != c.False {
				all = append(all, Possibility{guard, concrete})
			}
		}
		switch a.Form {
		case Constant:
			add(c.True, a.Const)
		case Truth:
			add(c.Not(a.Term), value.Bool(false))
			add(a.Term, value.Bool(true))
		case Number:
			if a.Term.Op == smt.OpNum {
				add(c.True, value.FromBig(a.Term.Num))
				continue
			}
			for r := c.rangeOf(a.Term); r.lo <= r.hi; r.lo++ {
				add(c.Eq(a.Term, c.Num(r.lo)), value.FromInt(r.lo))
			}
		default:
			c.eachContent(a.Item, 0, c.True, nil, nil, add)
		}
	}
	return all
}

// eachContent decides the entries from index i on in every way.
func (c *Context) eachContent(it *Item, i int, guard *smt.Term, keys, vals []value.Value, yield func(*smt.Term, value.Value)) {
	c.Tick()
	switch {
	case guard == c.False:
		return
	case i == len(it.Entries):
		yield(guard, assemble(it.Form, slices.Clone(keys), slices.Clone(vals)))
		return
	}
	e := it.Entries[i]
	c.eachContent(it, i+1, c.And(guard, c.Not(e.Guard)), keys, vals, yield)
	guard, keys = c.And(guard, e.Guard), append(keys, e.Key.Known)
	if e.Val == nil {
		c.eachContent(it, i+1, guard, keys, nil, yield)
		return
	}
	for _, p := range c.possibilities(e.Val) {
		c.eachContent(it, i+1, c.And(guard, p.Guard), keys, append(vals, p.Value), yield)
	}
}

func assemble(form Form, keys, vals []value.Value) value.Value {
	if form == Set {
		return value.NewSet(keys...)
	}
	return value.NewFunc(keys, vals)
}

// ErrNotDecodable says that a value has no concrete counterpart that a solver's model gives.
var ErrNotDecodable = errors.New("the solver's state cannot be read: it has a set or function whose size is not bounded")

// Decode reads values from the model of the solver's last Sat.
func (c *Context) Decode(ctx context.Context, solver smt.Solver, values []*Value) ([]value.Value, error) {
	d := &decoder{seen: map[*Value]bool{}, read: map[*smt.Term]value.Value{c.True: value.Bool(true), c.False: value.Bool(false)}}
	for _, v := range values {
		d.gather(v)
	}
	truths, err := solver.Bools(ctx, d.bools)
	if err != nil {
		return nil, err
	}
	numbers, err := solver.Ints(ctx, d.ints)
	if err != nil {
		return nil, err
	}
	for i, t := range d.bools {
		d.read[t] = value.Bool(truths[i])
	}
	for i, t := range d.ints {
		d.read[t] = value.FromBig(numbers[i])
	}
	decoded := make([]value.Value, len(values))
	for i, v := range values {
		if decoded[i] = d.decode(v); decoded[i] == nil {
			return nil, ErrNotDecodable
		}
	}
	return decoded, nil
}

type decoder struct {
	seen        map[*Value]bool
	bools, ints []*smt.Term
	read        map[*smt.Term]value.Value
}

func (d *decoder) want(t *smt.Term) {
	if _, wanted := d.read[t]; wanted || t == nil {
		return
	}
	d.read[t] = nil
	if t.Sort == smt.Bool {
		d.bools = append(d.bools, t)
	} else if t.Sort == smt.Int {
		d.ints = append(d.ints, t)
	}
}

func (d *decoder) gather(v *Value) {
	if v == nil || v.Known != nil || d.seen[v] {
		return
	}
	d.seen[v] = true
	for _, a := range v.Alts {
		d.want(a.Guard)
		d.want(a.Term)
		for _, e := range a.Entries {
			if e.Vars == nil {
				d.want(e.Guard)
				d.gather(e.Key)
				d.gather(e.Val)
			}
		}
	}
}

func (d *decoder) holds(t *smt.Term) bool { return d.read[t] == value.Value(value.Bool(true)) }

func (d *decoder) decode(v *Value) value.Value {
	if v.Known != nil {
		return v.Known
	}
	i := slices.IndexFunc(v.Alts, func(a Alt) bool { return d.holds(a.Guard) })
	if i < 0 || v.Alts[i].HasVars() {
		return nil
	}
	it := v.Alts[i].Item
	if it.Form == Constant {
		return it.Const
	} else if it.Term != nil {
		return d.read[it.Term]
	}
	var keys, vals []value.Value
	for _, e := range it.Entries {
		if !d.holds(e.Guard) {
			continue
		}
		key := d.decode(e.Key)
		if key == nil {
			return nil
		}
		if e.Val == nil {
			keys = append(keys, key)
		} else if !slices.ContainsFunc(keys, func(k value.Value) bool { return value.Equal(k, key) }) {
			keys, vals = append(keys, key), append(vals, d.decode(e.Val))
		}
	}
	if slices.Contains(vals, nil) {
		return nil
	}
	return assemble(it.Form, keys, vals)
}
