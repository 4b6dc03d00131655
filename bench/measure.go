package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"kinduct/internal/base/tuning"
	"kinduct/internal/check"
	"kinduct/internal/cli/grid"
	"kinduct/internal/cli/modelfile"
	"kinduct/internal/cli/sweep"
	"kinduct/internal/cli/tlc"
	"kinduct/internal/search/engine"
)

// bench runs commands. After its first error it runs nothing more.
type bench struct {
	ctx               context.Context
	binary, corpus    string
	runs, workers     int
	patience, timeout time.Duration
	quick             bool
	only              *regexp.Regexp // nil for all

	measured map[string]figure // groups share their runs
	err      error
}

// subject is a model to check.
type subject struct {
	name, spec, config string
	sizes              []string
	noDeadlock         bool
	without            tuning.Source // is turned off
}

func (s subject) at(size string) subject {
	set, _, _ := strings.Cut(s.sizes[0], "=")
	s.sizes = []string{set + "=" + size}
	return s
}

func (s subject) String() string { return strings.Join(append([]string{s.name}, s.sizes...), " ") }

// figure holds the medians of a command's runs. The zero figure is of a command that could not be run.
type figure struct {
	seconds, megabytes float64
	cpu                float64 // seconds, with the solvers'
	verdict            engine.Verdict
	failure            string // why the command did not do its job, which then has no time
	states             int64
	stored             int64   // bytes for them, under --stats
	kernel             float64 // seconds, under --stats
	runs               int
}

func (f figure) decided() bool { return f.runs > 0 && f.verdict != engine.Unknown }

// kinduct measures a command of kinduct on a subject.
func (b *bench) kinduct(command string, s subject, flags ...string) figure {
	args := []string{command, s.spec, "--config", s.config, "--json", "--workers", fmt.Sprint(b.workers), "--timeout", b.timeout.String()}
	for _, size := range s.sizes {
		args = append(args, "--size", size)
	}
	if args = append(args, flags...); s.noDeadlock {
		args = append(args, "--no-deadlock")
	}
	return b.repeat(fmt.Sprint("kinduct ", command, " ", s, " ", flags, " ", s.without), func() (figure, error) {
		process := exec.CommandContext(b.ctx, b.binary, args...)
		process.Env = append(os.Environ(), tuning.Without+"="+string(s.without))
		f, output, err := measure(process)
		// A sweep prints a line for each point, and the worst stands for them all.
		for line := range strings.Lines(output) {
			var result struct {
				Verdict        sweep.Verdict
				DistinctStates int64
				Stats          []struct {
					Name    string
					Count   int64
					Seconds float64
				}
			}
			if strings.Contains(line, `"verdict":"invalid"`) && slices.Contains(flags, "--lemma") {
				return figure{verdict: engine.Unknown, failure: "does not load"}, nil
			} else if json.Unmarshal([]byte(line), &result) != nil {
				return f, fmt.Errorf("kinduct %v printed %s", args, line)
			}
			f.states, f.verdict = result.DistinctStates, max(f.verdict, engine.Verdict(result.Verdict))
			for _, stat := range result.Stats {
				if stat.Name == "bytes of states in memory" {
					f.stored = stat.Count
				} else if stat.Name == "kernel" {
					f.kernel = stat.Seconds
				}
			}
		}
		if err == nil && f.verdict == 0 {
			err = fmt.Errorf("kinduct %v printed no verdict", args)
		}
		return f, err
	})
}

// tlc measures TLC on a subject, if TLC is there.
func (b *bench) tlc(s subject) figure {
	if tlc.Jar() == "" {
		return figure{}
	}
	return b.repeat("TLC "+s.String(), func() (figure, error) {
		points, err := grid.Parse(s.sizes, nil)
		if err != nil {
			return figure{}, err
		}
		model, err := check.Load(b.ctx, s.spec, check.Config{ModelFile: s.config, Params: points.Point(0), NoDeadlock: s.noDeadlock})
		if err != nil {
			return figure{}, err
		}
		job := tlc.Job{Spec: s.spec, Workers: b.workers}
		if job.ModelFile, err = modelfile.Of(b.ctx, model); err != nil {
			return figure{}, err
		}
		ctx, cancel := context.WithTimeout(b.ctx, 3*b.timeout)
		defer cancel()
		var f figure
		result, err := job.RunWith(ctx, func(command *exec.Cmd) (output string, err error) {
			f, output, err = measure(command)
			return output, err
		})
		return f.ofTLC(result), err
	})
}

