package differential

import (
	"context"
	"fmt"
	"maps"
	"os"
	"regexp"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"kinduct/internal/testkit/specgen"
	"kinduct/internal/testkit/warmsolver"
)

const (
	// patience bounds one run of an engine. Past it the answer is unknown, which does not count as agreement.
	patience = 3 * time.Second
	// allowance bounds what a run on a generated spec may allocate. One spec in thirty would otherwise take most
	// of the time, and unlike the clock this does not depend on how busy the machine is.
	allowance = 12 << 20
	// shrinkTime bounds the shrinking of one spec, and mostReports the disagreements of one test.
	shrinkTime  = 20 * time.Second
	mostReports = 5
)

func TestMain(m *testing.M) {
	warmsolver.Serve()
	debug.SetGCPercent(800) // little stays alive from one spec to the next
	os.Exit(m.Run())
}

func setting(name string) int {
	n, _ := strconv.Atoi(os.Getenv(name))
	return n
}

// amount is quick in an ordinary run, and in a soak the given percentage of its size.
func amount(quick, percent int) int { return max(quick, setting("KINDUCT_SOAK")*percent/100) }

// frugal gives a context that ends once the allowance is spent. Allocation is counted for the whole process, so
// each worker of a hunt adds its own.
func frugal() (context.Context, context.CancelFunc) {
	allocated := func() uint64 {
		sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
		metrics.Read(sample)
		return sample[0].Value.Uint64()
	}
	wait := patience
	if setting("KINDUCT_SOAK") > 0 { // the solver's work shows only on the clock, and a soak can spare a few specs
		wait /= 8
	}
	ctx, cancel := context.WithTimeout(context.Background(), wait)
	limit := allocated() + uint64(runtime.GOMAXPROCS(0))*allowance
	go func() {
		defer cancel()
		for ctx.Err() == nil && allocated() < limit {
			time.Sleep(10 * time.Millisecond)
		}
	}()
	return ctx, cancel
}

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

// sample is a generated spec. The seed picks among ways to check it.
type sample struct {
	*specgen.Spec
	seed int
}

// only is for a hunt through one family.
func only(family specgen.Family) func(int) specgen.Family {
	return func(int) specgen.Family { return family }
}

// hunt checks so many specs, and reports each disagreement on the smallest spec that shows it.
func hunt(t *testing.T, family func(seed int) specgen.Family, specs int, check func(sample, *tally) *disagreement) *tally {
	counts, first := newTally(t), setting("KINDUCT_SEED")
	var taken, reports atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for reports.Load() < mostReports {
				n := int(taken.Add(1))
				if n > specs {
					return
				}
				seed := first + n - 1
				s := sample{specgen.Generate(family(seed), uint64(seed)), seed}
				found := check(s, counts)
				if counts.add("specs"); found != nil {
					reports.Add(1)
					s, found = shrink(s, found, check)
					t.Errorf("seed %d: %v\n%v", seed, found, s)
				}
			}
		})
	}
	workers.Wait()
	return counts
}

func shrink(s sample, found *disagreement, check func(sample, *tally) *disagreement) (sample, *disagreement) {
	deadline := time.Now().Add(shrinkTime)
	s.Spec = specgen.Shrink(s.Spec, func(smaller *specgen.Spec) bool {
		if time.Now().After(deadline) {
			return false
		}
		again := check(sample{smaller, s.seed}, nil)
		if again == nil || again.kind != found.kind || again.kind == doesNotLoad {
			return false
		}
		found = again
		return true
	})
	return s, found
}

const doesNotLoad = "the spec does not load"
