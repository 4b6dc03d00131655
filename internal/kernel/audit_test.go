package kernel_test

import (
	"errors"
	"fmt"
	"testing"

	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
	"kinduct/internal/kernel"
	"kinduct/internal/tla/core"
)

// faulty is an encoder with a fault in any of its parts.
type faulty struct {
	system.System
	step       func(b *smt.Builder, from system.State, step *system.Step)
	init       func(b *smt.Builder, step *system.Step)
	invariant  func(b *smt.Builder, inv *system.Invariant)
	background func(b *smt.Builder) *smt.Term
}

func (f faulty) Steps(from system.State) ([]system.Step, error) {
	steps, err := f.System.Steps(from)
	if f.step != nil && err == nil {
		f.step(f.Terms(), from, &steps[len(steps)-1])
	}
	return steps, err
}

func (f faulty) Init() (system.Step, error) {
	step, err := f.System.Init()
	if f.init != nil {
		f.init(f.Terms(), &step)
	}
	return step, err
}

func (f faulty) Invariant(e *core.Expr, state system.State) (system.Invariant, error) {
	inv, err := f.System.Invariant(e, state)
	if f.invariant != nil {
		f.invariant(f.Terms(), &inv)
	}
	return inv, err
}

func (f faulty) Query(terms ...*smt.Term) []*smt.Term {
	if terms = f.System.Query(terms...); f.background != nil {
		terms[len(terms)-1] = f.background(f.Terms())
	}
	return terms
}

// The goal fails only after 500 steps, so the walks never see it false.
const slow = `VARIABLES count, seen
Init == count = 0 /\ seen = {}
See(n) == seen' = seen \cup {n} /\ UNCHANGED count
Count == count' = count + 1 /\ UNCHANGED seen
Next == (\E n \in Node : See(n)) \/ Count
Goal == count < 500`

func TestTheAuditCatchesAFaultyEncoder(t *testing.T) {
	for name, fault := range map[string]faulty{
		"an action is lost":         {step: func(b *smt.Builder, _ system.State, s *system.Step) { s.Guard = b.False }},
		"an action changes nothing": {step: func(_ *smt.Builder, from system.State, s *system.Step) { s.Next = from }},
		"a true claim is false":     {invariant: func(b *smt.Builder, inv *system.Invariant) { inv.Given = b.False }},
		"the theory has no model":   {background: func(b *smt.Builder) *smt.Term { return b.False }},
		"there is no initial state": {
			init:      func(b *smt.Builder, s *system.Step) { s.Guard = b.False },
			invariant: func(b *smt.Builder, inv *system.Invariant) { inv.Shown, inv.Given = b.True, b.True },
		},
	} {
		for _, size := range []int{0, 2, 300} {
			t.Run(fmt.Sprint(name, " at ", size), func(t *testing.T) {
				k := newTask(t, slow, "INIT Init NEXT Next INVARIANT Goal", size)
				kernel.PlantFault(t, func(sys system.System) system.System {
					fault.System = sys
					return fault
				})
				theorem, err := k.open(kernel.Style{Abstract: size != 2}).Induct(t.Context(), k.goal, k.induction())
				if _, caught := errors.AsType[*kernel.Mismatch](err); !caught || theorem != nil {
					t.Errorf("got %v, %v", theorem, err)
				}
			})
		}
	}
}

func TestTheAuditCatchesAClaimThatIsAlwaysTrue(t *testing.T) {
	for name, goal := range map[string]string{"in a reachable state": "count < 2", "in a mixed state": "count = 0 => seen = {}"} {
		t.Run(name, func(t *testing.T) {
			k := newTask(t, `VARIABLES count, seen
Init == count = 0 /\ seen = {}
Start == count = 0 /\ count' = 1 /\ UNCHANGED seen
Go == count > 0 /\ count' = count + 1 /\ seen' = Node
Idle == seen # {} /\ count = 0 /\ seen' = {CHOOSE n \in Node : TRUE} /\ UNCHANGED count
Next == Idle \/ Start \/ Go
Goal == `+goal, "INIT Init NEXT Next INVARIANT Goal", 2)
			kernel.PlantFault(t, func(sys system.System) system.System {
				return faulty{System: sys, invariant: func(b *smt.Builder, inv *system.Invariant) { inv.Shown, inv.Given = b.True, b.True }}
			})
			theorem, err := k.open(kernel.Style{}).Induct(t.Context(), k.goal, k.induction())
			if _, caught := errors.AsType[*kernel.Mismatch](err); !caught || theorem != nil {
				t.Errorf("got %v, %v", theorem, err)
			}
		})
	}
}
