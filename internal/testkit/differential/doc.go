// Package differential has no code, only the tests that hold the symbolic side of kinduct against the concrete one.
//
//   - operators_test.go: each operator, on symbolic arguments pinned to all small values.
//   - steps_test.go: on generated and corpus models, the encoding allows exactly the evaluator's steps.
//   - abstract_test.go: the encoding for every size allows the behaviours of sizes 1 to 4.
//   - engines_test.go: the engines agree on generated specs, for one size, for every size, and under fairness.
//   - regression_test.go: each model under testdata has the verdict for which its folder is named.
//
// KINDUCT_SOAK=N runs N generated specs in place of a few, from the seed KINDUCT_SEED, and with TLA2TOOLS_JAR set
// has TLC check some too. A spec on which two sides disagree is shrunk, and printed with its seed.
package differential
