package proof_test

import (
	"fmt"
	"os/exec"
	"testing"

	"kinduct/internal/search/engine"
	"kinduct/internal/search/proof"
	"kinduct/internal/testkit/modeltest"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/sizing"
)

// In the arbitrary state x is any integer, so Sum is cut short. After one step it is one of a few constants.
const staged = `---- MODULE Test ----
EXTENDS Integers
VARIABLES x, y
RECURSIVE Sum(_)
Sum(n) == IF n <= 0 THEN 0 ELSE n + Sum(n - 1)
After == CASE x = 0 -> 1 [] x = 1 -> 2 [] x = 2 -> 3 [] x = 3 -> 4 [] x = 4 -> 5 [] x = 5 -> 20 [] OTHER -> 0
Init == x = 0 /\ y = 0
Next == x' = After /\ y' = IF y = 1 THEN 2 ELSE IF %s THEN 1 ELSE 0
Goal == y # 2
====`

func TestKInductionLosesNoPathToAFailureThatIsNotReal(t *testing.T) {
	if _, err := exec.LookPath("z3"); err != nil {
		t.Skip("z3 is not installed")
	}
	for condition, want := range map[string]bool{
		`Sum(x) > 200`:       false,
		`1 \div (x + 1) > 1`: true, // it really fails, but only in a state that has no predecessor
	} {
		model := modeltest.Load(t, fmt.Sprintf(staged, condition), "INIT Init NEXT Next INVARIANT Goal")
		job := engine.NewJob(sizing.Single(&core.Instance{Model: model}), engine.Options{})
		u, err := proof.NewUnroller(t.Context(), job, proof.Domain{Instance: job.Instance}, new(proof.Claims).OfGoal(job.Board.Goals()[0]))
		if err != nil {
			t.Fatal(err)
		}
		defer u.Close()
		for u.K() < 2 && err == nil {
			_, err = u.Deepen(t.Context(), limit)
		}
		if err != nil {
			t.Fatal(err)
		}
		if claims, err := u.Induct(t.Context(), limit); err != nil || (len(claims) == 2) != want {
			t.Errorf("with %s, these are 2-inductive: %v, %v", condition, claims, err)
		}
	}
}
