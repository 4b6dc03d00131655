package sym

import (
	"context"
	"errors"
	"slices"

	"kinduct/internal/formula/smt"
	"kinduct/internal/tla/value"
)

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
