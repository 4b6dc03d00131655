package main

import (
	"slices"
)

// published names the models of the corpus's suite of real systems that take TLC longest.
var published = []string{"RaftMerge", "ResolvedTS", "NeonStatic", "VlRaft", "FPaxos", "Dbft"}

func (b *bench) enumeration() section {
	s := section{text: "`--engine explicit` on published specs of real systems. Bytes a state is the peak of all that grows with the states " +
		"(fingerprints, history, encoded queue and, for ResolvedTS, the graph for liveness), as `--stats` gives it. " +
		"The caches and the program come on top, and are in the MB."}
	subjects := b.suite("industry-explicit", func(c corpusCase) bool { return slices.Contains(published, c.Name) })
	flags := []string{"--engine", "explicit", "--stats"}
	s.findMean(s.beside(b, subjects, flags...), "of real systems")
	s.table[0] = append(s.table[0], "bytes a state", "1 worker: s", "gain from more")
	for i, subject := range subjects {
		ours, alone := b.kinduct("check", subject, flags...), b.kinduct("check", subject, append(flags, "--workers", "1")...)
		s.table[i+1] = append(s.table[i+1], number(float64(ours.stored)/float64(max(ours.states, 1))), alone.time(), number(speedUp(ours, alone)))
	}
	return s
}
