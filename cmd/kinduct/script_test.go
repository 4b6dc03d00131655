package main

import (
	"encoding/json"
	"errors"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"kinduct/internal/cli/tlc"
	"kinduct/specs"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"kinduct": func() {
		// A search with no end must fail its test, and not outlive it.
		time.AfterFunc(2*time.Minute, func() { log.Fatal("kinduct is still running") })
		main()
	}})
}

// TestScripts runs each script in a folder that holds the bundled models and those of testdata/specs.
// A script that needs TLC sets TLA2TOOLS_JAR from $TLC.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join("testdata", "script"),
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("TLC", tlc.Jar())
			return errors.Join(os.CopyFS(env.WorkDir, specs.FS()), os.CopyFS(env.WorkDir, os.DirFS("testdata/specs")))
		},
		Condition: func(name string) (bool, error) {
			if name != "tlc" {
				return false, errors.New("unknown condition " + name)
			}
			return tlc.Jar() != "", nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "json": isJSON, "keeps": keeps, "solve": solve},
	})
}

// exits STATUS COMMAND... runs a command, which must end with that status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("the exit status is %d, not %s", status, args[0])
	}
}

// json FILE checks that a file, or stdout, is one JSON value and nothing else.
func isJSON(ts *testscript.TestScript, _ bool, args []string) {
	if !json.Valid([]byte(ts.ReadFile(args[0]))) {
		ts.Fatalf("%s is not one JSON value", args[0])
	}
}

// keeps OLD NEW checks that the first JSON value of NEW has every field of that of OLD, with the same value.
// Of times, and of what a search may find otherwise, only the type must be the same.
func keeps(ts *testscript.TestScript, _ bool, args []string) {
	var values [2]any
	for i, file := range args {
		ts.Check(json.NewDecoder(strings.NewReader(ts.ReadFile(file))).Decode(&values[i]))
	}
	var compare func(path string, old, now any)
	compare = func(path string, old, now any) {
		if reflect.TypeOf(old) != reflect.TypeOf(now) {
			ts.Fatalf("%s was %v, and is %v", path, old, now)
		}
		if slices.Contains([]string{".seconds", ".reason", ".notes", ".step"}, filepath.Ext(path)) {
			return
		}
		switch old := old.(type) {
		case map[string]any:
			for name, field := range old {
				compare(path+"."+name, field, now.(map[string]any)[name])
			}
		case []any:
			if len(old) != len(now.([]any)) {
				ts.Fatalf("%s was %v, and is %v", path, old, now)
			}
			for i, item := range old {
				compare(path+"."+strconv.Itoa(i), item, now.([]any)[i])
			}
		default:
			if old != now {
				ts.Fatalf("%s was %v, and is %v", path, old, now)
			}
		}
	}
	compare(args[0], values[0], values[1])
}

// solve DIR SOLVER... runs a solver on each SMT-LIB file of a folder, and prints all the answers.
func solve(ts *testscript.TestScript, _ bool, args []string) {
	files, _ := filepath.Glob(filepath.Join(ts.MkAbs(args[0]), "*.smt2"))
	var answers strings.Builder
	for _, file := range files {
		output, _ := exec.Command(args[1], append(args[2:], file)...).CombinedOutput()
		answers.Write(output)
	}
	ts.Stdout().Write([]byte(answers.String()))
}
