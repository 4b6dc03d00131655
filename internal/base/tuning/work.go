// Package tuning is the table of every number that steers a search or an encoding, each with its reason. None of
// them can make a verdict wrong: a bad value loses time, or a proof. The limits on input are in docs/limits.md.
package tuning

// Work is effort as Z3 counts it for its rlimit. Unlike time, it is the same on every machine and under any load,
// so a search that is steered by it takes the same course each time.
type Work int64

// Tick is about a millisecond's work. Z3 4.8.12 counts 2,000 in that time with quantifiers, and 8,000 without.
const Tick Work = 4000
