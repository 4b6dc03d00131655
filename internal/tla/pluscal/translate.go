package pluscal

import (
	"math/big"
	"slices"

	"kinduct/internal/tla/source"
)

type translator struct {
	*program
	writer
	names *names

	variables []string // all, in the order of `vars`
	shared    int      // how many of them come before the `define` block
	place     map[string]int
	declared  map[string]source.Pos
	indexed   map[string]bool // the variables of procedures and of sets of processes

	procedure map[string]*routine
	start     map[*routine]string // the first label
	steps     map[*routine][]step
	actions   map[string]source.Pos // the labels, by the names of their actions
	changed   map[*stmt]*big.Int
	charged   int

	// omitPC says that each body is one step that repeats for ever, and endless that some process never ends.
	omitPC, endless bool
}

// self stands for the running process. It takes the position of each place where it is used.
var self = &compose(source.Pos{}).text("self").expr

func translate(p *program) *translator {
	p.placeLabels()
	t := &translator{
		program: p, names: p.chooseNames(),
		place: map[string]int{}, declared: map[string]source.Pos{}, indexed: map[string]bool{}, actions: map[string]source.Pos{},
		procedure: map[string]*routine{}, start: map[*routine]string{}, steps: map[*routine][]step{}, changed: map[*stmt]*big.Int{},
	}
	t.findLoops()
	t.collectVariables()
	for _, r := range p.procedures {
		t.procedure[r.name.Text] = r
	}
	for _, r := range p.routines() {
		t.start[r] = t.names.of(r, labelName, r.body[0].label.Text)
	}
	for _, r := range p.routines() {
		t.steps[r] = t.stepsOf(r)
	}
	t.from(p.pos)
	for _, line := range t.names.changes() {
		t.put(`\* `, line)
		t.newLine(0)
	}
	t.writeDeclarations()
	t.writeInit()
	for _, r := range p.routines() {
		t.writeActions(r)
	}
	t.writeNext()
	t.writeSpec()
	return t
}

func (t *translator) findLoops() {
	t.omitPC = t.procedures == nil && !t.usesGoto && !t.marksFairness && !t.options.keepPC
	for _, r := range t.routines()[len(t.procedures):] {
		first, labels := r.body[0], 0
		walk(r.body, func(s *stmt) {
			if s.label.Text != "" {
				labels++
			}
		})
		loops := len(r.body) == 1 && first.kind == whileStmt && first.value.is("TRUE")
		t.omitPC, t.endless = t.omitPC && loops && labels == 1, t.endless || loops
	}
	t.endless = t.endless && !t.jumpsToDone && !(t.options.keepPC && t.main != nil)
}

func (t *translator) collectVariables() {
	add := func(name string, pos source.Pos) {
		t.place[name], t.declared[name], t.variables = len(t.variables), pos, append(t.variables, name)
	}
	if !t.omitPC {
		add("pc", t.pos)
	}
	for _, v := range t.globals {
		add(v.name.Text, v.name.Pos)
	}
	if t.procedures != nil {
		add("stack", t.pos)
	}
	t.shared = len(t.variables)
	for _, r := range t.routines() {
		for _, v := range slices.Concat(r.params, r.locals) {
			v.name.Text, v.value = t.names.variable(r, v.name.Text), t.renamed(r, v.value)
			t.indexed[v.name.Text] = !r.single
			add(v.name.Text, v.name.Pos)
		}
	}
	if t.variables == nil {
		failf(t.pos, "the algorithm has no variables")
	}
}

// selfOf returns what stands for the running process in a routine, or nil if there are no processes.
func (t *translator) selfOf(r *routine) *expr {
	switch {
	case t.main != nil:
		return nil
	case r.single:
		return r.id
	}
	return self
}

// define starts a definition.
func (t *translator) define(pos source.Pos, head string) {
	t.from(pos)
	t.put(head, " == ")
}

