package eval

// A formula is split into pieces that each read little of the state: Next through \/ and \E, a predicate through
// /\ and \A. A piece has an instance for each value of the names that are bound above it, and a leaf's instance has
// a tree of its results. The pieces are evaluated in the order of the whole, and so raise the same first error.

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/delta"
	"kinduct/internal/tla/value"
)

type pieceKind uint8

const (
	leaf       pieceKind = iota
	junction             // each of the parts in turn
	quantified           // parts[0] for each member of the domain, or parts[1] if those are too many
	guarded              // parts[1] if the predicate parts[0] holds
)

type piece struct {
	site
	role
	kind      pieceKind
	parts     []*piece // nil until the piece is split
	reads     reads
	variables uint64 // those that it reads, modulo 64
	salt      uint64 // a random number that stands for the piece

	cell         *cell
	domain       operand
	domainOf     reads
	direct       func() bool // the code of a leaf, once it is needed
	recording    func() bool
	stepless     [2]*result // the results FALSE and TRUE with no steps, which its instances share
	credit       int
	circle       *circle // of a conjunct, once it is looked for among those that held
	bit          uint64  // in that
	sleep, slept int     // evaluations for which the trees are passed over: still to go, and in all
}

// role says how a piece is compiled.
type role struct {
	label  *label // nil for a predicate
	naming bool   // the label may yet change, as in branch
	rest   []site // the conjuncts that follow
	guard  bool   // a predicate that is a part of an action
	whole  bool   // it is not to be split
}

type instance struct {
	*piece
	tree    delta.Tree[result]
	parts   []*instance          // of a quantifier: for the members of a domain that is the same in every state
	members map[uint64]*instance // for those of any other
	last    []*instance          // those for the domain that it had last
	lastOf  uint64               // the hash of that
	runs    int                  // so far, up to settledAfter
	outer   *instance
	member  value.Value // of the outer quantifier's domain
	ready   bool
}

// result is the truth of a predicate, or the steps of an action.
type result struct {
	holds bool
	work  int
	steps []recordedStep
}

func (k *cache) instantiate(p *piece, outer *instance, member value.Value) *instance {
	const bytes = 200
	k.reader.Size += bytes
	return &instance{piece: p, outer: outer, member: member}
}

// prepare is called before an instance is first run.
func (k *cache) prepare(in *instance) {
	if in.piece.parts == nil {
		k.split(in.piece)
	}
	if in.kind != quantified {
		for _, part := range in.piece.parts {
			in.parts = append(in.parts, k.instantiate(part, in, nil))
		}
	}
	in.ready = true
}

func (k *cache) split(p *piece) {
	c, e, r := k.direct.in(p.scope), p.expr, p.role
	c.count(e)
	k.pieces++
	p.parts, p.reads, p.credit, p.salt = []*piece{}, c.reads(e), tuning.RecordingCredit, value.Mix(k.pieces)
	for _, i := range p.reads.vars {
		p.variables |= 1 << (i % 64)
	}
	into := func(kind pieceKind, c env, r role, es ...*core.Expr) {
		for _, e := range es {
			p.kind, p.parts = kind, append(p.parts, &piece{site: site{e, c.scope}, role: r})
		}
	}
	again := func(c env, r role, e *core.Expr) {
		p.site, p.role = site{e, c.scope}, r
		k.split(p)
	}
	over, acts := core.Forall, r.label != nil
	if acts {
		over = core.Exists
	}
	switch fuel := tuning.ForkFuel; {
	case r.whole:
	case e.Op == core.Let:
		again(c.with(binding{defs: e.Defs}), r, e.Args[0])
	case r.naming && namesAction(e):
		r.label = &label{name: e.Def.Name, at: e.Def.Body, args: e.Args, caller: c}
		again(c.enter(e.Def, c.in(nil), e.Args), r, e.Def.Body)
	case r.naming && e.Op != core.Or && e.Op != over && k.ev.actionTable().mainConjunct(e, r.label.name) < 0:
		r.naming, r.label.action = false, k.ev.actionTable().index[r.label.name]
		again(c, r, e)
	case acts && !r.naming && !c.forks(e, &fuel):
	case e.Op == core.Call && !e.Def.Recursive && !e.Def.Substitute && !p.reads.fixed():
		def, home := c.callee(e)
		again(c.enter(def, home, e.Args), r, def.Body)
	case acts && e.Op == core.Or, !acts && e.Op == core.And:
		into(junction, c, r, e.Args...)
	case e.Op == over && e.Bound[0].Parts > 0: // binding a tuple can fail, even if the body has no pieces
		r.whole = true
		again(c, r, e)
	case e.Op == over && !c.reads(e.Args[0]).has(primes) && (acts || !c.reads(e.Args[0]).readsState()):
		inner, slot := c.bind(e.Bound[0])
		p.cell, p.domain, p.domainOf = slot, c.domain(e.Args[0]), c.reads(e.Args[0])
		into(quantified, inner, r, e.Args[1])
		r.whole = true
		into(quantified, c, r, e)
	case acts && e.Op == core.And:
		main := c.firstAction(e)
		if r.naming && main != k.ev.actionTable().mainConjunct(e, r.label.name) {
			return
		}
		var rest []site
		for _, conjunct := range e.Args[main+1:] {
			rest = append(rest, site{conjunct, c.scope})
		}
		if r.rest = append(rest, r.rest...); main == 0 {
			again(c, r, e.Args[0])
			return
		}
		into(guarded, c, role{guard: true, whole: true}, e.With(e.Args[:main]...))
		into(guarded, c, r, e.Args[main])
	}
}

