// Package encode turns a model into a transition system of solver terms. It is the checker's own stage:
// programs use the package at the module's root.
package encode

import (
	"cmp"
	"context"
	"fmt"

	"kinduct/encode/internal/interp"
	"kinduct/encode/internal/sym"
	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
)

// New encodes an instance, or with abstract constants all the instances that differ from it only in them.
// The system stops working when ctx ends.
func New(ctx context.Context, instance *core.Instance, options system.Options) (system.System, error) {
	c := sym.NewContext(ctx, instance.Names, cmp.Or(options.Depth, tuning.DefaultRecursion))
	c.Summarises, c.Horizon = len(options.Abstract) > 0, options.Horizon
	if options.Symmetric {
		c.SeekSymmetry()
	}
	s := &transitions{instance: instance, samples: options.Samples, slots: options.Slots, merged: map[*interp.State]merger{}, unread: options.Unread, keepsDoubtful: options.KeepsDoubtful}
	abstract := map[*core.Constant]*sym.Value{}
	for _, a := range options.Abstract {
		if a.Stray != nil {
			return nil, &system.Unsupported{Pos: a.Const.Pos, Reason: fmt.Sprintf(
				"the model value %s is of another type than the rest of %s, which a proof for every size cannot tell apart; list values of one type", a.Stray, a.Const.Name)}
		} else if a.SubsetsOf == nil {
			abstract[a.Const] = declare(c, a)
		}
	}
	s.in = interp.New(c, eval.New(ctx, instance), instance, abstract)
	for _, a := range options.Abstract {
		if a.SubsetsOf == nil {
			continue
		}
		if err := c.Try(func() { abstract[a.Const] = s.in.AnySetOfSubsets(a.Const.Name, a.SubsetsOf) }); err != nil {
			return nil, err
		}
	}
	if instance.Next != nil {
		s.actions = core.Actions(instance.Next)
	}
	return s, nil
}

// declare makes the value of an abstract constant, and states its bounds and its named members.
func declare(c *sym.Context, a core.Abstract) *sym.Value {
	if !a.IsSet || a.First != nil {
		number := c.Fresh(a.Const.Name, smt.Int)
		c.Theory.Constant(number.Symbol)
		bound(c, number, a.Min, a.Max)
		if a.First == nil {
			return c.Leaf(number)
		}
		first := c.Num(int64(*a.First))
		return c.Of(c.Range(c.Leaf(first), c.Leaf(c.Add(first, number, c.Num(-1))), 0))
	}
	sort, size := c.Theory.FiniteSort(a.Const.Name)
	c.Theory.Constant(size.Symbol)
	if a.Min != nil && *a.Min <= 1 {
		a.Min = nil // every sort has a member, and the facts about a size are left out while nothing counts
	}
	bound(c, size, a.Min, a.Max)
	c.Reserve(a.MayHave)
	c.TypeMembers(sort, a.ModelType)
	var named []*smt.Term
	for _, member := range a.Named {
		term := c.Fresh(member.String(), sort)
		for _, other := range named {
			c.Theory.Assume(c.Not(c.Eq(term, other)))
		}
		named = append(named, term)
		c.Theory.Constant(term.Symbol)
		c.NameMember(member, term)
	}
	x := c.Var(sort)
	return c.Of(c.Unchecked([]sym.Entry{{Vars: []*smt.Term{x}, Guard: c.True, Key: c.Leaf(x)}}))
}

func bound(c *sym.Context, t *smt.Term, least, most *int) {
	if least != nil {
		c.Theory.Assume(c.Le(c.Num(int64(*least)), t))
	}
	if most != nil {
		c.Theory.Assume(c.Le(t, c.Num(int64(*most))))
	}
}
