// Package compare runs the explicit engine, the symbolic ones and TLC on the same model, one after another,
// and finds where their answers cannot all be true.
package compare

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"time"

	"kinduct/internal/check"
	"kinduct/internal/cli/grid"
	"kinduct/internal/cli/modelfile"
	"kinduct/internal/cli/report"
	"kinduct/internal/cli/tlc"
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
)

// Comparison says what to compare.
type Comparison struct {
	Model  *check.Model
	Points []grid.Point
	// Options.Engine is the symbolic side; Auto stands for Symbolic.
	Options check.Options
	// TimeLimit is for each engine at each point.
	TimeLimit time.Duration
	// TLC, if set, has the spec and its folders.
	TLC *tlc.Job
	// Show gets each row as it ends, and Keep each result of the symbolic side.
	Show func(Row)
	Keep func(*check.Result) error
}

// Row is the comparison at one point.
type Row struct {
	Point    grid.Point
	Excluded bool // by the ASSUMEs
	Explicit Column
	Symbolic Column
	TLC      *Column
	// Lemmas is the explicit engine's check of the symbolic side's lemmas. It is nil if there was none.
	Lemmas        *Column
	Disagreements []string
}

// Column is what one checker found.
type Column struct {
	Name string `json:"-"`
	// Verdict is 0 if the checker was not run.
	Verdict    engine.Verdict `json:"verdict,omitempty"`
	Reason     string         `json:"reason,omitempty"`
	Properties []Cell         `json:"properties,omitempty"`
	States     *int64         `json:"distinctStates,omitempty"`
	Seconds    float64        `json:"seconds"`
	// GaveOut says that enumeration ran out of time or memory here.
	GaveOut bool `json:"gaveOut,omitempty"`
}

// Cell is one checker's answer for one property.
type Cell struct {
	Name    string         `json:"name"`
	Kind    engine.Kind    `json:"-"`
	Verdict engine.Verdict `json:"verdict"`
	// TraceStates is the length of the trace, and Shortest says that the checker claims there is no shorter.
	TraceStates int  `json:"traceStates,omitempty"`
	Shortest    bool `json:"shortest,omitempty"`
}

// Cell returns the column's answer for a property.
func (c Column) Cell(name string) (Cell, bool) {
	i := slices.IndexFunc(c.Properties, func(cell Cell) bool { return cell.Name == name })
	if i < 0 {
		return Cell{}, false
	}
	return c.Properties[i], true
}

// Run compares at each point. When ctx ends, it returns the rows that it has.
func (c Comparison) Run(ctx context.Context) ([]Row, error) {
	c.Options.KeepGoing = true
	c.Options.Engine = cmp.Or(c.Options.Engine, engine.Symbolic)
	var rows []Row
	for _, point := range c.Points {
		if ctx.Err() != nil {
			break
		}
		row, err := c.at(ctx, point, rows)
		if err != nil {
			return rows, err
		}
		rows = append(rows, row)
		c.Show(row)
	}
	return rows, nil
}

func (c *Comparison) at(ctx context.Context, point grid.Point, earlier []Row) (row Row, err error) {
	model := point.Of(c.Model)
	row.Point = point
	if row.Excluded = model.TooSmall(ctx) != ""; row.Excluded {
		return row, nil
	}
	symbolic, err := c.check(ctx, model, c.Options)
	if err != nil {
		return row, err
	}
	if row.Excluded = symbolic.RuledOut; row.Excluded {
		return row, nil
	}
	row.Symbolic = column(c.Options.Engine.String(), symbolic)
	if err := c.Keep(symbolic); err != nil {
		return row, err
	}
	if err := c.shorten(ctx, model, &row.Symbolic, symbolic); err != nil {
		return row, err
	}
	row.Explicit = notRun(ctx, "explicit", point, earlier, func(r Row) *Column { return &r.Explicit })
	if row.Explicit.Reason == "" {
		if err := c.enumerate(ctx, model, symbolic, &row); err != nil {
			return row, err
		}
	}
	if c.TLC != nil {
		result := notRun(ctx, "TLC", point, earlier, func(r Row) *Column { return r.TLC })
		if row.TLC = &result; result.Reason == "" {
			if result, err = c.runTLC(ctx, model, row.Symbolic.Properties); err != nil {
				return row, err
			}
		}
	}
	row.Disagreements = disagreements(row)
	return row, nil
}

func (c *Comparison) check(ctx context.Context, model *check.Model, options check.Options) (*check.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, c.TimeLimit)
	defer cancel()
	return model.Check(ctx, options)
}

func column(name string, r *check.Result) Column {
	c := Column{Name: name, Verdict: r.Verdict, States: r.DistinctStates, Seconds: report.Seconds(r.Elapsed)}
	if r.Verdict == engine.Unknown {
		c.Reason = r.Decisive().Reason
	}
	for _, p := range r.Properties {
		c.Properties = append(c.Properties, cell(p))
	}
	return c
}

