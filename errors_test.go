package kinduct

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
)

func faultOf(err error) Fault {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Fault
	}
	return 0
}

func TestAPanicIsAnInternalError(t *testing.T) {
	result, err := guard(t.Context(), func() (*Result, error) { panic("lost my place") })
	if result != nil || faultOf(err) != Internal || !strings.Contains(err.Error(), "lost my place") {
		t.Errorf("got %v, %v", result, err)
	}
}

func TestWorkThatIgnoresItsContextIsLeftBehind(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), windDown)
		defer cancel()
		release := make(chan int)
		defer close(release)
		_, err := guard(ctx, func() (int, error) { return <-release, nil })
		if faultOf(err) != Stopped || !strings.Contains(err.Error(), "time ran out") {
			t.Errorf("got %v", err)
		}
	})
}
