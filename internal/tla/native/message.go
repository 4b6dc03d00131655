package native

import (
	"regexp"
	"strings"
)

var (
	valueAtFault = regexp.MustCompile(`^[^\n]*:\n([^\n]+)$`)
	formAtFault  = regexp.MustCompile(`\b(CHOOSE|CASE)\b`)
)

// Culprit returns what an error message of TLC's blames, in TLA+: the value on the line after its one sentence, or the
// keyword of a form that has no value. That is the part which kinduct's message shares. It is empty if there is none.
func Culprit(message string) string {
	if match := valueAtFault.FindStringSubmatch(message); match != nil {
		return match[1]
	}
	return formAtFault.FindString(message)
}

// Blames says that a message names a culprit, and not as a part of a longer word or number.
func Blames(message, culprit string) bool {
	named, _ := regexp.MatchString(`(^|[^\w-])`+regexp.QuoteMeta(strings.TrimSpace(culprit))+`($|\W)`, message)
	return named
}
