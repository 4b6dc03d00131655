package pluscal

// All names of an algorithm share one module, so those that are used twice are renamed. Invariants refer to the new
// names, which are therefore the ones that TLC's translator gives.

import (
	"fmt"
	"slices"
	"strconv"

	"kinduct/internal/tla/source"
	"kinduct/internal/tla/syntax"
)

// nameKind orders the renaming: of two names that clash, the one of the earlier kind changes, unless it is global.
type nameKind int

const (
	globalName nameKind = iota
	labelName
	procedureName
	processName
	processVarName
	procedureVarName
	parameterName
)

var kindNames = [...]string{"variable", "label", "procedure", "process", "variable", "variable", "parameter"}

const (
	doneLabel  = "Done"
	errorLabel = "Error" // where a procedure goes that ends with no `return`
)

type entry struct {
	syntax.Name
	kind    nameKind
	owner   *routine
	renamed string
}

type nameKey struct {
	owner *routine
	kind  nameKind // all variables go by globalName
	text  string
}

type names struct {
	entries []*entry
	index   map[nameKey]*entry
}

func (p *program) chooseNames() *names {
	n := &names{index: map[nameKey]*entry{}}
	n.declare(nil, globalName, syntax.Name{Text: "pc"})
	if p.procedures != nil {
		n.declare(nil, globalName, syntax.Name{Text: "stack"})
	}
	variables := func(owner *routine, kind nameKind, list []*variable) {
		for _, v := range list {
			n.declare(owner, kind, v.name)
		}
	}
	variables(nil, globalName, p.globals)
	for _, r := range p.routines() {
		if r.id != nil {
			n.declare(nil, processName, r.name)
			variables(r, processVarName, r.locals)
		} else if r != p.main {
			n.declare(nil, procedureName, r.name)
			variables(r, procedureVarName, r.locals)
			variables(r, parameterName, r.params)
		}
		walk(r.body, func(s *stmt) {
			if s.label.Text != "" {
				n.declare(r, labelName, s.label.Name)
			}
		})
	}
	for _, e := range n.entries {
		if p.usesDefault && e.Text == DefaultValue {
			failf(e.Pos, "%s is reserved for the value of a variable that is given none", DefaultValue)
		}
	}
	n.rename()
	return n
}

func (n *names) declare(owner *routine, kind nameKind, name syntax.Name) {
	key := nameKey{owner, kind, name.Text}
	var clash *entry
	if kind >= processVarName {
		key.kind, clash = globalName, n.index[nameKey{nil, globalName, name.Text}]
	}
	if clash == nil {
		clash = n.index[key]
	}
	switch {
	case clash == nil:
	case clash.Pos.File == nil:
		panic(source.Errorf(name.Pos, "the translation has a variable %s of its own", name.Text).Hintf("choose another name"))
	default:
		panic(source.Errorf(name.Pos, "there is already a %s %s, on line %d", kindNames[clash.kind], name.Text, clash.Pos.Line).
			Hintf("choose another name"))
	}
	e := &entry{name, kind, owner, name.Text}
	n.entries, n.index[key] = append(n.entries, e), e
}

// rename adds to a name an underscore, then the letters of its owner's name, then digits, until it is unique.
func (n *names) rename() {
	uses := map[string]int{}
	for _, e := range n.entries {
		uses[e.Text]++
	}
	slices.SortStableFunc(n.entries, func(a, b *entry) int { return int(a.kind - b.kind) })
	for _, e := range n.entries {
		if e.kind == globalName {
			continue
		}
		suffix := "_" + e.ownerName()
		uses[e.Text]--
		for i := 0; uses[e.renamed] > 0; i++ {
			if i < len(suffix) {
				e.renamed += suffix[i : i+1]
			} else {
				e.renamed += strconv.Itoa(int(e.kind))
			}
		}
		uses[e.renamed]++
	}
}

func (e *entry) ownerName() string {
	if e.owner == nil {
		return ""
	}
	return e.owner.name.Text
}

// of returns the name in the translation of one that a routine uses. The owner of a routine's own name is nil.
func (n *names) of(owner *routine, kind nameKind, text string) string {
	if e := n.index[nameKey{owner, kind, text}]; e != nil {
		return e.renamed
	}
	return text
}

func (n *names) variable(owner *routine, text string) string { return n.of(owner, globalName, text) }

func (n *names) routine(r *routine) string {
	if r.id != nil {
		return n.of(nil, processName, r.name.Text)
	}
	return n.of(nil, procedureName, r.name.Text)
}

// changes has a sentence for each name that was changed.
func (n *names) changes() (lines []string) {
	for _, e := range n.entries {
		if e.renamed == e.Text {
			continue
		}
		owner := ""
		if e.ownerName() != "" {
			owner = " of " + e.ownerName()
		}
		lines = append(lines, fmt.Sprintf("The %s %s%s is called %s here.", kindNames[e.kind], e.Text, owner, e.renamed))
	}
	return lines
}
