package bmc

// Which variables an action reads and changes, from its text. Whatever is not evidently x' = e or UNCHANGED
// counts as a condition on all the variables that it mentions.

import (
	"math/big"

	"kinduct/internal/tla/core"
)

// variables is an immutable set of variables, as bits by their indexes.
type variables struct{ bits big.Int }

func variablesOf(exprs ...*core.Expr) *variables {
	s := new(variables)
	for _, e := range exprs {
		for _, v := range core.Variables(e) {
			s.bits.SetBit(&s.bits, v.Index, 1)
		}
	}
	return s
}

func (s *variables) with(t *variables) *variables {
	union := new(variables)
	union.bits.Or(&s.bits, &t.bits)
	return union
}

func (s *variables) among(t *variables) *variables {
	common := new(variables)
	common.bits.And(&s.bits, &t.bits)
	return common
}

func (s *variables) has(v *core.Variable) bool { return s.bits.Bit(v.Index) == 1 }

func (s *variables) includes(t *variables) bool { return s.among(t).bits.Cmp(&t.bits) == 0 }

type footprint struct {
	tested   *variables // decide whether there is a step
	assigned *variables // are given a value, or kept, in some step
	kept     *variables // change in no step
	flows    []flow
}

// flow is a variable and what its next value is computed from.
type flow struct {
	to   *core.Variable
	from *variables
}

// footprintOf reads an action.
func footprintOf(e *core.Expr) footprint {
	none := new(variables)
	f := footprint{tested: none, assigned: none, kept: none}
	switch {
	case e.Level < core.ActionLevel:
	case e.Op == core.And:
		return fold(e.Args, footprintOf, footprint.and)
	case e.Op == core.Or:
		return fold(e.Args, footprintOf, footprint.or)
	case e.Op == core.If:
		return condition(e.Args[0]).and(fold(e.Args[1:], footprintOf, footprint.or))
	case e.Op == core.Exists:
		return condition(e.Args[0]).and(footprintOf(e.Args[1]))
	case e.Op == core.Let:
		return footprintOf(e.Args[0])
	case e.Op == core.Call && !e.Def.Recursive:
		return footprintOf(core.Instantiate(e.Def, e.Args))
	case e.Op == core.Unchanged:
		return keeping(e.Args[0])
	case e.Op == core.Eq && named(e.Args[0]).Op == core.Prime:
		target := named(named(e.Args[0]).Args[0])
		if target.Op == core.VarRef && named(e.Args[1]).Var == target.Var {
			return keeping(target)
		} else if target.Op == core.VarRef {
			f.assigned, f.flows = variablesOf(target), []flow{{target.Var, variablesOf(e.Args[1])}}
			return f
		}
	}
	return condition(e)
}

func condition(e *core.Expr) footprint {
	return footprint{tested: variablesOf(e), assigned: new(variables), kept: new(variables)}
}

func keeping(e *core.Expr) footprint {
	switch e = named(e); {
	case e.Op == core.VarRef:
		return footprint{tested: new(variables), assigned: variablesOf(e), kept: variablesOf(e)}
	case e.Op == core.Tuple && len(e.Args) > 0:
		return fold(e.Args, keeping, footprint.and)
	}
	return condition(e)
}

// named is what a name stands for.
func named(e *core.Expr) *core.Expr {
	for e.Op == core.Call && len(e.Args) == 0 && !e.Def.Recursive {
		e = e.Def.Body
	}
	return e
}

func fold(parts []*core.Expr, read func(*core.Expr) footprint, join func(f, g footprint) footprint) footprint {
	f := read(parts[0])
	for _, part := range parts[1:] {
		f = join(f, read(part))
	}
	return f
}

func (f footprint) or(g footprint) footprint {
	return footprint{f.tested.with(g.tested), f.assigned.with(g.assigned), f.kept.among(g.kept), append(f.flows, g.flows...)}
}

// and takes a second value for a variable as a test of the first.
func (f footprint) and(g footprint) footprint {
	both := f.or(g)
	both.tested, both.kept = both.tested.with(f.assigned.among(g.assigned)), f.kept.with(g.kept)
	return both
}

func (f footprint) changes(s *variables) bool { return !f.kept.includes(s) }

// touched holds the variables that the action reads or gives a value of their own.
func (f footprint) touched() *variables {
	all := f.tested
	for _, flow := range f.flows {
		all = all.with(flow.from).with(variablesOf(core.Ref(flow.to)))
	}
	return all
}

// cone adds to the variables all that bears on their values, through any number of steps.
func cone(s *variables, actions []footprint) *variables {
	wider := s
	for _, f := range actions {
		if !f.changes(wider) {
			continue
		}
		wider = wider.with(f.tested)
		for _, flow := range f.flows {
			if wider.has(flow.to) {
				wider = wider.with(flow.from)
			}
		}
	}
	if s.includes(wider) {
		return s
	}
	return cone(wider, actions)
}
