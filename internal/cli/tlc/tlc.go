// Package tlc runs the model checker TLC, as a yardstick.
package tlc

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"kinduct/internal/search/engine"
)

// Jar returns the class path of TLC that the user has named, or "" if there is none.
func Jar() string { return os.Getenv("TLA2TOOLS_JAR") }

// Job is a run of TLC.
type Job struct {
	Spec      string
	ModelFile string // its text
	Include   []string
	Workers   int
}

// Result is what TLC found. It stops at the first fault.
type Result struct {
	Verdict engine.Verdict
	// Kind and Property say what is violated. TLC does not always give the name.
	Kind        engine.Kind
	Property    string
	TraceStates int
	States      *int64 // if it saw them all
	Reason      string // for Unknown
	TimedOut    bool   // if not, Unknown means that TLC failed
	Elapsed     time.Duration
}

// Run runs a job. The error is for a TLC that cannot be started.
func (j Job) Run(ctx context.Context) (Result, error) {
	return j.RunWith(ctx, func(command *exec.Cmd) (string, error) {
		output, err := command.Output()
		if _, exited := errors.AsType[*exec.ExitError](err); exited {
			err = nil
		}
		return string(output), err
	})
}

// RunWith is Run with the caller's way to run a command, whatever its exit status, and return its output.
func (j Job) RunWith(ctx context.Context, run func(*exec.Cmd) (string, error)) (Result, error) {
	scratch, err := os.MkdirTemp("", "kinduct-tlc-")
	if err != nil {
		return Result{}, err
	}
	defer os.RemoveAll(scratch)
	modelFile := filepath.Join(scratch, "model.cfg")
	if err := os.WriteFile(modelFile, []byte(j.ModelFile), 0o666); err != nil {
		return Result{}, err
	}
	command := exec.CommandContext(ctx, "java", "-XX:+UseParallelGC", "-Djava.io.tmpdir="+scratch,
		"-DTLA-Library="+strings.Join(j.Include, string(os.PathListSeparator)), "-cp", Jar(), "tlc2.TLC",
		"-noGenerateSpecTE", "-workers", strconv.Itoa(j.Workers), "-metadir", filepath.Join(scratch, "states"),
		"-config", modelFile, j.Spec)
	start := time.Now()
	output, err := run(command)
	result := Result{Verdict: engine.Unknown, Reason: "time ran out", TimedOut: true}
	if ctx.Err() == nil {
		if err != nil {
			return Result{}, fmt.Errorf("TLA2TOOLS_JAR is set, but TLC does not start: %w", err)
		}
		result = read(output, command.ProcessState.ExitCode())
	}
	result.Elapsed = time.Since(start)
	return result, nil
}

var (
	violatedKinds = map[int]engine.Kind{
		10: engine.Assumption, 11: engine.Deadlock, 12: engine.Invariant, 13: engine.Temporal, 14: engine.Evaluation,
	}
	stateCount   = regexp.MustCompile(`(?m)^\d+ states generated, (\d+) distinct states found, 0 states left`)
	violatedName = regexp.MustCompile(`(?m)^Error: (?:Invariant|Action property|Property|Temporal property) (\S+) (?:is|was) violated`)
	traceState   = regexp.MustCompile(`(?m)^State \d+: <|violated by the initial state`)
	// failedEvaluation is an error to which TLC gives the exit status of a violation.
	failedEvaluation = regexp.MustCompile(`(?m)^Error: Evaluating (?:assumption|action property|postcondition)`)
	firstError       = regexp.MustCompile(`(?m)^(?:Error: |Cannot find source file for module ).*`)
)

// read makes sense of TLC's output and exit status. An error of TLC is Unknown, since it also reports
// its own limits, such as 32-bit integers, as errors.
func read(output string, status int) Result {
	if kind, ok := violatedKinds[status]; ok && !failedEvaluation.MatchString(output) {
		result := Result{Verdict: engine.Violated, Kind: kind, TraceStates: len(traceState.FindAllString(output, -1))}
		if name := violatedName.FindStringSubmatch(output); name != nil {
			result.Property = name[1]
		}
		return result
	}
	if count := stateCount.FindStringSubmatch(output); status == 0 && count != nil {
		states, _ := strconv.ParseInt(count[1], 10, 64)
		return Result{Verdict: engine.Proved, States: &states}
	}
	cause := cmp.Or(firstError.FindString(output), "Does TLA2TOOLS_JAR name TLC's jar?")
	return Result{Verdict: engine.Unknown, Reason: fmt.Sprintf("exit status %d. %s", status, cause)}
}
