package pluscal

// A step runs from one label to the next. The rules on labels make each step one action: it has no loop, it assigns
// no variable twice, and nothing in it follows a jump.

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"kinduct/internal/tla/source"
	"kinduct/internal/tla/syntax"
)

type labeller struct {
	*program
	current *routine
	adding  bool // a missing label is added, and is no error
	added   int
	missing []*source.Error

	bits          map[string]int // a place in a set for each name that is assigned
	names         []string       // by that place
	procedureVars *big.Int
}

// placeLabels checks that the labels that the rules need are there, or adds them if the user has left that to us.
func (p *program) placeLabels() {
	l := &labeller{program: p, bits: map[string]int{}, procedureVars: new(big.Int)}
	l.adding = p.options.addLabels || p.main != nil && len(p.labels) == 0
	for _, r := range p.procedures {
		for _, v := range slices.Concat(r.params, r.locals) {
			l.procedureVars.SetBit(l.procedureVars, l.bit(v.name), 1)
		}
	}
	order := p.routines()
	if p.main == nil { // added labels are numbered in this order
		order = append(order[len(p.procedures):], p.procedures...)
	}
	for _, l.current = range order {
		l.sequence(l.current.body, "it starts a body", false, new(big.Int))
	}
	if len(l.missing) == 0 {
		return
	}
	first, others := l.missing[0], l.missing[1:]
	first.Hint = "put a name and a colon before it"
	var lines []string
	for _, other := range others[:min(len(others), 20)] {
		lines = append(lines, strconv.Itoa(int(other.Pos.Line)))
	}
	if len(lines) > 0 {
		first.Hint += "; labels are also needed on line " + strings.Join(lines, ", ")
	}
	panic(first)
}

func (l *labeller) bit(name syntax.Name) int {
	if _, known := l.bits[name.Text]; !known {
		if len(l.bits) > maxVariables+1 {
			failf(name.Pos, "the algorithm assigns to more than %d names, which is the limit", maxVariables)
		}
		l.bits[name.Text], l.names = len(l.names), append(l.names, name.Text)
	}
	return l.bits[name.Text]
}

// sequence labels statements, given why the first needs a label, if it does, and what the step has assigned so far.
// It returns what the last step has assigned, and whether the statements hold a label or end in a jump.
func (l *labeller) sequence(body []*stmt, why string, inWith bool, before *big.Int) (assigned *big.Int, breaks bool) {
	assigned = before
	for _, s := range body {
		need := func(why string) {
			l.require(s, why, inWith)
			assigned, breaks = new(big.Int), true
		}
		switch {
		case s.kind == whileStmt:
			need("it is a `while`")
		case why != "" || s.label.Text != "":
			need(why)
		}
		why = ""
		var own *big.Int
		switch s.kind {
		case ifStmt, eitherStmt:
			after := new(big.Int)
			for _, branch := range s.branches {
				inner, broken := l.sequence(branch, "", inWith, assigned)
				if after.Or(after, inner); broken {
					why = "it follows an `if` or `either` that holds a label, `call`, `return` or `goto`"
				}
			}
			assigned = after
			continue
		case whileStmt:
			l.sequence(s.branches[0], "", false, assigned)
			continue
		case withStmt:
			var broken bool
			if own, broken = l.sequence(s.branches[0], "", true, new(big.Int)); broken {
				why = "it follows a `with` that holds a `call`, `return` or `goto`"
			}
			// TLC's translator adds this label though an earlier one makes it needless, and it makes a step.
			if l.adding && !inWith && l.common(before, own) != "" {
				need("")
			}
		case callStmt, returnStmt, gotoStmt:
			why = "it follows a `" + s.first.Text + "`"
			fallthrough
		default:
			own = l.assigns(s)
		}
		if name := l.common(assigned, own); name != "" {
			need(fmt.Sprintf("it assigns to %s, which this step has done already", name))
		}
		assigned = new(big.Int).Or(assigned, own)
	}
	return assigned, breaks || why != ""
}

func (l *labeller) assigns(s *stmt) *big.Int {
	set := new(big.Int)
	for _, a := range s.assignments {
		set.SetBit(set, l.bit(a.name), 1)
	}
	if s.kind == returnStmt || s.returns || s.kind == callStmt && l.current.id == nil && s.callee.Text == l.current.name.Text {
		set.Or(set, l.procedureVars)
	}
	return set
}

// common returns a name that is in both sets, if there is one.
func (l *labeller) common(a, b *big.Int) string {
	if both := new(big.Int).And(a, b); both.Sign() != 0 {
		return l.names[both.TrailingZeroBits()]
	}
	return ""
}

func (l *labeller) require(s *stmt, why string, inWith bool) {
	pos, what := s.first.Pos, "this statement"
	if s.caller != nil {
		pos, what = s.caller.Pos, fmt.Sprintf("the statement on line %d, in this macro,", s.first.Pos.Line)
	}
	switch {
	case inWith && s.label.Text != "":
		panic(source.Errorf(s.label.Pos, "a `with` cannot hold a label").
			Hintf("store what it chooses in a variable, and go on after the `with`"))
	case inWith:
		panic(source.Errorf(pos, "%s needs a label, since %s, but a `with` cannot hold one", what, why).
			Hintf("move it out of the `with`"))
	case s.label.Text != "":
	case l.adding:
		for s.label.Text == "" || l.labels[s.label.Text] {
			l.added++
			s.label.Name = syntax.Name{Text: l.options.labelRoot + strconv.Itoa(l.added), Pos: pos}
		}
	default:
		l.missing = append(l.missing, source.Errorf(pos, "%s needs a label, since %s", what, why))
	}
}
