package native

import (
	"math"
	"math/big"
	"slices"
	"strconv"

	"kinduct/internal/tla/value"
)

// maxDigits bounds a numeral, whose conversion takes more than linear time.
const maxDigits = 10_000

func integer(numeral string) (value.Value, bool) {
	if len(numeral) > maxDigits {
		failf("a number has more than %d digits: %w", maxDigits, ErrLimit)
	}
	n, ok := new(big.Int).SetString(numeral, 10)
	if !ok {
		return nil, false
	}
	return value.FromBig(n), true
}

func atoi(c call) value.Value {
	n, ok := integer(text(c.args[0]))
	if !ok {
		failKind("the digits of an integer", c.args[0])
	}
	return n
}

func modelValue(c call) value.Value { return c.Names.Model(text(c.args[0])) }

func fingerprint(c call) value.Value {
	return value.FromInt(int64(int32(value.Mix(value.Hash(c.args[0])))))
}

// sortByKeys sorts a sequence by a second one, and keeps members with equal keys in turn.
func sortByKeys(c call) value.Value {
	items, keys := sequence(c.args[0]), sequence(c.args[1])
	order := make([]int, len(items))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return value.Compare(keys[a], keys[b]) })
	sorted := make([]value.Value, len(items))
	for i, from := range order {
		sorted[i] = items[from]
	}
	return value.NewTuple(sorted...)
}

// pointOnRing takes a centre, a radius, and a place among so many.
func pointOnRing(c call) value.Value {
	n := each(c.args, number)
	if n[4] == 0 {
		failf("the ring has no nodes")
	}
	sin, cos := math.Sincos(2 * math.Pi / n[4] * n[3])
	var point fields
	// The conversions keep a multiply-add from being fused, which would round otherwise on some machines.
	point.set(c.Names.Str("x"), value.FromInt(int64(n[0]+float64(n[2]*cos))))
	point.set(c.Names.Str("y"), value.FromInt(int64(n[1]+float64(n[2]*sin))))
	return point.function()
}

// chiSquare is Pearson's test: it holds unless the counts differ from the expected proportions at the given level.
func chiSquare(c call) value.Value {
	expected, seen := each(function(c.args[0]).Vals(), number), each(function(c.args[1]).Vals(), number)
	level, err := strconv.ParseFloat(text(c.args[2]), 64)
	if err != nil || !(0 < level && level <= 0.5) {
		failKind("a level of significance above 0 and at most 0.5", c.args[2])
	}
	if len(expected) < 2 || len(seen) != len(expected) || slices.Min(expected) <= 0 || slices.Min(seen) < 0 {
		failf("expected two or more positive weights, and as many counts")
	}
	var weights, counts, statistic float64
	for i := range expected {
		weights, counts = weights+expected[i], counts+seen[i]
	}
	for i := range expected {
		mean := expected[i] * counts / weights
		statistic += (seen[i] - mean) * (seen[i] - mean) / mean
	}
	return value.Bool(!(upperGamma(float64(len(seen)-1)/2, statistic/2) < level))
}

// upperGamma is the regularised upper incomplete gamma function, for a multiple of one half.
func upperGamma(shape, x float64) float64 {
	a, q := 1.0, math.Exp(-x)
	if shape != math.Floor(shape) {
		a, q = 0.5, math.Erfc(math.Sqrt(x))
	}
	for ; a < shape; a++ {
		logGamma, _ := math.Lgamma(a + 1)
		q += math.Exp(a*math.Log(x) - x - logGamma)
	}
	return q
}
