// Bench measures kinduct beside TLC and rewrites docs/performance.md and the README's figures. Run it from the
// top of the checkout, as `make bench` does. A group that is not run keeps its section of the page.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"strings"
	"time"
)

// group is one section of the page.
type group struct {
	name, title string
	needsCorpus bool
	run         func(*bench) section
}

var groups = []group{
	{"default", "The default engine beside TLC", false, (*bench).defaultEngine},
	{"sizes", "Large sizes, every size, and sweeps", false, (*bench).sizes},
	{"growth", "Time against size", false, (*bench).growth},
	{"explicit", "The explicit engine beside TLC", false, (*bench).explicitEngine},
	{"enumeration", "Enumeration of published specs", true, (*bench).enumeration},
	{"protocols", "Protocols proved for every size", true, (*bench).protocols},
	{"sources", "What each source of candidates wins", true, (*bench).sources},
	{"portfolio", "The default engine beside its parts", true, (*bench).portfolio},
	{"certificates", "Certificates", true, (*bench).certificates},
	{"kernel", "What the kernel costs", false, (*bench).kernel},
	{"given", "A given invariant", true, (*bench).given},
	{"temporal", "Liveness by enumeration", true, (*bench).temporal},
	{"loading", "Loading large specs", false, (*bench).loading},
}

func main() {
	log.SetFlags(0)
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	var names []string
	for _, g := range groups {
		names = append(names, g.name)
	}
	b := &bench{measured: map[string]figure{}}
	chosen := flag.String("groups", strings.Join(names, ","), "the groups to run")
	dry := flag.Bool("n", false, "print the figures, and change no file")
	flag.StringVar(&b.binary, "kinduct", "bin/kinduct", "the program to measure")
	flag.StringVar(&b.corpus, "corpus", "../shared/corpus", "the folder of the test corpus, if there is one")
	flag.IntVar(&b.runs, "runs", 5, "the most runs of each command")
	flag.DurationVar(&b.patience, "patience", 3*time.Second, "repeat a command only until its runs have taken this long")
	flag.DurationVar(&b.timeout, "timeout", 30*time.Second, "the time limit of one run; TLC gets three times as long")
	flag.IntVar(&b.workers, "workers", 2, "the workers of both checkers")
	flag.BoolVar(&b.quick, "quick", false, "in the groups sources, portfolio and certificates, take only a few cases of each suite")
	flag.Func("only", "in those groups, take only the cases whose suite/name matches this `regexp`", func(text string) (err error) {
		b.only, err = regexp.Compile(text)
		return err
	})
	flag.Parse()
	wanted := strings.Split(*chosen, ",")
	for _, name := range wanted {
		if !slices.Contains(names, name) {
			return fmt.Errorf("there is no group %q: choose from %v", name, names)
		}
	}
	if _, err := os.Stat(b.corpus); err != nil {
		b.corpus = ""
	}
	var stop context.CancelFunc
	b.ctx, stop = signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	for _, g := range groups {
		if !slices.Contains(wanted, g.name) {
			continue
		}
		if g.needsCorpus && b.corpus == "" {
			log.Printf("%s: skipped, since there is no corpus", g.name)
			continue
		}
		s := g.run(b)
		if b.err != nil {
			return b.err
		}
		if *dry {
			fmt.Println(s.markdown(g, b.setting(g)))
		} else if err := errors.Join(publish("docs", g, s, b.setting(g)), announce("README.md", g, s)); err != nil {
			return err
		}
	}
	return nil
}
