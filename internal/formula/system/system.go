// Package system is what the symbolic engines see of a model: a transition system of solver terms.
//
// Next states are functional: a step's Next is made of terms over the state before it and the step's
// choices, which are free symbols. So a formula that a step leaves alone is the same term before and after.
package system

import (
	"context"

	"kinduct/internal/formula/smt"
	"kinduct/internal/tla/core"
)

// Options say how a model is encoded.
type Options struct {
	// Abstract lists the constants that are not listed. With none, the system is that of the instance.
	Abstract []core.Abstract
	// Samples, if there are any, give the shape of Fresh states: the values, keys, members and lengths that
	// occur in them. Such a system has no quantifiers, as a rule, and its states can be decoded, but its Fresh
	// states need not cover the reachable ones: see Fits. With no samples, shapes are inferred and cover all.
	Samples []core.State
	// Depth is how far a recursion, a fold or a SelectSeq is unfolded where its end is not known. 0 is a small default.
	Depth int
	// Horizon, if set, is where a quantifier or a choice over Nat or Int stops, as for an evaluator. The system then lacks
	// steps and proves nothing, so the kernel has no way to ask for one.
	Horizon int64
	Slots   Slots
	// Symmetric prepares for Least. Where TLC goes by the order of members that are alike, as in CHOOSE, the
	// system then allows any order, so it may have steps and failures that are not real.
	Symmetric bool
	// KeepsDoubtful leaves in the steps on which the encoding sees a failure that need not be real. The system may then
	// have steps that are not real, so the evaluator has to confirm a path.
	KeepsDoubtful bool
	// Unread lists variables that queries will hardly read. Hints to the solver, and Least, leave them out.
	Unread []*core.Variable
}

// Slots is how many members a sampled set or bag of records has at most, where a symbol for each record would be too
// many. Any record of the samples' shape may then be one. Few reachable states fit, so it is for a search. 0 is no bound.
type Slots struct{ OfSets, OfBags int }

// State is a symbolic state of one System.
type State interface {
	IsState()
}

// Formula is an encoded predicate.
type Formula struct {
	// True: evaluation succeeds and gives TRUE. So Not(True) covers both a violation and a failure.
	True *smt.Term
	// Fails: evaluation may fail, by an error, a failed Assert or a recursion past Depth. Every real failure
	// is covered; the evaluator says whether one that the solver finds is real.
	Fails *smt.Term
}

// Invariant is a state predicate as an induction uses it. Formula.True is no hypothesis: an encoding may see a
// failure in the arbitrary state that it did not see in the successor for which that stands.
type Invariant struct {
	// Shown is what to prove of a state. Given then holds of that state, however it is encoded.
	Shown, Given *smt.Term
}

// Step is the initial predicate, or one action from a given state. It ignores the model's constraints.
type Step struct {
	Name  string
	Guard *smt.Term // the step is taken, with its choices, and Next is the result
	Next  State
	Fails *smt.Term // with these choices, computing the step may fail
	// Overstated says that Fails may hold where it would not for another encoding of the same state.
	Overstated bool
}

// Ordering is facts that bind only where the switch is on.
type Ordering struct {
	Switch *smt.Term
	Facts  []*smt.Term
}

// System is an encoded model. It and its terms are used by one goroutine. An error is an *Unsupported,
// or that of the context with which the system was made; the system stays usable after the first kind.
type System interface {
	Terms() *smt.Builder
	// Assumed is the conjunction of the ASSUMEs, as far as they speak of abstract constants.
	// A proof must also cover where they fail, since that may only be where the encoding gives out.
	Assumed() (Formula, error)
	// Init gives the initial states. Unrolling from it is exact, and needs no shapes.
	Init() (Step, error)
	// Fresh makes an arbitrary state, of new symbols.
	Fresh() (State, error)
	// Actions are the disjuncts of Next, in the order of Steps.
	Actions() []*core.Expr
	// Steps gives a step for each action of Next, always in the same order, with new symbols for choices.
	Steps(from State) ([]Step, error)
	// AnyOf makes one step that takes any of the steps. Taken[i] says that it is steps[i].
	AnyOf(steps []Step) (step Step, taken []*smt.Term, err error)
	// Holds encodes a closed state predicate, or with next a closed action in which nothing is left to choose.
	Holds(e *core.Expr, state, next State) (Formula, error)
	// Invariant encodes a closed state predicate that is to be a hypothesis once it is proved.
	Invariant(e *core.Expr, state State) (Invariant, error)
	// Enabled encodes ENABLED Next.
	Enabled(state State) (Formula, error)
	// Same says that two states are equal.
	Same(a, b State) (*smt.Term, error)
	// Least says that a path from Init is the least of its mirror images, which differ from it by swaps of strings
	// or model values that nothing encoded so far tells apart. When something does, there is a new switch.
	Least(path []State) (Ordering, error)
	// Fits says that a state is one that Fresh can stand for. With Samples, a proof must show that it is an
	// invariant. With none it is true.
	Fits(state State) (*smt.Term, error)
	// Atoms gives predicates, such as `pc[p1] = "idle"`, that tell the Fresh states of a system with Samples
	// apart. If the shapes have unbounded integers or bounded lists of members, complete is false.
	Atoms() (atoms []*core.Expr, complete bool)
	// Background gives the facts about the encoder's own symbols (counters, CHOOSE, sizes) in these terms.
	// Assert it with them. Leaving it out loses proofs and exactness, never soundness.
	Background(terms ...*smt.Term) *smt.Term
	// Query restates assertions so that a solver more readily finds that they cannot hold together, and puts their
	// background last. If the result cannot hold, nor can they. Each term stands for the one at its place, and is
	// only to be asserted or assumed: it names witnesses, and the background is only what could contradict it.
	Query(assertions ...*smt.Term) []*smt.Term
	// Decode reads a state from the model of the last Sat. It needs a state that is unrolled from Init or
	// from a Fresh state with Samples, and no abstract constant.
	Decode(ctx context.Context, solver smt.Solver, state State) (core.State, error)
	// Pin says that the abstract constants have their values in an instance, and the states have these values of it.
	Pin(instance *core.Instance, states []State, values []core.State) (*smt.Term, error)
	// Truncated says where a recursion was cut at Depth, so that a greater one may help, or is nil.
	Truncated() *Unsupported
}
