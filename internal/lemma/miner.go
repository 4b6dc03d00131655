// Package lemma guesses invariants from samples of the reachable states. Given a state that is thought to be
// unreachable, it finds short quantified lemmas that hold on every sample and are false in that state. It uses no
// solver and proves nothing. docs/lemmas.md describes the lemmas that it can write.
package lemma

import (
	"context"
	"math/rand/v2"
	"slices"

	"kinduct/internal/core"
	"kinduct/internal/eval"
	"kinduct/internal/value"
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

	worlds    []*world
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

	terms        map[termKey]*term
	marks        map[*layout][]*term
	vocabularies map[varsKey]*vocabulary
	tables       map[tableKey]*table
	offered      map[string]bool

	work, maxWork int
}

// New makes a miner. The samples may be of several sizes, so that what is true of one size alone is not offered.
func New(model *core.Model, samples []Samples, options Options) *Miner {
	m := &Miner{
		model: model, effort: options.Effort, pace: options.Pace,
		terms: map[termKey]*term{}, marks: map[*layout][]*term{}, vocabularies: map[varsKey]*vocabulary{},
		tables: map[tableKey]*table{}, offered: map[string]bool{},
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
	m.predicates, m.functions = h.predicates, h.functions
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
	h := &harvest{sorter: m.sorter, seen: map[*core.Expr]bool{}}
	for _, c := range m.model.Constants {
		if e := core.ConstOf(c); !m.sorter.isMark(e) {
			h.domains = append(h.domains, e)
		}
	}
	for _, e := range exprs {
		h.inProperty = slices.ContainsFunc(m.model.Properties, func(p *core.Property) bool { return p.Always == e })
		h.walk(e, nil)
	}
	return h
}

func (m *Miner) findScopes(domains []*core.Expr) {
	m.findConstantScopes(domains)
	for _, t := range m.roots {
		m.findStateScopes(initial(t.expr), t.layout, func([]*term) *term { return t }, nil, nil)
	}
	for _, domain := range domains {
		if domain.Op == core.Range && domain.Level == core.StateLevel && domain.Args[1].Op != core.Len {
			if t := m.closed(domain); t.member != nil && !m.isCovered(t.member) {
				m.addStateScopes("k", []path{func([]*term) *term { return t }}, nil, t.member)
			}
		}
	}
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

// Work measures what the last Separate took. A million is a few tenths of a second.
func (m *Miner) Work() int { return m.work }

// maxBatch is the most lemmas that one state yields.
const maxBatch = 8

// Separate gives the cheapest lemmas that hold on all the samples and not in the state, or none if it finds none
// within its effort. It never gives the same lemma twice.
func (m *Miner) Separate(ctx context.Context, ev *eval.Evaluator, state core.State) []*core.Expr {
	return m.separate(ctx, m.newWorld(ev, state), 16+3*m.effort)
}

func (m *Miner) separate(ctx context.Context, w *world, maxCost int) []*core.Expr {
	m.work, m.maxWork = 0, 2_000_000<<(2*min(m.effort, 4))
	lists := m.variableLists(w, nil, 0, 5+min(m.effort, 3))
	searches := map[tableKey][]*search{}
	var lemmas []*core.Expr
	for cost := plainCost; cost <= maxCost && len(lemmas) == 0; cost++ {
		for tier := plainTier; tier <= pairedTier; tier++ {
			for _, vars := range lists {
				budget := cost - weightOf(vars)
				if budget < tier.leastCost() || tier > plainTier && weightOf(vars) > 4+m.effort {
					continue
				}
				if ctx.Err() != nil || m.work > m.maxWork || len(lemmas) >= maxBatch {
					return lemmas
				}
				key := tableKey{keyOf(vars), tier}
				if _, ok := searches[key]; !ok {
					searches[key] = m.searchesIn(w, vars, tier)
				}
				lemmas = m.collect(lemmas, searches[key], budget)
			}
		}
	}
	return lemmas
}

// collect runs the searches of one table.
func (m *Miner) collect(lemmas []*core.Expr, searches []*search, budget int) []*core.Expr {
	if m.pace != nil {
		m.pace()
	}
	for _, s := range searches {
		if c := s.run(budget); c != nil {
			m.offered[c.text] = true
			lemmas = append(lemmas, c.expr)
		}
	}
	return lemmas
}

// searchesIn starts a search for each different assignment. Two variables of one scope stand at different
// members, in order: a lemma with fewer variables serves where they are the same.
func (m *Miner) searchesIn(w *world, vars []*variable, tier tier) []*search {
	const maxSearches = 200
	t := m.tableOver(vars, tier)
	if tier != plainTier && t.words == t.plainWords {
		return nil
	}
	var searches []*search
	m.assignments(w, vars, func() {
		for i := 1; i < len(vars); i++ {
			if vars[i].scope == vars[i-1].scope && vars[i].at <= vars[i-1].at {
				return
			}
		}
		if len(searches) == maxSearches {
			return
		}
		row := t.row(w)
		m.work += len(t.atoms) / 16
		if !slices.ContainsFunc(searches, func(s *search) bool { return slices.Equal(s.target, row) }) {
			searches = append(searches, &search{Miner: m, table: t, target: row})
		}
	})
	return searches
}

// variableLists lists the ways to extend a list of variables, from a scope on, that a world has members for.
func (m *Miner) variableLists(w *world, vars []*variable, from, weight int) [][]*variable {
	lists := [][]*variable{vars}
	if len(vars) == min(maxVariables, 4+m.effort) {
		return lists
	}
	for _, s := range m.scopes[from:] {
		used := 0
		for _, v := range vars {
			if v.scope == s {
				used++
			}
		}
		if s.weight <= weight && used < len(s.membersIn(w)) {
			lists = append(lists, m.variableLists(w, append(slices.Clip(vars), s.variable(used)), s.id, weight-s.weight)...)
		}
	}
	slices.SortStableFunc(lists, func(a, b []*variable) int { return weightOf(a) - weightOf(b) })
	return lists
}

func weightOf(vars []*variable) (weight int) {
	for _, v := range vars {
		weight += v.weight
	}
	return weight
}

// Survey gives short lemmas with no state to aim at. It separates crossings of samples, which have the
// variables of one sample but for one from another, until they stop yielding anything new.
func (m *Miner) Survey(ctx context.Context) []*core.Expr {
	const maxCost, patience, maxLemmas = 6, 40, 60
	random := rand.New(rand.NewPCG(2, 2))
	var lemmas []*core.Expr
	var known []*term
	for misses := 0; misses < patience && len(lemmas) < maxLemmas && ctx.Err() == nil; misses++ {
		a, b := m.worlds[random.IntN(len(m.worlds))], m.worlds[random.IntN(len(m.worlds))]
		if a.ev != b.ev || len(a.state) == 0 {
			continue
		}
		w, i := m.newWorld(a.ev, slices.Clone(a.state)), random.IntN(len(a.state))
		w.state[i] = b.state[i]
		if slices.ContainsFunc(known, func(t *term) bool { return t.in(w) != value.Value(value.Bool(true)) }) {
			continue
		}
		for _, lemma := range m.separate(ctx, w, maxCost) {
			lemmas, known, misses = append(lemmas, lemma), append(known, &term{expr: lemma}), 0
		}
	}
	return lemmas
}
