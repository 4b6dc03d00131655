// Package differential has no code, only the tests that hold the symbolic side of kinduct against the concrete one,
// and both against TLC.
//
//   - operators_test.go: each operator, on symbolic arguments pinned to all small values.
//   - steps_test.go: on generated and corpus models, the encoding allows exactly the evaluator's steps.
//   - abstract_test.go: the encoding for every size allows the behaviours of sizes 1 to 4.
//   - engines_test.go: each generated spec is decided by explicit search and by one other engine.
//   - tlc_test.go: explicit search and TLC see the same states, steps and verdicts, but for excuses_test.go.
//   - regression_test.go: each model under testdata has the verdict for which its folder is named.
//
// KINDUCT_SOAK=N runs N generated specs in place of a few, from the seed KINDUCT_SEED, and with TLA2TOOLS_JAR set
// has TLC check some too. A spec on which two sides disagree is shrunk, and printed with its seed.
package differential
