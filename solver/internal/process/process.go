// Package process runs a child that is spoken to over pipes and never outlives its use.
package process

import (
	"bufio"
	"errors"
	"os"
	"os/exec"
	"sync"
	"sync/atomic"
	"syscall"

	"kinduct/internal/base/tuning"
)

// pipeCapacity is what a pipe holds on every system without a reader.
const pipeCapacity = 4096

// Process is a running child. Only Kill and Suspend are safe for concurrent use.
type Process struct {
	// Out is its standard output.
	Out *bufio.Reader

	key     string
	cmd     *exec.Cmd
	in, out *os.File
	stderr  head
	writing sync.WaitGroup
	killed  sync.Once
	dead    atomic.Bool
	status  error
}

func start(key string, argv []string) (*Process, error) {
	p := &Process{key: key, cmd: exec.Command(argv[0], argv[1:]...)}
	childIn, in, inErr := os.Pipe()
	out, childOut, outErr := os.Pipe()
	defer childIn.Close()
	defer childOut.Close()
	p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = childIn, childOut, &p.stderr
	p.cmd.SysProcAttr = attributes()
	p.cmd.WaitDelay = tuning.SolverIdleTime
	err := errors.Join(inErr, outErr)
	if err == nil {
		err = p.cmd.Start()
	}
	if err != nil {
		in.Close()
		out.Close()
		return nil, err
	}
	p.in, p.out, p.Out = in, out, bufio.NewReaderSize(out, 1<<16)
	return p, nil
}

// Send writes text after all that was sent before. A long text goes in the background, so that a child
// which replies before it has read it all cannot block both sides. A failure shows when Out is read.
func (p *Process) Send(text []byte) {
	p.writing.Wait()
	write := func() { _, _ = p.in.Write(text) }
	if len(text) <= pipeCapacity {
		write()
		return
	}
	p.writing.Go(write)
}

// Kill ends the child and its own children, and waits for that. It returns how the child ended, and the
// start of its standard error.
func (p *Process) Kill() (stderr string, status error) {
	p.killed.Do(func() {
		p.dead.Store(true)
		kill(p.cmd.Process)
		p.in.Close()
		p.out.Close()
		p.status = p.cmd.Wait()
	})
	return string(p.stderr), p.status
}

// Crashed says that a status from Kill is that of a child which a bug of its own ended.
func Crashed(status error) bool {
	exit, ok := errors.AsType[*exec.ExitError](status)
	if !ok {
		return false
	}
	wait := exit.Sys().(syscall.WaitStatus)
	return wait.Signaled() && (wait.Signal() == syscall.SIGSEGV || wait.Signal() == syscall.SIGABRT)
}

// head keeps the start of a stream.
type head []byte

func (h *head) Write(text []byte) (int, error) {
	const kept = 400
	*h = append(*h, text[:min(len(text), kept-len(*h))]...)
	return len(text), nil
}
