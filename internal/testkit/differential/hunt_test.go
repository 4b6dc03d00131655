package differential

import (
	"fmt"
	"maps"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"kinduct/internal/testkit/specgen"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/model"
)

const (
	// patience bounds one run of an engine. Past it the answer is unknown, which agrees with any.
	patience = 3 * time.Second
	// shrinkTime bounds the shrinking of one spec, and mostReports the disagreements of one test.
	shrinkTime  = time.Minute
	mostReports = 5
)

func setting(name string) int {
	n, _ := strconv.Atoi(os.Getenv(name))
	return n
}

// amount is quick in an ordinary run, and in a soak the given percentage of its size.
func amount(quick, percent int) int { return max(quick, setting("KINDUCT_SOAK")*percent/100) }

// disagreement is a fault that a check found. A shrunk spec must show one of the same kind.
type disagreement struct{ kind, detail string }

func disagree(kind, format string, args ...any) *disagreement {
	return &disagreement{kind, fmt.Sprintf(format, args...)}
}

func (d *disagreement) String() string { return d.kind + ": " + d.detail }

// tally counts what the checks saw, so that a test can tell that it was not idle.
type tally struct {
	mu     sync.Mutex
	counts map[string]int
}

func newTally(t *testing.T) *tally {
	c := &tally{counts: map[string]int{}}
	t.Cleanup(func() {
		for _, key := range slices.Sorted(maps.Keys(c.counts)) {
			t.Logf("%6d %s", c.counts[key], key)
		}
	})
	return c
}

var particulars = regexp.MustCompile(`\S+\.tla:\d+:\d+:? ?|\w*\d+|\n(?s:.*)`)

// add counts an event. A nil tally counts nothing.
func (c *tally) add(words ...string) {
	if c != nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.counts[strings.Join(words, " ")]++
	}
}

// undecided counts an unknown answer by its reason.
func (c *tally) undecided(who, reason string) {
	reason = particulars.ReplaceAllString(reason, "")
	c.add("~", who, "unknown:", reason[:min(len(reason), 100)])
}

func (c *tally) need(t *testing.T, key string, least int) {
	t.Helper()
	if got := c.counts[key]; got < least && !t.Failed() {
		t.Errorf("%q came up %d times; the test means little with fewer than %d", key, got, least)
	}
}

// sample is a spec with its model file. The seed picks among ways to check it.
type sample struct {
	module, config string
	seed           int
}

func (s sample) load(open ...string) (*core.Model, error) {
	return model.Load("Generated.tla", model.Options{Open: open, FS: fstest.MapFS{
		"Generated.tla": {Data: []byte(s.module)},
		"Generated.cfg": {Data: []byte(s.config)},
	}})
}

// hunt checks so many specs of a family, and reports each disagreement on the smallest spec that shows it.
func hunt(t *testing.T, family specgen.Family, specs int, check func(sample, *tally) *disagreement) *tally {
	counts, first := newTally(t), setting("KINDUCT_SEED")
	var taken, reports atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for n := taken.Add(1); n <= int64(specs) && reports.Load() < mostReports; n = taken.Add(1) {
				seed := first + int(n) - 1
				text := func(s *specgen.Spec) sample { return sample{s.Module(), s.Config(), seed} }
				spec := specgen.Generate(family, uint64(seed))
				start := time.Now()
				found := check(text(spec), counts)
				if took := time.Since(start); took > patience {
					t.Logf("seed %d took %v", seed, took.Round(time.Second))
				}
				counts.add("specs")
				if found == nil {
					continue
				}
				reports.Add(1)
				deadline := time.Now().Add(shrinkTime)
				spec = specgen.Shrink(spec, func(smaller *specgen.Spec) bool {
					if time.Now().After(deadline) {
						return false
					}
					again := check(text(smaller), nil)
					if again == nil || again.kind != found.kind || again.kind == doesNotLoad {
						return false
					}
					found = again
					return true
				})
				t.Errorf("seed %d: %v\n%s%s", seed, found, spec.Module(), spec.Config())
			}
		})
	}
	workers.Wait()
	return counts
}

const doesNotLoad = "the spec does not load"
