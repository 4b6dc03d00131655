package sweep

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"kinduct/internal/check"
	"kinduct/internal/cli/grid"
	"kinduct/internal/search/engine"
)

var point = grid.Point{check.Size("S", 3)}

var row = Row{Version: Version, Digest: "d", Point: "S=3", At: point, Verdict: Verdict(engine.Unknown),
	Engine: engine.BMC, TimeLimit: 1.5, Reason: "=1+1,\n\"so\""}

func reopen(t *testing.T, path string) *Journal {
	t.Helper()
	j, err := OpenJournal(path, point)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { j.Close() })
	return j
}

func TestARowThatACrashCutShortIsDropped(t *testing.T) {
	for name, reason := range map[string]string{"rows.jsonl": row.Reason, "rows.csv": `'=1+1, "so"`} {
		path := filepath.Join(t.TempDir(), name)
		j := reopen(t, path)
		j.Append(row)
		j.file.Write(j.format.Encode(row)[:20])
		reopen(t, path).Append(row)
		rows := reopen(t, path).Rows
		if len(rows) != 2 {
			t.Fatalf("%s has %d rows", name, len(rows))
		}
		if r := rows[1]; r.Point != "S=3" || r.Verdict != row.Verdict || r.Engine != row.Engine || r.TimeLimit != 1.5 || r.Reason != reason {
			t.Errorf("%s gives back %+v", name, r)
		}
	}
}

func TestOtherFilesAreLeftAlone(t *testing.T) {
	for text, want := range map[string]string{
		"notes with no last newline":           "not a row",
		`{"formatVersion":1,"spec":""}` + "\n": "not a row",
		`{"formatVersion":2}` + "\n":           "format version 2",
	} {
		path := filepath.Join(t.TempDir(), "rows")
		os.WriteFile(path, []byte(text), 0o666)
		_, err := OpenJournal(path, point)
		if after, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), want) || string(after) != text {
			t.Errorf("%q became %q, with the error %v", text, after, err)
		}
	}
}
