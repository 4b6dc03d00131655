package report

import (
	"fmt"
	"strings"

	"kinduct/internal/check"
	"kinduct/internal/cli/certificate"
	"kinduct/internal/tla/core"
)

// ToGoOnFrom gives the module of what a run had proved when it was stopped, or nil.
func ToGoOnFrom(r *check.Result) *certificate.Module {
	if r.Partial == nil || !r.Partial.Stopped {
		return nil
	}
	return certificate.Partial(r)
}

// HowToGoOn says what to do with such a module.
func HowToGoOn(m *certificate.Module) string {
	return fmt.Sprintf("These invariants are proved so far. To go on from them, save this as %s.tla beside the spec, and check it "+
		"with the same model file and %s.", m.Name, Command(LemmaFlags(m)...))
}

// LemmaFlags are the flags with which a check of such a module uses it.
func LemmaFlags(m *certificate.Module) []string {
	flags := []string{"--lemma", m.Invariant}
	for _, name := range m.ModelValues {
		flags = append(flags, "--const", name+"="+name)
	}
	return flags
}

// Support says how far the search for lemmas got, or is empty.
func Support(r *check.Result) string {
	if r.Partial == nil || r.Partial.Obligations == 0 || !r.Partial.Stopped {
		return ""
	}
	return "The search for lemmas had " + closed(r.Partial.Closed, r.Partial.Obligations) + "."
}

func closed(some, all int) string {
	return fmt.Sprintf("%s of %s closed", Number(int64(some)), Count(all, "obligation"))
}

func (p *Printer) partial(r *check.Result) {
	if support := Support(r); support != "" {
		p.Linef("\n%s", support)
	}
	if m := ToGoOnFrom(r); m != nil {
		p.Linef("")
		p.Wrapped(0, HowToGoOn(m))
		p.Linef("\n%s", strings.TrimSpace(m.Text))
	}
}

type partialJSON struct {
	Lemmas      []string `json:"lemmas"`
	Module      string   `json:"module,omitempty"`
	Invariant   string   `json:"invariant,omitempty"`
	Closed      int      `json:"closed"`
	Obligations int      `json:"obligations"`
}

func newPartialJSON(r *check.Result) *partialJSON {
	if r.Partial == nil || len(r.Partial.Invariants)+r.Partial.Obligations == 0 {
		return nil
	}
	out := &partialJSON{Lemmas: core.Texts(r.Partial.Invariants), Closed: r.Partial.Closed, Obligations: r.Partial.Obligations}
	if m := certificate.Partial(r); m != nil {
		out.Module, out.Invariant = m.Text, m.Invariant
	}
	return out
}
