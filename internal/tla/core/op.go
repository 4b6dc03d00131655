package core

// Op says what an Expr is. Each comment gives the node's fields; a, b and c are Args in order.
type Op uint8

// Leaves, calls and scopes.
const (
	Lit       Op = iota // Value
	VarRef              // Var
	ConstRef            // Const
	LocalRef            // Local: a bound variable or a parameter of arity 0
	Call                // Def(Args...); arguments are passed by name and evaluated at most once
	CallParam           // Local(Args...), where Local is an operator parameter
	OpRef               // an operator as an argument: Def (a LAMBDA is a Local Def of its own), or else Local
	Let                 // Defs are in scope in a
	Refused             // what cannot be evaluated; Value is a string that gives the reason. See IsComposition

	// Logic. And, Or and Implies evaluate from the left and stop early. # and \notin are Not of Eq and In.

	And
	Or
	Not
	Implies
	Iff
	If   // IF a THEN b ELSE c
	Case // guard, value, guard, value, ..., and a last odd one for OTHER; Value, if any, says what is wrong if none applies
	Eq
	In

	// Binders. Args hold a domain for each of Bound, then the body. All but Map and Fold bind one name:
	// several names are nested, and the parts of a tuple pattern are applications of one bound tuple.

	Forall
	Exists
	Choose
	Filter    // {x \in a : b}
	Map       // {body : x \in a, y \in b, ...}
	Func      // [x \in a |-> b]
	RecFunc   // as Func, and Local names the function itself in b
	SelectSeq // the members x of the sequence a for which b holds
	Except    // [a EXCEPT ![b] = c], with Bound[0] as @ in c; clauses and paths are nested
	Fold      // Bound is (member, sum): over the set a in value order, from b, by the body c

	// Sets.

	SetLit
	Union
	Intersect
	Diff
	Subseteq
	PowerSet
	BigUnion
	Product   // two or more factors
	FuncSet   // [a -> b]
	RecordSet // [Fields[i] : Args[i]]
	SeqSet    // Seq(a)
	Range     // a..b
	NatSet
	IntSet
	StringSet
	Universe // the domain of a binder that has none; it cannot be enumerated
	Cardinality
	IsFiniteSet

	// Functions, records and sequences.

	Apply // a[b], and a.f with a string literal
	Domain
	Record // [Fields[i] |-> Args[i]]
	Tuple
	MapsTo // a :> b
	Merge  // a @@ b
	Len
	Append
	Concat
	Head
	Tail
	SubSeq

	// Integers. a > b is Greater, not a swapped Less, so that evaluation order and printing follow the source.

	Neg
	Add
	Sub
	Mul
	Div
	Mod
	Pow
	Less
	LessEq
	Greater
	GreaterEq
	BitAnd
	BitOr
	BitXor

	// The module TLC.

	Assert // Assert(a, b)
	Print  // prints a and equals b
	ToString
	Permutations
	RunGet // TLCGet(a), or with b TLCGetOrDefault(a, b). For "level", Var is the variable that counts it.
	RunSet // TLCSet(a, b)

	// What TLA+ cannot define. Value is the operator's name. The salt, a last argument, is a Tuple of what else the
	// value depends on.

	Native // a function of its arguments, throughout a run
	Random // a draw that its arguments and its salt decide
	Effect // it writes a file or runs a command, or reads what those may have changed; it has a salt

	// Actions.

	Prime
	Unchanged
	Enabled // binds the next values of the variables, and of the substitutes in Defs
	Square  // [a]_b
	Angle   // <<a>>_b

	// Temporal formulas.

	Always
	Eventually
	LeadsTo
	WeakFair   // WF_b(a), with Defs as for Enabled
	StrongFair // SF_b(a), likewise
)
