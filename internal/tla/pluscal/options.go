package pluscal

import (
	"regexp"
	"strconv"
	"strings"

	"kinduct/internal/tla/source"
	"kinduct/internal/tla/syntax"
)

// options are those of a `PlusCal options (...)` comment.
type options struct {
	fairness             fairness // of a process that is not marked `fair`
	fairNext, noFairness bool
	termination          bool
	noDoneDisjunct       bool
	addLabels            bool
	labelRoot            string
	keepPC               bool // a version before 1.5 is asked for
}

var (
	optionsPattern = regexp.MustCompile(`(?:^|\s)PlusCal\s+options\s*\(([^)]*)\)`)
	optionWord     = regexp.MustCompile(`[^\s,]+`)
	labelRoot      = regexp.MustCompile(`^[A-Za-z]\w*$`)
)

func readOptions(f *source.File) options {
	o := options{labelRoot: "Lbl_"}
	match := optionsPattern.FindStringSubmatchIndex(f.Text)
	if match == nil {
		return o
	}
	list := f.Text[match[2]:match[3]]
	words, chosen := optionWord.FindAllStringIndex(list, -1), ""
	for i := 0; i < len(words); i++ {
		start := match[2] + words[i][0]
		name := strings.TrimPrefix(list[words[i][0]:words[i][1]], "-")
		argument := func() string {
			if i++; i == len(words) {
				failf(posAt(f, start), "the option %s needs a value", name)
			}
			return list[words[i][0]:words[i][1]]
		}
		switch name {
		case "wf", "sf", "wfNext", "nof":
			if chosen != "" {
				failf(posAt(f, start), "the options %s and %s exclude each other", chosen, name)
			}
			chosen = name
		case "termination":
			o.termination = true
		case "noDoneDisjunct":
			o.noDoneDisjunct = true
		case "label":
			o.addLabels = true
		case "labelRoot":
			if o.labelRoot = argument(); !labelRoot.MatchString(o.labelRoot) {
				failf(posAt(f, start), "the value of labelRoot must be a name")
			}
		case "version":
			version, err := strconv.ParseFloat(argument(), 64)
			if err != nil {
				failf(posAt(f, start), "the value of version must be a number such as 1.5")
			}
			o.keepPC = version < 1.5 && version != 1.11 && version != 1.12
		case "lineWidth", "spec", "myspec": // they bear on how the text is made, not on what it means
			argument()
		case "nocfg", "noold":
		default:
			panic(source.Errorf(posAt(f, start), "there is no PlusCal option %q", name).
				Hintf("the options are wf, sf, wfNext, nof, termination, noDoneDisjunct, label, labelRoot, lineWidth and version"))
		}
	}
	o.fairNext, o.noFairness = chosen == "wfNext", chosen == "nof"
	if chosen == "wf" || chosen == "" && o.termination {
		o.fairness = weak
	} else if chosen == "sf" {
		o.fairness = strong
	}
	return o
}

// posAt returns the position of the first token at or after an offset.
func posAt(f *source.File, offset int) source.Pos {
	t, _ := syntax.NewLexer(f, offset).Next() // a token that cannot be read still has its place
	return t.Pos
}
