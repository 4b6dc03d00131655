package syntax

import (
	"maps"
	"math/big"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"kinduct/internal/tla/source"
)

// ParseConfig parses a model file or, of a file X.tla, the part from `---- CONFIG X ----` to `====`.
func ParseConfig(f *source.File) (*Config, error) {
	s := newScanner(f)
	if start := embeddedConfig(f); start != nil {
		s.advance(start[1])
		if end := configEnd.FindStringIndex(s.rest); end != nil {
			s.rest = s.rest[:end[0]]
		}
	} else if filepath.Ext(f.Path) == ".tla" && moduleStart.MatchString(f.Text) {
		return nil, source.Errorf(s.pos(), "this file holds no model").
			Hintf("put one after the module, between `---- CONFIG %s ----` and `====`", stem(f))
	}
	return run(newStream(s), (*parser).config)
}

var configEnd = regexp.MustCompile(`[\r\n]====`)

// HoldsConfig says that a module's file has a model in it.
func HoldsConfig(f *source.File) bool { return embeddedConfig(f) != nil }

func embeddedConfig(f *source.File) []int {
	if filepath.Ext(f.Path) != ".tla" || !strings.Contains(f.Text, "CONFIG") {
		return nil
	}
	return sectionHeader("CONFIG", regexp.QuoteMeta(stem(f))).FindStringIndex(f.Text)
}

func stem(f *source.File) string { return strings.TrimSuffix(filepath.Base(f.Path), ".tla") }

// ParseConfigValue parses a file that holds one value in the syntax of a model file.
func ParseConfigValue(f *source.File) (ConfigValue, error) {
	return run(newStream(newScanner(f)), (*parser).configValue)
}

type configParser struct {
	*parser
	config   Config
	sections map[string]func(keyword Name)
	deadlock Name
}

func (p *parser) config() *Config {
	cp := &configParser{parser: p}
	c := &cp.config
	cp.sections = map[string]func(Name){
		"INIT": cp.one(&c.Init), "NEXT": cp.one(&c.Next), "SPECIFICATION": cp.one(&c.Specification),
		"SYMMETRY": cp.one(&c.Symmetry), "VIEW": cp.one(&c.View), "ALIAS": cp.one(&c.Alias),
		"CONSTANT": cp.constants, "CONSTANTS": cp.constants,
		"INVARIANT": cp.many(&c.Invariants), "INVARIANTS": cp.many(&c.Invariants),
		"PROPERTY": cp.many(&c.Properties), "PROPERTIES": cp.many(&c.Properties),
		"CONSTRAINT": cp.many(&c.Constraints), "CONSTRAINTS": cp.many(&c.Constraints),
		"ACTION_CONSTRAINT": cp.many(&c.ActionConstraints), "ACTION_CONSTRAINTS": cp.many(&c.ActionConstraints),
		"POSTCONDITION": cp.many(&c.Postconditions), "POSTCONDITIONS": cp.many(&c.Postconditions),
		"CHECK_DEADLOCK": cp.checkDeadlock, "_PERIODIC": cp.extras, "_RL_REWARD": cp.extras, "_POSSIBLE": cp.extras,
	}
	for p.peek().kind != endToken {
		if cp.inSection() {
			panic(cp.notKeyword())
		}
		keyword := p.take()
		cp.sections[keyword.Text](keyword)
	}
	return c
}

func (p *configParser) inSection() bool {
	t := p.peek()
	return t.kind != endToken && !(t.isWord() && p.sections[t.text] != nil)
}

func (p *configParser) notKeyword() *source.Error {
	err := p.unexpected("a keyword of model files")
	if err == p.tokens.err {
		return err
	}
	if upper := strings.ToUpper(p.peek().text); p.sections[upper] != nil {
		return err.Hintf("keywords are in capitals: %s", upper)
	}
	singular := slices.DeleteFunc(slices.Sorted(maps.Keys(p.sections)), func(k string) bool {
		return strings.HasSuffix(k, "S") && k != "ALIAS" || strings.HasPrefix(k, "_")
	})
	return err.Hintf("the keywords are %s", strings.Join(singular, ", "))
}

// definitionName reads the name of a definition, perhaps of an instance: Op, I!Op or an operator's symbol.
func (p *configParser) definitionName(after string) Name {
	part := func() Name {
		if t := p.peek(); !p.inSection() || !t.isWord() && (t.op == nil || t.is("=")) {
			err := p.unexpected("the name of a definition after " + after)
			if p.inSection() && err != p.tokens.err {
				err.Hintf("a model file holds names, not expressions: define the expression in a module")
			}
			panic(err)
		}
		return p.take()
	}
	name := part()
	parts := []string{name.Text}
	for p.accept("!") {
		parts = append(parts, part().Text)
	}
	name.Text = strings.Join(parts, "!")
	return name
}

