package eval

// A costly expression often reads only a small part of the state, and meets the same part again and again.
// Each has a direct-mapped table from the values that it reads to its result. The table grows while it
// misses, and if it still saves less work than it costs, it is dropped for a time that grows.
//
// An argument such as votes[n] takes far fewer values than the variables that it reads. If the first
// evaluations all needed it, it is evaluated beforehand and stands in the key for those variables. That is
// not done around an ENABLED, which may prime the argument: its value now says nothing of its value then.

import (
	"maps"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

const (
	memoMaxKeys = 12
)

type memo[T any] struct {
	env
	expr    *core.Expr
	compute func() T

	warmUps   int
	arguments map[*core.Local]*thunk // those that every warm-up needed
	forced    []*thunk
	inputs    []*value.Value

	rows []memoRow[T]
	keys []value.Value // len(inputs) for each row

	hits, misses, missWork uint64 // since the last review
	sleep, nextSleep       int
}

type memoRow[T any] struct {
	hash   uint64
	result T
}

// remember wraps the code of e in a memo, if its result follows from values that can be read with no evaluation.
func remember[T any](c env, e *core.Expr, compute func() T) func() T {
	r := c.reads(e)
	keys := len(r.cells) + len(r.vars)
	if r.has(primes|prints|unkeyed) || r.has(substitutes) && len(c.standIns) > 0 || keys == 0 || keys > memoMaxKeys {
		return compute
	}
	m := &memo[T]{env: c, expr: e, compute: compute, nextSleep: 1 << 16}
	return func() T {
		switch {
		case m.sleep > 0:
			m.sleep--
			return compute()
		case m.warmUps < tuning.MemoWarmUp:
			return m.warmUp()
		}
		return m.get()
	}
}

func (m *memo[T]) warmUp() T {
	result := m.compute()
	if m.warmUps++; m.warmUps == 1 && !m.reads(m.expr).has(enables) {
		m.arguments = map[*core.Local]*thunk{}
		for _, local := range m.ev.analysis.of(m.expr).locals {
			if b := m.scope.find(local); b != nil && b.expr != nil && !b.self && m.thunks[b.site] != nil {
				m.arguments[local] = m.thunks[b.site]
			}
		}
	}
	maps.DeleteFunc(m.arguments, func(local *core.Local, t *thunk) bool {
		if !t.fresh() || !value.IsPlain(t.last) {
			return true
		}
		// A guard follows every branch of a predicate, and may fail in one that its value did not need.
		return t.last.Kind() == value.KindBool && m.reads(core.Use(local)).has(branches)
	})
	if m.warmUps == tuning.MemoWarmUp {
		m.chooseInputs()
	}
	return result
}

func (m *memo[T]) chooseInputs() {
	m.forced, m.inputs = nil, nil
	all := m.ev.analysis.of(m.expr)
	others := &facts{vars: all.vars}
	for _, local := range all.locals {
		if t := m.arguments[local]; t != nil {
			m.forced, m.inputs = append(m.forced, t), append(m.inputs, &t.last)
		} else {
			others.locals = append(others.locals, local)
		}
	}
	r := m.resolve(others)
	for _, slot := range r.cells {
		m.inputs = append(m.inputs, &slot.value)
	}
	for _, i := range r.vars {
		m.inputs = append(m.inputs, &m.now.values[i])
	}
}

// speculate evaluates an argument that may turn out not to be needed, and so must neither fail nor take long.
func (ev *Evaluator) speculate(t *thunk) bool {
	deadline := ev.deadline
	ev.Budget(tuning.SpeculativeWork)
	err := ev.protect(func() { t.compute() })
	if ev.deadline = deadline; err != nil {
		ev.poll()
	}
	return err == nil
}

func (m *memo[T]) get() T {
	for _, t := range m.forced {
		if !t.fresh() && !m.ev.speculate(t) {
			m.rest()
			m.arguments = nil
			m.chooseInputs()
			return m.compute()
		}
	}
	if m.rows == nil && !m.resize(tuning.MemoSmallest) {
		m.rest()
		return m.compute()
	}
	var hash uint64
	for _, input := range m.inputs {
		h, plain := value.Summary(*input)
		if !plain {
			return m.compute()
		}
		hash = (hash + h) * 0x9e3779b97f4a7c15
		hash ^= hash >> 32
	}
	at := int(hash) & (len(m.rows) - 1)
	row, keys := &m.rows[at], m.keys[at*len(m.inputs):]
	if row.hash == hash && m.matches(keys) {
		m.hits++
		return row.result
	}
	before := m.ev.work
	result := m.compute()
	m.missWork += m.ev.work - before + 1
	row.hash, row.result = hash, result
	for i, input := range m.inputs {
		keys[i] = *input
	}
	if m.misses++; m.misses > 2*uint64(len(m.rows)) {
		m.review()
	}
	return result
}

func (m *memo[T]) matches(keys []value.Value) bool {
	for i, input := range m.inputs {
		if keys[i] == nil || !value.Equal(keys[i], *input) {
			return false
		}
	}
	return true
}

func (m *memo[T]) review() {
	work := m.missWork / m.misses
	saved, spent := m.hits*work, (m.hits+3*m.misses)*m.lookupCost(len(m.rows))
	missesOften := m.misses*16 > m.hits
	m.hits, m.misses, m.missWork = 0, 0, 0
	larger := 4 * len(m.rows)
	if missesOften && larger <= tuning.MemoLargest && work > m.lookupCost(larger) && uint64(larger)*(work+m.keySize()) <= tuning.MemoHolds && m.resize(larger) {
		return
	}
	if saved < spent {
		m.rest()
	}
}

func (m *memo[T]) keySize() (size uint64) {
	for _, input := range m.inputs {
		size += uint64(length(*input))
	}
	return size
}

// lookupCost is in units of work. A large table does not stay in the processor's cache.
func (m *memo[T]) lookupCost(rows int) uint64 {
	return uint64(len(m.inputs)+1)/2 + uint64(min(rows/512, 6))
}

func (m *memo[T]) resize(rows int) bool {
	more := rows*len(m.inputs) - len(m.keys)
	if more > m.ev.memoRoom {
		return false
	}
	m.ev.memoRoom -= more
	m.rows, m.keys = make([]memoRow[T], rows), make([]value.Value, rows*len(m.inputs))
	return true
}

func (m *memo[T]) rest() {
	m.ev.memoRoom += len(m.keys)
	m.rows, m.keys = nil, nil
	m.sleep, m.nextSleep = m.nextSleep, min(4*m.nextSleep, 1<<28)
}
