package solver

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
)

// session is an smt.Solver.
type session struct {
	link
	printer *smt.Printer
	proxies map[*smt.Term]string // constants that imply the terms that were assumed
	// switches holds the assumed terms that have quantifiers. The solver is told which of them are off, or
	// it might turn one on and instantiate it for ever.
	switches []*smt.Term
	watched  map[*smt.Term]string // constants that equal the terms
	reported int                  // bytes

	assumed map[string]*smt.Term // the literals of the last Check
	answer  smt.Answer           // of the last Check, until the assertions change
	model   model
}

func (s *session) Assert(terms ...*smt.Term) {
	s.answer = smt.Unknown
	terms = slices.DeleteFunc(slices.Clone(terms), func(t *smt.Term) bool { return t.Op == smt.OpTrue })
	for _, text := range s.printer.Terms(terms...) {
		s.printer.Command("(assert " + text + ")")
	}
}

func (s *session) Push() {
	s.answer = smt.Unknown
	s.write(s.printer.Take())
	s.printer.Push()
	s.push()
}

func (s *session) Pop() {
	s.answer = smt.Unknown
	s.write(s.printer.Take())
	s.printer.Pop()
	s.pop()
}

func (s *session) Watch(terms ...*smt.Term) {
	terms = slices.DeleteFunc(slices.Clone(terms), func(t *smt.Term) bool { return !t.Quantified })
	s.introduce(s.watched, terms, "w", "=")
}

// introduce gives each of the terms that lacks one a constant, related to it by an operator.
func (s *session) introduce(names map[*smt.Term]string, terms []*smt.Term, prefix, operator string) (added []*smt.Term) {
	for _, t := range terms {
		if names[t] == "" {
			names[t] = fmt.Sprint(prefix, "!", t.ID)
			s.printer.OnPop(func() { delete(names, t) })
			added = append(added, t)
		}
	}
	for i, text := range s.printer.Terms(added...) {
		name := names[added[i]]
		s.printer.Command(fmt.Sprintf("(declare-fun %s () %s)\n(assert (%s %s %s))", name, added[i].Sort.Name, operator, name, text))
		s.answer = smt.Unknown
	}
	return added
}

func (s *session) Check(ctx context.Context, limit tuning.Work, assumptions ...*smt.Term) (smt.Answer, error) {
	start, before := time.Now(), s.spent
	query := s.dialect.check(s.literals(assumptions), limit)
	s.write(s.printer.Take())
	s.require(s.printer.Logic())
	reply, err := s.ask(ctx, request{text: query, metered: true, limit: limit})
	s.answer, s.model = smt.Unknown, model{}
	switch {
	case errors.Is(err, errGaveOut):
		s.spent += limit
	case err != nil:
		return smt.Unknown, err
	case reply.Atom == "sat":
		s.answer = smt.Sat
	case reply.Atom == "unsat":
		s.answer = smt.Unsat
	case reply.Atom != "unknown":
		return smt.Unknown, s.unexpected(reply)
	}
	if s.config.Observe != nil {
		s.config.Observe(smt.Effort{Answer: s.answer, Work: s.spent - before, Time: time.Since(start), Bytes: s.sent - s.reported, Mishap: mishaps[err]})
	}
	s.reported = s.sent
	return s.answer, nil
}

func (s *session) Spent() tuning.Work { return s.spent }

// literals gives what to assume in the place of the terms, since SMT-LIB assumes only literals.
func (s *session) literals(assumptions []*smt.Term) []string {
	var compound []*smt.Term
	for _, t := range assumptions {
		if !isLiteral(t) {
			compound = append(compound, t)
		}
	}
	for _, t := range s.introduce(s.proxies, compound, "a", "=>") {
		if t.Quantified {
			s.switches = append(s.switches, t)
			s.printer.OnPop(func() { s.switches = s.switches[:len(s.switches)-1] })
		}
	}
	s.assumed = make(map[string]*smt.Term, len(assumptions))
	literals := make([]string, 0, len(assumptions))
	for _, t := range assumptions {
		literal := s.proxies[t]
		if literal == "" {
			literal = s.printer.Terms(t)[0]
		}
		if s.assumed[literal] == nil {
			s.assumed[literal] = t
			literals = append(literals, literal)
		}
	}
	for _, t := range s.switches {
		if s.assumed[s.proxies[t]] == nil {
			literals = append(literals, "(not "+s.proxies[t]+")")
		}
	}
	return literals
}

func isLiteral(t *smt.Term) bool {
	if t.Op == smt.OpNot {
		t = t.Args[0]
	}
	return t.Op == smt.OpApp && len(t.Args) == 0
}

func (s *session) Core(ctx context.Context) ([]*smt.Term, error) {
	if s.answer != smt.Unsat {
		return nil, errors.New("solver: a core is asked for, but the last answer is not Unsat")
	}
	if len(s.assumed) == 0 {
		return nil, nil
	}
	reply, err := s.ask(ctx, request{text: s.dialect.core()})
	if err != nil {
		return nil, err
	}
	if !reply.IsList {
		return nil, s.unexpected(reply)
	}
	var core []*smt.Term
	for _, literal := range reply.List {
		// A switch that is off constrains nothing, so the core holds without it.
		if text := literal.String(); s.assumed[text] != nil {
			core = append(core, s.assumed[text])
		} else if !strings.HasPrefix(text, "(not a!") {
			return nil, s.unexpected(reply)
		}
	}
	return core, nil
}
