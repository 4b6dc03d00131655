package syntax

import (
	"math/big"

	"kinduct/internal/tla/source"
)

// Config is a model file of TLC. A Name that the file does not give has an empty Text. The parser rejects a
// second INIT, NEXT, SPECIFICATION, SYMMETRY, VIEW or ALIAS; whether they fit together is for the caller.
type Config struct {
	Assignments []Assignment
	Overrides   []Override

	Init, Next, Specification Name
	Symmetry, View, Alias     Name

	Invariants, Properties         []Name
	Constraints, ActionConstraints []Name
	Postconditions                 []Name

	// NoDeadlock is CHECK_DEADLOCK FALSE.
	NoDeadlock bool
	// Extras holds TLC's experimental entries, whose keywords start with an underscore.
	Extras []Extra
}

// Assignment is Name = Value, Name(Args) = Value, or Name = [Module] Value.
type Assignment struct {
	Name   Name
	Args   []ConfigValue
	Module Name
	Value  ConfigValue
}

// Override is Name <- With, or Name <- [Module] With. Both may be operator symbols or hold a "!".
type Override struct {
	Name   Name
	Module Name
	With   Name
}

// Extra is an entry such as _PERIODIC Name.
type Extra struct{ Keyword, Name Name }

// ConfigKind says what a ConfigValue is.
type ConfigKind uint8

// The kinds of value in a model file.
const (
	ConfigInt    ConfigKind = iota // Int, which may be negative
	ConfigBool                     // Bool
	ConfigString                   // Text
	ConfigModel                    // Text, the name of a model value
	ConfigSet                      // Elems
)

// ConfigValue is a value as a model file writes it.
type ConfigValue struct {
	Kind  ConfigKind
	Int   *big.Int
	Bool  bool
	Text  string
	Elems []ConfigValue
	Pos   source.Pos
}
