package kernel

import (
	"slices"

	"kinduct/internal/formula/smt"
	"kinduct/internal/kernel/obligation"
)

// Instances lets a search choose the instances of the quantifiers in one of the kernel's queries.
//
// Each closed quantifier is replaced by a Boolean constant, its proxy. Every lemma that can be added here holds when
// the proxies mean what they stand for, and the witnesses are well chosen. So if the query with the lemmas has no
// model, it has none as it was.
type Instances struct {
	// Facts and Hypotheses are the query, with its quantifiers.
	Facts, Hypotheses []*smt.Term

	b *smt.Builder
	// proxies finds a proxy by its quantifier, and quantifiers the other way.
	proxies, quantifiers map[*smt.Term]*smt.Term
	lemmas               []*smt.Term
}

// NewInstances starts on a query of any builder. A prover takes only those that its own Instances has made.
func NewInstances(b *smt.Builder, facts, hypotheses []*smt.Term) *Instances {
	return &Instances{Facts: facts, Hypotheses: hypotheses, b: b, proxies: map[*smt.Term]*smt.Term{}, quantifiers: map[*smt.Term]*smt.Term{}}
}

// Instantiator poses the obligations of one of the kernel's encodings.
type Instantiator interface {
	// Instances poses an obligation with some hypotheses. It gives nil if the claim has none at that place.
	Instances(claim obligation.Claim, place int, offered []obligation.Claim) (*Instances, error)
}

// Instances makes a Prover an Instantiator.
func (p *Prover) Instances(claim obligation.Claim, place int, offered []obligation.Claim) (*Instances, error) {
	obligations, err := p.obligationsOf(claim)
	at := slices.IndexFunc(obligations, func(o obligation.Obligation) bool { return o.Place == place })
	if at < 0 || err != nil {
		return nil, err
	}
	hypotheses, err := p.hypotheses(offered)
	if err != nil {
		return nil, err
	}
	facts := p.induction.Facts(obligations[at])
	background := p.encoding.Background(slices.Concat(hypotheses, facts)...)
	in := NewInstances(p.encoding.Terms(), append(facts, background), hypotheses)
	in.lemmas = []*smt.Term{in.Abstract(background)}
	return in, nil
}

// Terms is the builder of the query.
func (in *Instances) Terms() *smt.Builder { return in.b }

// Quantifier gives what a proxy stands for, or nil for any other term.
func (in *Instances) Quantifier(proxy *smt.Term) *smt.Term { return in.quantifiers[proxy] }

// Abstract puts proxies in the place of a closed term's quantifiers.
func (in *Instances) Abstract(t *smt.Term) *smt.Term {
	return in.b.Rewrite(t, func(part *smt.Term) *smt.Term {
		if !part.Quantified {
			return part
		} else if part.Op != smt.OpForall {
			return nil
		}
		if in.proxies[part] == nil {
			proxy := in.b.Fresh("all", smt.Bool)
			in.proxies[part], in.quantifiers[proxy] = proxy, part
		}
		return in.proxies[part]
	})
}

// Instantiate adds that a quantifier implies its body at some closed terms. It gives that body, and the lemma.
func (in *Instances) Instantiate(proxy *smt.Term, args []*smt.Term) (body, lemma *smt.Term) {
	body = in.bodyAt(proxy, args)
	lemma = in.b.Implies(proxy, body)
	in.lemmas = append(in.lemmas, lemma)
	return body, lemma
}

// Witness adds that a quantifier is false only if its body is, at some new constants.
func (in *Instances) Witness(proxy *smt.Term) (body, lemma *smt.Term) {
	var args []*smt.Term
	for _, v := range in.quantifiers[proxy].Vars {
		args = append(args, in.b.Fresh("witness", v.Sort))
	}
	body = in.bodyAt(proxy, args)
	lemma = in.b.Implies(body, proxy)
	in.lemmas = append(in.lemmas, lemma)
	return body, lemma
}

func (in *Instances) bodyAt(proxy *smt.Term, args []*smt.Term) *smt.Term {
	forall := in.quantifiers[proxy]
	return in.Abstract(in.b.Substitution(forall.Vars, args).Apply(forall.Args[0]))
}

// ground gives the terms with no quantifiers, and the lemmas.
func (in *Instances) ground(p *Prover, terms []*smt.Term) ([]*smt.Term, error) {
	if in.b != p.encoding.Terms() {
		return nil, refuse("the instances are of another encoding")
	}
	all := slices.Clone(in.lemmas)
	for _, t := range terms {
		all = append(all, in.Abstract(t))
	}
	return all, nil
}
