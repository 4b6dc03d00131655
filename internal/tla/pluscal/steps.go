package pluscal

// A body is cut into steps, one for each label. In a step, loops, jumps, calls and returns have become assignments
// to pc and stack, and names are those of the translation.

import (
	"slices"

	"kinduct/internal/tla/source"
	"kinduct/internal/tla/syntax"
)

type step struct {
	label label
	body  []*stmt
}

type cutter struct {
	*translator
	routine *routine
	targets map[string]bool // of its gotos
}

func (t *translator) stepsOf(r *routine) []step {
	c := &cutter{t, r, map[string]bool{}}
	walk(r.body, c.resolve)
	if r.id == nil && r != t.main {
		return c.steps(r.body, errorLabel)
	}
	return c.steps(r.body, doneLabel)
}

// resolve gives a statement the names of the translation.
func (c *cutter) resolve(s *stmt) {
	r := c.routine
	s.label.Text = c.names.of(r, labelName, s.label.Text)
	if s.target.Pos.File != nil {
		if s.target.Text != doneLabel && c.names.index[nameKey{r, labelName, s.target.Text}] == nil {
			panic(source.Errorf(s.target.Pos, "there is no label %s here", s.target.Text).
				Hintf("a `goto` cannot leave its process or procedure"))
		}
		s.target.Text = c.names.of(r, labelName, s.target.Text)
		c.targets[s.target.Text] = true
	}
	s.value, s.bound.value = c.renamed(r, s.value), c.renamed(r, s.bound.value)
	for i, arg := range s.args {
		s.args[i] = c.renamed(r, arg)
	}
	for i := range s.assignments {
		a := &s.assignments[i]
		a.name.Text, a.value = c.names.variable(r, a.name.Text), c.renamed(r, a.value)
		for j, part := range a.path {
			a.path[j] = c.renamed(r, part)
		}
	}
}

func (t *translator) renamed(r *routine, e *expr) *expr {
	if e == nil {
		return nil
	}
	out := &expr{slices.Clone(e.items), e.size, e.loose}
	for i := range out.items {
		it := &out.items[i]
		if it.nested = t.renamed(r, it.nested); it.role == nameRole {
			it.text = t.names.variable(r, it.text)
		}
	}
	return out
}

// split returns the statements before the first label, and the rest.
func split(body []*stmt) (head, tail []*stmt) {
	at := slices.IndexFunc(body, func(s *stmt) bool { return s.label.Text != "" })
	if at < 0 {
		at = len(body)
	}
	return body[:at], body[at:]
}

// entryOf returns the label at which labelled statements start, or next if there are none.
func entryOf(body []*stmt, next string) string {
	if len(body) == 0 {
		return next
	}
	return body[0].label.Text
}

// steps cuts statements of which the first has a label. Control goes to next after the last.
func (c *cutter) steps(body []*stmt, next string) (steps []step) {
	for len(body) > 0 {
		first := body[0]
		others, rest := split(body[1:])
		own := step{label: first.label}
		var inner []step
		if first.kind == whileStmt {
			own.body, inner = c.loop(first, others, entryOf(rest, next))
		} else {
			own.body, inner = c.closed(body[:1+len(others)], entryOf(rest, next), first.first.Pos)
		}
		if !c.omitPC {
			here := compose(first.label.Pos).add(ownRole, "pc").text(" = " + quoted(first.label.Text))
			own.body = slices.Insert(own.body, 0, &stmt{kind: awaitStmt, first: syntax.Lexeme{Pos: first.label.Pos}, value: &here.expr})
		}
		steps, body = append(append(steps, own), inner...), rest
	}
	return steps
}

func (c *cutter) loop(s *stmt, after []*stmt, next string) ([]*stmt, []step) {
	head, tail := split(s.branches[0])
	again, inHead := c.closed(head, entryOf(tail, s.label.Text), s.first.Pos)
	leave, inAfter := c.closed(after, next, s.first.Pos)
	steps := append(c.steps(tail, s.label.Text), inHead...)
	if !s.value.is("TRUE") && !s.value.is("(", "TRUE", ")") {
		return []*stmt{{kind: ifStmt, first: s.first, value: s.value, branches: [][]*stmt{again, leave}}}, append(steps, inAfter...)
	}
	if slices.ContainsFunc(inAfter, func(s step) bool { return c.targets[s.label.Text] }) {
		steps = append(steps, inAfter...)
	}
	return again, steps
}

// closed is open, with a jump to next where control reaches the end.
func (c *cutter) closed(body []*stmt, next string, pos source.Pos) ([]*stmt, []step) {
	out, steps, reachesEnd := c.open(body, next)
	if reachesEnd {
		out = append(out, c.jump(next, pos)...)
	}
	return out, steps
}

