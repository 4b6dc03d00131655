package main

import (
	"context"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"kinduct/internal/base/wholefile"
	"kinduct/internal/check"
	"kinduct/internal/cli/certificate"
	"kinduct/internal/cli/grid"
	"kinduct/internal/cli/report"
)

// evidence writes the files of --trace and --certificate.
type evidence struct {
	traceFile, certificateDir string
	strictTrace               bool
	// traced is the point of the trace in the file. Of many, the least point's stays.
	traced *grid.Point
}

func (e *evidence) writeTrace(result *check.Result) error {
	p := result.Decisive()
	if e.traceFile == "" || p == nil || p.Trace == nil || result.RuledOut {
		return nil
	}
	point := grid.Point(result.Params)
	if e.traced != nil && slices.CompareFunc(*e.traced, point, func(a, b check.Param) int { return a.Min - b.Min }) <= 0 {
		return nil
	}
	e.traced = &point
	marshal := p.Trace.MarshalJSON
	if e.strictTrace {
		marshal = p.Trace.MarshalStrict
	}
	data, err := marshal()
	if err == nil {
		data, err = json.MarshalIndent(json.RawMessage(data), "", "  ")
	}
	if err != nil {
		return err
	}
	return wholefile.Write(e.traceFile, append(data, '\n'))
}

// writeCertificate returns nil if none was asked for, or if nothing was proved.
func (e *evidence) writeCertificate(ctx context.Context, folder string, result *check.Result) (*certificate.Certificate, error) {
	if e.certificateDir == "" {
		return nil, nil
	}
	// What was proved is handed over even if the run's time is up.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	proof, err := certificate.New(ctx, result)
	if proof == nil || err != nil {
		return nil, err
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, err
	}
	for name, text := range proof.Files {
		if err := wholefile.Write(filepath.Join(folder, name), []byte(text)); err != nil {
			return nil, err
		}
	}
	return proof, nil
}

// keeper returns the function that keeps the evidence of each point of a sweep or a comparison.
func (e *evidence) keeper(ctx context.Context) func(*check.Result) error {
	return func(result *check.Result) error {
		if err := e.writeTrace(result); err != nil {
			return err
		}
		folder := strings.ReplaceAll(grid.Point(result.Params).String(), " ", ",")
		_, err := e.writeCertificate(ctx, filepath.Join(e.certificateDir, folder), result)
		return err
	}
}

// explainCertificate prints the commands that check a certificate.
func (f *checkFlags) explainCertificate(p *report.Printer, spec string, proof *certificate.Certificate) {
	if proof == nil {
		p.Linef("No certificate was written, since the solver proved nothing.")
		return
	}
	module := filepath.Join(f.certificateDir, proof.Module)
	folders, again := f.commandFor(module, spec, f.config.Params)
	p.Linef("\nThe certificate is in %s. Three ways to check it:", f.certificateDir)
	p.Linef("  %s", report.Command(append(again, "--engine", "induction", "--lemma", proof.Invariant, "--no-infer")...))
	p.Linef(`  for f in %s/*.smt2; do z3 "$f"; done`, report.Command(filepath.Clean(f.certificateDir)))
	p.Linef(`  java %s -cp "$TLA2TOOLS_JAR" tlc2.TLC %s`,
		report.Command("-DTLA-Library="+strings.Join(folders, string(os.PathListSeparator))), report.Command(module))
}

// commandFor gives the folders that a module which extends the spec needs, and the command that checks it.
func (f *checkFlags) commandFor(module, spec string, params []check.Param) (folders, command []string) {
	folders, command = append([]string{filepath.Dir(spec)}, f.config.Include...), []string{"kinduct", "check", module}
	for _, folder := range folders {
		command = append(command, "-I", folder)
	}
	for _, param := range params {
		flag := "--const"
		if param.IsSize {
			flag = "--size"
		}
		command = append(command, flag, param.String())
	}
	return folders, command
}

// explainLemmas prints the command that goes on from saved lemmas.
func (f *checkFlags) explainLemmas(p *report.Printer, result *check.Result, spec, folder string, saved *certificate.Module) {
	module, config := filepath.Join(folder, saved.Name+".tla"), result.Model.Config
	_, again := f.commandFor(module, spec, config.Params)
	if file := result.Model.Core.ModelFile; file != nil {
		again = append(again, "--config", file.Path)
	}
	repeat := func(flag string, values []string) {
		for _, v := range values {
			again = append(again, flag, v)
		}
	}
	repeat("--inv", config.Invariants)
	repeat("--property", config.Properties)
	repeat("--lemma", config.Lemmas)
	repeat("--measure", config.Measures)
	for _, name := range slices.Sorted(maps.Keys(config.Constants)) {
		again = append(again, "--const", name+"="+config.Constants[name])
	}
	if config.NoConstraint {
		again = append(again, "--no-constraint")
	}
	if config.NoDeadlock {
		again = append(again, "--no-deadlock")
	}
	p.Linef("\nThe lemmas are in %s. To go on from them:\n  %s", module, report.Command(append(again, report.LemmaFlags(saved)...)...))
}
