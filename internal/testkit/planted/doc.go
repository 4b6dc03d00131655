// Package planted has no code, only the test that a fault in the encoder gives no false proof.
//
// It builds one copy of the command in which a variable of the environment switches on any of the faults, and can
// switch off the kernel's audit. Each fault comes with a false invariant, which is violated only after a thousand
// steps: too late for a sample to show it. With the fault and no audit it must be proved, or the case tests nothing.
// With the audit, the proof must be refused. The build takes long, so only a soak does it.
package planted
