package solver

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/solver/internal/process"
	"kinduct/solver/internal/sexpr"
)

const (
	// replySlack is how much longer than the session so far a reply may be.
	replySlack = 16 << 20
)

// errGaveOut says that the process hung, ran out of memory or crashed. It is gone, and the next query starts another.
var (
	errGaveOut     = errors.New("the solver ran out of time or memory")
	errOutOfMemory = fmt.Errorf("%w", errGaveOut)
	errCrashed     = fmt.Errorf("%w", errGaveOut)
)

var mishaps = map[error]smt.Mishaps{errOutOfMemory: smt.OutOfMemory, errCrashed: smt.Died}

// markers numbers the echoes that end replies, so that no stale or canned text can pass for one.
var markers atomic.Int64

// dumps numbers the files of DumpDir in the order of their sessions.
var dumps atomic.Int64

// link is the connection of a session to a process, which it replaces when need be.
type link struct {
	ctx     context.Context
	config  smt.Config
	dump    *os.File
	dialect dialect

	logic smt.Logic // that for which the process is set up

	scopes  [][]byte // the text that leads to the present state
	unsent  []byte
	sent    int
	fault   error
	crashes int

	process *process.Process
	detach  func() bool // ends the process's lease
	greeted bool        // the process has shown a sign of life
	spent   tuning.Work
}

func (l *link) openDump() (err error) {
	if err := os.MkdirAll(l.config.DumpDir, 0o777); err != nil {
		return err
	}
	pattern := fmt.Sprintf("%s-%04d-*.smt2", filepath.Base(l.config.Label), dumps.Add(1))
	l.dump, err = os.CreateTemp(l.config.DumpDir, pattern)
	return err
}

// connect starts a process and brings it to the present state.
func (l *link) connect() error {
	p, err := process.Get(arguments(l.config))
	if err != nil {
		return &smt.MissingError{Command: l.config.Command, Cause: err}
	}
	l.process, l.greeted, l.detach = p, false, p.Lease(l.ctx)
	l.begin("")
	return nil
}

// begin sends a command after which the process knows nothing, and makes all of the session pending.
func (l *link) begin(command string) {
	l.send([]byte(command + l.dialect.preamble(uint32(l.config.Seed)>>1, l.logic)))
	l.unsent = bytes.Join(l.scopes, nil)
}

// require sets the process up again if its logic is less than the one given.
func (l *link) require(logic smt.Logic) {
	if l.logic >= logic {
		return
	}
	if l.logic = logic; l.process != nil {
		l.begin("(reset)\n")
	}
}

func marker() string { return fmt.Sprint("done!", markers.Add(1)) }

func echo(marker string) string { return `(echo "` + marker + "\")\n" }

func (l *link) send(text []byte) {
	l.sent += len(text)
	l.process.Send(text)
	if l.dump == nil {
		return
	}
	if _, err := l.dump.Write(text); err != nil {
		l.fault = fmt.Errorf("cannot write the solver's queries: %w", err)
	}
}

// write adds commands to the current scope.
func (l *link) write(text []byte) {
	top := &l.scopes[len(l.scopes)-1]
	*top = append(*top, text...)
	l.unsent = append(l.unsent, text...)
}

func (l *link) push() {
	l.require(smt.Ground) // scopes go with many small queries
	l.scopes = append(l.scopes, nil)
	l.write([]byte("(push 1)\n"))
}

func (l *link) pop() {
	l.scopes = l.scopes[:len(l.scopes)-1]
	l.unsent = append(l.unsent, "(pop 1)\n"...)
}

// request is a command that has one reply.
type request struct {
	text string
	// metered says that it is the dialect's check, with this limit.
	metered bool
	limit   tuning.Work
}

