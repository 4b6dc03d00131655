package sym

// SelectSeq of a sequence of any length. Its length is a count, and two functions that are each other's inverse
// lead between its indexes and those of the elements that are kept, in order.

import (
	"slices"

	"kinduct/internal/formula/smt"
)

func (c *Context) selection(s *Item, holds func(*Value) *smt.Term) *Value {
	i := c.Var(smt.Int)
	kept := c.And(c.Le(c.Num(1), i), c.Le(i, s.Len))
	c.Under([]*smt.Term{i}, kept, func() { kept = c.And(kept, holds(c.element(s, i))) })
	if kept == c.False {
		return c.Tuple()
	}
	args := appendMissing(appendMissing(nil, kept.Free, []*smt.Term{i}), s.Len.Free, nil)
	params := make([]*smt.Term, len(args)+1)
	for k, arg := range append(slices.Clip(args), i) {
		params[k] = c.Standard(arg.Sort, selectionVars-k)
	}
	standard := c.Substitution(append(slices.Clip(args), i), params)
	form := selected{standard.Apply(kept), standard.Apply(s.Len), len(args)}
	if c.selections[form] == nil {
		c.selections[form] = c.newSelection(form, params[:len(args)], params[len(args)])
	}
	return c.Sequence(c.Theory.Count([]*smt.Term{i}, kept), func(j *smt.Term) *Value {
		return c.element(s, c.App(c.selections[form], append(slices.Clip(args), j)...))
	})
}

// selected says which indexes of a sequence are kept, over standard variables.
type selected struct {
	kept, length *smt.Term
	params       int
}

// newSelection makes the function from an index of the result to the index that it had.
func (c *Context) newSelection(form selected, params []*smt.Term, i *smt.Term) *smt.Symbol {
	sorts := append(smt.SortsOf(params), smt.Int)
	from, to := c.NewSymbol("selectedFrom", smt.Int, sorts...), c.NewSymbol("selectedTo", smt.Int, sorts...)
	at := func(f *smt.Symbol, index *smt.Term) *smt.Term { return c.App(f, append(slices.Clip(params), index)...) }
	length := c.Theory.Count([]*smt.Term{i}, form.kept)
	inside := func(j *smt.Term) *smt.Term { return c.And(c.Le(c.Num(1), j), c.Le(j, length)) }
	j, k := c.Var(smt.Int), c.Var(smt.Int)
	source := at(from, j)
	bounded := c.And(c.Le(j, source), c.Le(c.Sub(source, j), c.Sub(form.length, length)))
	c.Theory.Define(from, c.And(
		c.Forall(append(slices.Clip(params), j),
			c.Implies(inside(j), c.And(c.at(form.kept, i, source), c.Eq(at(to, source), j), bounded))),
		c.Forall(append(slices.Clip(params), i), c.Implies(form.kept, c.And(inside(at(to, i)), c.Eq(at(from, at(to, i)), i)))),
		c.Forall(append(slices.Clip(params), j, k),
			c.Implies(c.And(inside(j), inside(k), c.Lt(j, k)), c.Lt(source, at(from, k))))))
	return from
}
