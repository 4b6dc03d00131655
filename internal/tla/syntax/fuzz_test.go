package syntax

import (
	"errors"
	"strings"
	"testing"

	"kinduct/internal/tla/source"
)

func checkError(t *testing.T, err error) {
	var located *source.Error
	if !errors.As(err, &located) || located.Pos.Line < 1 || !strings.HasPrefix(err.Error(), "T.tla:") {
		t.Fatalf("an error with no place: %v", err)
	}
}

func FuzzModule(f *testing.F) {
	for _, text := range append(cases(f, "module_errors.txt"), strings.Split(cases(f, "Everything.tla")[0], "\n\n")...) {
		f.Add("---- MODULE T ----\n" + text + "\n====")
	}
	f.Fuzz(func(t *testing.T, text string) {
		m, err := ParseModule(file(text))
		if err != nil {
			checkError(t, err)
			return
		}
		for _, u := range m.Units {
			if def, ok := u.(*OpDef); ok && len(text) < MaxNesting/2 { // printing adds levels of parentheses
				checkRoundTrip(t, def.Body)
			}
		}
	})
}

func FuzzConfig(f *testing.F) {
	for _, text := range append(cases(f, "config_errors.txt"), cases(f, "Everything.cfg")...) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := ParseConfig(file(text)); err != nil {
			checkError(t, err)
		}
		if _, err := ParseConfigValue(file(text)); err != nil {
			checkError(t, err)
		}
	})
}
