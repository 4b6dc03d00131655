package sizing

import "maps"

// class is a set of expressions whose values may meet.
type class struct {
	parent *class
	// shown says that a model value would not pass for a value of the class: it meets a number, a Boolean or a typed
	// model value, or an operator looks at it.
	shown bool
	// mixed says that it meets a literal or a member of another sized set, and ordered that a CHOOSE or a fold goes by
	// the order of its values.
	mixed, ordered bool
	texts          map[string]bool   // the strings that it meets, as printed
	parts          map[string]*class // members, keys, values, and each field of a record or tuple by its printed key
}

const members, keys, values = "<members>", "<keys>", "<values>"

func (c *class) root() *class {
	for c.parent != nil {
		c = c.parent
	}
	return c
}

func (c *class) part(name string) *class {
	part := &class{}
	return c.join(&class{parts: map[string]*class{name: part}}).parts[name]
}

// join unites two classes, and returns the root. The fields of a function that is applied to any key are its values.
func (c *class) join(other *class) *class {
	for pending := [][2]*class{{c, other}}; len(pending) > 0; pending = pending[1:] {
		a, b := pending[0][0].root(), pending[0][1].root()
		if a == b {
			continue
		}
		b.parent, a.shown, a.mixed = a, a.shown || b.shown, a.mixed || b.mixed
		if len(a.texts) < len(b.texts) {
			a.texts, b.texts = b.texts, a.texts
		}
		maps.Copy(a.texts, b.texts)
		if a.parts == nil {
			a.parts = map[string]*class{}
		}
		for name, part := range b.parts {
			if known := a.parts[name]; known != nil {
				pending = append(pending, [2]*class{known, part})
			} else {
				a.parts[name] = part
			}
		}
		for name, part := range a.parts {
			if name[0] != '<' && a.parts[values] != nil {
				pending = append(pending, [2]*class{a.parts[values], part})
				if key := a.parts[keys]; key != nil {
					key.root().meet(name)
				}
			}
		}
	}
	return c.root()
}

// meet records a string or a number, as printed, in a root.
func (c *class) meet(printed string) *class {
	switch {
	case printed[0] != '"':
		c.shown = true
	case c.texts == nil:
		c.texts = map[string]bool{printed: true}
	default:
		c.texts[printed] = true
	}
	return c
}

// isBlind says that the values of a root are only passed on, and compared with each other or with untyped model values.
func (c *class) isBlind() bool { return !c.shown && len(c.texts) == 0 && len(c.parts) == 0 }

// order marks a class and its parts, once no more are joined.
func (c *class) order() {
	if c = c.root(); !c.ordered {
		c.ordered = true
		for _, part := range c.parts {
			part.order()
		}
	}
}

// showsOrder says that the model may tell where the values of a root stand among others. Their order among themselves
// is only a matter of names.
func (c *class) showsOrder() bool { return c.ordered && (c.mixed || len(c.texts) > 0) }

func shown() *class { return &class{shown: true} }

func with(name string, part *class) *class { return &class{parts: map[string]*class{name: part}} }

func function(key, val *class) *class {
	return &class{parts: map[string]*class{keys: key, values: val}}
}
