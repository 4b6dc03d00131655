package source

import (
	"strings"
	"testing"
)

func TestDecode(t *testing.T) {
	for saved, want := range map[string]string{
		"a∧":                    "a∧",
		"\xef\xbb\xbfa∧":        "a∧",
		"\xff\xfea\x00\x27\x22": "a∧",
		"\xfe\xff\x00a\x22\x27": "a∧",
		"a\xe9b":                "a\ufffdb",
	} {
		if f, err := Decode("f", strings.NewReader(saved)); err != nil || f.Text != want {
			t.Errorf("%q decodes as %+v, %v", saved, f, err)
		}
	}
}

func TestSizeLimit(t *testing.T) {
	text := strings.Repeat(" ", MaxSize)
	if _, err := Decode("f", strings.NewReader(text)); err != nil {
		t.Error(err)
	}
	if _, err := Decode("f", strings.NewReader(text+" ")); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("past the limit: %v", err)
	}
}

func TestErrorShowsTheLine(t *testing.T) {
	f := &File{Path: "A.tla", Text: "one\r\n\t∧ x\x1b\r\n" + strings.Repeat("y", 5000)}
	got := Errorf(Pos{f, 2, 4}, "no %s", "x").Hintf("declare it").Error()
	if want := "A.tla:2:4: no x\n    \t∧ x\ufffd\n    \t  ^\nhint: declare it"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := Errorf(Pos{f, 3, 2500}, "long").Error(); len(got) > 4*excerptWidth {
		t.Errorf("a long line is shown in %d bytes", len(got))
	}
	if got := Errorf(Pos{}, "nowhere").Error(); got != "nowhere" {
		t.Errorf("got %q", got)
	}
}
