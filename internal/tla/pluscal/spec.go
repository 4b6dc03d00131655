package pluscal

import "slices"

func (t *translator) allDone() string {
	if t.main != nil {
		return "pc = " + quoted(doneLabel)
	}
	return `\A self \in ProcSet: pc[self] = ` + quoted(doneLabel)
}

func (t *translator) writeNext() {
	if t.omitPC && t.main != nil {
		return // the one step is Next
	}
	stutters := !t.endless && !t.options.noDoneDisjunct
	if stutters {
		t.put(`\* An algorithm that has ended is not deadlocked.`)
		t.newLine(0)
		t.define(t.pos, "Terminating")
		next := t.bullets(`/\`)
		for _, conjunct := range []string{t.allDone(), "UNCHANGED vars"} {
			next()
			t.put(conjunct)
		}
		t.endUnit()
	}
	t.define(t.pos, "Next")
	next := t.bullets(`\/`)
	disjuncts := func(list []*routine, next func(), wanted func(*routine) bool) {
		for _, r := range list {
			if !wanted(r) {
				continue
			}
			next()
			if t.from(r.name.Pos); r.id != nil && !r.single {
				t.around(`\E self \in `, r.id, ": ")
			}
			t.put(t.applied(r, t.names.routine(r)))
		}
	}
	every := func(*routine) bool { return true }
	if t.main != nil {
		disjuncts(t.procedures, next, every)
		t.writeSteps(t.main, next)
	} else {
		disjuncts(t.processes, next, func(r *routine) bool { return r.single })
		if t.procedures != nil {
			next()
			t.from(t.procedures[0].name.Pos)
			t.put(`\E self \in ProcSet: `)
			disjuncts(t.procedures, t.bullets(`\/`), every)
		}
		disjuncts(t.processes, next, func(r *routine) bool { return !r.single })
	}
	if stutters {
		t.from(t.pos)
		next()
		t.put("Terminating")
	}
	t.endUnit()
}

func (t *translator) writeSpec() {
	o := t.options
	t.define(t.pos, "Spec")
	next := t.bullets(`/\`)
	next()
	t.put("Init")
	next()
	t.put("[][Next]_vars")
	if t.main != nil && (t.fair || o.fairNext || o.fairness != unfair) || !o.noFairness && (t.fair || o.fairNext) {
		next()
		t.put("WF_vars(Next)")
	}
	for _, r := range t.processes {
		if r.fairness == unfair || o.noFairness {
			continue
		}
		t.from(r.name.Pos)
		inner := next
		if !r.single {
			next()
			t.around(`\A self \in `, r.id, " : ")
			inner = t.bullets(`/\`)
		}
		for _, part := range append([]*routine{r}, t.reachedFrom(r)...) {
			t.writeFairness(r, part, inner)
		}
	}
	t.endUnit()
	if !t.endless {
		t.define(t.pos, "Termination")
		t.put("<>(", t.allDone(), ")")
		t.endUnit()
	}
}

// writeFairness states a process's fairness for its own body, or for a procedure that it calls.
func (t *translator) writeFairness(process, part *routine, next func()) {
	in := scope{self: t.selfOf(process)}
	action := func(name string) {
		if t.put(name); !part.single {
			t.put("(")
			t.expr(in.self.at(t.here()), scope{})
			t.put(")")
		}
		t.put(")")
	}
	var exempt, stronger []string
	walk(part.body, func(s *stmt) {
		if s.label.minus {
			exempt = append(exempt, quoted(s.label.Text))
		} else if s.label.plus && process.fairness == weak {
			stronger = append(stronger, s.label.Text)
		}
	})
	if next(); process.fairness == weak {
		t.put("WF_vars(")
	} else {
		t.put("SF_vars(")
	}
	if len(exempt) > 0 {
		t.put("(pc")
		if t.subscript(in); len(exempt) == 1 {
			t.put(" # ", exempt[0])
		} else {
			t.put(` \notin {`)
			t.list(exempt, nil)
			t.put("}")
		}
		t.put(`) /\ `)
	}
	action(t.names.routine(part))
	for _, label := range stronger {
		next()
		t.put("SF_vars(")
		action(label)
	}
}

// reachedFrom lists the procedures that a process calls, and then those that they call. As with TLC's translator,
// a call in a macro does not count.
func (t *translator) reachedFrom(process *routine) (list []*routine) {
	listed := map[*routine]bool{nil: true}
	add := func(r *routine) {
		if !listed[r] {
			listed[r], list = true, append(list, r)
		}
	}
	for _, name := range process.calls {
		add(t.procedure[name])
	}
	reached := map[*routine]bool{nil: true}
	var visit func(*routine)
	visit = func(r *routine) {
		for _, name := range r.calls {
			if callee := t.procedure[name]; !reached[callee] {
				reached[callee] = true
				visit(callee)
			}
		}
	}
	for _, direct := range slices.Clone(list) {
		visit(direct)
		for _, r := range t.procedures {
			if reached[r] {
				add(r)
			}
		}
	}
	return list
}