func (t *translator) writeDeclarations() {
	if t.usesDefault {
		t.put("CONSTANT ", DefaultValue)
		t.newLine(0)
	}
	declare := func(names []string) {
		if len(names) > 0 {
			t.put("VARIABLES ")
			t.list(names, t.declared)
			t.endUnit()
		}
	}
	if t.defines == nil || t.defines.size == 0 {
		declare(t.variables)
	} else {
		declare(t.variables[:t.shared])
		t.expr(t.defines, scope{})
		t.endUnit()
		declare(t.variables[t.shared:])
	}
	t.define(t.pos, "vars")
	t.put("<< ")
	t.list(t.variables, t.declared)
	t.put(" >>")
	t.endUnit()
	if t.main != nil {
		return
	}
	t.define(t.processes[0].name.Pos, "ProcSet")
	for i, r := range t.processes {
		if t.from(r.name.Pos); i > 0 {
			t.put(` \cup `)
		}
		if r.single {
			t.around("{", r.id, "}")
		} else {
			t.around("(", r.id, ")")
		}
	}
	t.endUnit()
}

func (t *translator) around(before string, e *expr, after string) {
	t.put(before)
	t.expr(e, scope{})
	t.put(after)
}

func relation(member bool) string {
	if member {
		return ` \in `
	}
	return " = "
}

func (t *translator) writeInit() {
	t.define(t.pos, "Init")
	next := t.bullets(`/\`)
	initialise := func(v *variable, r *routine) {
		t.from(v.name.Pos)
		next()
		t.put(v.name.Text, relation(v.member))
		if r == nil || t.selfOf(r) != self {
			t.operand(v.value, scope{})
			return
		}
		ids, each := r.id, self
		if ids == nil {
			ids = &compose(v.name.Pos).text("ProcSet").expr
		}
		if v.member {
			t.around("[", ids, " -> ")
			each = someMember(ids)
		} else {
			t.around(`[self \in `, ids, " |-> ")
		}
		t.expr(v.value, scope{self: each})
		t.put("]")
	}
	for _, v := range t.globals {
		initialise(v, nil)
	}
	for _, r := range t.routines() {
		for _, v := range slices.Concat(r.params, r.locals) {
			initialise(v, r)
		}
	}
	if t.procedures != nil {
		stack := &variable{name: t.procedures[0].name, value: &compose(t.pos).text("<< >>").expr}
		stack.name.Text = "stack"
		initialise(stack, t.procedures[0])
	}
	if !t.omitPC {
		t.from(t.pos)
		next()
		t.writeFirstLabels()
	}
	t.endUnit()
}

// someMember stands for the process in a set of initial values, which must be the same for all.
func someMember(ids *expr) *expr {
	c := compose(ids.items[0].pos).text(`CHOOSE self \in `).text("")
	c.items[1].nested = ids
	return &c.text(" : TRUE").expr
}

func (t *translator) writeFirstLabels() {
	if t.put("pc = "); t.main != nil {
		t.put(quoted(t.start[t.main]))
		return
	}
	if t.put(`[self \in ProcSet |-> `); len(t.processes) == 1 {
		t.put(quoted(t.start[t.processes[0]]), "]")
		return
	}
	start := t.column
	t.put("CASE ")
	for i, r := range t.processes {
		if t.from(r.name.Pos); i > 0 {
			t.newLine(start + len("CASE ") - len("[] "))
			t.put("[] ")
		}
		t.put("self", relation(!r.single))
		t.operand(r.id, scope{})
		t.put(" -> ", quoted(t.start[r]))
	}
	t.put("]")
}

// applied returns a use of one of a routine's actions.
func (t *translator) applied(r *routine, name string) string {
	if t.selfOf(r) == self {
		return name + "(self)"
	}
	return name
}

func (t *translator) writeActions(r *routine) {
	all := new(big.Int).Lsh(big.NewInt(1), uint(len(t.variables)))
	all.Sub(all, big.NewInt(1))
	for _, s := range t.steps[r] {
		name := s.label.Text
		if t.omitPC && r == t.main {
			name = "Next"
		} else if t.omitPC {
			name = t.names.routine(r)
		}
		t.actions[name] = s.label.Pos
		t.define(s.label.Pos, t.applied(r, name))
		t.conjunction(s.body, scope{t.selfOf(r), new(big.Int)}, all)
		t.endUnit()
	}
	if r != t.main && !t.omitPC {
		t.define(r.name.Pos, t.applied(r, t.names.routine(r)))
		t.writeSteps(r, t.bullets(`\/`))
		t.endUnit()
	}
}

func (t *translator) writeSteps(r *routine, next func()) {
	for _, s := range t.steps[r] {
		next()
		t.from(s.label.Pos)
		t.put(t.applied(r, s.label.Text))
	}
}
