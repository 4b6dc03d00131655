package sizing

// A set of size n is the first n names of its roster: the members that the rest of the model names, the
// model file's other members, then new ones named after those. So each size's members are in all larger ones.

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

type roster struct {
	given    []value.Value // the model file's members, the named ones first
	named    int
	permuted []value.Value // those of given that SYMMETRY names
	prefix   string
	names    *value.Names
	taken    map[string]bool // the model values of the whole model
	from     *int            // if set, the members are the integers from this one
	isKept   bool            // the members are the listed ones, whatever their kind, and the new ones are strings
	texts    map[string]bool // if so, the strings that they meet, as printed

	isReordered bool
}

func (r *roster) first(size int) *value.Set {
	if r.from != nil {
		return value.Range(int64(*r.from), int64(*r.from+size-1))
	}
	size = max(size, r.named)
	members := slices.Clone(r.given[:min(size, len(r.given))])
	for n := 1; len(members) < size; n++ {
		name := r.prefix + strconv.Itoa(n)
		member, isTaken := r.names.Model(name), r.taken[name]
		if r.isKept {
			member = r.names.Str(name)
			isTaken = r.texts[member.String()] || slices.Contains(r.given, value.Value(member))
		}
		if !isTaken {
			members = append(members, member)
		}
	}
	return value.NewSet(members...)
}

func (r *roster) mayHave(atom *value.Atom) bool {
	return slices.Contains(r.given, value.Value(atom)) || !r.taken[atom.Text()] && strings.HasPrefix(atom.Text(), r.prefix)
}

// enrol makes the rosters, and raises the least size of each set to the number of its named members.
func (f *Family) enrol(ctx context.Context, settings []Setting) error {
	f.rosters = make([]*roster, len(f.Params))
	if len(f.Params) == 0 {
		return nil
	}
	named, permuted := f.modelValues(f.roots()...), f.modelValues(f.Model.Symmetry)
	everything := append(f.roots(), f.Model.Symmetry)
	for _, c := range f.Model.Constants {
		everything = append(everything, c.Value)
	}
	taken := f.modelValues(everything...)
	owners, prefixes := map[value.Value]string{}, map[string]bool{}
	for i := range f.Params {
		param := &f.Params[i]
		if !param.IsSet {
			continue
		}
		name := param.Const.Name
		r := &roster{names: f.Model.Names, taken: taken, prefix: strings.ToLower(name[:1])}
		if !slices.ContainsFunc(settings, func(s Setting) bool { return s.Name == name && s.Replaced }) {
			if err := f.keep(ctx, *param, r); err != nil {
				return err
			}
		}
		param.First = r.from
		for _, member := range f.givenMembers(ctx, param.Const, r.isKept) {
			isNamed := r.texts[member.String()]
			if member.Kind() == value.KindModel {
				if other := owners[member]; other != "" {
					return errorf("%s is in both %s and %s, so --size cannot set both", member, other, name)
				}
				text := member.(*value.Atom).Text()
				owners[member], r.prefix, isNamed = name, strings.TrimRight(text, "0123456789"), named[text]
				if permuted[text] {
					r.permuted = append(r.permuted, member)
				}
			}
			if isNamed {
				r.given = slices.Insert(r.given, r.named, member)
				r.named++
			} else {
				r.given = append(r.given, member)
			}
		}
		for r.prefix == "" || prefixes[r.prefix] {
			r.prefix += name + "_"
		}
		prefixes[r.prefix], f.rosters[i], param.Named, param.MayHave = true, r, r.given[:r.named], r.mayHave
		param.ModelType = value.ModelType(r.prefix + "1")
		for _, member := range r.given {
			if member.Kind() == value.KindModel && value.ClassOf(member).Type != param.ModelType {
				param.Stray = member
			}
		}
		if param.Max != nil && *param.Max < r.named {
			return &Error{fmt.Sprintf("%s cannot have size %d: other constants name its members %s", name, *param.Max, r.first(0)), true}
		}
		if least := r.least(); param.Min == nil || *param.Min < least {
			param.Min = &least
		}
	}
	return nil
}

func (r *roster) least() int { return max(r.named, 1) }

// givenMembers lists the model values that the model file puts in a set, or all its members. If its value there
// is of no use, as when it depends on another parameter, --size replaces all of it.
func (f *Family) givenMembers(ctx context.Context, c *core.Constant, all bool) []value.Value {
	set := f.listedValue(ctx, c.Value)
	if set == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(set.Elems()), func(v value.Value) bool { return !all && v.Kind() != value.KindModel })
}

// roots lists all that gives the model its meaning. Some may be nil.
func (f *Family) roots() []*core.Expr {
	m := f.Model
	roots := append([]*core.Expr{m.Init, m.Next, m.Constraint, m.ActionConstraint, m.View}, m.Fairness...)
	for _, named := range slices.Concat(m.Assumptions, m.Postconditions) {
		roots = append(roots, named.Expr)
	}
	for _, p := range m.Properties {
		roots = append(append(roots, p.Initially, p.Always, p.Step), p.Live...)
	}
	return roots
}

// modelValues gives the names of the model values that the expressions hold.
func (f *Family) modelValues(roots ...*core.Expr) map[string]bool {
	found := map[string]bool{}
	f.walk(func(e *core.Expr) {
		if e.Op == core.Lit {
			value.Walk(e.Value, func(v value.Value) {
				if v.Kind() == value.KindModel {
					found[v.(*value.Atom).Text()] = true
				}
			})
		}
	}, roots...)
	return found
}

// walk visits expressions, with the definitions that they call and the values of the constants that they
// read, except the open ones.
func (f *Family) walk(visit func(*core.Expr), roots ...*core.Expr) {
	seen := map[*core.Constant]bool{}
	for len(roots) > 0 {
		root := roots[0]
		roots = roots[1:]
		core.WalkCalls(root, func(e *core.Expr) bool {
			visit(e)
			if e.Op == core.ConstRef && !seen[e.Const] && !f.isOpen(e.Const) {
				seen[e.Const] = true
				roots = append(roots, e.Const.Value)
			}
			return true
		})
	}
}
