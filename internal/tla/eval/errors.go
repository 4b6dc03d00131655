package eval

import (
	"fmt"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/source"
	"kinduct/internal/tla/value"
)

// Error is an evaluation error of the spec, such as a division by zero, or a failed Assert.
type Error struct {
	Pos     source.Pos
	Message string
	Assert  bool
	unset   bool // a variable was read before it had a value
}

func (e *Error) Error() string { return located(e.Pos, e.Message) }

// Unsupported says that an expression is beyond the evaluator. It says nothing about the spec.
type Unsupported struct {
	Pos     source.Pos
	Message string
}

func (e *Unsupported) Error() string { return located(e.Pos, e.Message) }

func located(pos source.Pos, message string) string {
	if pos == (source.Pos{}) {
		return message
	}
	return pos.String() + ": " + message
}

// interrupt carries the error of a context that has ended.
type interrupt struct{ err error }

func fail(at *core.Expr, format string, args ...any) {
	panic(&Error{Pos: at.Pos, Message: fmt.Sprintf(format, args...)})
}

func refuse(at *core.Expr, format string, args ...any) {
	panic(&Unsupported{Pos: at.Pos, Message: fmt.Sprintf(format, args...)})
}

func failKind(at *core.Expr, wanted string, got value.Value) {
	fail(at, "expected %s, but got %s, which is %s", wanted, brief(got), got.Kind())
}

// brief writes a value for a message.
func brief(v value.Value) string {
	const most = 200
	text := []rune(v.String())
	if len(text) > most {
		return string(text[:most]) + " ..."
	}
	return string(text)
}

// mark is what must be put back when a failure unwinds.
type mark struct{ stack, depth int }

func (ev *Evaluator) mark() mark { return mark{len(ev.stack), ev.depth} }

// catch, when deferred, turns a failure into *err.
func (ev *Evaluator) catch(m mark, err *error) {
	switch failure := recover().(type) {
	case nil:
		return
	case *Error:
		*err = failure
	case *Unsupported:
		*err = failure
	case interrupt:
		*err = failure.err
		ev.pollAt = 0
	default:
		panic(failure)
	}
	ev.stack, ev.depth = ev.stack[:m.stack], m.depth
}

// attempt runs f and returns its *Error or *Unsupported. An interrupt goes on unwinding.
func (ev *Evaluator) attempt(f func()) error {
	err := ev.protect(f)
	if err != nil {
		ev.poll()
	}
	return err
}

func (ev *Evaluator) protect(f func()) (err error) {
	defer ev.catch(ev.mark(), &err)
	f()
	return nil
}
