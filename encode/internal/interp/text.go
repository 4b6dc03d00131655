package interp

import (
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// show evaluates what is only printed, for its failures alone. So a text needs no encoding, whatever it is made of.
// It says whether the value is sure to be a string.
func (in *Interp) show(e *core.Expr, outer *env) (isString bool) {
	switch inner, en := in.resolve(e, outer); inner.Op {
	case core.ToString:
		in.show(inner.Args[0], en)
		return true
	case core.Tuple, core.Record:
		for _, part := range inner.Args {
			in.show(part, en)
		}
		return false
	case core.If, core.Case:
		isString = true
		for _, a := range in.arms(inner, en) {
			in.Under(nil, a.guard, func() { isString = in.show(a.expr, en) && isString })
		}
		return isString
	case core.Concat:
		if in.show(inner.Args[0], en) && in.show(inner.Args[1], en) {
			return true
		}
	}
	return in.HasKind(in.eval(e, outer), value.KindString) == in.True
}