// open translates the statements of one step, of which only the last can jump or hold labels. It returns them, the
// steps inside them, and whether no path through them has set pc.
func (c *cutter) open(body []*stmt, next string) (out []*stmt, steps []step, reachesEnd bool) {
	if len(body) == 0 {
		return nil, nil, true
	}
	out, last := slices.Clone(body[:len(body)-1]), *body[len(body)-1]
	pos := last.first.Pos
	switch last.kind {
	case gotoStmt:
		return append(out, c.jump(last.target.Text, pos)...), nil, false
	case callStmt:
		return append(out, c.call(&last, next)...), nil, false
	case returnStmt:
		return append(out, c.leave(pos)...), nil, false
	}
	var later []step
	ends := make([]bool, len(last.branches))
	last.branches = slices.Clone(last.branches)
	for i, branch := range last.branches {
		var inHead []step
		head, tail := split(branch)
		if len(tail) == 0 {
			last.branches[i], inHead, ends[i] = c.open(head, next)
		} else {
			last.branches[i], inHead = c.closed(head, entryOf(tail, next), pos)
		}
		// This is the order of actions in TLC's translation, which decides which of two equally short traces is shown.
		if last.kind == eitherStmt {
			steps = append(steps, inHead...)
		} else {
			later = append(later, inHead...)
		}
		steps = append(steps, c.steps(tail, next)...)
	}
	reachesEnd = !slices.Contains(ends, false)
	for i, open := range ends {
		if open && !reachesEnd {
			last.branches[i] = append(last.branches[i], c.jump(next, pos)...)
		}
	}
	return append(out, &last), append(steps, later...), reachesEnd
}

func set(name string, value *composer) assignment {
	return assignment{name: syntax.Name{Text: name, Pos: value.pos}, value: &value.expr}
}

// together makes one statement of assignments.
func together(pos source.Pos, assignments ...assignment) []*stmt {
	if len(assignments) == 0 {
		return nil
	}
	return []*stmt{{kind: assignStmt, first: syntax.Lexeme{Pos: pos}, assignments: assignments}}
}

func (c *cutter) jump(label string, pos source.Pos) []*stmt {
	if c.omitPC {
		return nil
	}
	return together(pos, set("pc", compose(pos).text(quoted(label))))
}

// saved reads a field of the frame on top of the stack.
func (c *composer) saved(field string) *composer {
	return c.text("Head(").add(ownRole, "stack").text(")." + field)
}

func (c *composer) popped() *composer { return c.text("Tail(").add(ownRole, "stack").text(")") }

func (c *cutter) requireProcedure(pos source.Pos) {
	if c.routine.id != nil || c.routine == c.main {
		panic(source.Errorf(pos, "only a procedure can `return`").Hintf("to stop here, write `goto Done`"))
	}
}

func (c *cutter) leave(pos source.Pos) []*stmt {
	c.requireProcedure(pos)
	out := together(pos, set("pc", compose(pos).saved("pc")))
	for _, v := range slices.Concat(c.routine.locals, c.routine.params) {
		out = append(out, together(pos, set(v.name.Text, compose(pos).saved(v.name.Text)))...)
	}
	c.charge(pos, len(out))
	return append(out, together(pos, set("stack", compose(pos).popped()))...)
}

// call pushes a frame that saves the callee's variables, sets them, and jumps. With a `return` after it, the frame
// takes the place of the caller's; and a procedure that so calls itself needs none.
func (c *cutter) call(s *stmt, next string) []*stmt {
	pos, callee := s.first.Pos, c.procedure[s.callee.Text]
	if callee == nil {
		failf(s.callee.Pos, "there is no procedure %s", s.callee.Text)
	}
	if len(s.args) != len(callee.params) {
		failf(s.callee.Pos, "the procedure %s takes %s, not %d", s.callee.Text, countArguments(len(callee.params)), len(s.args))
	}
	if s.returns {
		c.requireProcedure(pos)
	} else if s.target.Text != "" {
		next = s.target.Text
	}
	var first []assignment
	if !s.returns || callee != c.routine {
		first = append(first, set("stack", c.pushed(callee, s, next)))
	}
	if s.returns && callee != c.routine {
		for _, v := range c.routine.locals {
			first = append(first, set(v.name.Text, compose(pos).saved(v.name.Text)))
		}
	}
	for i, v := range callee.params {
		first = append(first, assignment{name: syntax.Name{Text: v.name.Text, Pos: pos}, value: s.args[i]})
	}
	out := together(pos, first...)
	for _, v := range callee.locals {
		out = append(out, together(pos, assignment{name: syntax.Name{Text: v.name.Text, Pos: pos}, value: v.value})...)
	}
	c.charge(pos, len(first)+len(out))
	return append(out, c.jump(c.start[callee], pos)...)
}

func (c *cutter) pushed(callee *routine, s *stmt, next string) *composer {
	const fields = len("<< [ ")
	e := compose(s.first.Pos).text("<< [ procedure |-> " + quoted(c.names.routine(callee)) + ",").line(fields).text("pc |-> ")
	if s.returns {
		e.saved("pc")
	} else {
		e.text(quoted(next))
	}
	for _, v := range slices.Concat(callee.locals, callee.params) {
		e.text(",").line(fields).text(v.name.Text+" |-> ").add(nameRole, v.name.Text)
	}
	if e.text(" ] >>").line(0).text(`\o `); s.returns {
		return e.popped()
	}
	return e.add(ownRole, "stack")
}

// charge counts the assignments that calls and returns stand for.
func (c *cutter) charge(pos source.Pos, assignments int) {
	if c.charged += assignments; c.charged > maxTokens {
		failTooLarge(pos)
	}
}
