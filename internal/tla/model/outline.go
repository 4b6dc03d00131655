package model

import (
	"slices"
	"unicode/utf8"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/source"
	"kinduct/internal/tla/syntax"
)

// drawOutline lists the named parts of the model, if the spec may ask for them.
func (l *loader) drawOutline() {
	if !l.asksRun {
		return
	}
	m, o := l.model, &core.Outline{}
	for _, v := range m.Variables {
		if s := l.root.names[v.Name]; s != nil {
			end := s.pos
			end.Column += int32(utf8.RuneCountInString(v.Name)) - 1
			o.Variables = append(o.Variables, core.Mention{Name: v.Name, Module: s.home.name, Start: s.pos, End: end})
		}
	}
	if m.Next != nil {
		o.Inits = l.mentions(m.Init)
		for _, action := range core.Actions(m.Next) {
			o.Actions = append(o.Actions, l.mention(action.Name, action.Expr.Pos))
		}
	}
	o.Temporals = l.mentions(m.Fairness...)
	for _, p := range m.Properties {
		named := l.mention(p.Name, p.Pos)
		for list, has := range map[*[]core.Mention]bool{
			&o.Invariants: p.Always != nil, &o.ImpliedInits: p.Initially != nil, &o.ImpliedActions: p.Step != nil, &o.ImpliedTemporals: p.Live != nil,
		} {
			if has {
				*list = append(*list, named)
			}
		}
	}
	if !l.options.NoConstraint {
		o.Constraints, o.ActionConstraints = l.wholeDefinitions(l.config.Constraints), l.wholeDefinitions(l.config.ActionConstraints)
	}
	m.Outline = o
}

// mentions describes the conjuncts of some formulas. One that is not the use of a definition has no name.
func (l *loader) mentions(formulas ...*core.Expr) (all []core.Mention) {
	for _, e := range formulas {
		switch e.Op {
		case core.And:
			all = append(all, l.mentions(e.Args...)...)
		case core.Call:
			all = append(all, l.mention(e.Def.Name, e.Pos))
		default:
			all = append(all, l.mention("", e.Pos))
		}
	}
	return all
}

// mention gives the body of the named definition as its place, or failing that a single position.
func (l *loader) mention(name string, otherwise source.Pos) core.Mention {
	if at := slices.IndexFunc(l.symbols, func(s *symbol) bool { return s.def.Name == name }); at >= 0 {
		if def, ok := l.symbols[at].unit.(*syntax.OpDef); ok {
			return core.Mention{Name: name, Module: l.symbols[at].home.name, Start: def.BodyStart, End: def.End}
		}
	}
	return core.Mention{Name: name, Module: l.model.Name, Start: otherwise, End: otherwise}
}

// wholeDefinitions is mention with the left side of each definition, as TLC has it for constraints.
func (l *loader) wholeDefinitions(names []syntax.Name) (all []core.Mention) {
	for _, name := range names {
		mention := l.mention(name.Text, name.Pos)
		mention.Start = l.resolve(name, syntax.Name{}).pos
		all = append(all, mention)
	}
	return all
}
