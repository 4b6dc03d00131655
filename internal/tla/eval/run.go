package eval

// TLCGet and TLCSet.

import (
	"cmp"
	"context"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// Run is what a spec can know of the check that it is under. All the evaluators of one check share it.
type Run struct {
	// The user's choices.
	Simulates, Deadlock, Coverage bool
	Depth, Walks, Workers         int
	Seed                          int64
	Start                         time.Time

	mu        sync.Mutex
	counts    *Counts
	registers map[value.Value]value.Value
	cache     sync.Map     // for TLCCache
	exit      *Unsupported // what TLCSet("exit", TRUE) has ended an evaluation with
	ended     bool
}

// Counts is how far a search has got, as TLC counts. A simulation has only Generated and Traces.
type Counts struct {
	Generated, Distinct, Queue, Diameter, Traces int64
	// Actions has the Generated and Distinct of each action, by name, once a search with Coverage has ended.
	Actions map[string]Counts
}

// followed is the time of the revision of TLC that kinduct follows. Specs test it to see whether a feature is there.
var followed = time.Date(2026, time.April, 29, 16, 48, 9, 0, time.UTC)

type runKey struct{}

// WithRun returns a context whose evaluators share the run.
func WithRun(ctx context.Context, run *Run) context.Context {
	return context.WithValue(ctx, runKey{}, run)
}

// RunOf returns the run of a context, or a new one if it has none.
func RunOf(ctx context.Context) *Run {
	if run, ok := ctx.Value(runKey{}).(*Run); ok {
		return run
	}
	return &Run{Workers: 1, Start: time.Now()}
}

// SetCounts tells the spec how far the search has got.
func (r *Run) SetCounts(counts Counts) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.counts = &counts
}

// End says that the search is over. An evaluator that comes to the run later works on a copy of the registers, so a
// postcondition sees what the search left, even if Init or an ASSUME is evaluated again before it.
func (r *Run) End() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.ended = true
}

// join returns the run for one more evaluator.
func (r *Run) join() *Run {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.ended {
		return r
	}
	own := &Run{
		Simulates: r.Simulates, Deadlock: r.Deadlock, Coverage: r.Coverage, Depth: r.Depth, Walks: r.Walks, Workers: r.Workers,
		Seed: r.Seed, Start: r.Start, counts: r.counts, registers: maps.Clone(r.registers),
	}
	for key, v := range r.cache.Range {
		own.cache.Store(key, v)
	}
	return own
}

// Exit returns the error with which the spec has ended the search, or nil if it has not.
func (r *Run) Exit() *Unsupported {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.exit
}

// isRegister is true of a natural number, and of a string that starts with "s:".
func isRegister(key value.Value) bool {
	n, isNumber := key.(value.Int)
	return isNumber && n >= 0 || strings.HasPrefix(textOf(key), "s:")
}

// textOf is the content of a string, and nothing for any other value.
func textOf(v value.Value) string {
	if v.Kind() != value.KindString {
		return ""
	}
	return v.(*value.Atom).Text()
}

func (c env) runSet(e *core.Expr) operand {
	ev, run, keyOf, stored := c.ev, c.ev.run(), c.value(e.Args[0]), c.value(e.Args[1])
	return computed(func() value.Value {
		switch key, v := keyOf.get(), ev.plain(e, stored.get()); {
		case isRegister(key):
			run.mu.Lock()
			defer run.mu.Unlock()
			if run.registers == nil {
				run.registers = map[value.Value]value.Value{}
			}
			run.registers[key] = v
		case textOf(key) == "exit" && v == value.Bool(true):
			run.mu.Lock()
			defer run.mu.Unlock()
			run.exit = cmp.Or(run.exit, &Unsupported{Pos: e.Pos, Message: "the spec ends the search here, before it is complete"})
			panic(run.exit)
		case textOf(key) != "exit" && textOf(key) != "pause":
			fail(e, `TLCSet takes a natural number, a string that starts with "s:", "exit" or "pause", but got %s`, brief(key))
		}
		return value.Bool(true)
	})
}

func (c env) runGet(e *core.Expr) operand {
	if e.Var != nil {
		// As in TLC the level is 0 until the initial state is complete.
		return operand{&c.now.values[e.Var.Index], func() value.Value { return value.Int(0) }}
	}
	ev, run, args := c.ev, c.ev.run(), c.values(e.Args)
	return computed(func() value.Value {
		key := args[0].get()
		v := run.get(ev.instance.Model, e, key, c.now.unassigned < len(c.now.values))
		if v == nil && len(args) > 1 {
			return args[1].get()
		} else if v == nil {
			fail(e, "TLCGet(%s) has no value; a register must first be given one with TLCSet", brief(key))
		}
		return v
	})
}

