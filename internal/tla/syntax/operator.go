package syntax

import "strings"

type fixity uint8

const (
	infix fixity = iota
	prefix
	postfix
)

// operator is a built-in or definable symbol. Its precedence is a range: of two operators whose ranges overlap
// neither binds tighter, and they need parentheses, unless they are the same one and it chains to the left.
type operator struct {
	name      string
	fixity    fixity
	low, high int
	chains    bool
}

func (o *operator) tighter(other *operator) bool { return o.low > other.high }

func (o *operator) arity() int {
	if o.fixity == infix {
		return 2
	}
	return 1
}

// operatorRows lists the operators with the precedences of the TLA+ tools, which differ from the book's for
// SUBSET, UNION and DOMAIN. Spaces separate operators, and commas the spellings of one, the canonical one first.
var operatorRows = []struct {
	fixity    fixity
	low, high int
	chains    bool
	spellings string
}{
	{infix, 1, 1, false, `=>,⇒`},
	{infix, 2, 2, false, `<=>,\equiv,≡,⇔ ~>,↝ -+->,⇸`},
	{infix, 3, 3, true, `/\,\land,∧ \/,\lor,∨`},
	{prefix, 4, 4, false, `~,\lnot,\neg,¬`},
	{prefix, 4, 15, false, `[],□ <>,◇ ENABLED UNCHANGED`},
	{infix, 5, 5, false, `= #,/=,≠ < > <=,=<,\leq,≤ >=,\geq,≥ \in,∈ \notin,∉ \subseteq,⊆ \subset,⊂
		\supseteq,⊇ \supset,⊃ \sqsubseteq,⊑ \sqsubset,⊏ \sqsupseteq,⊒ \sqsupset,⊐ \prec,≺ \preceq,⪯ \succ,≻
		\succeq,⪰ \ll,≪ \gg,≫ \sim,∼ \simeq,≃ \approx,≈ \asymp,≍ \cong,≅ \doteq,≐ \propto,∝
		:=,≔ ::=,⩴ |-,⊢ |=,⊨ -|,⊣ =|,⫤`},
	{infix, 5, 14, true, `\cdot,⋅`},
	{infix, 6, 6, true, `@@`},
	{infix, 7, 7, false, `:> <:`},
	{infix, 8, 8, true, `\cup,\union,∪ \cap,\intersect,∩`},
	{infix, 8, 8, false, `\`},
	{infix, 9, 9, false, `..,‥ ...,…`},
	{infix, 9, 13, true, `$ $$ ## ??,⁇ \sqcap,⊓ \sqcup,⊔ \uplus,⊎`},
	{infix, 9, 13, false, `!!,‼`},
	{infix, 9, 14, false, `\wr,≀`},
	{infix, 10, 10, true, `+ ++ \oplus,(+),⊕`},
	{infix, 10, 11, true, `%% | ||,‖`},
	{infix, 10, 11, false, `%`},
	{infix, 10, 13, true, `\X,\times,×`},
	{prefix, 10, 13, false, `SUBSET UNION DOMAIN`},
	{infix, 11, 11, true, `- -- \ominus,(-),⊖`},
	{prefix, 12, 12, false, `-.`},
	{infix, 13, 13, true, `* ** & && \o,\circ,∘ \odot,(.),⊙ \otimes,(\X),⊗ \star,⋆ \bullet,● \bigcirc,◯`},
	{infix, 13, 13, false, `/ // \div,÷ \oslash,(/),⊘`},
	{infix, 14, 14, false, `^ ^^`},
	{postfix, 15, 15, false, `' ^+,⁺ ^* ^#`},
}

// operators maps every spelling to its operator.
var operators = func() map[string]*operator {
	table := map[string]*operator{}
	for _, row := range operatorRows {
		for entry := range strings.FieldsSeq(row.spellings) {
			spellings := strings.Split(entry, ",")
			op := &operator{spellings[0], row.fixity, row.low, row.high, row.chains}
			for _, spelling := range spellings {
				table[spelling] = op
			}
		}
	}
	return table
}()
