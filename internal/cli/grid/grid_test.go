package grid

import (
	"fmt"
	"strings"
	"testing"
)

func TestPointsAreTheProductOfTheAxes(t *testing.T) {
	g, err := Parse([]string{"S=5, 2..3,3", "T=any"}, []string{"N=-1..0", "M=4", "Q={1,2}"})
	if err != nil {
		t.Fatal(err)
	}
	want := "[S=2 T=any N=-1 S=2 T=any N=0 S=3 T=any N=-1 S=3 T=any N=0 S=5 T=any N=-1 S=5 T=any N=0] map[M:4 Q:{1,2}]"
	if got := fmt.Sprint(g.Points(), g.Constants); got != want {
		t.Errorf("got %s", got)
	}
}

func TestShardsPartitionThePoints(t *testing.T) {
	g, _ := Parse([]string{"S=1..7"}, nil)
	got := fmt.Sprint(Shard{1, 3}.Of(g), Shard{2, 3}.Of(g), Shard{3, 3}.Of(g))
	if got != "[S=1 S=4 S=7] [S=2 S=5] [S=3 S=6]" {
		t.Errorf("got %s", got)
	}
	for _, text := range []string{"0/3", "4/3", "1", "a/b"} {
		if new(Shard).Set(text) == nil {
			t.Errorf("%s was taken for a shard", text)
		}
	}
}

func TestRefusals(t *testing.T) {
	for flags, want := range map[string]string{
		"S":                      "name, = and a value",
		"S=many":                 "a size is a number",
		"S=2,100001":             "from 1 to 100000",
		"S=9..2":                 "is empty",
		"S=99999999999999999999": "too large",
		"S=1..2000000000":        "over 100000 points",
		"S=1..1000 T=1..1000":    "over 100000 points",
	} {
		if _, err := Parse(strings.Fields(flags), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", flags, err, want)
		}
	}
}
