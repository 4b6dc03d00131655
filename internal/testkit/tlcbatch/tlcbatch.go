// Package tlcbatch runs TLC on many small specs in one JVM, for tests. A JVM for each takes ten times as long.
// It needs a JDK, which compiles the driver, and calls classes of TLC that may differ in another version.
package tlcbatch

import (
	"bufio"
	"context"
	_ "embed"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

//go:embed Driver.java
var driver []byte

// specsPerJVM bounds the threads and files that TLC leaves behind.
const specsPerJVM = 500

// Runner checks one spec at a time.
type Runner struct {
	ClassPath string

	scratch string
	served  int
	jvm     *exec.Cmd
	in      io.Writer
	out     *bufio.Reader
}

func (r *Runner) start() (err error) {
	if r.scratch, err = os.MkdirTemp("", "kinduct-tlc-"); err != nil {
		return err
	}
	source := filepath.Join(r.scratch, "Driver.java")
	if err := os.WriteFile(source, driver, 0o666); err != nil {
		return err
	}
	jvm := exec.Command("java", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Xmx1g", "-Djava.io.tmpdir="+r.scratch,
		"-Dtlc2.tool.queue.IStateQueue=MemStateQueue", "-cp", r.ClassPath, source)
	if r.in, err = jvm.StdinPipe(); err != nil {
		return err
	}
	out, err := jvm.StdoutPipe()
	if err != nil {
		return err
	}
	jvm.Stderr = jvm.Stdout
	if err := jvm.Start(); err != nil {
		return err
	}
	r.jvm, r.out, r.served = jvm, bufio.NewReader(out), 0
	return nil
}

// Check returns TLC's output and exit status for a module among the files, with the model file of its name.
func (r *Runner) Check(ctx context.Context, files fs.FS, module string) (output string, status int, err error) {
	defer func() {
		if r.served++; err != nil || r.served == specsPerJVM {
			r.Close()
		}
	}()
	if r.jvm == nil {
		if err := r.start(); err != nil {
			return "", 0, err
		}
	}
	folder, jvm := filepath.Join(r.scratch, strconv.Itoa(r.served)), r.jvm.Process
	if err := os.CopyFS(folder, files); err != nil {
		return "", 0, err
	}
	defer context.AfterFunc(ctx, func() { _ = jvm.Kill() })()
	fmt.Fprintln(r.in, filepath.Join(folder, module+".tla")) // a failure shows in the reading
	var text strings.Builder
	for {
		line, err := r.out.ReadString('\n')
		if err != nil {
			return "", 0, fmt.Errorf("the JVM ended without an answer: %s", &text)
		}
		if number, last := strings.CutPrefix(line, "@status "); last {
			status, err = strconv.Atoi(strings.TrimSpace(number))
			return text.String(), status, err
		}
		text.WriteString(line)
	}
}

// Close ends the JVM. A later Check starts another.
func (r *Runner) Close() {
	if r.jvm != nil {
		_ = r.jvm.Process.Kill()
		_ = r.jvm.Wait()
		r.jvm = nil
	}
	os.RemoveAll(r.scratch)
}
