// Package grid reads the flags --size and --const into the points at which a model is checked.
package grid

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"kinduct/internal/check"
	"kinduct/internal/tla/sizing"
)

// MaxPoints is the most points that a grid may have.
const MaxPoints = 100_000

// Grid is the product of the values of some parameters.
type Grid struct {
	// Axes holds the values of each parameter, in ascending order.
	Axes [][]check.Param
	// Constants holds the --const flags that have one value.
	Constants map[string]string
}

// Point gives each parameter of a grid one value, or `any`.
type Point []check.Param

// String writes a point as in "Replicas=3 N=2".
func (p Point) String() string {
	words := make([]string, len(p))
	for i, param := range p {
		words[i] = param.String()
	}
	return strings.Join(words, " ")
}

// Of returns the model at this point. It must have been loaded with the same parameters, so the lemmas of
// either model fit the other.
func (p Point) Of(m *check.Model) *check.Model {
	at := *m
	at.Config.Params = p
	return &at
}

var numberOrRange = regexp.MustCompile(`^\s*(-?\d+)\s*(?:\.\.\s*(-?\d+)\s*)?$`)

// Parse reads flags such as "Replicas=3", "Replicas=any" and "N=1..9,20".
func Parse(sizes, constants []string) (Grid, error) {
	g := Grid{Constants: map[string]string{}}
	for _, flag := range sizes {
		if err := g.add(flag, true); err != nil {
			return g, fmt.Errorf("--size %s: %w", flag, err)
		}
	}
	for _, flag := range constants {
		if err := g.add(flag, false); err != nil {
			return g, fmt.Errorf("--const %s: %w", flag, err)
		}
	}
	return g, nil
}

var errTooMany = fmt.Errorf("that makes over %d points, which is the limit: narrow the range, or use `any`", MaxPoints)

func (g *Grid) add(flag string, isSize bool) error {
	name, text, _ := strings.Cut(flag, "=")
	name, text = strings.TrimSpace(name), strings.TrimSpace(text)
	if name == "" || text == "" {
		return fmt.Errorf("write a constant's name, = and a value")
	}
	items := strings.Split(text, ",")
	numeric := !slices.ContainsFunc(items, func(item string) bool { return !numberOrRange.MatchString(item) })
	switch {
	case text == "any" && isSize:
		g.Axes = append(g.Axes, []check.Param{check.AnySize(name)})
	case text == "any":
		g.Axes = append(g.Axes, []check.Param{check.AnyInteger(name)})
	case numeric && (isSize || len(items) > 1 || strings.Contains(text, "..")):
		numbers, err := expand(items)
		if err != nil {
			return err
		}
		if len(numbers) > MaxPoints/g.Len() {
			return errTooMany
		}
		if isSize && (numbers[0] < 1 || numbers[len(numbers)-1] > sizing.MaxSize) {
			return fmt.Errorf("a size must be from 1 to %d; %s=any covers every size", sizing.MaxSize, name)
		}
		axis := make([]check.Param, len(numbers))
		for i, n := range numbers {
			axis[i] = check.Param{Name: name, IsSize: isSize, Min: n, Max: n}
		}
		g.Axes = append(g.Axes, axis)
	case isSize:
		return fmt.Errorf("a size is a number, `any`, or in sweep and compare a range or list such as 2..9 or 3,5,7")
	case g.Constants[name] != "":
		return fmt.Errorf("%s is set twice", name)
	default:
		g.Constants[name] = text
	}
	return nil
}

func expand(items []string) ([]int, error) {
	var numbers []int
	for _, item := range items {
		ends := numberOrRange.FindStringSubmatch(item)
		if ends[2] == "" {
			ends[2] = ends[1]
		}
		low, lowErr := strconv.ParseInt(ends[1], 10, 32)
		high, highErr := strconv.ParseInt(ends[2], 10, 32)
		switch {
		case lowErr != nil || highErr != nil:
			return nil, fmt.Errorf("%s is too large", item)
		case low > high:
			return nil, fmt.Errorf("the range %s is empty: write the lower end first", item)
		case high-low >= int64(MaxPoints-len(numbers)):
			return nil, errTooMany
		}
		for n := low; n <= high; n++ {
			numbers = append(numbers, int(n))
		}
	}
	slices.Sort(numbers)
	return slices.Compact(numbers), nil
}

// Len returns the number of points.
func (g Grid) Len() int {
	n := 1
	for _, axis := range g.Axes {
		n *= len(axis)
	}
	return n
}

// Point returns the i-th point. The last axis varies fastest.
func (g Grid) Point(i int) Point {
	point := make(Point, len(g.Axes))
	for a, axis := range slices.Backward(g.Axes) {
		point[a], i = axis[i%len(axis)], i/len(axis)
	}
	return point
}

// Points returns all points in order.
func (g Grid) Points() []Point {
	points := make([]Point, g.Len())
	for i := range points {
		points[i] = g.Point(i)
	}
	return points
}

// Shard is the Index-th of Count even shares of a grid's points, counted from 1. It is a flag's value.
type Shard struct{ Index, Count int }

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

// Type names the flag's value in the help.
func (Shard) Type() string { return "I/N" }

// Set reads a shard such as "2/8".
func (s *Shard) Set(text string) error {
	index, count, _ := strings.Cut(text, "/")
	s.Index, _ = strconv.Atoi(index)
	s.Count, _ = strconv.Atoi(count)
	if s.Index < 1 || s.Index > s.Count {
		return fmt.Errorf("write I/N with I from 1 to N, such as 2/8")
	}
	return nil
}

// Of returns the shard's points. They are dealt out in turn, so that each shard gets small and large ones.
func (s Shard) Of(g Grid) []Point {
	var points []Point
	for i, point := range g.Points() {
		if i%s.Count == s.Index-1 {
			points = append(points, point)
		}
	}
	return points
}
