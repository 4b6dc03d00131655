package kinduct_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"testing/fstest"
	"time"

	"kinduct"
	"kinduct/specs"
)

func Example() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	model, err := kinduct.Load(ctx, "specs/hpcha.tla", kinduct.Config{
		Invariants: []string{"SingleLeaderElected"},
		Params:     []kinduct.Param{kinduct.AnySize("SERVER")},
	})
	if err != nil {
		log.Fatal(err)
	}
	result, err := model.Check(ctx, kinduct.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Properties[0].Name, result.Verdict, result.Params)
	// Output: SingleLeaderElected proved [SERVER=any]
}

func ExampleTrace() {
	ctx := context.Background()
	model, err := kinduct.Load(ctx, "hpchaFaulty.tla", kinduct.Config{FS: specs.FS()})
	if err != nil {
		log.Fatal(err)
	}
	result, err := model.Check(ctx, kinduct.Options{Engine: kinduct.Explicit})
	if err != nil {
		log.Fatal(err)
	}
	fault := result.Decisive()
	leader := fault.Trace.State(0)["currentLeader"]
	fmt.Println(fault.Name, fault.Verdict, "in", fault.Trace.Len(), "states, from currentLeader =", leader)
	// Output: SingleLeaderStepUp violated in 9 states, from currentLeader = {}
}

func ExampleSize() {
	ctx := context.Background()
	for _, n := range []int{1, 3, 5} {
		model, err := kinduct.Load(ctx, "specs/hpcha.tla", kinduct.Config{Params: []kinduct.Param{kinduct.Size("SERVER", n)}})
		if err != nil {
			log.Fatal(err)
		}
		result, err := model.Check(ctx, kinduct.Options{Engine: kinduct.Explicit})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(result.Params, *result.DistinctStates)
	}
	// Output:
	// [SERVER=1] 4
	// [SERVER=3] 32
	// [SERVER=5] 192
}

func ExampleLoad_errors() {
	files := fstest.MapFS{"Typo.tla": {Data: []byte("---- MODULE Typo ----\nVARIABLE count\nInit == cuont = 0\n====")}}
	_, err := kinduct.Load(context.Background(), "Typo.tla", kinduct.Config{FS: files})
	fmt.Println(errors.Is(err, kinduct.ErrSpec), errors.Is(err, kinduct.ErrModelFile))
	// Output: true false
}

func ExampleProgress() {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	model, err := kinduct.Load(ctx, "specs/AsyncIsr.tla", kinduct.Config{})
	if err != nil {
		log.Fatal(err)
	}
	// This model has no end of states, so the search is stopped once it has seen enough.
	result, err := model.Check(ctx, kinduct.Options{Engine: kinduct.Explicit, Progress: func(p kinduct.Progress) {
		if p.States > 1000 {
			stop()
		}
	}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Verdict)
	// Output: unknown
}
