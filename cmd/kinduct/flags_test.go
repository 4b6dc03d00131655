package main

import (
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"kinduct/internal/testkit/surface"
)

func TestTheCommandsAndFlagsAreThoseThatWereReleased(t *testing.T) {
	var lines []string
	root := new(session).rootCommand()
	for _, cmd := range append(root.Commands(), root) {
		lines = append(lines, cmd.Use)
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			lines = append(lines, strings.TrimSpace(cmd.Name()+" --"+f.Name+" "+f.Value.Type()+" "+f.Shorthand))
		})
	}
	surface.Check(t, "testdata/flags.txt", lines)
}
