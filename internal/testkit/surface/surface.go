// Package surface holds tests to the list of what has been released.
package surface

import (
	"os"
	"slices"
	"strings"
	"testing"
)

// Check compares what there is, a line for each thing, with the lines of a file.
func Check(t *testing.T, path string, present []string) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	promised := strings.Split(strings.TrimSpace(string(text)), "\n")
	for _, line := range promised {
		if !slices.Contains(present, line) {
			t.Errorf("this was released and must stay:\n%s", line)
		}
	}
	for _, line := range present {
		if !slices.Contains(promised, line) {
			t.Errorf("if this is meant to be kept for good, add it to %s:\n%s", path, line)
		}
	}
}
