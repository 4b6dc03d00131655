package core

// The printer writes an expression on one line, as TLA+ that means the same in a module that extends the
// root module and the standard ones. Each form has a range of precedence, as in the language, and an operand
// goes without parentheses if its range lies above its operator's. A form that runs as far right as it
// can, such as a quantifier, needs none if nothing follows it.

import (
	"strings"

	"kinduct/internal/tla/value"
)

// text is printed TLA+ with the precedence of its outermost operator.
type text struct {
	s      string
	low    int
	op     string // the outermost infix operator, if any
	prefix bool
	open   bool // it would swallow what follows
}

const atomic = 20

func atom(s string) text { return text{s: s, low: atomic} }

func openEnded(s string) text { return text{s: s, low: atomic, open: true} }

func (t text) parens() text { return atom("(" + t.s + ")") }

// closed makes t safe to be followed by something.
func (t text) closed() text {
	if t.open {
		return t.parens()
	}
	return t
}

// above makes t safe as an operand of an operator whose range ends at high.
func (t text) above(high int) text {
	if t.low <= high {
		return t.parens()
	}
	return t
}

func (t text) primary() string { return t.closed().above(15).s }

type operator struct {
	symbol    string
	low, high int
	leftAssoc bool
}

var infixes = map[Op]operator{
	Implies: {" => ", 1, 1, false}, Iff: {" <=> ", 2, 2, false}, LeadsTo: {" ~> ", 2, 2, false},
	And: {` /\ `, 3, 3, true}, Or: {` \/ `, 3, 3, true},
	Eq: {" = ", 5, 5, false}, In: {` \in `, 5, 5, false}, Subseteq: {` \subseteq `, 5, 5, false},
	Less: {" < ", 5, 5, false}, LessEq: {" <= ", 5, 5, false},
	Greater: {" > ", 5, 5, false}, GreaterEq: {" >= ", 5, 5, false},
	Merge: {" @@ ", 6, 6, true}, MapsTo: {" :> ", 7, 7, false},
	Union: {` \cup `, 8, 8, true}, Intersect: {` \cap `, 8, 8, true}, Diff: {` \ `, 8, 8, false},
	Range: {"..", 9, 9, false}, Product: {` \X `, 10, 13, false},
	Add: {" + ", 10, 10, true}, Mod: {" % ", 10, 11, false}, Sub: {" - ", 11, 11, true},
	Mul: {" * ", 13, 13, true}, Div: {` \div `, 13, 13, false}, Concat: {` \o `, 13, 13, true},
	Pow: {"^", 14, 14, false}, BitAnd: {" & ", 13, 13, true}, BitOr: {" | ", 10, 11, true},
	BitXor: {" ^^ ", 14, 14, false},
}

var composition = operator{` \cdot `, 5, 14, true}

var negatedInfixes = map[Op]operator{Eq: {" # ", 5, 5, false}, In: {` \notin `, 5, 5, false}}

var prefixes = map[Op]operator{
	Not: {"~", 4, 15, false}, Neg: {"-", 12, 13, false},
	PowerSet: {"SUBSET ", 8, 15, false}, BigUnion: {"UNION ", 8, 15, false}, Domain: {"DOMAIN ", 8, 15, false},
	Unchanged: {"UNCHANGED ", 4, 15, false}, Enabled: {"ENABLED ", 4, 15, false},
	Always: {"[]", 4, 15, false}, Eventually: {"<>", 4, 15, false},
}

var standardNames = map[Op]string{
	SeqSet: "Seq", NatSet: "Nat", IntSet: "Int", StringSet: "STRING", Universe: "Any", Cardinality: "Cardinality",
	IsFiniteSet: "IsFiniteSet", Len: "Len", Append: "Append", Head: "Head", Tail: "Tail", SubSeq: "SubSeq",
	Assert: "Assert", Print: "Print", ToString: "ToString", Permutations: "Permutations",
	RunGet: "TLCGet", RunSet: "TLCSet",
}

