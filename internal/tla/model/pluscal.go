package model

import (
	"slices"

	"kinduct/internal/tla/pluscal"
	"kinduct/internal/tla/source"
	"kinduct/internal/tla/syntax"
)

// withTranslation returns the text to parse for a file: with the translation of its PlusCal algorithm, if it has one.
func (l *loader) withTranslation(text *source.File) *source.File {
	module, algorithms, err := pluscal.Read(text)
	if err != nil {
		l.fail(err)
	}
	for _, a := range algorithms {
		if a.Stale != nil {
			l.warnf(a.Stale.Pos, "%s; %s", a.Stale.Message, a.Stale.Hint)
		}
	}
	l.algorithms = append(l.algorithms, algorithms...)
	return module
}

// applyAlgorithmDefaults notes the labels, and supplies what TLC's translator would have written into the model file.
func (l *loader) applyAlgorithmDefaults() {
	if len(l.algorithms) == 0 {
		return
	}
	l.model.Labels = map[string]source.Pos{}
	for _, a := range l.algorithms {
		for name, pos := range a.Labels {
			if s := l.root.names[name]; s != nil && s.pos == pos {
				l.model.Labels[name] = pos
			}
		}
	}
	c := l.config
	if s := l.root.names[pluscal.DefaultValue]; s != nil && s.def == nil && !l.replaced[pluscal.DefaultValue] {
		c.Assignments = append(c.Assignments, syntax.Assignment{
			Name:  syntax.Name{Text: pluscal.DefaultValue, Pos: s.pos},
			Value: syntax.ConfigValue{Kind: syntax.ConfigModel, Text: pluscal.DefaultValue, Pos: s.pos},
		})
	}
	spec := l.root.names["Spec"]
	if spec == nil || c.Specification.Text+c.Init.Text+c.Next.Text != "" {
		return
	}
	at := slices.IndexFunc(l.algorithms, func(a *pluscal.Algorithm) bool { return a.Spec == spec.pos })
	if at < 0 {
		return
	}
	c.Specification = syntax.Name{Text: "Spec", Pos: spec.pos}
	termination := l.root.names["Termination"]
	listed := slices.ContainsFunc(c.Properties, func(n syntax.Name) bool { return n.Text == "Termination" })
	if l.algorithms[at].Terminates && termination != nil && !listed {
		c.Properties = append(c.Properties, syntax.Name{Text: "Termination", Pos: termination.pos})
	}
}
