package witness

import (
	"errors"

	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
)

// IsFault says that err is an error of the spec, and not a limit or an interruption.
func IsFault(err error) bool {
	_, ok := errors.AsType[*eval.Error](err)
	return ok
}

// OfError is the outcome of an evaluation that ended in err: Violated for a failed Assert, Error for any other
// error of the spec, and otherwise Unknown.
func OfError(err error) engine.Outcome {
	fault, ok := errors.AsType[*eval.Error](err)
	switch {
	case !ok:
		return unknown(err.Error())
	case fault.Assert:
		return engine.Outcome{Verdict: engine.Violated, Reason: fault.Error()}
	}
	return engine.Outcome{Verdict: engine.Error, Reason: fault.Error()}
}

func failure(ev *eval.Evaluator, trace *core.Trace, err error) (engine.Outcome, bool) {
	outcome := OfError(err)
	if outcome.Verdict.Fault() {
		outcome.Trace, outcome.Instance = trace, ev.Instance()
	}
	return outcome, outcome.Verdict.Fault()
}

func unknown(reason string) engine.Outcome {
	return engine.Outcome{Verdict: engine.Unknown, Reason: reason}
}

func notReplayed(err error) engine.Outcome {
	return unknown("a counterexample did not replay: " + err.Error())
}
