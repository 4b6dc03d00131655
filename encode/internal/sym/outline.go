package sym

// Nearly all comparisons are between values that cannot clash, whatever their terms turn out to be. Outlines tell
// so without making a term, and a set of thousands of members has only a few of them.

import (
	"encoding/binary"
	"slices"

	"kinduct/internal/formula/smt"
	"kinduct/internal/tla/value"
)

// outline is the classes that a value and its parts may have. Equal outlines are one pointer.
type outline struct {
	id   int
	alts []outlineAlt
}

type outlineAlt struct {
	class value.Class
	row   string
	// keys and vals have no repeats, but for the vals of a row, which go by position.
	keys, vals []*outline
}

type outlines struct {
	interned map[string]*outline
	ofValue  map[*Value]*outline
	clashes  map[[2]*outline]bool
	types    map[*smt.Sort]byte
}

func newOutlines() outlines {
	return outlines{map[string]*outline{}, map[*Value]*outline{}, map[[2]*outline]bool{}, map[*smt.Sort]byte{}}
}

func (c *Context) outlineOf(v *Value) *outline {
	if o := c.outlines.ofValue[v]; o != nil {
		return o
	}
	var alts []outlineAlt
	for _, a := range v.Alts {
		alt := outlineAlt{class: c.ClassOf(a.Item), row: a.Row}
		if a.Entries == nil && slices.ContainsFunc(alts, func(b outlineAlt) bool { return b.class == alt.class }) {
			continue
		}
		for _, e := range a.Entries {
			if key := c.outlineOf(e.Key); !slices.Contains(alt.keys, key) {
				alt.keys = append(alt.keys, key)
			}
			if e.Val == nil {
				continue
			} else if val := c.outlineOf(e.Val); a.Row != "" || !slices.Contains(alt.vals, val) {
				alt.vals = append(alt.vals, val)
			}
		}
		alts = append(alts, alt)
	}
	o := c.outlines.intern(alts)
	c.outlines.ofValue[v] = o
	return o
}

func (t *outlines) intern(alts []outlineAlt) *outline {
	var key []byte
	for _, a := range alts {
		key = append(binary.AppendUvarint(append(key, byte(a.class.Kind), a.class.Type), uint64(len(a.row))), a.row...)
		for _, parts := range [][]*outline{a.keys, a.vals} {
			key = binary.AppendUvarint(key, uint64(len(parts)))
			for _, part := range parts {
				key = binary.AppendUvarint(key, uint64(part.id))
			}
		}
	}
	if t.interned[string(key)] == nil {
		t.interned[string(key)] = &outline{len(t.interned), alts}
	}
	return t.interned[string(key)]
}

// mayClash is false if no value of the one outline clashes with any of the other.
func (t *outlines) mayClash(a, b *outline) bool {
	may, known := t.clashes[[2]*outline{a, b}]
	if !known {
		may = slices.ContainsFunc(a.alts, func(x outlineAlt) bool {
			return slices.ContainsFunc(b.alts, func(y outlineAlt) bool { return t.altsMayClash(x, y) })
		})
		t.clashes[[2]*outline{a, b}] = may
	}
	return may
}

func (t *outlines) altsMayClash(x, y outlineAlt) bool {
	somePair := func(as, bs []*outline) bool {
		return slices.ContainsFunc(as, func(a *outline) bool {
			return slices.ContainsFunc(bs, func(b *outline) bool { return t.mayClash(a, b) })
		})
	}
	switch {
	case x.class != y.class:
		return x.class.Clashes(y.class)
	case x.row == "" || y.row == "":
		return somePair(x.keys, y.keys) || somePair(x.vals, y.vals)
	case x.row != y.row:
		return somePair(x.keys, y.keys)
	}
	return !slices.EqualFunc(x.vals, y.vals, func(a, b *outline) bool { return !t.mayClash(a, b) })
}
