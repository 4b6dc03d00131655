package interp_test

import (
	"os"
	"strings"
	"testing"

	"kinduct/encode/internal/interp"
	"kinduct/encode/internal/sym"
	"kinduct/encode/internal/symtest"
	"kinduct/internal/tla/core"
)

// row is an expression over a and b, with the domains on which it is mostly defined.
type row struct {
	expr, left, right string
	listedOnly        bool
}

func table(t *testing.T) (prelude string, rows []row) {
	text, err := os.ReadFile("testdata/operators.txt")
	if err != nil {
		t.Fatal(err)
	}
	prelude, lines, _ := strings.Cut(string(text), "====\n")
	var domains []string
	for line := range strings.Lines(lines) {
		if names, ok := strings.CutPrefix(line, "WITH "); ok {
			domains = append(strings.Fields(names), "One")
		} else if expr, listedOnly := strings.CutPrefix(strings.TrimSpace(line), "LISTED "); expr != "" {
			rows = append(rows, row{expr, domains[0], domains[1], listedOnly})
		}
	}
	return prelude, rows
}

func TestOperatorsAgreeWithTheEvaluator(t *testing.T) {
	prelude, rows := table(t)
	for _, r := range rows {
		t.Run(r.expr, func(t *testing.T) {
			t.Parallel()
			b := symtest.New(t, prelude+"Expr == "+r.expr+"\nStep == result' = Expr /\\ UNCHANGED <<a, b>>")
			in := interp.New(b.Context, b.Evaluator, b.Instance, nil)
			op := func(x, y *sym.Value) *sym.Value {
				outcome := in.Run(b.Body("Step"), &interp.State{Values: []*sym.Value{x, y, b.Int(0)}}, interp.Choices{})
				b.Fail(outcome.Fails)
				if outcome.Guard == b.False {
					return sym.None
				}
				return b.If(outcome.Guard, outcome.State.Values[2], b.Lift(b.Names.Str("no step")))
			}
			b.ListedOnly = r.listedOnly
			for _, forms := range b.Agree(op, r.left, r.right) {
				t.Errorf("refused on %s", forms)
			}
			if r.right != "One" {
				r.right = "Mixed"
			}
			for _, forms := range b.Agree(op, "Mixed", r.right) {
				t.Logf("refused on %s", forms)
			}
		})
	}
}

func TestTheTableHasEveryOperator(t *testing.T) {
	prelude, rows := table(t)
	var exprs []string
	for _, r := range rows {
		exprs = append(exprs, r.expr)
	}
	b := symtest.New(t, prelude+"All == <<"+strings.Join(exprs, ",\n")+">>")
	// These have no encoding, or none but a table of the evaluator's values.
	seen := map[core.Op]bool{
		core.Refused: true, core.Universe: true, core.RunGet: true, core.RunSet: true, core.Native: true, core.Random: true, core.Effect: true,
	}
	core.WalkCalls(b.Body("All"), func(e *core.Expr) bool {
		seen[e.Op] = true
		return true
	})
	for op := core.Lit; op <= core.Angle; op++ {
		if !seen[op] {
			t.Errorf("no row has the operator %v", op)
		}
	}
}