func cell(p check.Property) Cell {
	c := Cell{Name: p.Name, Kind: p.Kind, Verdict: p.Verdict}
	if p.Trace != nil {
		c.TraceStates = len(p.Trace.States)
		c.Shortest = p.Trace.Loop == nil && (p.Engine == engine.Explicit || p.Engine == engine.BMC)
	}
	return c
}

// shorten has BMC find the shortest traces, where the symbolic side's came from a random walk or from IC3.
func (c *Comparison) shorten(ctx context.Context, model *check.Model, side *Column, found *check.Result) error {
	options := c.Options
	options.Engine, options.Depth, options.Evidence = engine.BMC, 0, false
	for i, p := range found.Properties {
		if p.Trace != nil && p.Trace.Loop == nil && !side.Properties[i].Shortest {
			options.Depth = max(options.Depth, len(p.Trace.States))
		}
	}
	if options.Depth == 0 {
		return nil
	}
	bounded, err := c.check(ctx, grid.Point(found.Params).Of(model), options)
	if err != nil {
		return err
	}
	for _, p := range bounded.Properties {
		for i, old := range side.Properties {
			if old.Name == p.Name && old.Verdict == p.Verdict && cell(p).Shortest {
				side.Properties[i] = cell(p)
			}
		}
	}
	return nil
}

// notRun returns the column of an enumerating checker, with a Reason if it is not worth running at a point.
func notRun(ctx context.Context, name string, point grid.Point, earlier []Row, of func(Row) *Column) Column {
	if ctx.Err() != nil {
		return Column{Name: name, Reason: "the run was stopped"}
	}
	if slices.ContainsFunc(point, func(p check.Param) bool { return !p.Fixed() }) {
		return Column{Name: name, Reason: "`any` cannot be enumerated"}
	}
	for _, row := range earlier {
		below := slices.EqualFunc(row.Point, point, func(a, b check.Param) bool { return a.Max <= b.Min })
		if c := of(row); c != nil && c.GaveOut && below {
			return Column{Name: name, Reason: "it gave out at " + row.Point.String()}
		}
	}
	return Column{Name: name}
}

func (c *Comparison) enumerate(ctx context.Context, model *check.Model, symbolic *check.Result, row *Row) error {
	options := c.Options
	options.Engine, options.Depth, options.Evidence = engine.Explicit, 0, false
	explicit, err := c.check(ctx, model, options)
	if err != nil {
		return err
	}
	row.Explicit = column("explicit", explicit)
	unfinished := explicit.Verdict == engine.Unknown && explicit.Search != nil && explicit.DistinctStates == nil
	row.Explicit.GaveOut = unfinished && ctx.Err() == nil
	lemmas := symbolic.Lemmas
	if len(lemmas) == 0 || unfinished {
		return nil
	}
	checked, err := c.check(ctx, claiming(model, lemmas), options)
	if err != nil {
		return err
	}
	claims := column("lemmas", checked)
	claims.Properties = slices.DeleteFunc(claims.Properties, func(c Cell) bool { return c.Kind != engine.Invariant })
	row.Lemmas = &claims
	return nil
}

// claiming returns the model with the lemmas as its invariants, in the place of all that it checks.
func claiming(m *check.Model, lemmas []*core.Expr) *check.Model {
	model, changed := *m, *m.Core
	changed.Properties, changed.CheckDeadlock = nil, false
	for _, lemma := range lemmas {
		changed.Properties = append(changed.Properties, &core.Property{Name: lemma.String(), Always: lemma})
	}
	model.Core = &changed
	return &model
}

func (c *Comparison) runTLC(ctx context.Context, model *check.Model, properties []Cell) (Column, error) {
	ctx, cancel := context.WithTimeout(ctx, c.TimeLimit)
	defer cancel()
	job := *c.TLC
	job.Workers = cmp.Or(c.Options.Workers, runtime.GOMAXPROCS(0))
	var err error
	if job.ModelFile, err = modelfile.Of(ctx, model); err != nil {
		return Column{Name: "TLC", Reason: err.Error()}, nil
	}
	result, err := job.Run(ctx)
	if err != nil {
		return Column{}, err
	}
	side := Column{Name: "TLC", Verdict: result.Verdict, Reason: result.Reason, States: result.States,
		Seconds: report.Seconds(result.Elapsed), GaveOut: result.TimedOut}
	for _, p := range properties {
		sole := p.Kind == result.Kind && (p.Kind == engine.Deadlock || p.Kind == engine.Evaluation)
		switch answer := (Cell{Name: p.Name, Kind: p.Kind, Verdict: result.Verdict}); {
		case result.Verdict == engine.Proved:
			side.Properties = append(side.Properties, answer)
		case result.Verdict == engine.Violated && (sole || p.Name == result.Property):
			answer.TraceStates = result.TraceStates
			side.Properties = append(side.Properties, answer)
		}
	}
	return side, nil
}
