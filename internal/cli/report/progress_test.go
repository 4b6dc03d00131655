package report

import (
	"io"
	"testing"
	"time"

	"kinduct/internal/search/engine"
)

func TestProgressForgetsAnEngineThatHasStopped(t *testing.T) {
	m := StartMeter(io.Discard)
	defer m.Stop()
	m.Update(engine.Progress{Engine: engine.Explicit, Phase: "searching", Distinct: 5, Queued: 2})
	m.Update(engine.Progress{Engine: engine.Explicit, Stopped: true})
	if got := m.line(time.Second); got != "1 s | explicit: stopped" {
		t.Errorf("got %q", got)
	}
}
