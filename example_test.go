package kinduct_test

import (
	"context"
	"fmt"
	"log"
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
	leader, _ := fault.Trace.States[0].Lookup("currentLeader")
	fmt.Println(fault.Name, fault.Verdict, "in", len(fault.Trace.States), "states, from currentLeader =", leader)
	// Output: SingleLeaderStepUp violated in 9 states, from currentLeader = {}
}

func ExampleModel_With() {
	ctx := context.Background()
	model, err := kinduct.Load(ctx, "specs/hpcha.tla", kinduct.Config{Params: []kinduct.Param{kinduct.AnySize("SERVER")}})
	if err != nil {
		log.Fatal(err)
	}
	for _, n := range []int{1, 3, 5} {
		result, err := model.With(kinduct.Size("SERVER", n)).Check(ctx, kinduct.Options{Engine: kinduct.Explicit})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(result.Params, *result.DistinctStates())
	}
	// Output:
	// [SERVER=1] 4
	// [SERVER=3] 32
	// [SERVER=5] 192
}
