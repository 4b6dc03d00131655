package plot

import (
	"encoding/xml"
	"testing"
)

func TestEqualRatiosAreEqualDistances(t *testing.T) {
	p := Plot{Title: "a < b"}
	for x, y := range []float64{0, 0.1, 1, 10} {
		p.Add("<script>", Point{X: float64(x), Y: y})
	}
	var svg struct {
		Texts   []string `xml:"text"`
		Circles []struct {
			Y float64 `xml:"cy,attr"`
		} `xml:"g>circle"`
	}
	if err := xml.Unmarshal([]byte(p.SVG()), &svg); err != nil {
		t.Fatal(err)
	}
	if c := svg.Circles; len(c) != 3 || c[0].Y-c[1].Y != c[1].Y-c[2].Y || c[0].Y <= c[1].Y {
		t.Errorf("the points are at %v", c)
	}
	if svg.Texts[0] != "a < b" || svg.Texts[len(svg.Texts)-1] != "<script>" {
		t.Errorf("the texts are %q", svg.Texts)
	}
}
