package main

import (
	"slices"
	"strings"
)

const (
	noCounterpart = "leave it out: kinduct needs nothing like it"
	useMemory     = "write --memory MB"
	useCheckpoint = "write --checkpoint DIR; the same command goes on from it"
)

// tlcFlags says what to do in place of each flag of TLC and of its JVM, by its name in lower case.
var tlcFlags = map[string]string{
	"deadlock":     "write --no-deadlock",
	"continue":     "write --keep-going",
	"simulate":     "write --engine simulate, and --walks N for num=N",
	"generate":     "write --engine simulate",
	"modelcheck":   "write --engine explicit",
	"dfid":         "write --engine bmc --depth K",
	"coverage":     "write --coverage, with no number",
	"dump":         "write --dump FILE",
	"dumptrace":    "write --trace FILE",
	"loadtrace":    "run `kinduct replay SPEC.tla TRACE.json`",
	"inv":          "write --inv, with a name or an expression",
	"invlevel":     `write --inv 'TLCGet("level") < N'`,
	"tool":         "write --json",
	"checkpoint":   useCheckpoint,
	"recover":      useCheckpoint,
	"fpmem":        useMemory,
	"xmx":          useMemory,
	"dtla-library": "write -I DIR",
	"userfile":     "what a spec prints goes to standard error; redirect that",
	"view":         "name the VIEW in the model file",
	"difftrace":    "leave it out: a trace shows only what changes",

	"aril": noCounterpart, "cleanup": noCounterpart, "fp": noCounterpart, "fpbits": noCounterpart, "gzip": noCounterpart,
	"lncheck": noCounterpart, "maxsetsize": noCounterpart, "metadir": noCounterpart, "nowarning": noCounterpart, "terse": noCounterpart,
	"generatespecte": noCounterpart, "nogeneratespecte": noCounterpart, "note": noCounterpart, "tespecoutdir": noCounterpart,
}

// tlcHint returns what to do in place of a flag, given without its dashes, or "" if it is none of TLC's.
func tlcHint(flag string) string {
	if flag = strings.ToLower(flag); strings.HasPrefix(flag, "xmx") {
		flag = "xmx"
	}
	return tlcFlags[flag]
}

// isTLCCall says that the arguments are flags and then a spec, with no command.
func isTLCCall(args []string) bool {
	return strings.HasPrefix(args[0], "-") && strings.HasSuffix(args[len(args)-1], ".tla") &&
		!slices.ContainsFunc(args, func(arg string) bool { return slices.Contains(commandsOnSpecs, arg) })
}

var commandsOnSpecs = []string{"check", "sweep", "compare", "parse", "translate", "replay"}
