package interp

import (
	"slices"

	"kinduct/encode/internal/sym"
	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// native encodes an operator that TLA+ cannot define. One that is a function of its arguments is tabulated.
func (in *Interp) native(e *core.Expr, en *env) *sym.Value {
	switch name := e.NativeName(); {
	case name == core.IsFunction, name == core.IsInteger:
		return in.Bool(in.HasKind(in.eval(e.Args[0], en), core.TestedKind(name)))
	case e.Op != core.Native, name == core.AssertError, name == core.Once, name == core.Cached:
		in.Refuse("%s has no encoding, and this use of it is not a constant; try --engine explicit", name)
	}
	v := in.tabulate(in.evalAll(e.Args, en), tuning.MostTabulated, func(args ...value.Value) (value.Value, error) {
		literals := slices.Clone(e.Args)
		for i, arg := range args {
			literals[i] = core.Literal(arg)
		}
		return in.concrete.Value(e.With(literals...))
	})
	if v == nil {
		in.Refuse("%s is encoded only where its arguments have few possible values", e)
	}
	return v
}
