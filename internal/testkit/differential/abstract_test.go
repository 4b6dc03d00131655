package differential

// The encoding with Node abstract must allow every real behaviour at every size. A behaviour is put to the solver
// as what can be said of it without naming members: the size, the plain values, and which invariants hold.

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"kinduct/encode"
	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
	"kinduct/internal/testkit/specgen"
	"kinduct/internal/testkit/warmsolver"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/sizing"
	"kinduct/internal/tla/value"
	"kinduct/solver"
)

// glance bounds a query here. Only unsat is of interest, and it is found sooner than a model.
const glance = 300 * tuning.Tick

func TestAbstractEncodingAllowsRealBehaviours(t *testing.T) {
	specs := amount(6, 1)
	counts := hunt(t, only(specgen.Resizable), specs, func(s sample, counts *tally) *disagreement {
		m, err := s.Load("Node")
		if err != nil {
			return disagree(doesNotLoad, "%v", err)
		}
		ctx, cancel := context.WithTimeout(context.Background(), 4*patience)
		defer cancel()
		found, err := checkAbstract(ctx, m, s.seed, counts)
		if _, unsupported := errors.AsType[*system.Unsupported](err); unsupported || err != nil && ctx.Err() != nil {
			counts.undecided("abstract", err.Error())
		} else if err != nil {
			return disagree("the encoder or solver fails", "%v", err)
		}
		return found
	})
	counts.need(t, "behaviours", 2*specs)
}

func checkAbstract(ctx context.Context, m *core.Model, seed int, counts *tally) (*disagreement, error) {
	family, err := sizing.New(ctx, m, sizing.Setting{Name: "Node", IsSet: true})
	if err != nil {
		return nil, err
	}
	size := 0
	for instance := range family.Instances(ctx) {
		if size++; size > 4 {
			break
		}
		path := newWalker(ctx, instance, seed+size).behaviour(4)
		// The whole of it follows from Init, and its last step from an arbitrary state.
		for _, fromInit := range []bool{true, false} {
			if !fromInit {
				path = path[max(0, len(path)-2):]
			}
			sys, err := encode.New(ctx, instance, system.Options{Abstract: family.Abstract()})
			if err != nil || path == nil {
				return nil, err
			}
			follows, said, err := follow(ctx, sys, instance, path, fromInit)
			if err != nil {
				return nil, err
			}
			answer, err := ask(ctx, follows, sys.Background(follows))
			if err != nil {
				return nil, err
			}
			if answer == smt.Unsat {
				return disagree("THE ABSTRACT ENCODING LEAVES OUT A BEHAVIOUR", "at size %d, from Init %v: %v, of which %s",
					size, fromInit, path, said), nil
			}
			counts.add("behaviours")
		}
	}
	return nil, nil
}

func ask(ctx context.Context, terms ...*smt.Term) (smt.Answer, error) {
	s, err := solver.Start(ctx, smt.Config{Command: warmsolver.Command()})
	if err != nil {
		return smt.Unknown, err
	}
	defer s.Close()
	for _, term := range terms {
		s.Assert(term)
	}
	return s.Check(ctx, glance)
}

// follow encodes that a run looks like the path, unless it is cut short by what the encoder takes for a failure.
func follow(ctx context.Context, sys system.System, instance *core.Instance, path []core.State, fromInit bool) (*smt.Term, string, error) {
	b, ev := sys.Terms(), eval.New(ctx, instance)
	step, err := sys.Init()
	if !fromInit && err == nil {
		step = system.Step{Guard: b.True, Fails: b.False}
		step.Next, err = sys.Fresh()
	}
	follows, fails := b.True, b.False
	var said []string
	for i, state := range path {
		if i > 0 && err == nil {
			var steps []system.Step
			if steps, err = sys.Steps(step.Next); err == nil {
				step, _, err = sys.AnyOf(steps)
			}
		}
		var f system.Formula
		facts := observe(ev, instance, state)
		if err == nil {
			f, err = sys.Holds(facts, step.Next, nil)
		}
		if err != nil {
			return nil, "", err
		}
		fails = b.Or(fails, b.And(follows, b.Or(step.Fails, b.And(step.Guard, f.Fails))))
		follows, said = b.And(follows, step.Guard, f.True), append(said, fmt.Sprint(facts))
	}
	return b.Or(follows, fails), strings.Join(said, "; then "), nil
}

// observe returns a predicate that holds of the state and names no member of Node.
func observe(ev *eval.Evaluator, instance *core.Instance, state core.State) *core.Expr {
	var questions, facts []*core.Expr
	for constant := range instance.Values {
		questions = append(questions, core.New(core.Cardinality, core.ConstOf(constant)))
	}
	for i, v := range instance.Variables {
		switch state[i].Kind() {
		case value.KindSet:
			questions = append(questions, core.New(core.Cardinality, core.Ref(v)))
		case value.KindBool, value.KindInt, value.KindString:
			questions = append(questions, core.Ref(v))
		}
	}
	for _, property := range instance.Properties {
		questions = append(questions, property.Always)
	}
	for _, question := range slices.DeleteFunc(questions, func(e *core.Expr) bool { return e == nil }) {
		switch answer, err := ev.Compile(question).Eval(state, nil); {
		case err != nil:
		case answer == value.Bool(true):
			facts = append(facts, question)
		case answer == value.Bool(false):
			facts = append(facts, core.Negate(question))
		default:
			facts = append(facts, core.New(core.Eq, question, core.Literal(answer)))
		}
	}
	return core.Conj(facts...)
}
