package eval

import (
	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// guess visits likely members of a set that is too large to enumerate, until visit returns true. A witness
// usually shows in the states around the step: as a part of a value, or as the difference between two.
func (c env) guess(at *core.Expr, set value.Value, visit func(value.Value) bool) bool {
	if s, ok := set.(*infinite); sizeBound(at, set) <= c.guessAbove || ok && s.isCut(c.ev) {
		return false
	}
	c.now.build()
	c.next.build()
	g := guesses{seen: map[uint64]bool{}}
	after := c.target
	if after == nil {
		after = c.next.values
	}
	for i, v := range after {
		g.addChange(c.now.values[i], v)
	}
	for _, state := range []core.State{after, c.now.values} {
		for _, v := range state {
			g.addParts(v)
		}
	}
	g.addExtremes(set)
	for _, v := range g.list {
		var member bool
		if c.ev.attempt(func() { member = c.ev.contains(at, set, v) }) == nil && member && visit(v) {
			return true
		}
	}
	return false
}

type guesses struct {
	list []value.Value
	seen map[uint64]bool
}

func (g *guesses) add(v value.Value) (added bool) {
	hash, plain := value.Summary(v)
	if !plain || g.seen[hash] {
		return false
	}
	g.seen[hash], g.list = true, append(g.list, v)
	return true
}

// addParts adds v, what is inside it, and the sets and functions that can be read off it.
func (g *guesses) addParts(v value.Value) {
	if !g.add(v) {
		return
	}
	switch v := v.(type) {
	case *value.Set:
		g.addColumns(v.Elems(), nil)
		for _, member := range v.Elems() {
			g.addParts(member)
		}
	case *value.Func:
		g.addParts(v.Domain())
		g.addColumns(v.Vals(), v.Domain())
		g.addPreimages(v)
		for _, part := range v.Vals() {
			g.addParts(part)
		}
	}
}

// addColumns adds, for rows that are records or tuples, the values of each field: as a set, and as a
// function on domain if there is one.
func (g *guesses) addColumns(rows []value.Value, domain *value.Set) {
	const widest = 16
	var fields []value.Value
	columns := map[uint64][]value.Value{}
	for _, row := range rows {
		if f, ok := row.(*value.Func); ok && f.Len() <= widest {
			for i, field := range f.Keys() {
				hash := value.Hash(field)
				if columns[hash] == nil {
					fields = append(fields, field)
				}
				columns[hash] = append(columns[hash], f.Vals()[i])
			}
		}
	}
	for _, field := range fields {
		column := columns[value.Hash(field)]
		g.add(value.NewSet(column...))
		if domain != nil && len(column) == domain.Len() {
			f := value.FuncOn(domain, column)
			g.add(f)
			g.addPreimages(f)
		}
	}
}

func (g *guesses) addPreimages(f *value.Func) {
	image := value.NewSet(f.Vals()...)
	g.add(image)
	preimages := make([][]value.Value, image.Len())
	for i, v := range f.Vals() {
		at := image.Index(v)
		preimages[at] = append(preimages[at], f.Keys()[i])
	}
	for _, keys := range preimages {
		g.add(value.SortedSet(keys))
	}
}

func (g *guesses) addChange(before, after value.Value) {
	if before == nil || after == nil || value.Equal(before, after) {
		return
	}
	switch a := before.(type) {
	case *value.Set:
		if b, ok := after.(*value.Set); ok {
			g.addParts(difference(b, a))
			g.addParts(difference(a, b))
		}
	case *value.Func:
		if b, ok := after.(*value.Func); ok {
			var changed []value.Value
			for i, key := range b.Keys() {
				if old, had := a.At(key); !had || !value.Equal(old, b.Vals()[i]) {
					changed = append(changed, key)
					g.addChange(old, b.Vals()[i])
					g.addParts(b.Vals()[i])
				}
			}
			g.add(value.SortedSet(changed))
		}
	case value.Int:
		if b, ok := after.(value.Int); ok {
			g.add(b - a)
			g.add(a - b)
		}
	}
}

func difference(a, b *value.Set) *value.Set {
	var rest []value.Value
	for _, v := range a.Elems() {
		if !b.Has(v) {
			rest = append(rest, v)
		}
	}
	return value.SortedSet(rest)
}

// addExtremes adds what the set itself suggests: small integers, or the guesses so far cut to fit a SUBSET,
// their complements, and a subset of each size.
func (g *guesses) addExtremes(set value.Value) {
	switch s := set.(type) {
	case *infinite:
		for i := range int64(tuning.SampledInts + 1) {
			g.add(value.FromInt(i))
			g.add(value.FromInt(-i))
		}
	case *subset:
		g.addExtremes(s.base)
	case *powerSet:
		base, listed := s.base.(*value.Set)
		if !listed {
			return
		}
		for _, v := range g.list {
			if other, ok := v.(*value.Set); ok {
				outside := difference(base, other)
				g.add(outside)
				g.add(difference(base, outside))
			}
		}
		for size := range min(base.Len(), tuning.SmallSet) + 1 {
			g.add(value.SortedSet(base.Elems()[:base.Len()-size]))
		}
	}
}
