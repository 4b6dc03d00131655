package guard

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"

	"kinduct/internal/base/fault"
)

func TestAPanicIsAnInternalError(t *testing.T) {
	result, err := Run(t.Context(), func() (*int, error) { panic("lost my place") })
	if result != nil || fault.Of(err) != fault.Internal || !strings.Contains(err.Error(), "lost my place") {
		t.Errorf("got %v, %v", result, err)
	}
}

func TestWorkThatIgnoresItsContextIsLeftBehind(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), WindDown)
		defer cancel()
		release := make(chan int)
		defer close(release)
		_, err := Run(ctx, func() (int, error) { return <-release, nil })
		if fault.Of(err) != fault.Stopped || !errors.Is(err, context.DeadlineExceeded) || !strings.Contains(err.Error(), "time ran out") {
			t.Errorf("got %v", err)
		}
	})
}
