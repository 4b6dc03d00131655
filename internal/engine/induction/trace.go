package induction

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime/pprof"
	"strconv"
	"strings"
	"syscall"
)

func init() {
	if os.Getenv("LEMMA_SLOW") != "" {
		glance *= 4
		firstLimit *= 4
	}
	if f := os.Getenv("LEMMA_PROF"); f != "" {
		w, _ := os.Create(f)
		_ = pprof.StartCPUProfile(w)
	}
}

var solverTime = map[string]int{}

func trace(args ...any) {
	if os.Getenv("LEMMA_TRACE") == "" {
		return
	}
	if len(args) == 0 {
		pprof.StopCPUProfile()
	}
	var r syscall.Rusage
	_ = syscall.Getrusage(0, &r)
	files, _ := filepath.Glob("/proc/self/task/*/children")
	for _, f := range files {
		b, _ := os.ReadFile(f)
		for _, pid := range strings.Fields(string(b)) {
			if s, err := os.ReadFile("/proc/" + pid + "/stat"); err == nil {
				fs := strings.Fields(string(s))
				u, _ := strconv.Atoi(fs[13])
				v, _ := strconv.Atoi(fs[14])
				solverTime[pid] = 10 * (u + v)
			}
		}
	}
	z := 0
	for _, t := range solverTime {
		z += t
	}
	fmt.Fprintln(os.Stderr, append([]any{fmt.Sprintf("%d/%d", (r.Utime.Nano()+r.Stime.Nano())/1e6, z)}, args...)...)
}
