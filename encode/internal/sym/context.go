package sym

import (
	"context"
	"fmt"

	"kinduct/encode/internal/theory"
	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
	"kinduct/internal/tla/source"
	"kinduct/internal/tla/value"
)

// mostTerms keeps an encoding well within a gigabyte.
const mostTerms = 1_500_000

// Context makes values, and collects the condition under which the evaluation at hand fails.
type Context struct {
	*smt.Builder
	Theory *theory.Theory
	Names  *value.Names
	// Pos is the place that a refusal names.
	Pos source.Pos
	// Branching is the number of undecided conditions around the evaluation at hand.
	Branching int
	// Capacity is how far a recursion or a sequence is unfolded, and Truncated the last place where that was cut.
	Capacity  int
	Truncated *system.Unsupported
	// Overstated counts the failures so far that another encoding of the same state might not have had.
	Overstated int
	// Exhaustive says that a search goes on past the first member that fits, even in a listed set.
	Exhaustive bool
	// Summarises says that what could be unfolded to the capacity is described at every size instead, where that can be
	// done. It suits proofs: an unfolding is exact, as a search for faults needs, but must be shown to be deep enough.
	Summarises bool
	// Horizon is that of system.Options.
	Horizon int64

	ctx        context.Context
	ticks      int
	failures   []*smt.Term
	members    map[value.Value]*smt.Term
	reserved   []func(*value.Atom) bool
	lifted     map[uint64][]*Value
	leaves     map[*smt.Term]*Value
	ranges     map[*smt.Term]interval
	picks      map[string]*pick
	codings    map[*smt.Sort]coding
	texts      map[string]*smt.Symbol
	outlines   outlines
	selections map[selected]*smt.Symbol
	symmetry   *symmetry // nil unless it is sought
}

// NewContext returns a context whose work ends when ctx does.
func NewContext(ctx context.Context, names *value.Names, capacity int) *Context {
	b := smt.NewBuilder()
	return &Context{
		Builder: b, Theory: theory.New(b), Names: names, Capacity: capacity, ctx: ctx,
		members:    map[value.Value]*smt.Term{},
		lifted:     map[uint64][]*Value{},
		leaves:     map[*smt.Term]*Value{},
		ranges:     map[*smt.Term]interval{},
		picks:      map[string]*pick{},
		codings:    map[*smt.Sort]coding{},
		texts:      map[string]*smt.Symbol{},
		outlines:   newOutlines(),
		selections: map[selected]*smt.Symbol{},
	}
}

// stop unwinds an encoding to Try. An error result on every operator would bury their logic.
type stop struct{ err error }

// Try runs an encoding, and returns the refusal or the cancellation that ended it.
func (c *Context) Try(encode func()) (err error) {
	failures, branching := c.failures, c.Branching
	defer func() {
		if r := recover(); r != nil {
			s, ok := r.(stop)
			if !ok {
				panic(r)
			}
			c.failures, c.Branching, err = failures, branching, s.err
		}
	}()
	encode()
	return nil
}

// Stop ends the encoding with the error.
func (c *Context) Stop(err error) { panic(stop{err}) }

// Refuse ends the encoding because something has none.
func (c *Context) Refuse(format string, args ...any) {
	c.Stop(&system.Unsupported{Pos: c.Pos, Reason: fmt.Sprintf(format, args...)})
}

// Tick is called for each bit of work, and ends an encoding that is cancelled or has grown too large.
func (c *Context) Tick() {
	if c.ticks++; c.ticks%256 != 0 {
		return
	}
	if err := c.ctx.Err(); err != nil {
		c.Stop(err)
	}
	if c.Size() > mostTerms {
		c.Refuse("the encoding has grown past %d terms; try smaller constants", mostTerms)
	}
}

// Fail records that evaluation fails if the condition holds.
func (c *Context) Fail(condition *smt.Term) {
	if condition != c.False {
		c.failures = append(c.failures, condition)
	}
}

// Overstate notes that a failure was recorded wherever the condition holds, although there need not be one.
func (c *Context) Overstate(condition *smt.Term) {
	if condition != c.False {
		c.Overstated++
	}
}

// Failed records that evaluation fails here, and returns None.
func (c *Context) Failed() *Value {
	c.Fail(c.True)
	return None
}

// Catch returns the condition under which the evaluation fails, and does not record it.
func (c *Context) Catch(evaluate func()) *smt.Term {
	outer := c.failures
	c.failures = nil
	evaluate()
	fails := c.Or(c.failures...)
	c.failures = outer
	return fails
}

// Under runs an evaluation that takes place only if the guard holds, for any values of the variables.
func (c *Context) Under(vars []*smt.Term, guard *smt.Term, evaluate func()) {
	if guard == c.False {
		return
	}
	outer := c.Branching
	if guard != c.True {
		c.Branching++
	}
	fails := c.Catch(evaluate)
	c.Branching = outer
	if c.Summarises && fails != c.False && guard != c.True {
		fails = c.Where(guard, fails)
	}
	c.Fail(c.Theory.Exists(vars, c.And(guard, fails)))
}
