package eval

// An enumeration asks the same questions of millions of states that differ in a few parts. A cache answers them from
// the trees of its pieces (piece.go), which it grows by recording evaluations (recording.go).

import (
	"math"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/delta"
	"kinduct/internal/tla/value"
)

type cache struct {
	ev     *Evaluator
	reader *delta.Reader
	room   int // bytes
	roots  []*instance
	wholes []*piece // the roots, never to be split
	pieces uint64

	direct, recording env
	state             core.State
	loaded            bool // into the direct frame
	loads, age        int  // in all, and since the cache was emptied
	off               bool

	// What ends a step in each frame, and the steps that the recording has found.
	finishDirect, finishRecording step
	recorded                      []recordedStep
}

func (ev *Evaluator) newCache(room int) *cache {
	k := &cache{ev: ev, room: room, reader: delta.NewReader(len(ev.instance.Variables)), direct: ev.newEnv(), recording: ev.newEnv()}
	k.recording.now.recorder = &recorder{Reader: k.reader, kept: make(core.State, len(ev.instance.Variables))}
	k.empty()
	return k
}

// add makes a root. A formula that has effects, or draws random values, is always evaluated.
func (k *cache) add(e *core.Expr, r role) int {
	whole := &piece{site: site{expr: e}, role: r}
	whole.whole, r.whole = true, k.direct.reads(e).has(prints) || k.ev.Reached != nil
	k.wholes = append(k.wholes, whole)
	k.roots = append(k.roots, k.instantiate(&piece{site: site{expr: e}, role: r}, nil, nil))
	return len(k.roots) - 1
}

func (k *cache) empty() {
	k.reader.Reset()
	kept := k.recording.now.recorder.kept
	for i := range kept {
		kept[i] = value.Promised(promise{k.reader.Patch(i)})
	}
	for i, root := range k.roots {
		p := root.piece
		if k.off {
			p = k.wholes[i]
		}
		k.roots[i] = k.instantiate(p, nil, nil)
	}
	k.age = 0
}

func (k *cache) load(state core.State) {
	if k.reader.Size > k.room && !k.off {
		k.off = k.age < tuning.ShortestCacheLife
		k.empty()
	}
	k.state, k.loaded = state, false
	k.loads++
	k.age++
	k.reader.Load(state)
}

func (k *cache) loadDirect() {
	if !k.loaded {
		k.direct.now.load(k.state)
		k.direct.next.load(nil)
		k.loaded = true
	}
}

// lookUp gives the result of a leaf, or nil if it is to be evaluated directly.
func (k *cache) lookUp(in *instance) *result {
	p := in.piece
	if p.sleep > 0 {
		p.sleep--
		return nil
	}
	if r := in.tree.Find(k.reader); r != nil {
		p.credit += r.work
		return r
	}
	if k.loads <= tuning.CacheAfter || k.off || p.reads.has(prints) || k.reader.Size > k.room {
		return nil
	}
	if p.credit = min(p.credit, tuning.RecordingCredit); p.credit > 0 {
		p.credit -= tuning.RecordingCost
		return k.record(in)
	}
	if p.credit -= tuning.MissCost; p.credit < -tuning.RecordingCredit/8 {
		p.slept = min(max(2*p.slept, tuning.ShortestSleep), tuning.LongestSleep)
		p.sleep, p.credit = p.slept, tuning.RecordingCredit/4
	}
	return nil
}

// record returns nil if the evaluation fails: errors are for the direct code to raise.
func (k *cache) record(in *instance) *result {
	const bytes = 112
	p, c := in.piece, k.recording
	c.now.forget()
	c.next.load(nil)
	k.reader.Record()
	k.recorded = nil
	r, before := &result{}, k.ev.work
	err := k.ev.attempt(func() {
		if in.bind(); p.recording == nil {
			p.recording = p.compile(c, k.finishRecording)
		}
		r.holds = p.recording()
	})
	if err != nil || p.label != nil && r.holds { // an action ends early if it has too many steps to keep
		p.credit = min(p.credit, -tuning.RecordingCredit)
		return nil
	}
	r.steps, r.work = k.recorded, int(k.ev.work-before)+k.reader.Noted()+tuning.StepWork*len(k.recorded)
	if shared := p.stepless[boolIndex(r.holds)]; shared != nil && r.steps == nil {
		shared.work = (7*shared.work + r.work + 4) / 8
		r = shared
	} else if k.reader.Size += bytes; r.steps == nil {
		p.stepless[boolIndex(r.holds)] = r
	}
	in.tree.Add(k.reader, r)
	return r
}

func boolIndex(b bool) int {
	if b {
		return 1
	}
	return 0
}

// evaluate runs the direct code of a leaf.
func (k *cache) evaluate(in *instance) bool {
	k.loadDirect()
	k.ev.tick()
	if in.bind(); in.direct == nil {
		in.direct = in.compile(k.direct, k.finishDirect)
	}
	return in.direct()
}

func (k *cache) holds(in *instance) bool {
	if !in.ready {
		k.prepare(in)
	}
	if in.kind == leaf {
		if r := k.lookUp(in); r != nil {
			return r.holds
		}
		return k.evaluate(in)
	}
	parts := in.parts
	if parts == nil {
		parts = k.bodies(in)
	}
	for _, part := range parts {
		if !k.holds(part) {
			return false
		}
	}
	return true
}

// Predicates evaluates state predicates in one state after another. It trusts that values with one hash are equal.
type Predicates struct {
	*cache
	held    *[heldSlots]heldEntry // nil in a short search
	circles []*circle
	changed uint64 // a set of variables, modulo 64
}

const everyVariable = math.MaxUint64

// Predicates makes a cache of about so many bytes.
func (ev *Evaluator) Predicates(room int) *Predicates { return &Predicates{cache: ev.newCache(room)} }

// Add gives the number by which Holds knows a predicate.
func (p *Predicates) Add(e *core.Expr) int { return p.add(e, role{}) }

// Load turns to a state, which must not change while it is asked about.
func (p *Predicates) Load(state core.State) {
	p.changed = everyVariable
	if p.load(state); p.loads == 4*tuning.CacheAfter {
		p.held = new([heldSlots]heldEntry)
	}
}

// LoadSuccessor is Load for the end of a step, if the predicates that will be asked about hold at its start.
func (p *Predicates) LoadSuccessor(next core.State, step *Successor) {
	p.Load(next)
	p.changed = 0
	for i := range step.Changes {
		p.changed |= 1 << (step.Changes[i].Variable % 64)
	}
}

// Holds evaluates a predicate.
func (p *Predicates) Holds(predicate int) (holds bool, err error) {
	defer p.ev.catch(p.ev.mark(), &err)
	p.ev.tick()
	return p.conjunct(p.roots[predicate]), nil
}

func (p *Predicates) conjunct(in *instance) bool {
	if !in.ready {
		p.prepare(in)
	}
	if p.changed != everyVariable && p.changed&in.variables == 0 && !in.reads.has(prints) {
		return true
	}
	if in.kind == junction {
		for _, part := range in.parts {
			if !p.conjunct(part) {
				return false
			}
		}
		return true
	}
	if p.held == nil || len(in.reads.vars) == len(p.state) || in.reads.has(prints) {
		return p.holds(in)
	}
	return p.holdsAgain(in)
}