// ask sends what is pending and then a request, and returns the reply.
func (l *link) ask(ctx context.Context, r request) (sexpr.Node, error) {
	if err := l.ready(ctx); err != nil {
		return sexpr.Node{}, err
	}
	p := l.process
	kill := func() { p.Kill() }
	spare, spareSession := context.AfterFunc(ctx, kill), context.AfterFunc(l.ctx, kill)
	reply, err := l.exchange(r)
	if alive := spare(); spareSession() && alive && err == nil {
		return reply, l.fault
	}
	stderr, status := l.disconnect()
	var broken *smt.BrokenError
	switch {
	case l.stopped(ctx) != nil:
		return reply, l.stopped(ctx)
	case strings.Contains(stderr, "out of memory"):
		return reply, errOutOfMemory
	case errors.Is(err, errGaveOut):
		return reply, err
	case errors.As(err, &broken):
		return reply, err
	case process.Crashed(status) && l.crashes < tuning.SolverCrashes:
		l.crashes++
		return reply, errCrashed
	case errors.Is(err, sexpr.ErrMalformed):
		return reply, l.breakDown("printed something that is not SMT-LIB")
	case status == nil:
		return reply, l.breakDown("ended without an answer %s", stderr)
	}
	return reply, l.breakDown("ended without an answer (%v) %s", status, stderr)
}

func (l *link) stopped(ctx context.Context) error { return cmp.Or(ctx.Err(), l.ctx.Err()) }

func (l *link) ready(ctx context.Context) error {
	switch {
	case l.fault != nil:
		return l.fault
	case l.stopped(ctx) != nil:
		return l.stopped(ctx)
	case l.process == nil:
		return l.connect()
	}
	return nil
}

func (l *link) exchange(r request) (reply sexpr.Node, err error) {
	if !l.greeted {
		greeting := marker()
		l.send([]byte(echo(greeting)))
		if !supervise(l.process, tuning.GreetingTime, nil, func() { err = l.expect(greeting) }) {
			return reply, l.breakDown("does not answer")
		}
		if l.greeted = true; err != nil {
			return reply, err
		}
	}
	var patience time.Duration
	if r.limit > 0 {
		patience = tuning.HangTime + time.Duration(r.limit/tuning.Tick)*tuning.HangTimePerTick
	}
	text, end := r.text+"\n", marker()
	l.send(append(l.unsent, text+echo(end)...))
	l.unsent = nil
	inTime := supervise(l.process, patience, l.config.Turn, func() {
		if r.metered {
			var work tuning.Work
			reply, work, err = l.dialect.answer(l, r.limit)
			l.spent += work
		} else {
			reply, err = l.read()
		}
		if err == nil {
			err = l.expect(end)
		}
	})
	if !inTime {
		return reply, errGaveOut
	}
	return reply, err
}

func (l *link) read() (sexpr.Node, error) {
	reply, err := sexpr.Read(l.process.Out, l.sent+replySlack)
	if err != nil || len(reply.List) == 0 || reply.List[0].Atom != "error" {
		return reply, err
	}
	// A push or an assert that meets a limit is left half done, so the process is of no more use.
	if text := reply.String(); strings.Contains(text, "memory") {
		return reply, errOutOfMemory
	} else if strings.Contains(text, "canceled") || strings.Contains(text, "resource limit") {
		return reply, errGaveOut
	}
	return reply, l.unexpected(reply)
}

func (l *link) expect(marker string) error {
	reply, err := l.read()
	if err == nil && reply.Atom != marker {
		return l.unexpected(reply)
	}
	return err
}

func (l *link) unexpected(reply sexpr.Node) error {
	return l.breakDown("replied %.200q, which is not an answer", reply.String())
}

// breakDown records the fault that every later call returns.
func (l *link) breakDown(format string, args ...any) error {
	l.fault = &smt.BrokenError{Command: l.config.Command, Problem: strings.TrimSpace(fmt.Sprintf(format, args...))}
	return l.fault
}

func (l *link) disconnect() (stderr string, status error) {
	l.detach()
	stderr, status = l.process.Kill()
	l.process = nil
	if l.dump != nil {
		_, _ = l.dump.WriteString("(reset)\n")
	}
	return stderr, status
}

// Close ends the session.
func (l *link) Close() {
	switch {
	case l.process == nil:
	case l.fault == nil && l.sent < tuning.ReusableBytes && l.detach():
		l.process.Send([]byte("(reset)\n"))
		l.process.Release()
	default:
		l.disconnect()
	}
	l.process, l.fault = nil, os.ErrClosed
	if l.dump != nil {
		l.dump.Close()
	}
}
