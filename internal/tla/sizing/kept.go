package sizing

// Model values make lighter work for proofs and searches, so they take the place of the integers, strings and other
// values that a model file lists in a sized set, but only if the model cannot tell. Otherwise the members are kept.

import (
	"context"
	"slices"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/value"
)

// keep makes a roster hold the listed kind of member, if the model can tell that from a model value.
func (f *Family) keep(ctx context.Context, param core.Abstract, r *roster) error {
	c := param.Const
	listed := f.listedValue(ctx, c.Value)
	if listed == nil {
		if f.isUnlisted(ctx, c) && !f.classOfMembers(c, f.othersListed(ctx, c, nil)).isBlind() {
			return errorf("the spec depends on what the members of %s are, and the model file does not list them: list them, or leave --size %[1]s out", c.Name)
		}
		return nil
	}
	if holdsOnly(listed, value.KindModel) {
		return nil
	}
	class := f.classOfMembers(c, f.othersListed(ctx, c, listed))
	isNamed := func(v value.Value) bool { return class.texts[v.String()] }
	least, isSmall := listed.Elems()[0].(value.Int)
	areStrings := holdsOnly(listed, value.KindString, value.KindModel)
	// At the listed size the model is the model file's, so the order must be too. A proof for every size holds for any order.
	if class.showsOrder() && f.isOneInstance() && *param.Min == listed.Len() {
		class.shown = true
	}
	switch {
	case class.isBlind():
		r.isReordered = class.showsOrder()
		return nil
	case isSmall && holdsOnly(listed, value.KindInt):
		r.from = new(int(least))
		return nil
	case areStrings && !class.shown && len(class.parts) == 0 && !slices.ContainsFunc(listed.Elems(), isNamed):
		r.isReordered = class.showsOrder()
		return nil // a string such as "none" differs from each member, as it does from a model value
	case !areStrings && (varies(param) || *param.Min != listed.Len()):
		return errorf("the spec depends on what the members of %s are, and --size cannot make more or fewer of their kind: list the ones to check with --const", c.Name)
	case !f.isOneInstance():
		return errorf("the spec depends on what the members of %s are, so they can be checked only with one value for each --size and --const: "+
			"for `any`, list model values in %[1]s, and give the spec a constant for each that it names", c.Name)
	}
	r.isKept, r.texts = true, class.texts
	return nil
}

// Reordered lists the sets whose members have given way to model values that a CHOOSE or a fold may take in another order.
func (f *Family) Reordered() (sets []*core.Constant) {
	for i, r := range f.rosters {
		if r != nil && r.isReordered {
			sets = append(sets, f.Params[i].Const)
		}
	}
	return sets
}

// isUnlisted says that the model file gives a constant a value such as Nat or SUBSET S.
func (f *Family) isUnlisted(ctx context.Context, c *core.Constant) bool {
	if c.Value == nil {
		return false
	}
	v, err := eval.New(ctx, &core.Instance{Model: f.Model}).Value(c.Value)
	return err == nil && !value.IsPlain(v)
}

// othersListed gives the model file's values of the sized sets other than c. Integers that are apart from those of c
// are left out, since model values keep them apart.
func (f *Family) othersListed(ctx context.Context, c *core.Constant, listed *value.Set) map[*core.Constant]*core.Expr {
	others := map[*core.Constant]*core.Expr{}
	areIntegers := listed != nil && holdsOnly(listed, value.KindInt, value.KindModel)
	for _, param := range f.Params {
		if !param.IsSet || param.Const == c {
			continue
		}
		switch other := f.listedValue(ctx, param.Const.Value); {
		case f.isUnlisted(ctx, param.Const):
			others[param.Const] = param.Const.Value
		case other == nil, areIntegers && holdsOnly(other, value.KindInt) && !slices.ContainsFunc(other.Elems(), listed.Has):
		default:
			others[param.Const] = &core.Expr{Op: core.Lit, Value: other}
		}
	}
	return others
}

func holdsOnly(set *value.Set, kinds ...value.Kind) bool {
	return !slices.ContainsFunc(set.Elems(), func(v value.Value) bool { return !slices.Contains(kinds, v.Kind()) })
}
