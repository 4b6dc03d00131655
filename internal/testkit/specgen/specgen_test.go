package specgen

import (
	"strings"
	"testing"
	"testing/fstest"

	"kinduct/internal/tla/model"
)

func load(s *Spec) error {
	_, err := model.Load("Generated.tla", model.Options{FS: fstest.MapFS{
		"Generated.tla": {Data: []byte(s.Module())},
		"Generated.cfg": {Data: []byte(s.Config())},
	}})
	return err
}

func TestSpecsLoadAndCoverTheLanguage(t *testing.T) {
	var all strings.Builder
	for _, family := range []Family{Safety, Resizable, Temporal} {
		for seed := range uint64(150) {
			s := Generate(family, seed)
			if err := load(s); err != nil {
				t.Fatalf("family %d, seed %d: %v", family, seed, err)
			}
			if again := Generate(family, seed); again.Module() != s.Module() {
				t.Fatalf("family %d, seed %d gives two specs", family, seed)
			}
			all.WriteString(s.Module() + s.Config())
		}
	}
	for construct := range strings.FieldsSeq(`CHOOSE CASE \div % RECURSIVE FoldSet FoldLeft ENABLED SUBSET UNION
		Cardinality SubSeq SelectSeq @@ EXCEPT SetToBag Assert tag Seq( ACTION_CONSTRAINT WF_ SF_ ~>`) {
		if !strings.Contains(all.String(), construct) {
			t.Errorf("no spec has %s", construct)
		}
	}
}

func TestShrinkKeepsOnlyWhatMatters(t *testing.T) {
	interesting := func(s *Spec) bool { return strings.Contains(s.Module(), "EXCEPT") && load(s) == nil }
	shrunk := 0
	for seed := uint64(0); shrunk < 5; seed++ {
		s := Generate(Safety, seed)
		if !interesting(s) {
			continue
		}
		shrunk++
		small := Shrink(s, interesting)
		if text := small.Module(); !interesting(small) || len(text) > 600 || len(small.definitions) > 4 {
			t.Errorf("seed %d shrinks to\n%s", seed, text)
		}
	}
}
