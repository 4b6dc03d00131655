// Package meaning tests what whole specs mean: each case of testdata gets its verdict from the evaluator and from
// the solver, with every source position erased. With KINDUCT_SOAK and TLA2TOOLS_JAR set, TLC is asked too.
//
// A file starts with the modules that its cases share, then the text with which each root module starts, and
// after CONFIG that with which each model file starts. A case is
//
//	@ name: verdict, then perhaps "; TLC: verdict" or "; solver: verdict" where those differ
//	the rest of the root module
//	CONFIG the model file, if it is not the default
package meaning