// String gives the expression as TLA+. Definitions that are not Visible are written out.
func (e *Expr) String() string {
	return newPrinter(e).expr(e).s
}

// shown writes out the LETs and hidden definitions at the top of e.
func shown(e *Expr) *Expr {
	for {
		switch {
		case e.Op == Let:
			e = e.Args[0]
		case e.Op == Call && !e.Def.Visible && !e.Def.Recursive:
			e = Instantiate(e.Def, e.Args)
		default:
			return e
		}
	}
}

func (p *printer) expr(e *Expr) text {
	e = shown(e)
	if op, ok := infixes[e.Op]; ok {
		return p.infix(e, op)
	}
	if op, ok := prefixes[e.Op]; ok {
		return p.prefixed(e, op)
	}
	if name, ok := standardNames[e.Op]; ok {
		if e.Op == RunGet && len(e.Args) > 1 {
			name += "OrDefault"
		}
		return p.applied(name, e.Args)
	}
	switch e.Op {
	case Lit:
		return literal(e.Value.String())
	case VarRef:
		return atom(e.Var.Name)
	case ConstRef:
		return atom(e.Const.Name)
	case LocalRef:
		return p.local(e.Local)
	case CallParam:
		return p.applied(p.local(e.Local).s, e.Args)
	case Call:
		return p.call(e)
	case OpRef:
		return p.operatorArgument(e)
	case Native, Random, Effect:
		return p.native(e)
	case Refused:
		if e.IsComposition() {
			return p.infix(e, composition)
		}
		return atom("Assert(FALSE, " + e.Value.String() + ")")
	case If:
		return openEnded("IF " + p.plain(e.Args[0]) + " THEN " + p.plain(e.Args[1]) + " ELSE " + p.expr(e.Args[2]).s)
	case Case:
		return p.cases(e.Args)
	case SetLit:
		return atom("{" + p.list(e.Args) + "}")
	case Tuple:
		return atom("<<" + p.list(e.Args) + ">>")
	case FuncSet:
		return atom("[" + p.plain(e.Args[0]) + " -> " + p.plain(e.Args[1]) + "]")
	case Record:
		return p.record(e, " |-> ")
	case RecordSet:
		return p.record(e, " : ")
	case Apply:
		return atom(p.expr(e.Args[0]).primary() + p.selector(e.Args[1]))
	case Prime:
		return atom(p.expr(e.Args[0]).primary() + "'")
	case Square:
		return text{s: "[" + p.expr(e.Args[0]).above(5).closed().s + "]_" + p.subscript(e.Args[1]), low: 15, prefix: true}
	case Angle:
		return text{s: "<<" + p.plain(e.Args[0]) + ">>_" + p.subscript(e.Args[1]), low: 15, prefix: true}
	case WeakFair:
		return atom("WF_" + p.subscript(e.Args[1]) + "(" + p.expr(e.Args[0]).s + ")")
	case StrongFair:
		return atom("SF_" + p.subscript(e.Args[1]) + "(" + p.expr(e.Args[0]).s + ")")
	}
	return p.binder(e)
}

// plain prints an expression that a keyword or a delimiter follows.
func (p *printer) plain(e *Expr) string { return p.expr(e).closed().s }

func (p *printer) list(es []*Expr) string {
	parts := make([]string, len(es))
	for i, e := range es {
		t := p.expr(e)
		if i < len(es)-1 && e.Op != OpRef {
			t = t.closed()
		}
		parts[i] = t.s
	}
	return strings.Join(parts, ", ")
}

func (p *printer) applied(name string, args []*Expr) text {
	if len(args) == 0 {
		return atom(name)
	}
	return atom(name + "(" + p.list(args) + ")")
}