// firstAction is the place of the first conjunct that can assign a variable, or -1.
func (c env) firstAction(e *core.Expr) int {
	return slices.IndexFunc(e.Args, func(conjunct *core.Expr) bool { return c.reads(conjunct).has(primes) })
}

// forks says that an action starts by choosing from a set that is a part of the state, as in \E m \in messages.
// Inside a named action nothing else is worth a split: one tree is quicker than several.
func (c env) forks(e *core.Expr, fuel *int) bool {
	if *fuel--; *fuel < 0 || !c.reads(e).has(primes) {
		return false
	}
	switch e, c := c.open(e); e.Op {
	case core.Exists:
		inner, _ := c.bind(e.Bound[0])
		return c.reads(e.Args[0]).readsState() || inner.forks(e.Args[1], fuel)
	case core.Or:
		return slices.ContainsFunc(e.Args, func(part *core.Expr) bool { return c.forks(part, fuel) })
	case core.And:
		main := c.firstAction(e)
		return main >= 0 && c.forks(e.Args[main], fuel)
	}
	return false
}

// compile makes the code of a leaf. That of an action calls finish for each step.
func (p *piece) compile(c env, finish step) func() bool {
	c = c.in(p.scope)
	switch {
	case p.guard:
		return c.conjunction(p.expr.Args, func() bool { return true })
	case p.label == nil:
		return c.test(p.expr)
	}
	for _, conjunct := range slices.Backward(p.rest) {
		finish = c.in(conjunct.scope).act(conjunct.expr, finish)
	}
	if p.naming {
		return c.branch(p.expr, p.label, finish)
	}
	return c.act(p.expr, func() bool {
		c.search.label = p.label
		return finish()
	})
}

// bind gives the names above an instance their values, the outermost first.
func (in *instance) bind() {
	if in.outer != nil {
		if in.outer.bind(); in.member != nil {
			in.outer.cell.set(in.member)
		}
	}
}

// bodies gives the instances that stand for a quantifier in this state.
func (k *cache) bodies(in *instance) []*instance {
	if in.parts != nil {
		return in.parts
	}
	if len(in.domainOf.cells) > 0 {
		in.bind()
	}
	k.loadDirect()
	set, listed := in.domain.get().(*value.Set)
	if !listed || set.Len() > tuning.WidestSplit || !value.IsPlain(set) {
		in.parts = []*instance{k.instantiate(in.piece.parts[1], in, nil)}
		return in.parts
	}
	if value.Hash(set) == in.lastOf {
		return in.last
	}
	if in.members == nil {
		in.members = map[uint64]*instance{}
	}
	in.last, in.lastOf = in.last[:0], value.Hash(set)
	for _, member := range set.Elems() {
		hash := value.Hash(member)
		body := in.members[hash]
		if body == nil {
			body = k.instantiate(in.piece.parts[0], in, member)
			in.members[hash] = body
		}
		in.last = append(in.last, body)
	}
	if !in.domainOf.readsState() {
		in.parts, in.members = append([]*instance{}, in.last...), nil
	}
	return in.last
}
