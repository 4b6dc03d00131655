package explicit

import (
	"slices"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/value"
)

// A fingerprint is a sum with a term for each variable, so that of a successor follows from the few that change.
// Under SYMMETRY there is such a sum for each permutation, and the least counts. A VIEW that is a tuple of variables
// only leaves terms out; any other is evaluated, and takes the place of the state.

// variableSalt is an arbitrary constant, which keeps the terms of different variables apart.
const variableSalt = 0x9e6c63d0676a9a99

func term(variable int, hash uint64) uint64 { return value.Mix(hash + uint64(variable+1)*variableSalt) }

// fingerprinter gives states that count as one the same fingerprint.
type fingerprinter struct {
	ev     *eval.Evaluator
	hidden []bool         // by variable
	view   *eval.Compiled // nil unless it must be evaluated
	orbits *orbits        // nil for no symmetry

	// Of the loaded state: for each variable and then for their sum, a word for each permutation.
	terms, sums []uint64
	hashes      []uint64 // of its variables
	scratch     []uint64
	next        core.State
}

func newFingerprinter(ev *eval.Evaluator, g *group, room int) *fingerprinter {
	variables, width := len(ev.Instance().Variables), 1
	f := &fingerprinter{ev: ev, hidden: make([]bool, variables), hashes: make([]uint64, variables), next: make(core.State, variables)}
	if g != nil {
		f.orbits, width = newOrbits(g, room), len(g.images)
	}
	f.terms, f.sums, f.scratch = make([]uint64, variables*width), make([]uint64, width), make([]uint64, width)
	if view := ev.Instance().View; view != nil {
		if f.hidden = slices.Repeat([]bool{true}, variables); !f.show(view) {
			f.view = ev.Compile(view)
		}
	}
	return f
}

// show says whether e is a nest of tuples of variables, and if so has uncovered them.
func (f *fingerprinter) show(e *core.Expr) bool {
	switch {
	case e.Op == core.VarRef:
		f.hidden[e.Var.Index] = false
		return true
	case e.Op == core.Call && len(e.Args) == 0 && !e.Def.Recursive:
		return f.show(e.Def.Body)
	}
	return e.Op == core.Tuple && !slices.ContainsFunc(e.Args, func(part *core.Expr) bool { return !f.show(part) })
}

// load gives the fingerprint of a state, and prepares for those of its successors.
func (f *fingerprinter) load(state core.State) (uint64, error) {
	if f.view != nil {
		return f.ofView(state)
	}
	for i, v := range state {
		// Consecutive states have much in common. Before the first, all the terms are zero.
		if hash := value.Hash(v); !f.hidden[i] && (hash != f.hashes[i] || hash == 0) {
			f.hashes[i] = hash
			if f.orbits == nil {
				f.sums[0] += term(i, hash) - f.terms[i]
				f.terms[i] = term(i, hash)
				continue
			}
			terms := f.terms[i*len(f.sums):]
			for p, term := range f.termsOf(i, v) {
				f.sums[p] += term - terms[p]
				terms[p] = term
			}
		}
	}
	return least(f.sums), nil
}

// after gives the fingerprint of a successor of the loaded state.
func (f *fingerprinter) after(state core.State, step *eval.Successor) (uint64, error) {
	if f.view != nil {
		step.Build(state, f.next)
		return f.ofView(f.next)
	}
	if f.orbits == nil {
		sum := f.sums[0]
		for i := range step.Changes {
			if c := &step.Changes[i]; !f.hidden[c.Variable] {
				sum += term(c.Variable, c.Hash) - f.terms[c.Variable]
			}
		}
		return spread(sum), nil
	}
	sums := f.sums
	for i := range step.Changes {
		c := &step.Changes[i]
		if f.hidden[c.Variable] || c.Hash == f.hashes[c.Variable] {
			continue
		}
		after := f.orbits.cached(term(c.Variable, c.Hash))
		if after == nil {
			after = f.termsOf(c.Variable, c.Value())
		}
		before, sum, into := f.terms[c.Variable*len(after):][:len(after)], sums[:len(after)], f.scratch[:len(after)]
		for p := range after {
			into[p] = sum[p] + after[p] - before[p]
		}
		sums = into
	}
	return least(sums), nil
}

// termsOf gives a variable's term under each permutation. They are cached under its term with none.
func (f *fingerprinter) termsOf(variable int, v value.Value) []uint64 {
	key := term(variable, value.Hash(v))
	if terms := f.orbits.cached(key); terms != nil {
		return terms
	}
	terms := f.orbits.compute(v)
	for p, image := range terms {
		terms[p] = term(variable, image)
	}
	return f.orbits.keep(key, terms)
}

func (f *fingerprinter) ofView(state core.State) (uint64, error) {
	v, err := f.view.Plain(state, nil)
	switch {
	case err != nil:
		return 0, err
	case f.orbits != nil:
		return least(f.orbits.of(v)), nil
	}
	return spread(value.Hash(v)), nil
}

func least(sums []uint64) uint64 { return spread(slices.Min(sums)) }

// spread makes a fingerprint of a sum. The least of many is small, and the set needs all the bits to be random.
// The values 0 and 1 are kept for "none".
func spread(sum uint64) uint64 { return max(value.Mix(sum), 2) }

// isWithin says that a step stays within the constraints, and leads to a fingerprint that has the wanted bits.
func (f *fingerprinter) isWithin(before, next core.State, wanted, bits uint64) bool {
	if fingerprint, err := f.load(next); err != nil || (fingerprint^wanted)&bits != 0 {
		return false
	}
	inside, _ := f.ev.InModel(before, next)
	return inside
}
