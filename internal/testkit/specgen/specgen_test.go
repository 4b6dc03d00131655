package specgen

import (
	"strings"
	"testing"
)

func load(s *Spec) error {
	_, err := s.Load()
	return err
}

func TestSpecsLoadAndCoverTheLanguage(t *testing.T) {
	var all strings.Builder
	for _, family := range []Family{Safety, Resizable, Temporal} {
		for seed := range uint64(100) {
			s := Generate(family, seed)
			if err := load(s); err != nil {
				t.Fatalf("family %d, seed %d: %v", family, seed, err)
			}
			if again := Generate(family, seed); again.String() != s.String() {
				t.Fatalf("family %d, seed %d gives two specs", family, seed)
			}
			all.WriteString(s.String())
		}
	}
	for construct := range strings.FieldsSeq(`CHOOSE CASE \div % RECURSIVE FoldSet FoldLeft ENABLED SUBSET UNION
		Cardinality SubSeq SelectSeq @@ EXCEPT SetToBag Assert tag Seq( ACTION_CONSTRAINT WF_ SF_ ~>
		WITH Twin! )!Able Through( Carry( Can( Rec LAMBDA CONSTANT [Inner [Base] z_nil <<fv`) {
		if !strings.Contains(all.String(), construct) {
			t.Errorf("no spec has %s", construct)
		}
	}
}

func TestShrinkKeepsOnlyWhatMatters(t *testing.T) {
	interesting := func(s *Spec) bool { return strings.Contains(s.String(), "EXCEPT") && load(s) == nil }
	shrunk := 0
	for seed := uint64(0); shrunk < 3; seed++ {
		s := Generate(Safety, seed)
		if !interesting(s) {
			continue
		}
		shrunk++
		small := Shrink(s, interesting)
		if text := small.String(); !interesting(small) || len(text) > len(s.String())/2 || len(small.definitions) > 6 {
			t.Errorf("seed %d shrinks to\n%s", seed, text)
		}
	}
}
