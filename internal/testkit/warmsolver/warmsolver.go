// Package warmsolver is a solver command for tests that open very many small sessions.
//
// Z3 takes 5 ms to reset, which is more than most sessions on a generated spec need. This filter stands before it,
// and ends a session by popping its scopes. Answers stay right, but their cost and their models now depend on
// earlier sessions, which is why the product does not do this.
package warmsolver

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
)

const (
	argument = "warm-solver"
	// sessionsPerReset bounds what piles up in Z3.
	sessionsPerReset = 200
)

// Command is the solver's command. It runs the test binary, whose TestMain must call Serve first.
func Command() string { return os.Args[0] + " " + argument }

// Serve does not return if this process was started by Command.
func Serve() {
	if len(os.Args) < 2 || os.Args[1] != argument {
		return
	}
	z3 := exec.Command("z3", os.Args[2:]...)
	z3.Stdout, z3.Stderr = os.Stdout, os.Stderr
	input, err := z3.StdinPipe()
	if err == nil {
		go func() {
			filter(input, os.Stdin)
			input.Close()
		}()
		err = z3.Run()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

// filter copies commands, one a line, and keeps each session within a scope of its own.
func filter(to io.Writer, from io.Reader) {
	const opening = "(set-option :produce-unsat-cores true)\n(push 1)\n"
	in, out := bufio.NewReaderSize(from, 1<<16), bufio.NewWriterSize(to, 1<<16)
	out.WriteString(opening)
	for depth, sessions := 1, 0; ; {
		line, err := in.ReadBytes('\n')
		is := func(prefix string) bool { return bytes.HasPrefix(line, []byte(prefix)) }
		switch {
		case is("(reset)"):
			if sessions++; sessions%sessionsPerReset == 0 {
				out.WriteString("(reset)\n" + opening)
			} else {
				fmt.Fprintf(out, "(pop %d)\n(push 1)\n", depth)
			}
			depth, line = 1, nil
		case is("(set-logic"), is("(set-option :produce-unsat-cores"): // allowed only at the very start
			line = nil
		case is("(push 1)"):
			depth++
		case is("(pop 1)"):
			depth--
		}
		out.Write(line)
		if in.Buffered() == 0 && out.Flush() != nil || err != nil {
			return
		}
	}
}
