package kernel

// A scenario is refuted by collecting facts that hold of all its steps from some time on, until no step has them all.
// Each rule takes one query about a single step. It applies to all the members of a finite set at once, so one
// derivation serves for every size, and none needs the states to be finite.

import (
	"cmp"
	"errors"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
	"kinduct/internal/kernel/obligation"
	"kinduct/internal/kernel/scenario"
	"kinduct/internal/tla/core"
)

// Rule is a way to learn more of a behaviour's tail.
type Rule uint8

// The rules. The first three work on a demand, and the others on an expression for each value of a scope.
const (
	// Never: what no step can satisfy does not recur. So a strongly fair action that cannot be taken is disabled in
	// the end, and a weakly fair one is disabled again and again.
	Never Rule = iota + 1
	// Stays: a predicate that recurs, and that no step makes false, holds in the end.
	Stays
	// Lasts: a demand in which nothing can recur holds by what lasts.
	Lasts
	// Rises: a predicate that never turns false stops changing.
	Rises
	// Falls: so does a measure that never grows, and is not negative when it shrinks.
	Falls
)

// Inference is one use of a rule.
type Inference struct {
	Rule   Rule
	Demand int // its index in the scenario
	Scope  scenario.Scope
	Expr   *core.Expr
	// Without lists lemmas, and measures that have stopped changing, of which the query is not told.
	Without []*core.Expr
}

// Derivation ends in facts that no step satisfies, or else splits on a predicate that has stopped changing.
type Derivation struct {
	Inferences []Inference
	Split      *core.Expr
	Cases      []Derivation // where it is true for ever, and where it is false
	Without    []*core.Expr // as in an Inference, for the last query
}

// Refutation is the evidence that no behaviour fits a scenario.
type Refutation struct {
	// Kept holds predicates that are true at the origin, and that every later step keeps together.
	Kept []*core.Expr
	Derivation
}

// deriver turns refutations into queries. After the first error it does nothing.
type deriver struct {
	*obligation.Transition
	everyStep []*smt.Term
	limit     tuning.Work
	used      map[*core.Expr]bool // the fairness conditions
	queries   []*query
	formulas  []*core.Expr               // for the audit
	about     map[*core.Expr][]*smt.Term // what is known of each lemma and measure
	err       error
}

func newDeriver(in *obligation.Induction, argument Argument, used map[*core.Expr]bool) (*deriver, error) {
	t, err := in.Transition()
	if err != nil {
		return nil, err
	}
	d := &deriver{Transition: t, everyStep: slices.Clone(t.Facts), limit: argument.Limit, used: used, about: map[*core.Expr][]*smt.Term{}}
	for _, lemma := range argument.Lemmas {
		d.about[lemma.Expr] = d.premises(t.Proved(lemma))
		d.everyStep = append(d.everyStep, d.about[lemma.Expr]...)
	}
	return d, d.err
}

// premises leaves out what has no encoding, which can only lose a proof.
func (d *deriver) premises(terms []*smt.Term, err error) []*smt.Term {
	if _, unsupported := errors.AsType[*system.Unsupported](err); !unsupported {
		d.fail(err)
	}
	return terms
}

func (d *deriver) fail(err error) { d.err = cmp.Or(d.err, err) }

func (d *deriver) learn(facts []*smt.Term, e *core.Expr) []*smt.Term {
	d.formulas = append(d.formulas, e)
	return slices.Concat(facts, d.premises(d.Throughout(e)))
}

// without leaves out what is known of some lemmas and measures, which can only lose a proof.
func (d *deriver) without(facts []*smt.Term, spared []*core.Expr) []*smt.Term {
	return slices.DeleteFunc(slices.Clone(facts), func(fact *smt.Term) bool {
		return slices.ContainsFunc(spared, func(e *core.Expr) bool { return slices.Contains(d.about[e], fact) })
	})
}

// show poses that the facts imply a claim about the step.
func (d *deriver) show(facts []*smt.Term, claim *core.Expr, says string) {
	parts, err := d.Parts(claim)
	d.fail(err)
	d.formulas = append(d.formulas, claim)
	for _, part := range parts {
		d.entail(facts, part, nil, says+"\n"+claim.String())
	}
}

func (d *deriver) entail(facts []*smt.Term, claim *smt.Term, err error, says string) {
	if d.fail(err); d.err == nil {
		d.queries = append(d.queries, pose(d.Encoding, "step", says, d.limit, append(slices.Clip(facts), d.Terms().Not(claim))...))
	}
}