func (p *printer) infix(e *Expr, op operator) text {
	switch {
	case len(e.Args) == 0 && e.Op == And:
		return atom("TRUE")
	case len(e.Args) == 0:
		return atom("FALSE")
	case len(e.Args) == 1:
		return p.expr(e.Args[0])
	}
	args := e.Args
	if e.Op == And || e.Op == Or {
		args = junctionItems(e.Op, e, nil)
	}
	parts := make([]string, len(args))
	var t text
	for i, arg := range args {
		t = p.expr(arg)
		if t.op != op.symbol || !op.leftAssoc || i > 0 {
			t = t.above(op.high)
		}
		// A quantifier in last place needs parentheses only as a courtesy, which logic does without.
		if i < len(args)-1 || op.low > 3 {
			t = t.closed()
		}
		parts[i] = t.s
	}
	return text{s: strings.Join(parts, op.symbol), low: op.low, op: op.symbol, open: t.open}
}

// junctionItems flattens a junction, through what is written out.
func junctionItems(op Op, e *Expr, items []*Expr) []*Expr {
	if e = shown(e); e.Op != op || len(e.Args) == 0 {
		return append(items, e)
	}
	for _, arg := range e.Args {
		items = junctionItems(op, arg, items)
	}
	return items
}

func (p *printer) prefixed(e *Expr, op operator) text {
	arg := shown(e.Args[0])
	if negated, ok := negatedInfixes[arg.Op]; ok && e.Op == Not {
		return p.infix(arg, negated)
	}
	t := p.expr(arg)
	if !t.prefix || op.low > 4 {
		t = t.above(op.high)
	}
	if e.Op != Not {
		t = t.closed()
	}
	return text{s: op.symbol + t.s, low: op.low, prefix: true, open: t.open}
}

func (p *printer) cases(args []*Expr) text {
	var arms []string
	for ; len(args) > 1; args = args[2:] {
		arms = append(arms, p.plain(args[0])+" -> "+p.plain(args[1]))
	}
	if len(args) == 1 {
		arms = append(arms, "OTHER -> "+p.plain(args[0]))
	}
	return openEnded("CASE " + strings.Join(arms, " [] "))
}

func (p *printer) record(e *Expr, separator string) text {
	parts := make([]string, len(e.Args))
	for i, arg := range e.Args {
		parts[i] = strings.Trim(e.Fields[i].String(), `"`) + separator + p.plain(arg)
	}
	return atom("[" + strings.Join(parts, ", ") + "]")
}

// selector prints the argument of a function: .f, [a] or [a, b].
func (p *printer) selector(key *Expr) string {
	if key.Op == Lit {
		if quoted := key.Value.String(); quoted[0] == '"' && isFieldName(quoted[1:len(quoted)-1]) {
			return "." + quoted[1:len(quoted)-1]
		}
	}
	if key.Op == Tuple && len(key.Args) > 1 {
		return "[" + p.list(key.Args) + "]"
	}
	return "[" + p.expr(key).s + "]"
}

func (p *printer) subscript(e *Expr) string {
	t := p.expr(e)
	if value.IsName(t.s) || e.Op == Tuple {
		return t.s
	}
	return t.parens().s
}

func literal(s string) text {
	switch {
	case s[0] == '-' && !strings.Contains(s, ".."):
		return text{s: s, low: prefixes[Neg].low}
	case strings.ContainsAny(s[:1], `"{[<(`) || !strings.ContainsAny(s, " ."):
		return atom(s)
	}
	return text{s: s, low: infixes[Merge].low}
}

// isFieldName says that s can follow a dot. Words in capitals might be keywords.
func isFieldName(s string) bool {
	return value.IsName(s) && (s[0] < '0' || s[0] > '9') && (len(s) == 1 || s != strings.ToUpper(s)) &&
		!strings.HasPrefix(s, "WF_") && !strings.HasPrefix(s, "SF_")
}

// Texts returns expressions in TLA+. The slice is never nil.
func Texts(exprs []*Expr) []string {
	texts := make([]string, len(exprs))
	for i, e := range exprs {
		texts[i] = e.String()
	}
	return texts
}
