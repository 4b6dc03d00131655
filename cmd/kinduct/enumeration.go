package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"kinduct/internal/base/wholefile"
	"kinduct/internal/check"
	"kinduct/internal/cli/grid"
	"kinduct/internal/search/engine"
)

// workers is the value of --workers.
type workers struct{ n *int }

func (w workers) Type() string { return "int" }

func (w workers) String() string { return strconv.Itoa(*w.n) }

func (w workers) Set(text string) (err error) {
	if *w.n = 0; text == "auto" {
		return nil
	}
	n, err := strconv.ParseInt(text, 0, 0)
	if *w.n = int(n); err != nil {
		return errors.New("give a number, or auto")
	}
	return nil
}

func (f *checkFlags) enumerationFlags(cmd *cobra.Command) {
	flags, o := cmd.Flags(), &f.options.Enumeration
	flags.IntVar(&o.DiskMB, "disk", 0, "let enumeration write `MB` megabytes once --memory is used up; 0 is none (default half of what is free)")
	flags.StringVar(&o.Checkpoint, "checkpoint", "", "keep the run's state in `DIR`; the same command goes on from it")
	flags.BoolVar(&o.Coverage, "coverage", false, "enumerate or simulate, and show how often each action fired and what was never reached")
	flags.StringVar(&f.dump, "dump", "", "enumerate, and write the state graph to `FILE` for Graphviz")
	cmd.MarkFlagDirname("checkpoint")
}

// settleEnumeration checks those flags against the others.
func (f *checkFlags) settleEnumeration(cmd *cobra.Command, points grid.Grid) error {
	o := &f.options.Enumeration
	if o.DiskMB < 0 {
		return errors.New("--disk cannot be negative")
	} else if !cmd.Flags().Changed("disk") {
		o.DiskMB = engine.AutoDisk
	}
	flag := "--coverage"
	if f.dump != "" {
		flag = "--dump"
	} else if !o.Coverage {
		return nil
	}
	simulates := f.options.Engine == engine.Simulate && f.dump == ""
	switch {
	case !simulates && f.options.Engine != engine.Auto && f.options.Engine != engine.Explicit:
		return fmt.Errorf("%s needs every state: leave out --engine %s", flag, f.options.Engine)
	case o.Checkpoint != "":
		return fmt.Errorf("%s needs a whole search in one run: leave out --checkpoint", flag)
	case slices.ContainsFunc(points.Point(0), func(p check.Param) bool { return p.Min != p.Max }):
		return fmt.Errorf("%s needs one instance: give a number in the place of `any`", flag)
	}
	if !simulates {
		f.options.Engine = engine.Explicit
	}
	return nil
}

// startDump writes the file of --dump as the search goes. It is kept unless end is given an error.
func (f *checkFlags) startDump() (end func(error) error) {
	if f.dump == "" {
		return func(error) error { return nil }
	}
	lines, search := io.Pipe()
	f.options.Enumeration.Dump = search
	written := make(chan error)
	go func() {
		err := wholefile.Stream(f.dump, func(file io.Writer) error {
			_, err := io.Copy(file, io.MultiReader(strings.NewReader("digraph states {\n  node [shape=box]\n"), lines, strings.NewReader("}\n")))
			return err
		})
		lines.Close() // so that a search does not wait for a file that has failed
		written <- err
	}()
	return func(err error) error {
		search.CloseWithError(err)
		return <-written
	}
}
