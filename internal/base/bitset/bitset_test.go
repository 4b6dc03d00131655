package bitset_test

import (
	"slices"
	"testing"

	"kinduct/internal/base/bitset"
)

func multiplesOf(k int) bitset.Set {
	return bitset.Of(200, func(i int) bool { return i > 0 && i%k == 0 })
}

func TestOperationsAcrossWords(t *testing.T) {
	twenties, thirties, both := multiplesOf(20), multiplesOf(30), multiplesOf(1000)
	if both.First() != -1 || both.Meets(twenties) || !twenties.Meets(thirties) {
		t.Error("the empty set has a member, or the others have none in common")
	}
	if !both.Intersect(twenties, thirties) || !slices.Equal(slices.Collect(both.All()), []int{60, 120, 180}) {
		t.Errorf("got the intersection %v", slices.Collect(both.All()))
	}
	if rest := thirties.Minus(twenties); rest.Len() != 3 || rest.First() != 30 || !rest.Has(150) || rest.Has(120) || rest.Common(both) != 0 {
		t.Errorf("got the difference %v", slices.Collect(rest.All()))
	}
}
