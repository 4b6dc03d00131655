package hollow

import (
	"context"
	"fmt"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/sizing"
	"kinduct/internal/tla/value"
)

// listedConstants tells of each constant that is made of members of a set whose size is not the model file's.
// One that names a single member, as a leader does, means the same at every size.
// It also tells of listed integers whose gaps a size closes, and of an order that is lost.
func listedConstants(ctx context.Context, f *sizing.Family) (warnings []string) {
	ev := eval.New(ctx, &core.Instance{Model: f.Model})
	listed := func(c *core.Constant) (v value.Value) {
		if c.Value != nil {
			v, _ = ev.Compile(c.Value).Plain(nil, nil)
		}
		return v
	}
	for _, set := range f.Reordered() {
		if f.Only() == nil {
			break // a proof for every size holds for any order
		}
		warnings = append(warnings, fmt.Sprintf("Under --size, model values take the place of the members of %s. A CHOOSE or a fold that meets "+
			"them among other values may take them in another order. To keep the order, list the members with --const.", set.Name))
	}
	for _, param := range f.Params {
		members, _ := listed(param.Const).(*value.Set)
		if first := param.First; first != nil && members != nil && !members.Equal(value.Range(int64(*first), int64(*first+members.Len()-1))) {
			warnings = append(warnings, fmt.Sprintf("Under --size, the members of %s are consecutive integers from %d, so at no size is it "+
				"the model file's %s. Leave --size %[1]s out to check that set.", param.Const.Name, *first, members))
		}
		if members == nil || !param.IsSet || param.Max != nil && *param.Min == members.Len() && *param.Max == members.Len() {
			continue
		}
		for _, c := range f.Model.Constants {
			if v := listed(c); v != nil && !f.Varies(core.ConstOf(c)) && isMadeOf(v, members) {
				warnings = append(warnings, fmt.Sprintf("%s keeps the members that the model file lists, whatever the size of %s, so the "+
					"result is for that one value of %[1]s. %[3]s", c.Name, param.Const.Name, remedy(c, v, param.Const)))
			}
		}
	}
	return warnings
}

// isMadeOf says that a value holds some of the members. A number counts only in a set of sets, since it may be any number.
func isMadeOf(v value.Value, members *value.Set) (found bool) {
	if v.Kind() == value.KindSet || v.Kind() == value.KindFunc {
		value.Walk(v, func(part value.Value) {
			isAtom := part.Kind() == value.KindModel || part.Kind() == value.KindString
			found = found || (isAtom || part.Kind() == value.KindInt && isSetOfSets(v)) && members.Has(part)
		})
	}
	return found
}

func isSetOfSets(v value.Value) bool {
	set, ok := v.(*value.Set)
	return ok && set.Len() > 0 && set.Elems()[0].Kind() == value.KindSet
}

func remedy(c *core.Constant, v value.Value, sized *core.Constant) string {
	if isSetOfSets(v) {
		return fmt.Sprintf("--const %s=any covers every value that the ASSUMEs allow.", c.Name)
	}
	return fmt.Sprintf("Define it from %s to let it grow.", sized.Name)
}
