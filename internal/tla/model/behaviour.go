package model

import (
	"slices"
	"strings"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/source"
	"kinduct/internal/tla/syntax"
)

// named returns the use of a definition that the model file or a flag names in some role.
func (l *loader) named(name syntax.Name, role string, most core.Level) (e *core.Expr) {
	l.blameFor(name, func() {
		s := l.written[name.Text]
		if s == nil {
			s = l.resolve(name, syntax.Name{})
		}
		if len(s.params) > 0 {
			l.failf(name.Pos, "%s has parameters, so it cannot be %s", name.Text, role)
		}
		pos := s.pos
		if s.def != nil {
			pos = s.def.Pos
		}
		if e = l.root.use(s, pos, nil, nil); e.Level <= most {
			return
		}
		err := source.Errorf(name.Pos, "%s is %s, so it cannot be %s", name.Text, e.Level, role)
		if e.Level == core.TemporalLevel {
			err.Hint = "a temporal formula is checked as a PROPERTY (--property), or describes the system as the SPECIFICATION"
		}
		l.fail(err)
	})
	return e
}

// optional is named, or nil if there is no name.
func (l *loader) optional(name syntax.Name, role string, most core.Level) *core.Expr {
	if name.Text == "" {
		return nil
	}
	return l.named(name, role, most)
}

func (l *loader) chooseBehaviour() {
	c, model := l.config, l.model
	init, next := c.Init, c.Next
	switch {
	case c.Specification.Text != "" && init.Text+next.Text != "":
		l.failf(c.Specification.Pos, "a model file has either SPECIFICATION, or INIT and NEXT")
	case c.Specification.Text != "":
		l.splitSpecification(c.Specification)
		return
	case init.Text != "" && next.Text == "":
		l.failf(init.Pos, "the model file has INIT but no NEXT")
	case init.Text == "" && next.Text != "":
		l.failf(next.Pos, "the model file has NEXT but no INIT")
	case init.Text == "":
		initSymbol, nextSymbol := l.root.names["Init"], l.root.names["Next"]
		if len(model.Variables) == 0 {
			return
		}
		if initSymbol == nil || nextSymbol == nil {
			l.warnf(source.Pos{}, "no behaviour is named and the spec has no Init and Next, so only its assumptions are checked")
			return
		}
		init, next = syntax.Name{Text: "Init", Pos: initSymbol.pos}, syntax.Name{Text: "Next", Pos: nextSymbol.pos}
	}
	model.Init = l.named(init, "the initial predicate", core.StateLevel)
	model.Next = l.named(next, "the next-state action", core.ActionLevel)
}

// maxParts stops a formula that doubles with each definition.
const maxParts = 50_000

// conjuncts takes a temporal formula apart, through definitions. Parts of a lower level stay whole.
func (l *loader) conjuncts(e *core.Expr) []*core.Expr {
	if l.parts++; l.parts > maxParts {
		l.failf(e.Pos, "the temporal formulas have more than %d conjuncts, which is the limit", maxParts)
	}
	if e.Level < core.TemporalLevel {
		return []*core.Expr{e}
	}
	if e = unfolded(e); e.Op != core.And {
		return []*core.Expr{e}
	}
	var parts []*core.Expr
	for _, arg := range e.Args {
		parts = append(parts, l.conjuncts(arg)...)
	}
	return parts
}

// boxedAction returns the [A]_v of [][A]_v, or nil.
func boxedAction(e *core.Expr) *core.Expr {
	if e.Op == core.Always && e.Args[0].Level == core.ActionLevel {
		if square := unfolded(e.Args[0]); square.Op == core.Square {
			return square
		}
	}
	return nil
}

