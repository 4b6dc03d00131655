package engine

import (
	"strings"
)

var (
	verdictNames  = []string{"open", "proved", "bounded", "unknown", "error", "violated"}
	kindNames     = []string{"none", "assumption", "invariant", "deadlock", "temporal", "evaluation"}
	engineNames   = []string{"auto", "symbolic", "explicit", "simulate", "bmc", "induction", "ic3"}
	relianceNames = []string{"constraint", "symmetry", "view", "fingerprints"}
)

func (v Verdict) String() string { return verdictNames[v] }
func (k Kind) String() string    { return kindNames[k] }
func (n Name) String() string    { return engineNames[n] }

// Decisive says that the verdict closes a goal.
func (v Verdict) Decisive() bool { return v == Proved || v.Fault() }

// Fault says that the verdict is Violated or Error.
func (v Verdict) Fault() bool { return v == Violated || v == Error }

// IsPortfolio says that the name stands for several engines that run side by side.
func (n Name) IsPortfolio() bool { return n == Auto || n == Symbolic }

// Names lists the members of the set.
func (r Reliance) Names() []string {
	var names []string
	for i, name := range relianceNames {
		if r&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return names
}

func (r Reliance) String() string { return strings.Join(r.Names(), ", ") }
