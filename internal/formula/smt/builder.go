package smt

import (
	"encoding/binary"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// Builder makes terms. It is used by one goroutine.
type Builder struct {
	True, False *Term

	terms      map[string]*Term
	negations  map[*Term]*Term
	numbers    map[int64]*Term
	bound      map[boundKey]*Term
	simplified map[*Term]*Term
	witnessed  map[*Term]*Term
	count      int
	names      int
	key        []byte
}

// NewBuilder returns a builder with no terms but the two truth values.
func NewBuilder() *Builder {
	b := &Builder{
		terms:      map[string]*Term{},
		negations:  map[*Term]*Term{},
		simplified: map[*Term]*Term{},
		witnessed:  map[*Term]*Term{},
		numbers:    map[int64]*Term{},
		bound:      map[boundKey]*Term{},
	}
	b.True = b.intern(Term{Op: OpTrue, Sort: Bool})
	b.False = b.intern(Term{Op: OpFalse, Sort: Bool})
	return b
}

// Size is the number of terms made so far.
func (b *Builder) Size() int { return b.count }

// Bool returns True or False.
func (b *Builder) Bool(v bool) *Term {
	if v {
		return b.True
	}
	return b.False
}

// NewSort makes an uninterpreted sort.
func (b *Builder) NewSort(hint string) *Sort { return &Sort{Name: b.name(hint)} }

// NewSymbol makes an uninterpreted function.
func (b *Builder) NewSymbol(hint string, result *Sort, params ...*Sort) *Symbol {
	return &Symbol{Name: b.name(hint), Params: params, Result: result}
}

// App applies a symbol.
func (b *Builder) App(symbol *Symbol, args ...*Term) *Term {
	return b.intern(Term{Op: OpApp, Sort: symbol.Result, Symbol: symbol, Args: slices.Clone(args)})
}

// Fresh applies a new symbol to the arguments. With none, it is a new constant.
func (b *Builder) Fresh(hint string, sort *Sort, args ...*Term) *Term {
	return b.App(b.NewSymbol(hint, sort, SortsOf(args)...), args...)
}

// Var makes a new variable, for a quantifier to bind.
func (b *Builder) Var(sort *Sort) *Term {
	t := &Term{Op: OpVar, ID: b.count, Sort: sort}
	t.Free = []*Term{t}
	b.count++
	return t
}

// VarsLike makes a new variable for each of the terms. Of none it gives nil.
func (b *Builder) VarsLike(terms []*Term) (vars []*Term) {
	for _, t := range terms {
		vars = append(vars, b.Var(t.Sort))
	}
	return vars
}

// SortsOf lists the sorts of the terms.
func SortsOf(terms []*Term) []*Sort {
	sorts := make([]*Sort, len(terms))
	for i, t := range terms {
		sorts[i] = t.Sort
	}
	return sorts
}

// Mentions says whether the variable is free in t.
func (t *Term) Mentions(variable *Term) bool { return slices.Contains(t.Free, variable) }

// name keeps only harmless characters of a hint, which may be a user's text, and makes it unique.
func (b *Builder) name(hint string) string {
	const longest = 48
	plain := strings.Map(func(r rune) rune {
		if r == '_' || r == '.' || '0' <= r && r <= '9' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' {
			return r
		}
		return -1
	}, hint)
	if plain == "" || plain[0] < 'A' {
		plain = "v" + plain
	}
	b.names++
	return plain[:min(len(plain), longest)] + "$" + strconv.Itoa(b.names)
}

func (b *Builder) intern(t Term) *Term {
	key := append(b.key[:0], byte(t.Op))
	for _, group := range [][]*Term{t.Args, t.Vars, t.Triggers} {
		key = binary.AppendUvarint(key, uint64(len(group)))
		for _, part := range group {
			key = binary.AppendUvarint(key, uint64(part.ID))
		}
	}
	if t.Late {
		key = append(key, 1)
	}
	if t.Symbol != nil {
		key = append(key, t.Symbol.Name...)
	}
	if t.Num != nil {
		key = appendNumber(key, t.Num)
	}
	for _, c := range t.Coefs {
		key = appendNumber(key, c)
	}
	b.key = key
	if known := b.terms[string(key)]; known != nil {
		return known
	}
	made := new(Term)
	*made = t
	made.ID = b.count
	b.count++
	made.summarise()
	b.terms[string(key)] = made
	return made
}

func appendNumber(key []byte, n *big.Int) []byte {
	if n.IsInt64() {
		return append(strconv.AppendInt(key, n.Int64(), 32), ' ')
	}
	return append(n.Append(key, 32), ' ')
}

// summarise fills in what a term inherits from its parts.
func (t *Term) summarise() {
	for _, a := range t.Args {
		t.Quantified = t.Quantified || a.Quantified
		t.height = max(t.height, a.height)
		if len(t.Free) == 0 {
			t.Free = a.Free
			continue
		}
		for _, v := range a.Free {
			if at, found := slices.BinarySearchFunc(t.Free, v, byID); !found {
				t.Free = slices.Insert(slices.Clone(t.Free), at, v)
			}
		}
	}
	if t.Op == OpForall {
		t.Quantified = true
		t.height += len(t.Vars)
		t.Free = slices.DeleteFunc(slices.Clone(t.Free), func(v *Term) bool { return slices.Contains(t.Vars, v) })
	}
}

func byID(a, b *Term) int { return a.ID - b.ID }
