package solver

// Only symbols are read from the solver's model; the terms over them are evaluated here. So a thousand
// candidate lemmas are tried on a counterexample without one of them being sent.

import (
	"context"
	"errors"
	"math/big"
	"strings"

	"kinduct/internal/formula/smt"
	"kinduct/solver/internal/sexpr"
)

var (
	no  = big.NewInt(0)
	yes = big.NewInt(1)
)

// model is what is known of the last Sat. Truth values and the members of sorts are numbers too.
type model struct {
	values  map[*smt.Term]*big.Int
	members map[string]*big.Int
}

func (s *session) Bools(ctx context.Context, terms []*smt.Term) ([]bool, error) {
	values, err := s.Ints(ctx, terms)
	if err != nil {
		return nil, err
	}
	truths := make([]bool, len(values))
	for i, v := range values {
		truths[i] = v.Sign() != 0
	}
	return truths, nil
}

func (s *session) Ints(ctx context.Context, terms []*smt.Term) ([]*big.Int, error) {
	if s.answer != smt.Sat {
		return nil, errors.New("solver: values are asked for, but the last answer is not Sat")
	}
	if s.model.values == nil {
		s.model = model{map[*smt.Term]*big.Int{}, map[string]*big.Int{}}
	}
	leaves, err := s.leaves(terms)
	if err == nil && len(leaves) > 0 {
		err = s.fetch(ctx, leaves)
	}
	if err != nil {
		return nil, err
	}
	values := make([]*big.Int, len(terms))
	for i, t := range terms {
		values[i] = s.model.value(t)
	}
	return values, nil
}

// leaves lists the parts of the terms whose values only the solver knows. Division is among them since
// the model chooses what a division by zero gives, unless the solver has seen no arithmetic.
func (s *session) leaves(terms []*smt.Term) (leaves []*smt.Term, err error) {
	smt.Visit(func(t *smt.Term) bool {
		switch {
		case s.model.values[t] != nil:
		case s.watched[t] != "":
			leaves = append(leaves, t)
		case t.Op != smt.OpApp && t.Op != smt.OpDiv && t.Op != smt.OpMod && t.Op != smt.OpForall:
			return true
		case s.logic == smt.Propositional && (t.Op == smt.OpDiv || t.Op == smt.OpMod):
			return true
		case t.Quantified:
			err = errors.New("solver: the value of a quantifier is asked for, but it is not watched")
		case t.Op == smt.OpApp && !s.printer.Knows(t.Symbol) && (s.logic == smt.Propositional || len(t.Args) == 0 && (t.Sort == smt.Bool || t.Sort == smt.Int)):
			s.model.values[t] = no // as Z3 completes a model
		default:
			leaves = append(leaves, t)
		}
		return false
	}, terms...)
	return leaves, err
}

func (s *session) fetch(ctx context.Context, leaves []*smt.Term) error {
	texts := make([]string, len(leaves))
	for i, t := range leaves {
		if texts[i] = s.watched[t]; texts[i] == "" {
			texts[i] = s.printer.Query(t)
		}
	}
	s.write(s.printer.Take())
	reply, err := s.ask(ctx, request{text: "(get-value (" + strings.Join(texts, " ") + "))"})
	if errors.Is(err, errGaveOut) {
		return s.breakDown("ran out of memory")
	}
	if err != nil {
		return err
	}
	if len(reply.List) != len(leaves) {
		return s.unexpected(reply)
	}
	for i, pair := range reply.List {
		if len(pair.List) != 2 {
			return s.unexpected(pair)
		}
		v := s.model.parse(pair.List[1], leaves[i].Sort)
		if v == nil {
			return s.unexpected(pair)
		}
		s.model.values[leaves[i]] = v
	}
	return nil
}

// parse returns nil for what is not a value of the sort.
func (m model) parse(node sexpr.Node, sort *smt.Sort) *big.Int {
	switch {
	case sort == smt.Bool && (node.Atom == "true" || node.Atom == "false"):
		return truth(node.Atom == "true")
	case sort == smt.Bool:
		return nil
	case sort != smt.Int:
		name := node.String()
		if m.members[name] == nil {
			m.members[name] = big.NewInt(int64(len(m.members)))
		}
		return m.members[name]
	case len(node.List) == 2 && node.List[0].Atom == "-":
		node = sexpr.Node{Atom: "-" + node.List[1].Atom}
	}
	n, _ := new(big.Int).SetString(node.Atom, 10)
	return n
}

func truth(holds bool) *big.Int {
	if holds {
		return yes
	}
	return no
}

func (m model) value(t *smt.Term) *big.Int {
	v := m.values[t]
	if v == nil {
		v = m.compute(t)
		m.values[t] = v
	}
	return v
}

func (m model) holds(t *smt.Term) bool { return m.value(t).Sign() != 0 }

func (m model) compute(t *smt.Term) *big.Int {
	switch t.Op {
	case smt.OpNum:
		return t.Num
	case smt.OpNot:
		return truth(!m.holds(t.Args[0]))
	case smt.OpAnd, smt.OpOr:
		decisive := t.Op == smt.OpOr
		for _, arg := range t.Args {
			if m.holds(arg) == decisive {
				return truth(decisive)
			}
		}
		return truth(!decisive)
	case smt.OpIte:
		if m.holds(t.Args[0]) {
			return m.value(t.Args[1])
		}
		return m.value(t.Args[2])
	case smt.OpEq:
		return truth(m.value(t.Args[0]).Cmp(m.value(t.Args[1])) == 0)
	case smt.OpLe:
		return truth(m.value(t.Args[0]).Cmp(m.value(t.Args[1])) <= 0)
	case smt.OpMul:
		return new(big.Int).Mul(m.value(t.Args[0]), m.value(t.Args[1]))
	case smt.OpDiv, smt.OpMod:
		quotient, remainder := new(big.Int), new(big.Int)
		if divisor := m.value(t.Args[1]); divisor.Sign() != 0 {
			quotient.DivMod(m.value(t.Args[0]), divisor, remainder)
		}
		if t.Op == smt.OpDiv {
			return quotient
		}
		return remainder
	case smt.OpSum:
		sum, product := new(big.Int).Set(t.Num), new(big.Int)
		for i, arg := range t.Args {
			sum.Add(sum, product.Mul(t.Coefs[i], m.value(arg)))
		}
		return sum
	}
	return truth(t.Op == smt.OpTrue)
}
