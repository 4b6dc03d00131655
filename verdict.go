package kinduct

import "kinduct/internal/search/engine"

// Verdict is the answer for a property.
type Verdict uint8

// The verdicts, from the best to the worst.
const (
	// Proved holds in every behaviour, at every depth, and no evaluation error is reachable.
	Proved Verdict = Verdict(engine.Proved)
	// Bounded means that BMC or Simulate found nothing within its depth.
	Bounded Verdict = Verdict(engine.Bounded)
	// Unknown means that time ran out or that a construct is not supported.
	Unknown Verdict = Verdict(engine.Unknown)
	// EvaluationError means that the trace leads to an expression with no value.
	EvaluationError Verdict = Verdict(engine.Error)
	// Violated comes with a trace that the evaluator has replayed.
	Violated Verdict = Verdict(engine.Violated)
)

// String returns the name that the command line prints.
func (v Verdict) String() string { return engine.Verdict(v).String() }

// MarshalText returns the verdict's name.
func (v Verdict) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText reads a verdict's name.
func (v *Verdict) UnmarshalText(name []byte) error {
	return (*engine.Verdict)(v).UnmarshalText(name)
}

// Kind is the sort of a property.
type Kind uint8

// The kinds of property.
const (
	Assumption Kind = Kind(engine.Assumption)
	Invariant  Kind = Kind(engine.Invariant)
	Deadlock   Kind = Kind(engine.Deadlock)
	Temporal   Kind = Kind(engine.Temporal)
	// Evaluation says that Init, Next and the constraints raise no error and fail no Assert.
	Evaluation Kind = Kind(engine.Evaluation)
)

// String returns the name that the command line prints.
func (k Kind) String() string { return engine.Kind(k).String() }

// MarshalText returns the kind's name.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText reads a kind's name.
func (k *Kind) UnmarshalText(name []byte) error {
	return (*engine.Kind)(k).UnmarshalText(name)
}

// Engine is a way to decide properties.
type Engine uint8

// The engines.
const (
	// Auto runs the others together.
	Auto Engine = Engine(engine.Auto)
	// Symbolic is Auto with no proof by enumeration.
	Symbolic  Engine = Engine(engine.Symbolic)
	Explicit  Engine = Engine(engine.Explicit)
	Simulate  Engine = Engine(engine.Simulate)
	BMC       Engine = Engine(engine.BMC)
	Induction Engine = Engine(engine.Induction)
	IC3       Engine = Engine(engine.IC3)
)

// String returns the name that --engine takes.
func (e Engine) String() string { return engine.Name(e).String() }

// MarshalText returns the engine's name.
func (e Engine) MarshalText() ([]byte, error) { return []byte(e.String()), nil }

// UnmarshalText reads an engine's name.
func (e *Engine) UnmarshalText(name []byte) error {
	return (*engine.Name)(e).UnmarshalText(name)
}

// Reliance is something that a verdict rests on besides the spec.
type Reliance string

// What a verdict can rest on.
const (
	OnConstraint   Reliance = "constraint"
	OnSymmetry     Reliance = "symmetry"
	OnView         Reliance = "view"
	OnFingerprints Reliance = "fingerprints"
)
