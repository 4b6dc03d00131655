// Package plot draws lines on a logarithmic scale, as SVG.
package plot

import (
	"fmt"
	"html"
	"math"
	"slices"
	"strings"
)

// Plot is a chart whose vertical scale is logarithmic. So is the horizontal one if it spans a wide range.
type Plot struct {
	Title, XLabel string
	Series        []Series
}

// Series is a line.
type Series struct {
	Name   string
	Points []Point
}

// Point is a measurement. One whose Y is not positive has no place on the scale, and is left out.
type Point struct {
	X, Y float64
	// Open marks a run that did not finish, so that Y is only a lower bound.
	Open bool
}

// Add adds a point to the named series. A series takes its colour when it is first named, even if the point
// is left out, so that plots of the same runs match.
func (p *Plot) Add(series string, point Point) {
	i := slices.IndexFunc(p.Series, func(s Series) bool { return s.Name == series })
	if i < 0 {
		i, p.Series = len(p.Series), append(p.Series, Series{Name: series})
	}
	if point.Y > 0 {
		p.Series[i].Points = append(p.Series[i].Points, point)
	}
}

// Empty says that the plot has no point.
func (p Plot) Empty() bool {
	return !slices.ContainsFunc(p.Series, func(s Series) bool { return len(s.Points) > 0 })
}

const (
	width, height            = 520, 300
	left, right, top, bottom = 72, 20, 36, 44
	legendLine               = 18
	// wideRange is the ratio of the ends from which the horizontal scale is logarithmic.
	wideRange = 100
)

// The palette of Okabe and Ito, which colour-blind readers can tell apart.
var colours = []string{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"}

// scale maps the values from low to high onto the pixels from start to end.
type scale struct {
	low, high, start, end float64
	log                   bool
}

func (s scale) at(v float64) float64 {
	share := (v - s.low) / (s.high - s.low)
	if s.log {
		share = math.Log(v/s.low) / math.Log(s.high/s.low)
	}
	return s.start + share*(s.end-s.start)
}

func (s scale) ticks() []float64 {
	var ticks []float64
	if s.log {
		for e := math.Ceil(math.Log10(s.low) - 1e-9); math.Pow(10, e) <= s.high*1.001; e++ {
			ticks = append(ticks, math.Pow(10, e))
		}
		return ticks
	}
	step := 1.0
	for i := 0; (s.high-s.low)/step > 10; i++ {
		step *= []float64{2, 2.5, 2}[i%3]
	}
	for v := math.Ceil(s.low/step) * step; v <= s.high; v += step {
		ticks = append(ticks, v)
	}
	return ticks
}

func (p Plot) scales() (x, y scale) {
	var xs, ys []float64
	for _, s := range p.Series {
		for _, point := range s.Points {
			xs, ys = append(xs, point.X), append(ys, point.Y)
		}
	}
	x = scale{low: slices.Min(xs), high: slices.Max(xs), start: left + 10, end: width - right - 10}
	if x.log = x.low > 0 && x.high >= wideRange*x.low; x.low == x.high {
		x.low, x.high = x.low-1, x.high+1
	}
	lowest := math.Floor(math.Log10(slices.Min(ys)))
	highest := max(math.Ceil(math.Log10(slices.Max(ys))), lowest+1)
	return x, scale{math.Pow(10, lowest), math.Pow(10, highest), height - bottom, top, true}
}

// SVG draws a plot that is not empty.
func (p Plot) SVG() string {
	var b strings.Builder
	text := func(x, y float64, anchor, content string) {
		fmt.Fprintf(&b, `<text x="%.1f" y="%.1f" text-anchor="%s">%s</text>`+"\n", x, y, anchor, html.EscapeString(content))
	}
	legend := p.Series[:min(len(p.Series), len(colours))]
	fmt.Fprintf(&b, `<svg xmlns="http://www.w3.org/2000/svg" role="img" width="%[1]d" viewBox="0 0 %[1]d %d" `+
		`font-family="sans-serif" font-size="12" fill="#222"><rect width="100%%" height="100%%" fill="#fff"/>`+"\n",
		width, height+legendLine*len(legend)+6)
	text(width/2, 20, "middle", p.Title)
	text((left+width-right)/2, height-8, "middle", p.XLabel)
	x, y := p.scales()
	for _, tick := range y.ticks() {
		fmt.Fprintf(&b, `<path d="M%d %.1fH%d" stroke="#ddd"/>`, left, y.at(tick), width-right)
		text(left-6, y.at(tick)+4, "end", fmt.Sprintf("%.7g", tick))
	}
	for _, tick := range x.ticks() {
		fmt.Fprintf(&b, `<path d="M%.1f %dv5" stroke="#888"/>`, x.at(tick), height-bottom)
		text(x.at(tick), height-bottom+18, "middle", fmt.Sprintf("%.7g", tick))
	}
	for i, s := range p.Series {
		s.draw(&b, colours[i%len(colours)], x, y)
	}
	line := float64(height + 10 - legendLine)
	for i, s := range legend {
		if len(s.Points) == 0 {
			continue
		}
		line += legendLine
		fmt.Fprintf(&b, `<path d="M%d %.0fh18" stroke="%s" stroke-width="3"/>`, left, line-4, colours[i])
		name := s.Name
		if slices.ContainsFunc(s.Points, func(p Point) bool { return p.Open }) {
			name += " (hollow: did not finish)"
		}
		text(left+26, line, "start", name)
	}
	return b.String() + "</svg>\n"
}

func (s Series) draw(b *strings.Builder, colour string, x, y scale) {
	fmt.Fprintf(b, `<g stroke="%s" stroke-width="1.5"><polyline fill="none" points="`, colour)
	for _, p := range s.Points {
		fmt.Fprintf(b, "%.1f,%.1f ", x.at(p.X), y.at(p.Y))
	}
	b.WriteString(`"/>`)
	for _, p := range s.Points {
		fill := colour
		if p.Open {
			fill = "#fff"
		}
		fmt.Fprintf(b, `<circle cx="%.1f" cy="%.1f" r="3" fill="%s"><title>%s at %.7g: %.7g</title></circle>`,
			x.at(p.X), y.at(p.Y), fill, html.EscapeString(s.Name), p.X, p.Y)
	}
	b.WriteString("</g>\n")
}
