package differential

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"kinduct/internal/cli/tlc"
	"kinduct/internal/search/engine"
	"kinduct/internal/testkit/specgen"
)

func TestTLCAgrees(t *testing.T) {
	specs := amount(0, 1)
	if tlc.Jar() == "" || specs == 0 {
		t.Skip("this needs a soak run and TLA2TOOLS_JAR")
	}
	for name, family := range map[string]specgen.Family{"safety": specgen.Safety, "temporal": specgen.Temporal} {
		t.Run(name, func(t *testing.T) {
			counts := hunt(t, family, specs, func(s sample, counts *tally) *disagreement {
				// TLC stops at the first fault, so it gets one property at a time.
				s.config = onlyOneProperty(s.config, s.seed)
				return againstTLC(t, s, counts)
			})
			counts.need(t, "compared", specs/2)
		})
	}
}

func onlyOneProperty(config string, seed int) (kept string) {
	var properties []string
	for line := range strings.Lines(config) {
		if words := strings.Fields(line); words[0] == "INVARIANT" || words[0] == "PROPERTY" {
			for _, name := range words[1:] {
				properties = append(properties, words[0]+" "+name)
			}
		} else {
			kept += line
		}
	}
	if properties == nil {
		return kept
	}
	return kept + properties[seed%len(properties)] + "\n"
}

func againstTLC(t *testing.T, s sample, counts *tally) *disagreement {
	m, err := s.load()
	if err != nil {
		return disagree(doesNotLoad, "%v", err)
	}
	ours, failed := decide(m, engine.Options{Engine: engine.Explicit})
	if failed != nil {
		return failed
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	job := tlc.Job{Spec: filepath.Join(t.TempDir(), "Generated.tla"), ModelFile: s.config, Workers: 1}
	if err := os.WriteFile(job.Spec, []byte(s.module), 0o666); err != nil {
		return disagree("the spec cannot be written", "%v", err)
	}
	theirs, err := job.Run(ctx)
	switch {
	case err != nil:
		return disagree("TLC fails", "%v", err)
	case theirs.Verdict == engine.Unknown:
		counts.undecided("where explicit says "+ours.Verdict.String()+", TLC", theirs.Reason)
		return nil
	case ours.Verdict == engine.Unknown:
		counts.add("explicit unknown")
		return nil
	case (theirs.Verdict == engine.Proved) != (ours.Verdict == engine.Proved):
		return disagree("TLC differs on the verdict", "it says %v, and explicit search %v", theirs.Verdict, ours.Verdict)
	case theirs.States != nil && ours.Search != nil && *theirs.States != ours.Search.Distinct:
		return disagree("TLC differs on the states", "it has %d, and explicit search %d", *theirs.States, ours.Search.Distinct)
	}
	counts.add("compared")
	counts.add("both", ours.Verdict.String())
	return nil
}