// restrictsSteps says that a formula has a []P, a [][A]_v or a ~<>P under no other temporal operator.
func (l *loader) restrictsSteps(e *core.Expr) bool {
	return slices.ContainsFunc(l.conjuncts(e), func(part *core.Expr) bool {
		switch part.Op {
		case core.Always:
			return part.Args[0].Level < core.TemporalLevel
		case core.Not:
			negated := unfolded(part.Args[0])
			return negated.Op == core.Eventually && negated.Args[0].Level < core.TemporalLevel
		case core.Implies:
			return l.restrictsSteps(part.Args[1])
		case core.Forall, core.Exists, core.Or, core.If, core.Case:
			return part.Level == core.TemporalLevel && slices.ContainsFunc(part.Args, l.restrictsSteps)
		}
		return false
	})
}

func (l *loader) splitSpecification(name syntax.Name) {
	const form = "write it as Init /\\ [][Next]_vars, and any fairness conditions"
	model := l.model
	var inits, always []*core.Expr
	for _, part := range l.conjuncts(l.named(name, "the specification", core.TemporalLevel)) {
		switch square := boxedAction(part); {
		case part.Level <= core.StateLevel:
			if inits = append(inits, part); part.Level == core.ConstantLevel && part.Op == core.Call && len(part.Args) == 0 {
				model.Provisos = append(model.Provisos, part)
			}
		case square != nil && model.Next != nil:
			l.fail(source.Errorf(part.Pos, "the specification %s has a second conjunct [][A]_v", name.Text).
				Hintf("join the two actions into one"))
		case square != nil:
			model.Next = square.Args[0]
			l.checkSubscript(square.Args[1])
		case part.Op == core.Always && part.Args[0].Level <= core.StateLevel:
			always = append(always, part.Args[0])
		case part.Op == core.Refused, part.Level == core.ActionLevel:
			l.fail(source.Errorf(part.Pos, "this cannot be a conjunct of the specification %s", name.Text).Hintf("%s", form))
		default:
			if model.Fairness = append(model.Fairness, part); l.restrictsSteps(part) {
				l.warnf(part.Pos, "as in TLC, this conjunct of %s bears only on liveness; to rule out steps with it, move it into the next-state action", name.Text)
			}
		}
	}
	if len(model.Variables) == 0 && len(inits) == 0 {
		model.Next, model.Fairness = nil, nil
		return
	}
	if len(inits) == 0 {
		l.fail(source.Errorf(name.Pos, "the specification %s has no initial predicate", name.Text).Hintf("%s", form))
	}
	if model.Next == nil {
		l.fail(source.Errorf(name.Pos, "the specification %s has no next-state action", name.Text).Hintf("%s", form))
	}
	model.Init = core.Conj(append(inits, always...)...)
	// []P leaves just the behaviours whose every step keeps P.
	for _, p := range always {
		model.Next = core.New(core.And, model.Next, core.New(core.Prime, p))
	}
}

func (l *loader) checkSubscript(subscript *core.Expr) {
	covered := core.Variables(subscript)
	if len(covered) == len(l.model.Variables) {
		return
	}
	var missing []string
	for _, v := range l.model.Variables {
		if !slices.Contains(covered, v) {
			missing = append(missing, v.Name)
		}
	}
	l.warnf(subscript.Pos, "the subscript of the next-state action leaves out %s; as in TLC, only the action's own steps are taken",
		strings.Join(missing, ", "))
}

// bareNames makes names that stand in no file.
func bareNames(texts []string) []syntax.Name {
	names := make([]syntax.Name, len(texts))
	for i, text := range texts {
		names[i].Text = text
	}
	return names
}