func (p *configParser) one(name *Name) func(Name) {
	return func(keyword Name) {
		if name.Text != "" {
			panic(source.Errorf(keyword.Pos, "%s is given twice", keyword.Text).
				Hintf("remove this one or the one on line %d", name.Pos.Line))
		}
		*name = p.definitionName(keyword.Text)
	}
}

func (p *configParser) many(names *[]Name) func(Name) {
	return func(keyword Name) {
		for p.inSection() {
			if p.is(",") {
				panic(p.unexpected("a name").Hintf("separate names with spaces, not commas"))
			}
			if p.ahead(1).is("<-") || p.ahead(1).is("=") && p.raw(-1).line != p.peek().line {
				panic(source.Errorf(p.pos(), "%s is set under %s", p.peek().text, keyword.Text).
					Hintf("put CONSTANT before it"))
			}
			*names = append(*names, p.definitionName(keyword.Text))
		}
	}
}

func (p *configParser) extras(keyword Name) {
	var names []Name
	p.many(&names)(keyword)
	for _, name := range names {
		p.config.Extras = append(p.config.Extras, Extra{keyword, name})
	}
}

func (p *configParser) checkDeadlock(keyword Name) {
	if t := p.peek(); t.kind != nameToken || t.text != "TRUE" && t.text != "FALSE" {
		panic(p.unexpected("TRUE or FALSE"))
	}
	p.one(&p.deadlock)(keyword)
	p.config.NoDeadlock = p.deadlock.Text == "FALSE"
}

func (p *configParser) constants(keyword Name) {
	for p.inSection() {
		if p.is(",") {
			panic(p.unexpected("the name of a constant").Hintf("separate constants with spaces, not commas"))
		}
		if t := p.peek(); t.op != nil && !p.ahead(1).is("<-", "=") {
			panic(p.unexpected("the name of a constant").Hintf(valueHint))
		}
		a := Assignment{Name: p.definitionName(keyword.Text)}
		if p.accept("<-") {
			p.config.Overrides = append(p.config.Overrides, Override{a.Name, p.scope(), p.definitionName("`<-`")})
			continue
		}
		if opener := p.peek(); p.accept("(") {
			a.Args = list(p.parser, p.configValue)
			p.finish(opener, ")")
		}
		if !p.accept("=") {
			err := p.unexpected("`=` or `<-` after " + a.Name.Text)
			if err != p.tokens.err {
				err.Hintf("write %[1]s = value or %[1]s <- Definition; if %[1]s is a keyword, check its spelling", a.Name.Text)
			}
			panic(err)
		}
		a.Module = p.scope()
		if !p.inSection() {
			panic(p.unexpected("a value for " + a.Name.Text))
		}
		a.Value = p.configValue()
		p.config.Assignments = append(p.config.Assignments, a)
	}
}

// scope reads [Module], if it is there.
func (p *configParser) scope() Name {
	if !p.is("[") || !p.ahead(2).is("]") {
		return Name{}
	}
	p.next()
	module := p.name()
	p.next()
	return module
}

const valueHint = "a value is a number, a string, TRUE, FALSE, a model value or a set of these; " +
	"define anything else in a module, and write Name <- Definition"

func (p *parser) configValue() ConfigValue {
	p.enter()
	defer p.leave()
	t := p.peek()
	v := ConfigValue{Pos: p.pos()}
	switch {
	case t.kind == numberToken:
		v.Kind, v.Int = ConfigInt, p.number()
	case t.is("-") && p.ahead(1).kind == numberToken:
		p.next()
		v.Kind, v.Int = ConfigInt, new(big.Int).Neg(p.number())
	case t.kind == stringToken:
		v.Kind, v.Text = ConfigString, p.next().text
	case t.isWord() && (t.text == "TRUE" || t.text == "FALSE"):
		v.Kind, v.Bool = ConfigBool, p.next().text == "TRUE"
	case t.isWord():
		v.Kind, v.Text = ConfigModel, p.next().text
	case p.accept("{"):
		v.Kind = ConfigSet
		if !p.is("}") {
			v.Elems = list(p, p.configValue)
		}
		p.finish(t, "}")
	default:
		err := p.unexpected("a value")
		if err.Hint == "" {
			err.Hint = valueHint
		}
		panic(err)
	}
	return v
}
