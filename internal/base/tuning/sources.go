package tuning

import (
	"os"
	"slices"
	"strings"
)

// Source is a source of candidate lemmas or measures. Each can be turned off, so that a benchmark can tell what it wins.
type Source string

// The sources. docs/lemmas.md describes them.
const (
	Preconditions Source = "preconditions"
	Provenance    Source = "provenance"
	Linear        Source = "linear"
	Sequences     Source = "sequences"
	Existentials  Source = "existentials"
	Measures      Source = "measures"
)

// Sources lists them all.
var Sources = []Source{Preconditions, Provenance, Linear, Sequences, Existentials, Measures}

// Without names the environment variable that lists, between commas, the sources that are off.
const Without = "KINDUCT_WITHOUT"

// IsOn says that a source is to be used.
func (s Source) IsOn() bool {
	return !slices.Contains(strings.Split(os.Getenv(Without), ","), string(s))
}
