package pluscal

import (
	"kinduct/internal/tla/source"
	"kinduct/internal/tla/syntax"
)

// program is a parsed algorithm, with its macros expanded.
type program struct {
	pos        source.Pos
	options    options
	fair       bool // it is a --fair algorithm
	globals    []*variable
	defines    *expr
	procedures []*routine
	processes  []*routine
	main       *routine // the body of an algorithm that has no processes

	labels        map[string]bool // those that the user wrote
	usesDefault   bool            // some variable has no initial value
	usesGoto      bool
	jumpsToDone   bool
	marksFairness bool // some label has a + or a -
}

// routine is a process, a procedure or the main body.
type routine struct {
	name           syntax.Name
	params, locals []*variable
	body           []*stmt
	calls          []string // the procedures that its own text calls

	id       *expr // of a process
	single   bool  // `process P = id`, not `process P \in id`
	fairness fairness
}

type fairness uint8

const (
	unfair fairness = iota
	weak
	strong
)

// variable is `name = value`, or with member set `name \in value`.
type variable struct {
	name   syntax.Name
	member bool
	value  *expr
}

type stmtKind uint8

const (
	assignStmt stmtKind = iota
	ifStmt              // value, and two branches
	eitherStmt          // branches
	whileStmt           // value, and one branch
	withStmt            // bound, and one branch
	awaitStmt           // value
	printStmt           // value
	assertStmt          // value
	skipStmt
	callStmt // callee and args; with returns or target set, the `return` or `goto` that follows is part of it
	returnStmt
	gotoStmt // target
)

type stmt struct {
	kind   stmtKind
	first  syntax.Lexeme
	caller *syntax.Lexeme // the call of the macro that it came from, or nil
	label  label

	value          *expr
	bound          variable
	assignments    []assignment
	branches       [][]*stmt
	callee, target syntax.Name
	args           []*expr
	returns        bool
}

type label struct {
	syntax.Name
	plus, minus bool
}

// assignment is `name path := value`. The path has a part for each macro that it came through.
type assignment struct {
	name  syntax.Name
	path  []*expr
	value *expr
}

// walk visits statements in the order of the text.
func walk(body []*stmt, visit func(*stmt)) {
	for _, s := range body {
		visit(s)
		for _, branch := range s.branches {
			walk(branch, visit)
		}
	}
}

// routines lists all bodies, in the order of the text.
func (p *program) routines() []*routine {
	all := append(append([]*routine{}, p.procedures...), p.processes...)
	if p.main != nil {
		all = append(all, p.main)
	}
	return all
}

// The limits on one algorithm. They keep the time and the memory of a translation small.
const (
	maxDepth     = 500     // of statements inside statements
	maxTokens    = 500_000 // counting each expansion of a macro
	maxVariables = 2_000
	maxRoutines  = 1_000
)

// failf reports an error by a panic, which source.Catch ends.
func failf(pos source.Pos, format string, args ...any) {
	panic(source.Errorf(pos, format, args...))
}
