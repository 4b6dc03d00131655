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

// abstract puts proxies in the place of a closed term's quantifiers.
func (q *query) abstract(t *smt.Term, age int) *smt.Term { return q.note(q.Abstract(t), age) }

// note gives the parts of a term that are new an age, and hopes for its new proxies.
func (q *query) note(t *smt.Term, age int) *smt.Term {
	smt.Visit(func(part *smt.Term) bool {
		if _, known := q.ages[part]; known {
			return false
		}
		q.terms, q.ages[part] = append(q.terms, part), age
		if forall := q.Quantifier(part); forall != nil {
			q.quantifiers[part], q.hopes = &quantifier{forall: forall, proxy: part}, append(q.hopes, part)
		}
		return true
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
	body, lemma := q.Instantiate(all.proxy, args)
	all.instances = append(all.instances, instance{args, q.note(body, age)})
	q.assert(lemma)
}

// witness says that a quantifier is false only if its body is, at some new constants.
func (q *query) witness(all *quantifier) {
	body, lemma := q.Witness(all.proxy)
	all.atWitnesses = q.note(body, q.ages[all.proxy])
	q.assert(lemma)
}
