package proof_test

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/system"
	"kinduct/internal/kernel"
	"kinduct/internal/search/engine"
	"kinduct/internal/search/proof"
	"kinduct/internal/testkit/modeltest"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/sizing"
	"kinduct/internal/tla/value"
)

const (
	limit = 60_000 * tuning.Tick
	spec  = `---- MODULE Test ----
EXTENDS Integers
VARIABLES x, y
Init == x = 0 /\ y = 0
Next == x' = x + 1 /\ y' = y + x
Divide == x' = 1 \div x /\ y' = y
Goal == y >= 0
Needed == x >= 0
Idle == x + y >= -5
Wrong == x = 0
Unborn == x >= 1
Small == x <= 3
Never == x < 0 /\ x > 0
====`
)

func newJob(t *testing.T, config string) *engine.Job { return jobOf(t, "INIT Init NEXT Next "+config) }

func jobOf(t *testing.T, config string) *engine.Job {
	t.Helper()
	if _, err := exec.LookPath("z3"); err != nil {
		t.Skip("z3 is not installed")
	}
	model := modeltest.Load(t, spec, config)
	return engine.NewJob(sizing.Single(&core.Instance{Model: model}), engine.Options{Evidence: true})
}

func calls(t *testing.T, job *engine.Job, names ...string) (exprs []*core.Expr) {
	for _, name := range names {
		exprs = append(exprs, core.CallOf(modeltest.Def(t, job.Family.Model, name)))
	}
	return exprs
}

func prove(t *testing.T, job *engine.Job, options system.Options, lemmas ...string) *kernel.Proof {
	t.Helper()
	goals := job.Board.Goals()[:1]
	theorems, err := proof.Goals(t.Context(), job, proof.Domain{Instance: job.Instance, Options: options}, goals, calls(t, job, lemmas...), limit)
	if err != nil {
		t.Fatal(err)
	}
	if theorems == nil {
		return nil
	}
	return theorems[0].Proof()
}

func TestNothingUnprovedIsAssumed(t *testing.T) {
	for name, c := range map[string]struct {
		config string
		lemmas []string
	}{
		"no lemma":                            {"INVARIANT Goal", nil},
		"a lemma that a step breaks":          {"INVARIANT Goal", []string{"Wrong"}},
		"a lemma that Init breaks":            {"INVARIANT Goal", []string{"Unborn"}},
		"a successor outside the constraint":  {"INVARIANT Small CONSTRAINT Small", nil},
		"a constraint that nothing satisfies": {"INVARIANT Unborn CONSTRAINT Never", nil},
	} {
		if p := prove(t, newJob(t, c.config), system.Options{}, c.lemmas...); p != nil {
			t.Errorf("%s: proved, with %v", name, p.Lemmas)
		}
	}
}

// The encoding has no successor where a step may fail, so that the goal is inductive there.
func TestAStepThatMayFailSpoilsEveryProof(t *testing.T) {
	if p := prove(t, jobOf(t, "INIT Init NEXT Divide INVARIANT Wrong"), system.Options{}); p != nil {
		t.Errorf("proved, with %v", p.Lemmas)
	}
}

func TestShapesOfSamplesMustBeProved(t *testing.T) {
	options := system.Options{Samples: []core.State{{value.Int(0), value.Int(0)}, {value.Int(1), value.Int(0)}}}
	if prove(t, newJob(t, "INVARIANT Small"), options) != nil {
		t.Error("proved of all states what holds of the samples' shapes alone")
	}
}

func TestProofKeepsOnlyWhatItNeeds(t *testing.T) {
	p := prove(t, newJob(t, "INVARIANT Goal"), system.Options{}, "Wrong", "Idle", "Needed", "Unborn")
	if p == nil || len(p.Lemmas) != 1 || p.Lemmas[0].String() != "Needed" {
		t.Fatalf("got %+v", p)
	}
	if !slices.ContainsFunc(p.Supports, func(s kernel.Support) bool { return s.Lemma == -1 && slices.Contains(s.Needs, 0) }) {
		t.Errorf("the goal does not rest on the lemma in %+v", p.Supports)
	}
	if len(p.Queries) != 5 {
		t.Errorf("got %d queries, want initiation and a step for the goal and the lemma, and initiation for errors", len(p.Queries))
	}
	for _, query := range p.Queries {
		z3 := exec.Command("z3", "-in")
		z3.Stdin = strings.NewReader(query.Script)
		if out, err := z3.Output(); strings.TrimSpace(string(out)) != "unsat" {
			t.Errorf("%s: got %q, %v", query.Name, out, err)
		}
	}
}

func TestSalvageKeepsTheSurvivors(t *testing.T) {
	job := newJob(t, "")
	c, err := proof.NewChecker(t.Context(), job, proof.Domain{Instance: job.Instance})
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	var claims proof.Claims
	c.Add(claims.OfLemmas(calls(t, job, "Wrong", "Goal", "Needed")...)...)
	kept, err := c.Salvage(t.Context(), limit, claims.OfLemmas(calls(t, job, "Wrong", "Goal")...)...)
	if err != nil || fmt.Sprint(kept) != "[Goal no evaluation fails Needed]" {
		t.Fatalf("got %v, %v", kept, err)
	}
}

// lyingSolver writes a script that runs Z3, and changes its replies with a command of sed.
func lyingSolver(t *testing.T, edit string) string {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("the mock is a script for GNU sed")
	}
	dir := t.TempDir()
	script := fmt.Sprintf("#!/bin/sh\nz3 \"$@\" | sed -u -E '%s'\n", edit)
	if err := os.WriteFile(dir+"/solver", []byte(script), 0o777); err != nil {
		t.Fatal(err)
	}
	return dir + "/solver"
}

func TestWrongCoresChangeNoProof(t *testing.T) {
	for lemma, holds := range map[string]bool{"Needed": true, "Wrong": false} {
		job := newJob(t, "INVARIANT Goal")
		job.Options.Solver = lyingSolver(t, `s/^\((a!|\(not ).*/()/`)
		p := prove(t, job, system.Options{}, lemma)
		if holds != (p != nil) || holds && core.Conj(p.Lemmas...).String() != lemma {
			t.Errorf("with %s and empty cores: got %+v", lemma, p)
		}
	}
}

func TestSecureGivesTheLemmasThatTheKernelProves(t *testing.T) {
	job := newJob(t, "INVARIANT Goal")
	c, err := proof.NewChecker(t.Context(), job, proof.Domain{Instance: job.Instance})
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	lemmas := new(proof.Claims).OfLemmas(calls(t, job, "Needed", "Small")...)
	c.Add(lemmas...)
	if held, err := c.Secure(t.Context(), limit, lemmas...); err != nil || !slices.Equal(held, lemmas[:1]) {
		t.Errorf("got %v and %v, want only %v", held, err, lemmas[0])
	}
}
