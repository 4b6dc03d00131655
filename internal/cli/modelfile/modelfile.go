// Package modelfile writes the TLC model file that says what a model file and kinduct's flags say together.
package modelfile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"kinduct/internal/tla/syntax"
	"kinduct/internal/tla/value"
)

// Changes are what the flags do to a model file.
type Changes struct {
	// Values are in the syntax of a model file. Each takes the place of what the file gives that name.
	Values map[string]string
	// Checks, if set, replaces the file's invariants, properties and deadlock check.
	Checks       *Checks
	NoConstraint bool
	NoDeadlock   bool
	// HasBehaviour says that Init and Next are meant if the file names no behaviour.
	HasBehaviour bool
}

// Checks says what to check.
type Checks struct {
	Invariants, Properties []string
	Deadlock               bool
}

func write(c *syntax.Config, changes Changes) string {
	var b strings.Builder
	section := func(keyword string, items ...string) {
		if items = slices.DeleteFunc(slices.Clone(items), func(s string) bool { return s == "" }); len(items) > 0 {
			fmt.Fprintf(&b, "%s\n    %s\n", keyword, strings.Join(items, "\n    "))
		}
	}
	section("CONSTANTS", constants(c, changes.Values)...)
	section("SPECIFICATION", c.Specification.Text)
	if c.Specification.Text == "" && changes.HasBehaviour {
		section("INIT", cmp.Or(c.Init.Text, "Init"))
		section("NEXT", cmp.Or(c.Next.Text, "Next"))
	}
	if !changes.NoConstraint {
		section("CONSTRAINTS", texts(c.Constraints)...)
		section("ACTION_CONSTRAINTS", texts(c.ActionConstraints)...)
	}
	section("SYMMETRY", c.Symmetry.Text)
	section("VIEW", c.View.Text)
	section("ALIAS", c.Alias.Text)
	checks := cmp.Or(changes.Checks, &Checks{texts(c.Invariants), texts(c.Properties), !c.NoDeadlock})
	section("INVARIANTS", checks.Invariants...)
	section("PROPERTIES", checks.Properties...)
	if changes.NoDeadlock || !checks.Deadlock {
		section("CHECK_DEADLOCK", "FALSE")
	}
	return b.String()
}

// constants keeps the file's order, which decides the order of model values and so what CHOOSE picks.
func constants(c *syntax.Config, values map[string]string) []string {
	var lines []string
	left := maps.Clone(values)
	for _, a := range c.Assignments {
		name := a.Name.Text
		if len(a.Args) > 0 {
			name += "(" + list(a.Args) + ")"
		}
		lines = append(lines, name+" = "+inModule(a.Module)+cmp.Or(values[name], text(a.Value)))
		delete(left, name)
	}
	for _, name := range slices.Sorted(maps.Keys(left)) {
		lines = append(lines, name+" = "+left[name])
	}
	for _, o := range c.Overrides {
		if values[o.Name.Text] == "" {
			lines = append(lines, o.Name.Text+" <- "+inModule(o.Module)+o.With.Text)
		}
	}
	return lines
}

func inModule(module syntax.Name) string {
	if module.Text == "" {
		return ""
	}
	return "[" + module.Text + "] "
}

func text(v syntax.ConfigValue) string {
	switch v.Kind {
	case syntax.ConfigInt:
		return v.Int.String()
	case syntax.ConfigBool:
		return value.Bool(v.Bool).String()
	case syntax.ConfigString:
		return value.NewNames().Str(v.Text).String()
	case syntax.ConfigSet:
		return "{" + list(v.Elems) + "}"
	}
	return v.Text
}

func list(values []syntax.ConfigValue) string {
	items := make([]string, len(values))
	for i, v := range values {
		items[i] = text(v)
	}
	return strings.Join(items, ", ")
}

func texts(names []syntax.Name) []string {
	all := make([]string, len(names))
	for i, name := range names {
		all[i] = name.Text
	}
	return all
}
