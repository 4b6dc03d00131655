package kernel

import (
	"context"
	"testing"

	"kinduct/encode"
	"kinduct/internal/formula/system"
	"kinduct/internal/kernel/obligation"
	"kinduct/internal/tla/core"
)

// PlantFault has the kernel use a changed encoder until the test ends.
func PlantFault(t *testing.T, change func(system.System) system.System) {
	t.Cleanup(func() { encodeInstance = obligation.Encode })
	encodeInstance = func(ctx context.Context, instance *core.Instance, options system.Options) (*obligation.Encoding, error) {
		sys, err := encode.New(ctx, instance, options)
		if err != nil {
			return nil, err
		}
		return obligation.Of(change(sys), instance.Model)
	}
}