// cached compiles TLCCache. It holds no lock while it evaluates, since that may come back here.
func (c env) cached(e *core.Expr) func() value.Value {
	ev, run, compute, keyOf := c.ev, c.ev.run(), c.value(e.Args[0]), c.value(e.Args[1])
	return func() value.Value {
		key := ev.plain(e, keyOf.get()).String()
		if v, known := run.cache.Load(key); known {
			return v.(value.Value)
		}
		v := ev.plain(e, compute.get())
		run.cache.Store(key, v)
		return v
	}
}

func (ev *Evaluator) run() *Run {
	if ev.shared == nil {
		ev.shared = RunOf(ev.ctx).join()
	}
	return ev.shared
}

// get returns nil for a key that has no value.
func (r *Run) get(model *core.Model, at *core.Expr, key value.Value, inState bool) value.Value {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch names, text := model.Names, textOf(key); {
	case isRegister(key):
		return r.registers[key]
	case text == "level" && !inState:
		return value.Int(0)
	case text == "all" || text == "all:named":
		return r.allRegisters(text == "all:named")
	case text == "config":
		return record(names, r.config(names))
	case text == "revision":
		return record(names, fields{
			"tag": names.Str("development"), "count": value.Int(0), "timestamp": value.Int(followed.Unix()),
			"date": names.Str(followed.Format(time.RFC3339)), "calver": names.Str(followed.Format("2006.01.02.150405")),
		})
	case text == "spec" && model.Outline != nil:
		return r.outline(names, at, model.Outline)
	case text == "duration":
		return r.duration()
	case text == "stats":
		return record(names, r.stats(at))
	case slices.Contains([]string{"generated", "distinct", "queue", "diameter"}, text):
		if count := r.stats(at)[text]; count != nil {
			return count
		}
		refuse(at, "a simulation does not have this count; try --engine explicit")
	case text == "level" || text == "action" || text == "spec":
		refuse(at, "TLCGet(%s) is not supported here", key)
	case strings.HasPrefix(text, "-D"): // the environment stands for Java's properties; as in TLC, one that is not set is its key
		if setting, isSet := os.LookupEnv(text[len("-D"):]); isSet {
			return names.Str(setting)
		}
		return key
	}
	return nil
}

// allRegisters maps each key to the tuple of what the workers hold, of which there is one.
func (r *Run) allRegisters(named bool) value.Value {
	var keys, vals []value.Value
	for key, v := range r.registers {
		if named == (key.Kind() == value.KindString) {
			keys, vals = append(keys, key), append(vals, value.NewTuple(v))
		}
	}
	return value.NewFunc(keys, vals)
}

type fields map[string]value.Value

func record(names *value.Names, f fields) value.Value {
	var keys, vals []value.Value
	for _, name := range slices.Sorted(maps.Keys(f)) {
		keys, vals = append(keys, names.Str(name)), append(vals, f[name])
	}
	return value.NewFunc(keys, vals)
}

func (r *Run) config(names *value.Names) fields {
	program, _ := os.Executable()
	f := fields{
		"mode": names.Str("bfs"), "deadlock": value.Bool(r.Deadlock), "worker": value.Int(r.Workers),
		"seed": names.Str(strconv.FormatInt(r.Seed, 10)), "install": names.Str(program),
		"fingerprint": names.Str("0"), "aril": names.Str("0"), // one hash function, and one stream of draws for a seed
	}
	if r.Simulates {
		f["mode"], f["depth"], f["traces"] = names.Str("simulate"), value.Int(r.Depth), value.Int(cmp.Or(r.Walks, -1))
	}
	return f
}

func (r *Run) duration() value.Value { return value.Int(time.Since(r.Start) / time.Second) }

func (r *Run) stats(at *core.Expr) fields {
	c := r.counts
	if c == nil {
		refuse(at, "only an enumeration or a simulation that has begun has the counts that this asks for")
	}
	if r.Simulates {
		return fields{"generated": value.Int(c.Generated), "traces": value.Int(c.Traces), "duration": r.duration(), "worker": value.Int(0)}
	}
	return fields{
		"generated": value.Int(c.Generated), "distinct": value.Int(c.Distinct), "queue": value.Int(c.Queue),
		"diameter": value.Int(c.Diameter), "duration": r.duration(), "worker": value.Int(0),
	}
}
