package syntax

import (
	"math/big"

	"kinduct/internal/tla/source"
)

// Expr is an expression: a pointer to one of the types of this file that embed Node.
type Expr interface {
	// Pos is where the expression starts.
	Pos() source.Pos
}

// Node is what all expressions have.
type Node struct{ Start source.Pos }

// Pos implements Expr.
func (n Node) Pos() source.Pos { return n.Start }

// Number is a natural number, in any base.
type Number struct {
	Node
	Value *big.Int
}

// Decimal is a number with a fractional part, as written.
type Decimal struct {
	Node
	Text string
}

// String is a string literal, with its escapes decoded.
type String struct {
	Node
	Value string
}

// Apply is a name with its arguments, if any: x, TRUE, BOOLEAN, Op(a, b), a + b, -a, a', and an operator passed
// as an argument, such as the + of Fold(+, 0, S). Operators that have several spellings get these names:
//
//	/\  \/  ~  =>  <=>  #  <=  >=  \cup  \cap  \o  \X  \oplus  \ominus  \odot  \oslash  \otimes  []  <>  ~>
//
// A symbol of Unicode gets its ASCII name (Nat for ℕ), and the prefix minus is "-.". The keywords ENABLED,
// UNCHANGED, SUBSET, UNION and DOMAIN are prefix operators, and ' is a postfix one. An unparenthesised chain of
// \X is one Apply with two or more arguments; all other infix operators have two.
type Apply struct {
	Node
	Name Name
	Args []Expr
}

// Path is two or more steps joined by "!": I(a)!Op(b), Thm!:, Op!1, Op!label. The first step is a NameStep.
type Path struct {
	Node
	Steps []Step
}

// StepKind says what a Step selects.
type StepKind uint8

// The kinds of step.
const (
	NameStep  StepKind = iota // Name(Args): an instance, a definition or a label
	IndexStep                 // !2: operand number Index, from 1; !<< is !1
	LastStep                  // !>>: the right operand
	BodyStep                  // !: the body of a definition or a theorem
	ArgsStep                  // !(Args): the body of a binder, with values for its names
	OpStep                    // !@: the body of a binder, as an operator of its names
)

// Step is a part of a Path. Name has a position for every kind.
type Step struct {
	Kind  StepKind
	Name  Name
	Args  []Expr
	Index int
}

// Junction is a list of one or more items with /\ bullets, or else \/ bullets.
type Junction struct {
	Node
	And   bool
	Items []Expr
}

// Bound binds names: x, y \in Domain, or with Tuple set <<x, y>> \in Domain. Domain is nil in \A x : p.
type Bound struct {
	Names  []Name
	Tuple  bool
	Domain Expr
}

// Quantifier is \A or \E; with Temporal set, \AA or \EE.
type Quantifier struct {
	Node
	Forall, Temporal bool
	Bounds           []Bound
	Body             Expr
}

// Choose is CHOOSE Bound : Body. Bound has one name or a tuple.
type Choose struct {
	Node
	Bound Bound
	Body  Expr
}

// SetLit is {Elems}.
type SetLit struct {
	Node
	Elems []Expr
}

// SetFilter is {Bound : Body}. Bound has one name or a tuple.
type SetFilter struct {
	Node
	Bound Bound
	Body  Expr
}

// SetMap is {Body : Bounds}.
type SetMap struct {
	Node
	Body   Expr
	Bounds []Bound
}

// FuncLit is [Bounds |-> Body].
type FuncLit struct {
	Node
	Bounds []Bound
	Body   Expr
}

// FuncSet is [Domain -> Range].
type FuncSet struct {
	Node
	Domain, Range Expr
}

// Selector is .Field if Args is empty, and otherwise [Args].
type Selector struct {
	Field Name
	Args  []Expr
}

// Select is f[a, b] or r.field.
type Select struct {
	Node
	Base Expr
	Selector
}

// Field is a part of a Record.
type Field struct {
	Name  Name
	Value Expr
}

// Record is [a |-> x, b |-> y]; with Set set, [a : S, b : T].
type Record struct {
	Node
	Set    bool
	Fields []Field
}

// Except is [Base EXCEPT Updates].
type Except struct {
	Node
	Base    Expr
	Updates []Update
}

// Update is !Path = Value.
type Update struct {
	Path  []Selector
	Value Expr
}

// Old is the @ of an Update.
type Old struct{ Node }

// Tuple is <<Elems>>.
type Tuple struct {
	Node
	Elems []Expr
}

// If is IF Cond THEN Then ELSE Else.
type If struct {
	Node
	Cond, Then, Else Expr
}

// Case is CASE Arms [] OTHER -> Other. Other may be nil.
type Case struct {
	Node
	Arms  []Arm
	Other Expr
}

// Arm is Guard -> Value.
type Arm struct{ Guard, Value Expr }

// Let is LET Units IN Body. Its units are *OpDef, *FuncDef, *Recursive and named *Instance.
type Let struct {
	Node
	Units []Unit
	Body  Expr
}

// Lambda is LAMBDA Params : Body.
type Lambda struct {
	Node
	Params []Name
	Body   Expr
}

// Label is Name(Params) :: Body.
type Label struct {
	Node
	Name   Name
	Params []Name
	Body   Expr
}

// ActionKind says which form a Subscripted has.
type ActionKind uint8

// The forms of an action with a subscript.
const (
	Square     ActionKind = iota // [A]_v
	Angle                        // <<A>>_v
	WeakFair                     // WF_v(A)
	StrongFair                   // SF_v(A)
)

// Subscripted is an action with a subscript.
type Subscripted struct {
	Node
	Kind        ActionKind
	Action, Sub Expr
}

// AssumeProve is ASSUME Assumptions PROVE Goal. An assumption is an expression, a *New or an *AssumeProve,
// which may be under a *Label.
type AssumeProve struct {
	Node
	Assumptions []Expr
	Goal        Expr
}

// New declares a name in an AssumeProve: NEW Kind Param \in Domain. Domain may be nil.
type New struct {
	Node
	Kind   NewKind
	Param  Param
	Domain Expr
}

// NewKind is the level that a New declares.
type NewKind uint8

// The keywords after NEW; none means CONSTANT.
const (
	NewConstant NewKind = iota
	NewVariable
	NewState
	NewAction
	NewTemporal
)