func (l *loader) chooseProperties() {
	c, model := l.config, l.model
	invariants, properties := c.Invariants, c.Properties
	model.CheckDeadlock = !c.NoDeadlock && !l.options.NoDeadlock && model.Next != nil
	if len(l.options.Invariants)+len(l.options.Properties) > 0 {
		invariants, properties = bareNames(l.options.Invariants), bareNames(l.options.Properties)
		model.CheckDeadlock = false
	}
	add := func(name syntax.Name, p *core.Property) {
		if model.Next == nil {
			l.fail(source.Errorf(name.Pos, "%s cannot be checked, because the model has no behaviour", name.Text).
				Hintf("name one in the model file, with SPECIFICATION or with INIT and NEXT"))
		}
		if !slices.ContainsFunc(model.Properties, func(q *core.Property) bool { return q.Name == p.Name && q.Temporal == p.Temporal }) {
			model.Properties = append(model.Properties, p)
		}
	}
	for _, name := range invariants {
		add(name, &core.Property{Name: name.Text, Always: l.named(name, "an invariant", core.StateLevel)})
	}
	for _, name := range properties {
		e := l.named(name, "a property", core.TemporalLevel)
		if e.Level <= core.StateLevel {
			l.warnf(name.Pos, "the property %s is not temporal, so it is checked only in initial states; is it meant as an invariant?", name.Text)
		}
		p := &core.Property{Name: name.Text, Temporal: true, Pos: name.Pos}
		l.blameFor(name, func() { l.splitProperty(p, e, func(part *core.Expr) *core.Expr { return part }) })
		if len(p.Live) > 0 && c.Specification.Text == "" {
			l.warnf(name.Pos, "%s is checked with no fairness, because the model file names no SPECIFICATION", name.Text)
		}
		add(name, p)
	}
	for _, name := range bareNames(l.options.Lemmas) {
		model.Lemmas = append(model.Lemmas, core.Named{Name: name.Text, Expr: l.named(name, "a lemma", core.StateLevel)})
	}
	for _, name := range bareNames(l.options.Measures) {
		model.Measures = append(model.Measures, core.Named{Name: name.Text, Expr: l.named(name, "a measure", core.StateLevel)})
	}
}

// splitProperty sorts the conjuncts of e into p. quantify puts a part under the \A that stand around e.
func (l *loader) splitProperty(p *core.Property, e *core.Expr, quantify func(*core.Expr) *core.Expr) {
	for _, part := range l.conjuncts(e) {
		switch square := boxedAction(part); {
		case part.Level <= core.StateLevel:
			p.Initially = core.Conj(p.Initially, quantify(part))
		case part.Level == core.ActionLevel:
			l.fail(source.Errorf(part.Pos, "the property %s is an action", p.Name).Hintf("write [][A]_v to check it on every step"))
		case square != nil:
			p.Step = core.Conj(p.Step, quantify(square))
		case part.Op == core.Always && part.Args[0].Level <= core.StateLevel:
			p.Always = core.Conj(p.Always, quantify(part.Args[0]))
		case part.Op == core.Forall && part.Args[0].Level == core.ConstantLevel:
			l.splitProperty(p, part.Args[1], func(body *core.Expr) *core.Expr {
				// Subst gives each copy of the quantifier a name of its own.
				return quantify(core.Subst(part.With(part.Args[0], body), nil))
			})
		default:
			p.Live = append(p.Live, quantify(part))
		}
	}
}

// chooseReductions reads the entries that cut the states down or change how they are shown.
func (l *loader) chooseReductions() {
	c, model := l.config, l.model
	if !l.options.NoConstraint {
		for _, name := range c.Constraints {
			model.Constraint = core.Conj(model.Constraint, l.named(name, "a CONSTRAINT", core.StateLevel))
		}
		for _, name := range c.ActionConstraints {
			model.ActionConstraint = core.Conj(model.ActionConstraint, l.named(name, "an ACTION_CONSTRAINT", core.ActionLevel))
		}
	}
	model.Symmetry = l.optional(c.Symmetry, "the SYMMETRY", core.ConstantLevel)
	model.View = l.optional(c.View, "the VIEW", core.StateLevel)
	model.Alias = l.optional(c.Alias, "the ALIAS", core.ActionLevel)
	for _, extra := range c.Extras {
		if extra.Keyword.Text != possibleKeyword {
			l.named(extra.Name, "given as "+extra.Keyword.Text, core.ActionLevel)
			l.warnf(extra.Keyword.Pos, "%s %s is not used: it steers a run of TLC", extra.Keyword.Text, extra.Name.Text)
		}
	}
}
