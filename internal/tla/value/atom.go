package value

import (
	"strings"
	"sync"
)

// Atom is a string or a model value. Two atoms of one Names are equal only if they are the same pointer.
type Atom struct {
	hash uint64
	rank int
	kind Kind
	typ  byte // see Class
	text string
}

// Kind is KindString or KindModel.
func (a *Atom) Kind() Kind { return a.kind }

// Text is the string's content, or the model value's name.
func (a *Atom) Text() string { return a.text }

var escapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\t", `\t`, "\r", `\r`, "\f", `\f`)

func (a *Atom) String() string {
	if a.kind == KindModel {
		return a.text
	}
	return `"` + escapes.Replace(a.text) + `"`
}

// Names interns the atoms of one model. As in TLC, atoms are ordered by when their text was first seen,
// whether as a string or as a model value.
type Names struct {
	mu      sync.RWMutex
	entries map[string]*spelling
}

// spelling holds the two atoms that one text can stand for.
type spelling struct{ str, model Atom }

// NewNames returns a table with no atoms.
func NewNames() *Names { return &Names{entries: map[string]*spelling{}} }

// Str returns the string with this content.
func (n *Names) Str(text string) *Atom { return &n.intern(text).str }

// Model returns the model value of this name.
func (n *Names) Model(name string) *Atom { return &n.intern(name).model }

func (n *Names) intern(text string) *spelling {
	n.mu.RLock()
	s := n.entries[text]
	n.mu.RUnlock()
	if s != nil {
		return s
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	if s = n.entries[text]; s == nil {
		rank := len(n.entries)
		s = &spelling{
			str:   Atom{hashText(text, KindString), rank, KindString, 0, text},
			model: Atom{hashText(text, KindModel), rank, KindModel, ModelType(text), text},
		}
		n.entries[text] = s
	}
	return s
}
