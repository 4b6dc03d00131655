package eval

import (
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// outline is TLCGet("spec").
func (r *Run) outline(names *value.Names, at *core.Expr, o *core.Outline) value.Value {
	begun := r.counts != nil
	if r.Coverage && begun && r.counts.Actions == nil {
		refuse(at, `under --coverage, TLCGet("spec") has its counts only in an ASSUME and in a POSTCONDITION`)
	}
	set := func(mentions []core.Mention, counted bool) value.Value {
		var members []value.Value
		for _, m := range mentions {
			f := fields{"name": names.Str(m.Name), "location": record(names, fields{
				"module": names.Str(m.Module), "beginLine": value.Int(m.Start.Line), "beginColumn": value.Int(m.Start.Column),
				"endLine": value.Int(m.End.Line), "endColumn": value.Int(m.End.Column),
			})}
			if counted {
				var c Counts
				if begun {
					c = r.counts.Actions[m.Name]
				}
				f["coverage"] = record(names, fields{"generated": value.Int(c.Generated), "distinct": value.Int(c.Distinct)})
			}
			members = append(members, record(names, f))
		}
		return value.NewSet(members...)
	}
	return record(names, fields{
		"variables": set(o.Variables, false), "inits": set(o.Inits, r.Coverage && !begun), "actions": set(o.Actions, r.Coverage),
		"temporals": set(o.Temporals, false), "invariants": set(o.Invariants, false), "impliedinits": set(o.ImpliedInits, false),
		"impliedactions": set(o.ImpliedActions, false), "impliedtemporals": set(o.ImpliedTemporals, false),
		"constraints": set(o.Constraints, false), "actionconstraints": set(o.ActionConstraints, false),
	})
}
