package solver

import (
	"context"
	"os/exec"
	"strings"
	"time"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
)

// Version returns what the solver says of its version, and its path. The empty command is z3.
func Version(ctx context.Context, command string) (string, error) {
	command = orDefault(command)
	ctx, cancel := context.WithTimeout(ctx, tuning.GreetingTime)
	defer cancel()
	child := exec.CommandContext(ctx, arguments(smt.Config{Command: command})[0], "--version")
	child.WaitDelay = time.Second
	output, err := child.Output()
	if err != nil {
		return "", &smt.MissingError{Command: command, Cause: err}
	}
	line, _, _ := strings.Cut(string(output), "\n")
	return strings.TrimSpace(line) + " (" + child.Path + ")", nil
}