// ofTLC completes the measurements of a run of TLC.
func (f figure) ofTLC(result tlc.Result) figure {
	if result.Verdict == engine.Unknown && !result.TimedOut {
		return figure{verdict: engine.Unknown, failure: result.Reason}
	}
	if f.verdict = result.Verdict; result.States != nil {
		f.states = *result.States
	}
	return f
}

func (b *bench) repeat(label string, once func() (figure, error)) figure {
	if f, ok := b.measured[label]; ok || b.err != nil {
		return f
	}
	var last figure
	var times, peaks, kernels, cpus []float64
	for start := time.Now(); len(times) == 0 || len(times) < b.runs && time.Since(start) < b.patience; {
		f, err := once()
		if b.err = cmp.Or(b.ctx.Err(), err); b.err != nil {
			return figure{}
		}
		if f.failure != "" {
			log.Printf("%s FAILED: %s", label, f.failure)
			b.measured[label] = f
			return f
		}
		if last.verdict != engine.Unknown {
			last = f
		}
		times, peaks, kernels = append(times, f.seconds), append(peaks, f.megabytes), append(kernels, f.kernel)
		cpus = append(cpus, f.cpu)
	}
	last.seconds, last.megabytes, last.kernel, last.runs = median(times), median(peaks), median(kernels), len(times)
	last.cpu = median(cpus)
	log.Printf("%8.2f s %6.0f MB  %-8s %s", last.seconds, last.megabytes, last.verdict, label)
	b.measured[label] = last
	return last
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// measure runs a command, whatever its exit status, and returns its wall-clock time, its peak memory and its
// standard output. It looks at the memory often at first, since many runs are over in a tenth of a second.
func measure(command *exec.Cmd) (figure, string, error) {
	var output bytes.Buffer
	command.Stdout = &output
	start := time.Now()
	if err := command.Start(); err != nil {
		return figure{}, "", err
	}
	ended := make(chan time.Duration)
	go func() {
		command.Wait()
		ended <- time.Since(start)
	}()
	var f figure
	ticks := map[string]float64{}
	for {
		select {
		case elapsed := <-ended:
			// The system's count leaves out the solvers that outlive the command by a moment, and the samples the last of each.
			for _, n := range ticks {
				f.cpu += n / ticksPerSecond
			}
			f.seconds, f.cpu = elapsed.Seconds(), max(f.cpu, (command.ProcessState.UserTime()+command.ProcessState.SystemTime()).Seconds())
			return f, output.String(), nil
		case <-time.After(min(2*time.Millisecond+time.Since(start)/50, 100*time.Millisecond)):
			f.megabytes = max(f.megabytes, peakMegabytes(strconv.Itoa(command.Process.Pid), ticks))
		}
	}
}

const ticksPerSecond = 100

var highWater = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

// peakMegabytes adds up the peaks of a process and of its living descendants. It is 0 where there is no /proc.
// It notes the processor time of each.
func peakMegabytes(pid string, ticks map[string]float64) float64 {
	stat, _ := os.ReadFile("/proc/" + pid + "/stat")
	var user, system float64
	if fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:])); len(fields) > 12 {
		fmt.Sscan(fields[11]+" "+fields[12], &user, &system)
		ticks[pid] = user + system
	}
	status, _ := os.ReadFile("/proc/" + pid + "/status")
	var total float64
	if match := highWater.FindSubmatch(status); match != nil {
		kilobytes, _ := strconv.ParseFloat(string(match[1]), 64)
		total = kilobytes / 1024
	}
	lists, _ := filepath.Glob("/proc/" + pid + "/task/*/children")
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			total += peakMegabytes(child, ticks)
		}
	}
	return total
}
