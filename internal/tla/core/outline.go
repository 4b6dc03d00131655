package core

import "kinduct/internal/tla/source"

// Outline is what TLCGet("spec") tells of a model. The Implied parts are those of its temporal properties.
type Outline struct {
	Variables, Inits, Actions, Temporals                       []Mention
	Invariants, ImpliedInits, ImpliedActions, ImpliedTemporals []Mention
	Constraints, ActionConstraints                             []Mention
}

// Mention is a name, with the first and the last character of what it stands for.
type Mention struct {
	Name, Module string
	Start, End   source.Pos
}
