package native

import (
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"kinduct/internal/tla/value"
)

func environment(c call) value.Value {
	var all fields
	for _, entry := range slices.Sorted(slices.Values(os.Environ())) {
		name, setting, _ := strings.Cut(entry, "=")
		all.set(c.Names.Str(name), c.Names.Str(setting))
	}
	return all.function()
}

func execute(c call) value.Value { return c.command(nil, c.args) }

func executeWith(c call) value.Value {
	settings := record(c.args[0])
	var more []string
	for i, name := range settings.Keys() {
		more = append(more, text(name)+"="+unquoted(settings.Vals()[i]))
	}
	return c.command(more, c.args[1:])
}

// command runs a sequence of words with no shell. With a second sequence, the words are templates for it.
func (c call) command(settings []string, args []value.Value) value.Value {
	words := each(sequence(args[0]), text)
	if len(words) == 0 {
		failf("the command is empty")
	}
	for i := 0; i < len(words) && len(args) > 1; i++ {
		words[i] = fill(words[i], each(sequence(args[1]), text))
	}
	var out, problems limited
	cmd := exec.CommandContext(c.ctx, words[0], words[1:]...)
	cmd.Env, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = append(os.Environ(), settings...), &out, &problems, time.Second
	err := cmd.Run()
	if check(c.ctx.Err()); out.full || problems.full {
		failf("the output is larger than %d MiB: %w", MaxSize>>20, ErrLimit)
	}
	if cmd.ProcessState == nil {
		check(err)
	}
	return c.result(cmd.ProcessState.ExitCode(), out.text.String(), problems.text.String())
}

type limited struct {
	text strings.Builder
	full bool
}

func (l *limited) Write(data []byte) (int, error) {
	if l.full = l.text.Len()+len(data) > MaxSize; l.full {
		return 0, errors.New("too much output")
	}
	return l.text.Write(data)
}
