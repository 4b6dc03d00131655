package ground

import (
	"slices"

	"kinduct/internal/formula/smt"
)

// quantifier is a closed Forall, and the lemmas about it so far.
type quantifier struct {
	forall, proxy *smt.Term
	instances     []instance
	atWitnesses   *smt.Term // its body at the constants that refute it if any do; nil until they are made
}

type instance struct {
	args []*smt.Term
	body *smt.Term
}

// abstract puts proxies in the place of a closed term's quantifiers, and gives the parts that are new an age.
func (q *query) abstract(t *smt.Term, age int) *smt.Term {
	t = q.b.Rewrite(t, func(part *smt.Term) *smt.Term {
		if !part.Quantified {
			return part
		} else if part.Op != smt.OpForall {
			return nil
		}
		if q.quantifiers[part] == nil {
			made := &quantifier{forall: part, proxy: q.b.Fresh("all", smt.Bool)}
			q.quantifiers[part], q.quantifiers[made.proxy] = made, made
			q.hopes = append(q.hopes, made.proxy)
		}
		return q.quantifiers[part].proxy
	})
	smt.Visit(func(part *smt.Term) bool {
		_, known := q.ages[part]
		if !known {
			q.terms, q.ages[part] = append(q.terms, part), age
		}
		return !known
	}, t)
	return t
}

func (q *query) assert(t *smt.Term) {
	q.asserted = append(q.asserted, t)
	q.solver.Assert(t)
}

// instantiate says that a quantifier implies its body at some terms, unless that has been said.
func (q *query) instantiate(all *quantifier, args []*smt.Term) {
	if slices.ContainsFunc(all.instances, func(i instance) bool { return slices.Equal(i.args, args) }) {
		return
	}
	age := q.ages[all.proxy]
	for _, arg := range args {
		age = max(age, q.ages[arg]+1)
	}
	body := q.bodyAt(all, args, age)
	all.instances = append(all.instances, instance{args, body})
	q.assert(q.b.Implies(all.proxy, body))
}

// witness says that a quantifier is false only if its body is, at some new constants.
func (q *query) witness(all *quantifier) {
	var args []*smt.Term
	for _, v := range all.forall.Vars {
		args = append(args, q.b.Fresh("witness", v.Sort))
	}
	all.atWitnesses = q.bodyAt(all, args, q.ages[all.proxy])
	q.assert(q.b.Implies(all.atWitnesses, all.proxy))
}

func (q *query) bodyAt(all *quantifier, args []*smt.Term, age int) *smt.Term {
	return q.abstract(q.b.Substitution(all.forall.Vars, args).Apply(all.forall.Args[0]), age)
}