func (d *deriver) refute(s *scenario.Scenario, r Refutation) {
	facts := d.learn(d.everyStep, s.Membership())
	for _, fact := range s.Always {
		facts = d.learn(facts, fact.Expr)
	}
	for _, fact := range slices.Concat(s.Start, s.Always) {
		d.used[fact.Condition] = true
	}
	d.derive(s, d.keep(s, facts, r.Kept), slices.Clone(s.Demands), r.Derivation)
}

// keep adds predicates that hold from the origin on, by induction, to facts that do.
func (d *deriver) keep(s *scenario.Scenario, facts []*smt.Term, kept []*core.Expr) []*smt.Term {
	origin, known := d.Start.Next, []*smt.Term{d.Given, d.Start.Guard}
	if s.Late {
		origin, known = d.Before, slices.Clone(facts)
	}
	for _, fact := range s.AtOrigin() {
		term, err := d.Granted(fact.Expr, origin, d.After)
		if d.premises(nil, err); err == nil {
			known = append(known, term)
		}
	}
	before, all := slices.Clone(facts), facts
	for _, e := range kept {
		inv, err := d.Predicate(obligation.Claim{Expr: e}, d.Before)
		if d.fail(err); e.Level > core.StateLevel {
			d.fail(refuse("%s is not a predicate of a state", e))
		}
		before = append(before, inv.Given)
	}
	for i := 0; i < len(kept) && d.err == nil; i++ {
		first, err := d.Predicate(obligation.Claim{Expr: kept[i]}, origin)
		d.entail(known, first.Shown, err, "where the violation starts,\n"+kept[i].String())
		after, err := d.Predicate(obligation.Claim{Expr: kept[i]}, d.After)
		d.entail(before, after.Shown, err, "once the violation has started, every step keeps\n"+kept[i].String())
		all = d.learn(all, kept[i])
	}
	return all
}

const fromSomeTimeOn = "from some time on, every step satisfies"

func (d *deriver) derive(s *scenario.Scenario, facts []*smt.Term, demands []scenario.Demand, derivation Derivation) {
	for _, step := range derivation.Inferences {
		switch {
		case step.Rule >= Never && step.Rule <= Lasts && step.Demand >= 0 && step.Demand < len(demands):
			facts = d.weaken(facts, &demands[step.Demand], step)
		case step.Rule != Rises && step.Rule != Falls || step.Expr.Level > core.StateLevel || !s.Ranges(step.Scope):
			d.fail(refuse("an inference is not an instance of any rule"))
		case step.Rule == Rises:
			d.show(d.without(facts, step.Without), step.Scope.Rises(step.Expr), fromSomeTimeOn)
			facts = d.learn(facts, step.Scope.Settled(step.Expr))
		default:
			d.show(d.without(facts, step.Without), step.Scope.Falls(step.Expr), fromSomeTimeOn)
			d.about[step.Expr] = d.learn(nil, step.Scope.Still(step.Expr))
			facts = slices.Concat(facts, d.about[step.Expr])
		}
	}
	switch p := derivation.Split; {
	case p == nil:
		d.entail(d.without(facts, derivation.Without), d.Terms().False, nil, "no step satisfies all that must hold from some time on in a fair behaviour that violates the property")
	case p.Level > core.StateLevel || len(derivation.Cases) != 2:
		d.fail(refuse("a split is not into the two cases of a state predicate"))
	default:
		d.show(d.without(facts, derivation.Without), scenario.Scope(nil).Settled(p), fromSomeTimeOn)
		d.derive(s, d.learn(facts, p), slices.Clone(demands), derivation.Cases[0])
		d.derive(s, d.learn(facts, core.Negate(p)), slices.Clone(demands), derivation.Cases[1])
	}
}

func (d *deriver) weaken(facts []*smt.Term, demand *scenario.Demand, step Inference) []*smt.Term {
	d.used[demand.Condition] = true
	switch some := core.Disj(demand.Recurring...); {
	case step.Rule == Never:
		d.show(d.without(facts, step.Without), demand.Scope.Forall(core.Negate(step.Expr)), fromSomeTimeOn)
		demand.Recurring = slices.DeleteFunc(slices.Clone(demand.Recurring), func(e *core.Expr) bool { return e == step.Expr })
	case step.Rule == Stays && some.Level <= core.StateLevel:
		d.show(d.without(facts, step.Without), demand.Scope.Rises(some), fromSomeTimeOn)
		demand.Lasting, demand.Recurring = core.Disj(demand.Lasting, some), nil
	case step.Rule == Lasts && len(demand.Recurring) == 0:
		return d.learn(facts, demand.Scope.Forall(core.Disj(demand.Lasting)))
	default:
		d.fail(refuse("something in a demand may about recur"))
	}
	return facts
}
