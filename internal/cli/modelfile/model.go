package modelfile

import (
	"cmp"
	"context"
	"fmt"
	"maps"

	"kinduct/internal/check"
	"kinduct/internal/check/guard"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/model"
	"kinduct/internal/tla/source"
	"kinduct/internal/tla/syntax"
)

// Of returns a model file under which TLC checks what the model does. Its Params must be fixed.
func Of(ctx context.Context, m *check.Model) (string, error) {
	for _, invariant := range m.Config.Invariants {
		if !model.IsName(invariant) {
			return "", fmt.Errorf("a model file takes only the name of an invariant; define %s in the spec", invariant)
		}
	}
	return guard.Run(ctx, func() (string, error) {
		instance, err := m.Instance(ctx)
		if err != nil {
			return "", err
		}
		return Rewrite(m, ChangesOf(m, instance))
	})
}

// ChangesOf returns what a model's Config, and an instance of it, do to its model file.
func ChangesOf(m *check.Model, instance *core.Instance) Changes {
	c := m.Config
	changes := Changes{
		Values:       map[string]string{},
		NoConstraint: c.NoConstraint,
		NoDeadlock:   c.NoDeadlock,
		HasBehaviour: instance.Init != nil,
	}
	maps.Copy(changes.Values, c.Constants)
	for constant, v := range instance.Values {
		changes.Values[constant.Name] = v.String()
	}
	if len(c.Invariants)+len(c.Properties) > 0 {
		changes.Checks = &Checks{Invariants: c.Invariants, Properties: c.Properties}
	}
	return changes
}

// Rewrite returns the text of a model's model file with changes.
func Rewrite(m *check.Model, changes Changes) (string, error) {
	config, err := syntax.ParseConfig(cmp.Or(m.Core.ModelFile, &source.File{}))
	if err != nil {
		return "", err
	}
	return write(config, changes), nil
}
