// Package lemma guesses invariants from samples of the reachable states. Given a state that is thought to be
// unreachable, it finds short quantified lemmas that hold on every sample and are false in that state. It uses no
// solver and proves nothing. docs/lemmas.md describes the lemmas that it can write.
package lemma

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/value"
)

// Samples are reachable states of one instance, at least one.
type Samples struct {
	Evaluator *eval.Evaluator
	States    []core.State
}

// Options steer a Miner.
type Options struct {
	// Effort, from 0, widens the lemmas and the time that is spent on one state.
	Effort int
	// Facts are closed predicates that may be invariants, and whose parts may be of use in others.
	Facts []*core.Expr
	// Pace, if set, is called every so often.
	Pace func()
}

// Miner finds lemmas. It is used by one goroutine, and so are the evaluators of its samples.
type Miner struct {
	model  *core.Model
	effort int
	pace   func()
	sorter *sorter
	isOn   map[tuning.Source]bool

	worlds    []*world
	avoided   []*world // by the quest at hand
	instances []*world // one world of each
	lastWorld int

	roots        []*term // the state variables, and the spec's terms that have no holes
	facts        []*term
	constants    []*term
	constantSets []*term
	families     []*term
	scopes       []*scope
	quorums      []*quorum
	predicates   []*pattern
	functions    []*pattern
	numerals     []*core.Expr // the numbers over 1 that the spec has

	terms        map[termKey]*term
	marks        map[*layout][]*term
	vocabularies map[varsKey]*vocabulary
	tables       map[tableKey]*table
	sheets       map[varsKey]*sheet
	offered      map[string]*clause
	generations  map[string]int // how many preconditions in a row each lemma is
	reserve      []*candidate

	scratch
	work, maxWork int
}

// New makes a miner. The samples may be of several sizes, so that what is true of one size alone is not offered.
func New(model *core.Model, samples []Samples, options Options) *Miner {
	m := &Miner{
		model: model, effort: options.Effort, pace: options.Pace,
		terms: map[termKey]*term{}, marks: map[*layout][]*term{}, vocabularies: map[varsKey]*vocabulary{},
		tables: map[tableKey]*table{}, generations: map[string]int{}, sheets: map[varsKey]*sheet{}, offered: map[string]*clause{},
	}
	m.isOn = map[tuning.Source]bool{}
	for _, source := range tuning.Sources {
		m.isOn[source] = source.IsOn()
	}
	for _, group := range samples {
		m.instances = append(m.instances, m.newWorld(group.Evaluator, group.States[0]))
		m.Add(group.Evaluator, group.States...)
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(m.worlds), func(i, j int) { m.worlds[i], m.worlds[j] = m.worlds[j], m.worlds[i] })
	h := m.read(options.Facts)
	for _, v := range model.Variables {
		t := &term{expr: core.Ref(v), layout: &layout{sort: sortAt(m.sorter.variables, v)}}
		for _, group := range samples {
			t.walk(func(l *layout) { l.domain = nil })
			for i, state := range group.States {
				if i == 0 || state[v.Index] != group.States[i-1][v.Index] {
					t.observe(state[v.Index])
				}
			}
		}
		m.roots = append(m.roots, t)
	}
	m.findScopes(h.domains)
	m.findQuorums(h.thresholds)
	m.predicates, m.functions, m.numerals = h.predicates, h.functions, h.numerals
	for _, p := range m.functions {
		if len(p.holes) == 0 && m.sample(p) {
			m.roots = append(m.roots, m.filled(p))
		}
	}
	for _, fact := range options.Facts {
		m.facts = append(m.facts, &term{expr: fact})
	}
	return m
}

// read finds the sorts and the patterns of the spec.
func (m *Miner) read(facts []*core.Expr) *harvest {
	ev := m.instances[0].ev
	m.sorter = newSorter(func(e *core.Expr) value.Value {
		if e.Op == core.Lit {
			return e.Value
		}
		v, _ := ev.Value(e) // nil, if it has none
		return v
	})
	var exprs []*core.Expr
	for _, p := range m.model.Properties {
		exprs = append(exprs, p.Always, p.Step)
	}
	exprs = slices.Concat(exprs, []*core.Expr{m.model.Next, m.model.Init, m.model.Constraint}, facts)
	exprs = slices.DeleteFunc(exprs, func(e *core.Expr) bool { return e == nil })
	for _, e := range exprs {
		m.sorter.of(e)
	}
	h := &harvest{sorter: m.sorter, seen: map[*core.Expr]bool{}, unfolded: map[*core.Expr]bool{}}
	for _, c := range m.model.Constants {
		if e := core.ConstOf(c); !m.sorter.isMark(e) {
			h.domains = append(h.domains, e)
		}
	}
	for _, e := range exprs {
		if body := m.sorter.body(e); body != nil {
			h.seen[e] = true // a whole Init or property makes no atom
		}
		h.inProperty = slices.ContainsFunc(m.model.Properties, func(p *core.Property) bool { return p.Always == e })
		h.walk(cmp.Or(m.sorter.body(e), e), nil)
	}
	return h
}

func (m *Miner) findScopes(domains []*core.Expr) {
	m.findConstantScopes(domains)
	for _, t := range m.roots {
		m.findStateScopes(initial(t.expr), t.layout, func([]*term) *term { return t }, nil, nil)
	}
	for _, domain := range domains {
		if domain.Op == core.Range && domain.Level == core.StateLevel && !hasLength(domain) {
			if t := m.closed(domain); t.member != nil && !m.isCovered(t.member) {
				m.addStateScopes("k", []path{func([]*term) *term { return t }}, nil, t.member)
			}
		}
	}
}

// hasLength says that a range ends near the length of a sequence, whose indexes are a scope already.
func hasLength(e *core.Expr) (found bool) {
	core.Walk(e, func(e *core.Expr) bool {
		found = found || e.Op == core.Len
		return !found
	})
	return found
}

// isCompared says that the spec compares a sort with a constant, or keeps it in the state.
func (m *Miner) isCompared(s *sort) bool { return len(s.root().marks) > 0 || m.occurs(s) }

func (m *Miner) newWorld(ev *eval.Evaluator, state core.State) *world {
	m.lastWorld++
	return &world{id: m.lastWorld, ev: ev, state: state}
}

// Add adds samples: no lemma that is found from now on is false in them.
func (m *Miner) Add(ev *eval.Evaluator, states ...core.State) {
	for _, state := range states {
		m.worlds = append(m.worlds, m.newWorld(ev, state))
	}
}
