package model

// What speaks of the search and not of the behaviour: TLCGet, TLCSet, POSTCONDITION and _POSSIBLE.

import (
	"slices"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/source"
	"kinduct/internal/tla/value"
)

const possibleKeyword = "_POSSIBLE"

// getAndSet is TLCGetAndSet(key, Op(old, v), v, default), whose value is the old one.
func getAndSet(m *module, pos source.Pos, args []*core.Expr) *core.Expr {
	old := m.newLocal("old", 0)
	store := m.node(core.RunSet, pos, args[0], m.applyOperator(args[1], pos, core.Use(old), args[2]))
	return m.binder(core.Choose, pos, old, m.node(core.SetLit, pos, m.node(core.RunGet, pos, args[0], args[3])), store)
}

// counterExample is empty, since a postcondition is evaluated only if there is none.
func counterExample(m *module, pos source.Pos, _ []*core.Expr) *core.Expr {
	names := m.model.Names
	return literal(value.NewFunc([]value.Value{names.Str("action"), names.Str("state")}, []value.Value{value.EmptySet, value.EmptySet}), pos)
}

func (l *loader) choosePostconditions() {
	if len(l.options.Invariants)+len(l.options.Properties) > 0 {
		return
	}
	model := l.model
	for _, name := range l.config.Postconditions {
		model.Postconditions = append(model.Postconditions, core.Named{Name: name.Text, Expr: l.named(name, "a POSTCONDITION", core.StateLevel)})
	}
	for _, extra := range l.config.Extras {
		if extra.Keyword.Text != possibleKeyword {
			continue
		}
		m, at := l.libraryModule("_Possible"), extra.Name.Pos
		predicate, name := l.named(extra.Name, "given as "+possibleKeyword, core.ActionLevel), literal(model.Names.Str(extra.Name.Text), at)
		if track := m.use(m.names["_Track"], at, nil, []*core.Expr{predicate, name}); predicate.Level == core.ActionLevel {
			model.ActionConstraint = core.Conj(model.ActionConstraint, track)
		} else {
			model.Constraint = core.Conj(model.Constraint, track)
		}
		seen := m.use(m.names["_CheckName"], at, nil, []*core.Expr{name})
		model.Postconditions = append(model.Postconditions, core.Named{Name: possibleKeyword + " " + extra.Name.Text, Expr: seen})
	}
}

// searched lists what a search evaluates. Some may be nil.
func (l *loader) searched() []*core.Expr {
	m := l.model
	roots := append([]*core.Expr{m.Init, m.Next, m.Constraint, m.ActionConstraint, m.View}, m.Fairness...)
	for _, p := range m.Properties {
		roots = append(append(roots, p.Initially, p.Always, p.Step), p.Live...)
	}
	return slices.DeleteFunc(roots, func(e *core.Expr) bool { return e == nil })
}

// settings are the keys of TLCGet whose values stay the same throughout a run.
var settings = []string{"config", "revision", "spec"}

// counts are those that have no value until a search has begun.
var counts = []string{"stats", "generated", "distinct", "queue", "diameter"}

// askedFor returns the key of a TLCGet if it is a string that is written out, and otherwise nothing.
func askedFor(e *core.Expr) string {
	if e.Op == core.RunGet {
		if atom, ok := unfolded(e.Args[0]).Value.(*value.Atom); ok {
			return atom.Text()
		}
	}
	return ""
}

func (l *loader) requireNoCounts(c *core.Constant) {
	core.WalkCalls(c.Value, func(e *core.Expr) bool {
		if key := askedFor(e); slices.Contains(counts, key) {
			l.fail(source.Errorf(c.Value.Pos, "the constant %s cannot be replaced by what depends on TLCGet(%q), at %s", c.Name, key, e.Pos).
				Hintf("that changes as the search goes on; make %s a definition", c.Name))
		}
		return true
	})
}

func runGet(m *module, pos source.Pos, args []*core.Expr) *core.Expr {
	m.asksRun = true
	return m.node(core.RunGet, pos, args...)
}

// cached is TLCCache(e, key). It is only a hint, unless it shows how often a constant e is evaluated.
func cached(m *module, pos source.Pos, args []*core.Expr) *core.Expr {
	if !core.Mentions(args[0], core.RunGet, core.RunSet) || args[0].Level > core.ConstantLevel {
		return args[0]
	}
	m.caches++
	return m.native(core.Native, core.Cached, pos, []*core.Expr{args[0], m.node(core.Tuple, pos, literal(value.Int(m.caches), pos), args[1])})
}

// connectToRun finds the uses of TLCGet and TLCSet in a search. They are no constants there, whatever their level
// was to the parser.
func (l *loader) connectToRun() {
	model, all := l.model, &core.Expr{Op: core.And, Args: l.searched()}
	var levels []*core.Expr
	defs := []*core.Def{{Body: all}}
	core.WalkCalls(all, func(e *core.Expr) bool {
		if e.Def != nil {
			defs = append(defs, e.Def)
		}
		if e.Op != core.RunGet && e.Op != core.RunSet {
			return true
		}
		key := askedFor(e)
		if e.Level = max(e.Level, core.StateLevel); model.DependsOnRun == nil {
			model.DependsOnRun = &core.RunUse{At: e}
		}
		if key == "level" {
			levels = append(levels, e)
		} else if !slices.Contains(settings, key) {
			model.DependsOnRun.Ordered = true
		}
		return true
	})
	if model.DependsOnRun == nil {
		return
	}
	slices.Reverse(defs)
	core.Relevel(defs...)
	if levels != nil {
		l.countLevels(levels)
	}
}

// countLevels keeps TLCGet("level") in a variable that the VIEW leaves out. A breadth-first search then gives each
// state the level at which it first meets it, as TLC does, and a trace can be replayed with no search at all.
func (l *loader) countLevels(uses []*core.Expr) {
	model := l.model
	if model.View == nil {
		var visible []*core.Expr
		for _, v := range model.Variables {
			visible = append(visible, core.Ref(v))
		}
		model.View = core.New(core.Tuple, visible...)
	}
	counter := l.rootVariable(`TLCGet("level")`)
	for _, e := range uses {
		e.Var = counter
	}
	level, one := core.Ref(counter), core.Literal(value.Int(1))
	start, step := core.New(core.Eq, level, one), core.New(core.Eq, core.New(core.Prime, level), core.New(core.Add, level, one))
	model.Init = core.Finish(&core.Expr{Op: core.And, Args: []*core.Expr{model.Init, start}, Pos: model.Init.Pos})
	model.Next = core.Finish(&core.Expr{Op: core.And, Args: []*core.Expr{step, model.Next}, Pos: model.Next.Pos})
}
