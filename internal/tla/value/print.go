package value

import (
	"regexp"
	"slices"
	"strings"
)

func (s *Set) String() string { return "{" + join(s.elems, ", ", nil) + "}" }

var identifier = regexp.MustCompile(`^\w*[A-Za-z]\w*$`)

// IsName says that text is spelt as an identifier of TLA+, and so can name a field with no quotes.
func IsName(text string) bool { return identifier.MatchString(text) }

func (f *Func) String() string {
	keys := f.keys.elems
	switch {
	case f.IsSeq():
		return "<<" + join(f.vals, ", ", nil) + ">>"
	case f.IsRecord() && !slices.ContainsFunc(keys, needsQuotes):
		return "[" + join(f.vals, ", ", func(i int) string { return keys[i].(*Atom).text + " |-> " }) + "]"
	}
	return "(" + join(f.vals, " @@ ", func(i int) string { return keys[i].String() + " :> " }) + ")"
}

func needsQuotes(key Value) bool { return !IsName(key.(*Atom).text) }

func join(vals []Value, separator string, label func(int) string) string {
	var b strings.Builder
	for i, v := range vals {
		if i > 0 {
			b.WriteString(separator)
		}
		if label != nil {
			b.WriteString(label(i))
		}
		b.WriteString(v.String())
	}
	return b.String()
}
