package check

import (
	"strings"

	"kinduct/internal/tla/core"
)

// withLabel adds to a reason that starts with a place in a PlusCal algorithm the label of the step that holds it.
// A macro's text can be in several.
func withLabel(model *core.Model, reason string) string {
	var labels []string
	for _, def := range model.Defs {
		if pos, isStep := model.Labels[def.Name]; !isStep || !strings.HasPrefix(reason, pos.File.Path) {
			continue
		}
		holds := false
		core.Walk(def.Body, func(e *core.Expr) bool {
			holds = holds || e.Pos.File != nil && strings.HasPrefix(reason, e.Pos.String()+":")
			return !holds
		})
		if holds {
			labels = append(labels, def.Name)
		}
	}
	if labels == nil {
		return reason
	}
	return reason + " (in the step " + strings.Join(labels, " or ") + ")"
}
