package syntax

import (
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"kinduct/internal/tla/source"
)

func file(text string) *source.File { return &source.File{Path: "T.tla", Text: text} }

// dump writes all of a tree but its positions.
func dump(tree any) string {
	var out strings.Builder
	var walk func(v reflect.Value)
	walk = func(v reflect.Value) {
		if n, ok := v.Interface().(*big.Int); ok {
			fmt.Fprint(&out, n, " ")
			return
		}
		switch v.Kind() {
		case reflect.Pointer, reflect.Interface:
			if !v.IsNil() {
				walk(v.Elem())
			}
		case reflect.Slice:
			out.WriteString("[")
			for i := range v.Len() {
				walk(v.Index(i))
			}
			out.WriteString("]")
		case reflect.Struct:
			if v.Type() == reflect.TypeFor[source.Pos]() || v.Type() == reflect.TypeFor[Node]() {
				return
			}
			out.WriteString(v.Type().Name() + "(")
			for _, field := range v.Fields() {
				walk(field)
			}
			out.WriteString(")")
		default:
			fmt.Fprintf(&out, "%#v ", v)
		}
	}
	walk(reflect.ValueOf(tree))
	return out.String()
}

func checkRoundTrip(t *testing.T, e Expr) {
	t.Helper()
	text := Format(e)
	again, err := ParseExpr(file(text))
	if err != nil {
		t.Fatalf("%s\ndoes not parse: %v", text, err)
	}
	if dump(again) != dump(e) {
		t.Fatalf("%s\nparses as\n%s", text, Format(again))
	}
}

func TestPrintedTreesParseBack(t *testing.T) {
	for seed := range uint64(5000) {
		checkRoundTrip(t, trees{rand.New(rand.NewPCG(seed, 0)), 4}.expr())
	}
}

var spellings = slices.Sorted(maps.Keys(operators))

// trees makes random trees of every form, up to a depth.
type trees struct {
	*rand.Rand
	depth int
}

func some[T any](g trees, least int, item func() T) (items []T) {
	for range least + g.IntN(3-least) {
		items = append(items, item())
	}
	return items
}

func (g trees) flip() bool { return g.IntN(2) == 0 }

func (g trees) name() Name { return Name{Text: []string{"x", "y2", "Op", "2PC", "o", "A"}[g.IntN(6)]} }

func (g trees) names() []Name { return some(g, 1, g.name) }

func (g trees) operator() *operator { return operators[spellings[g.IntN(len(spellings))]] }

func (g trees) pattern() Bound {
	if g.flip() {
		return Bound{g.names(), true, g.expr()}
	}
	return Bound{[]Name{g.name()}, false, g.expr()}
}

func (g trees) bounds() []Bound {
	return some(g, 1, func() Bound { return Bound{g.names(), g.flip(), g.expr()} })
}

func (g trees) argument() Expr {
	if g.IntN(4) == 0 {
		return &Apply{Name: Name{Text: g.operator().name}}
	}
	return g.expr()
}

func (g trees) selector() Selector {
	if g.flip() {
		return Selector{Field: Name{Text: "field"}}
	}
	return Selector{Args: some(g, 1, g.expr)}
}

func (g trees) step() Step {
	switch kind := StepKind(g.IntN(int(OpStep) + 1)); kind {
	case NameStep:
		return Step{Name: g.name(), Args: some(g, 0, g.argument)}
	case IndexStep:
		return Step{Kind: kind, Index: 1 + g.IntN(3)}
	case ArgsStep:
		return Step{Kind: kind, Args: some(g, 1, g.expr)}
	default:
		return Step{Kind: kind}
	}
}

func (g trees) steps() []Step { return append([]Step{{Name: g.name()}}, some(g, 1, g.step)...) }

func (g trees) param() Param {
	if op := g.operator(); g.flip() {
		return Param{Name{Text: op.name}, op.arity()}
	}
	return Param{g.name(), g.IntN(3)}
}

func (g trees) unit() Unit {
	switch g.IntN(5) {
	case 0:
		return &FuncDef{Name: g.name(), Bounds: g.bounds(), Body: g.expr()}
	case 1:
		return &Recursive{some(g, 1, g.param)}
	case 2:
		with := some(g, 0, func() Substitution { return Substitution{g.name(), g.expr()} })
		return &Instance{Name: g.name(), Params: some(g, 0, g.param), Module: g.name(), With: with}
	case 3:
		op := g.operator()
		return &OpDef{Name: Name{Text: op.name}, Params: slices.Repeat([]Param{{Name: g.name()}}, op.arity()), Body: g.expr()}
	}
	return &OpDef{Name: g.name(), Params: some(g, 0, g.param), Body: g.expr()}
}

func (g trees) application() Expr {
	op := g.operator()
	e := &Apply{Name: Name{Text: op.name}}
	for len(e.Args) < op.arity() || op.name == `\X` && g.flip() {
		e.Args = append(e.Args, g.expr())
	}
	return e
}

func (g trees) expr() Expr {
	if g.depth == 0 {
		return []Expr{
			&Apply{Name: g.name()}, &Apply{Name: g.name()}, &Number{Value: big.NewInt(g.Int64N(20))},
			&Decimal{Text: "1.5"}, &String{Value: "(* é \"\\\t\n"}, &Old{}, &Tuple{}, &SetLit{},
		}[g.IntN(8)]
	}
	g.depth--
	var n Node
	forms := []func() Expr{
		func() Expr { return &Apply{n, g.name(), some(g, 1, g.argument)} },
		func() Expr { return &Path{n, g.steps()} },
		func() Expr { return &Junction{n, g.flip(), some(g, 1, g.expr)} },
		func() Expr { return &Quantifier{n, g.flip(), false, g.bounds(), g.expr()} },
		func() Expr { return &Quantifier{n, g.flip(), g.flip(), []Bound{{Names: g.names()}}, g.expr()} },
		func() Expr { return &Choose{n, g.pattern(), g.expr()} },
		func() Expr { return &SetLit{n, some(g, 1, g.expr)} },
		func() Expr { return &SetFilter{n, g.pattern(), g.expr()} },
		func() Expr { return &SetMap{n, g.expr(), g.bounds()} },
		func() Expr { return &FuncLit{n, g.bounds(), g.expr()} },
		func() Expr { return &FuncSet{n, g.expr(), g.expr()} },
		func() Expr { return &Select{n, g.expr(), g.selector()} },
		func() Expr {
			return &Record{n, g.flip(), some(g, 1, func() Field { return Field{g.name(), g.expr()} })}
		},
		func() Expr {
			return &Except{n, g.expr(), some(g, 1, func() Update { return Update{some(g, 1, g.selector), g.expr()} })}
		},
		func() Expr { return &Tuple{n, some(g, 1, g.expr)} },
		func() Expr { return &If{n, g.expr(), g.expr(), g.expr()} },
		func() Expr {
			return &Case{n, some(g, 1, func() Arm { return Arm{g.expr(), g.expr()} }), []Expr{nil, g.expr()}[g.IntN(2)]}
		},
		func() Expr { return &Let{n, some(g, 1, g.unit), g.expr()} },
		func() Expr { return &Lambda{n, g.names(), g.expr()} },
		func() Expr { return &Label{n, g.name(), some(g, 0, g.name), g.expr()} },
		func() Expr { return &Subscripted{n, ActionKind(g.IntN(4)), g.expr(), g.expr()} },
	}
	if g.IntN(3) == 0 {
		return g.application()
	}
	return forms[g.IntN(len(forms))]()
}
