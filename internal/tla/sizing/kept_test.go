package sizing_test

import (
	"strings"
	"testing"

	"kinduct/internal/tla/sizing"
)

func TestModelValuesReplaceOnlyMembersThatTheSpecCannotTell(t *testing.T) {
	const texts, numbers = `A = {"a", "b"} B = "b"`, "A = {1, 2} B = 0"
	const flags, sets = "A = {TRUE, FALSE} B = 0", "A = {{1}, {2}} B = 0"
	anyA := sizing.Setting{Name: "A", IsSet: true}
	one := func(n int) []sizing.Setting { return []sizing.Setting{size("A", n)} }
	both := []sizing.Setting{size("A", 2), size("B", 2)}
	for _, c := range []struct {
		test, constants string
		settings        []sizing.Setting
		want            string // the value of A, or a part of the error
	}{
		{`x # B`, texts, one(1), `{"b"}`},
		{`x # "b"`, texts, one(2), `{"a", "b"}`},
		{`x \notin {"b", "a1"}`, texts, one(3), `"a2"`},
		{`[b |-> 0][x] = 0`, texts, one(1), `{"b"}`},
		{`x \in STRING`, texts, one(1), `{"a"}`},
		{`x # "a" \o ""`, texts, one(1), `{"a"}`},
		{`Len(x) = 1`, texts, one(1), `{"a"}`},
		{`x # 0`, texts, one(1), `{"a"}`},
		{`x # B`, texts, []sizing.Setting{anyA}, "list model values in A"},
		{`x # "none"`, texts, []sizing.Setting{anyA}, "{a1}"},
		{`[b |-> x].b = x /\ B = "b"`, texts, []sizing.Setting{anyA}, "{a1}"},
		{`Id(x) = x /\ Id(1) = 1`, texts, []sizing.Setting{anyA}, "{a1}"},

		{`ToString(<<x>>) # "2"`, numbers, one(2), "{1, 2}"},
		{`TLCSet(1, x)`, numbers, one(2), "{1, 2}"},
		{`x # TLCGet(1)`, numbers, one(2), "{1, 2}"},
		{`x # "none"`, numbers, one(2), "{1, 2}"},
		{`x # (B = 0)`, numbers, one(2), "{1, 2}"},
		{`x # {}`, numbers, one(2), "{1, 2}"},
		{`x # B`, "A = {1, 2} B = t_1", one(2), "{1, 2}"},
		{`x # B`, "A = {1, 2} B = Nil", one(2), "{a1, a2}"},

		{`x \notin B`, "A = {1, 2} B = {1, 2}", both, "{1, 2}"},
		{`x \notin B`, "A = {1, 2} B = {3, 4}", both, "{a1, a2}"},
		{`B # {}`, "A = {1, 2} B = {1, 2}", both, "{a1, a2}"},
		{`x \notin B`, `A = {1, 2} B = {"c"}`, both, "{1, 2}"},
		{`x \notin B`, `A = {"a", "b"} B = {"b", "c"}`, both, `{"a", "b"}`},
		{`x \notin B`, `A = {"a", "b"} B = {"c", "d"}`, both, "{a1, a2}"},
		{`x \notin B`, `A = {1, 2} B <- All`, both, "does not list them"},

		{`x = CHOOSE y \in A \cup B : TRUE`, "A = {3, 4} B = {1, 2}", both, "{3, 4}"},
		{`x = (CHOOSE y \in (A \cup {B}) \X A : TRUE)[1]`, "A = {1, 2} B = Nil", one(2), "{1, 2}"},
		{`x = CHOOSE y \in A \cup {"none"} : TRUE`, texts, one(2), `{"a", "b"}`},
		{`x = CHOOSE y \in A \cup {"none"} : TRUE`, texts, []sizing.Setting{anyA}, "{a1}"},
		{`x = CHOOSE y \in A : TRUE`, numbers, one(2), "{a1, a2}"},

		{`IF x THEN TRUE ELSE FALSE`, flags, one(2), "{FALSE, TRUE}"},
		{`x`, flags, one(2), "{FALSE, TRUE}"},
		{`\E y \in {1} : x`, flags, one(2), "{FALSE, TRUE}"},
		{`x \cap x = x`, sets, one(2), "{{1}, {2}}"},
		{`x \subseteq x`, sets, one(2), "{{1}, {2}}"},
		{`Cardinality(x) = 1`, sets, one(2), "{{1}, {2}}"},
		{`x \in SUBSET x`, sets, one(2), "{{1}, {2}}"},
		{`x = UNION A`, sets, one(2), "{{1}, {2}}"},
		{`UNCHANGED x /\ Assert(TRUE, x)`, sets, one(2), "{a1, a2}"},

		{`x # TRUE`, "A = {TRUE, FALSE} B = 0", one(2), "{FALSE, TRUE}"},
		{`x # B`, "A = {{1}, {2}} B = {2}", one(1), "cannot make more or fewer"},
		{`x = x`, "A = {{1}, {2}} B = {2}", one(1), "{a1}"},
		{`x # 2`, "A <- Few B = 0", one(2), "{1, 2}"},
		{`x # 2`, "A <- All B = 0", one(2), "does not list them"},
		{`x = x`, "A <- All B = 0", one(2), "{a1, a2}"},
	} {
		f, err := openFamily(t, `CONSTANTS A, B  Id(v) == v  Few == 1..3  All == Nat
			Init == x \in A  Next == x' = x /\ `+c.test, c.constants, c.settings...)
		var got string
		if err != nil {
			got = err.Error()
		} else if got = f.Least().Values[f.Params[0].Const].String(); strings.Contains(got, `"`) && f.Abstract() != nil {
			t.Errorf("%s under %s: a sort stands for strings", c.test, c.constants)
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s under %s: got %s, want %s", c.test, c.constants, got, c.want)
		}
	}
}
