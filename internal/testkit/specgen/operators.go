package specgen

// construct applies an operator that is particular to the type.
func (g *generator) construct(t *typ, depth int) *term {
	r := g.rules(t, depth)
	switch t.kind {
	case boolKind:
		return r.predicate()
	case intKind:
		return r.integer()
	case setKind:
		return r.set()
	case seqKind:
		return r.sequence()
	case funcKind, partialKind:
		return r.function()
	case bagKind:
		return r.make(r.oneOf("$1 (+) SetToBag({$2})", "$1 (-) SetToBag({$2})"), r.sub(t), r.sub(t.key))
	case recordKind, tupleKind, messageKind:
		if g.chance(60) {
			return r.fieldUpdate()
		}
	case stringKind, nodeKind:
		if g.chance(30) {
			return r.control()
		}
		return g.leaf(t)
	}
	return g.assemble(t, r.sub)
}

func (r rules) oneOf(forms ...string) string { return oneOf(r.generator, forms...) }

func (r rules) binary(t *typ, forms ...string) func() *term {
	return func() *term { return r.make(r.oneOf(forms...), r.sub(t), r.sub(t)) }
}

// replacement makes the right side of an EXCEPT.
func (r rules) replacement(t *typ) *term {
	outer := r.favourite
	defer func() { r.favourite = outer }()
	if r.favourite = (binding{}); r.chance(50) {
		return r.sub(t)
	}
	r.favourite = binding{"@", t}
	return r.construct(t, 1)
}

func (r rules) predicate() *term {
	t, member := r.relevantType(), r.memberType()
	equal := r.binary(t, "$1 = $2", "$1 # $2")
	quantified := func() *term {
		return r.make(r.oneOf(`\A`, `\E`)+` %v \in $1 : $2`, r.sub(setOf(member)), r.body(boolType, member))
	}
	if r.Family == Resizable && r.chance(40) {
		return r.counting()
	}
	if r.risky && r.chance(8) {
		return r.illTyped()
	}
	connective := r.binary(boolType, `$1 /\ $2`, `$1 \/ $2`, "$1 => $2", "$1 <=> $2", `~$1 \/ ~$2`)
	if r.depth > 0 && r.chance(35) {
		return connective()
	}
	return r.pick(
		equal, equal, quantified, quantified,
		r.binary(intType, "$1 < $2", "$1 <= $2", "$1 > $2", "$1 >= $2"),
		r.binary(setOf(member), `$1 \subseteq $2`, `$1 \cap $2 = {}`),
		func() *term { return r.make("~$1", r.sub(boolType)) },
		func() *term {
			if member.kind != tupleKind {
				return quantified()
			}
			return r.unpack(member, member.key, member.elem)
		},
		func() *term { return r.make(r.oneOf(`$1 \in $2`, `$1 \notin $2`), r.sub(member), r.sub(setOf(member))) },
		func() *term {
			if t.count(r.nodes) > 1000 {
				return equal()
			}
			return r.make(`$1 \in `+r.oneOf(t.values(), t.infinite()), r.sub(t))
		},
	)
}

// unpack quantifies over pairs, among the members of a set of the given type.
func (r rules) unpack(member, first, second *typ) *term {
	set := r.sub(setOf(member))
	body := r.under(func() *term { return r.body(boolType, second) }, binding{"f" + r.bound, first})
	return r.make(r.oneOf(`\A`, `\E`)+` <<f%v, %v>> \in $1 : $2`, set, body)
}

// illTyped makes a predicate that may be an error, mostly because values of different types meet.
func (r rules) illTyped() *term {
	t, other := r.relevantType(), r.anyType(1, 16)
	return r.pick(
		func() *term { return r.make(`Assert($1, "planted")`, r.sub(boolType)) },
		func() *term {
			return r.make(`(IF $1 THEN $2 ELSE "a") = $3`, r.sub(boolType), r.sub(intType), r.sub(intType))
		},
		func() *term { return r.make(r.oneOf("$1 = $2", "$1 # $2", "$2 = $1"), r.sub(t), r.sub(other)) },
		func() *term { return r.make(r.oneOf(`$1 \in $2`, `$1 \notin $2`), r.sub(t), r.sub(setOf(other))) },
		func() *term { return r.unpack(seqOf(other), other, other) },
	)
}

// counting makes the predicates on which an abstraction of Node is most likely to go wrong.
func (r rules) counting() *term {
	nodes := setOf(nodeType)
	compare := r.oneOf(" < ", " <= ", " = ", " # ", " > ")
	quantifier := r.oneOf(`\A`, `\E`)
	return r.pick(
		func() *term { return r.make("Cardinality($1)"+compare+r.oneOf("1", "2", "3"), r.sub(nodes)) },
		func() *term { return r.make("2 * Cardinality($1)"+compare+"Cardinality(Node)", r.sub(nodes)) },
		r.binary(nodes, "Cardinality($1)"+compare+"Cardinality($2)", "Cardinality($1) + Cardinality($2)"+compare+"Cardinality(Node)"),
		func() *term { return r.make(quantifier+` %v \in Node : $1`, r.body(boolType, nodeType)) },
		func() *term {
			return r.make(quantifier+` %v \in SUBSET $1 : $2`, r.sub(nodes), r.body(boolType, nodes))
		},
		func() *term {
			return r.make(quantifier+` %v \in {q%v \in SUBSET Node : 2 * Cardinality(q%v) > Cardinality(Node)} : `+
				r.oneOf(`%v \subseteq $1`, `%v \cap $1 # {}`), r.sub(nodes))
		},
	)
}

func (r rules) integer() *term {
	step := func() *term {
		return r.make(r.oneOf("$1 + 1", "$1 + 1", "$1 - 1", "-$1", "2 * $1", "($1 + 1) % 3"), r.sub(intType))
	}
	return r.pick(
		step, step, step,
		r.binary(intType, "$1 + $2", "$1 - $2", "$1 + $2", "$1 - $2", "$1 * $2"),
		func() *term {
			return r.make(r.oneOf(`$1 \div 2`, `($1 - 2) \div 3`, "$1 % 2", `$1 \div (-2)`), r.sub(intType))
		},
		func() *term {
			return r.partial("$2 > 0", r.oneOf(`$1 \div $2`, "$1 % $2"), r.sub(intType), r.sub(intType))
		},
		func() *term { return r.make("Cardinality($1)", r.sub(setOf(r.memberType()))) },
		func() *term {
			if !r.iterates {
				return r.make("Len($1)", r.sub(seqOf(r.memberType())))
			}
			return r.pick(
				func() *term { return r.make("Total($1)", r.sub(setOf(intType))) },
				func() *term { return r.partial("$1 # {}", "Largest($1)", r.sub(setOf(intType))) },
				func() *term { return r.partial(`$1 \in 0..3`, "2^$1", r.sub(intType)) },
				func() *term {
					return r.partial(`$1 \in 0..3`, `(LET f%v[%v \in 0..3] == IF %v = 0 THEN 0 ELSE f%v[%v - 1] + $2 IN f%v[$1])`,
						r.sub(intType), r.body(intType, intType))
				},
			)
		},
	)
}

func (r rules) set() *term {
	elem, other := r.t.elem, r.memberType()
	change := func() *term {
		return r.make(r.oneOf(`$1 \cup {$2}`, `$1 \cup {$2}`, `$1 \ {$2}`), r.sub(r.t), r.sub(elem))
	}
	image := func() *term { return r.make(`{$2 : %v \in $1}`, r.sub(setOf(other)), r.body(elem, other)) }
	return r.pick(
		change, change, change, image,
		r.binary(r.t, `$1 \cup $2`, `$1 \cap $2`, `$1 \ $2`),
		func() *term { return r.make(`{%v \in $1 : $2}`, r.sub(r.t), r.body(boolType, elem)) },
		func() *term {
			if r.chance(50) {
				return r.make("UNION $1", r.sub(setOf(r.t)))
			}
			return r.make(`{$1[%v] : %v \in DOMAIN $1}`, r.sub(seqOf(elem)))
		},
		func() *term {
			switch elem.kind {
			case intKind:
				return r.make("$1..$2", r.leaf(intType), r.leaf(intType))
			case setKind:
				if elem.count(r.nodes) <= 16 {
					return r.make("SUBSET $1", r.leaf(elem))
				}
			case recordKind:
				return r.make("[a : $1, b : $2]", r.sub(setOf(elem.key)), r.sub(setOf(elem.elem)))
			case tupleKind:
				return r.make(`$1 \X $2`, r.sub(setOf(elem.key)), r.sub(setOf(elem.elem)))
			case partialKind:
				if elem.count(r.nodes) <= 100 {
					return r.make("[$1 -> $2]", r.leaf(setOf(elem.key)), r.leaf(setOf(elem.elem)))
				}
			}
			return image()
		},
	)
}

func (r rules) sequence() *term {
	t, elem := r.t, r.t.elem
	push := func() *term {
		return r.make(r.oneOf("Append($1, $2)", "Append($1, $2)", `<<$2>> \o $1`), r.sub(t), r.sub(elem))
	}
	return r.pick(
		push, push, push, r.binary(t, `$1 \o $2`),
		func() *term { return r.partial("$1 # <<>>", "Tail($1)", r.sub(t)) },
		func() *term {
			return r.partial(`$2 > $3 \/ ($2 >= 1 /\ $3 <= Len($1))`, "SubSeq($1, $2, $3)", r.sub(t), r.sub(intType), r.sub(intType))
		},
		func() *term { return r.make("[$1 EXCEPT ![$2] = $3]", r.sub(t), r.sub(intType), r.replacement(elem)) },
		func() *term {
			if !r.iterates {
				return r.make(`[%v \in 1..$1 |-> $2]`, r.leaf(intType), r.body(elem, intType))
			}
			return r.pick(
				func() *term { return r.make("SelectSeq($1, LAMBDA %v : $2)", r.sub(t), r.body(boolType, elem)) },
				func() *term { return r.make("Mirror($1)", r.sub(t)) },
				func() *term { return r.make("Repeat($1, $2)", r.sub(elem), r.leaf(intType)) },
			)
		},
	)
}

func (r rules) function() *term {
	t := r.t
	except := func() *term { return r.make("[$1 EXCEPT ![$2] = $3]", r.sub(t), r.sub(t.key), r.replacement(t.elem)) }
	if t.kind == funcKind {
		return r.pick(
			except, except, except,
			func() *term {
				return r.make("[$1 EXCEPT ![$2] = $3, ![$4] = $5]", r.sub(t), r.sub(t.key), r.sub(t.elem), r.sub(t.key), r.replacement(t.elem))
			},
			func() *term { return r.make(`[%v \in `+t.key.values()+" |-> $1]", r.body(t.elem, t.key)) },
		)
	}
	put := func() *term {
		return r.make(r.oneOf("($2 :> $3) @@ $1", "$1 @@ ($2 :> $3)"), r.sub(t), r.sub(t.key), r.sub(t.elem))
	}
	return r.pick(
		put, put, except, r.binary(t, "$1 @@ $2"),
		func() *term { return r.make(`[%v \in (DOMAIN $1) \ {$2} |-> $1[%v]]`, r.sub(t), r.sub(t.key)) },
		func() *term { return r.make(`[%v \in $1 |-> $2]`, r.sub(setOf(t.key)), r.body(t.elem, t.key)) },
	)
}

func (r rules) fieldUpdate() *term {
	first, second := "!.a", "!.b"
	if r.t.kind == tupleKind {
		first, second = "![1]", "![2]"
	}
	switch elem := r.t.elem; {
	case elem.kind == funcKind && r.chance(50):
		return r.make("[$1 EXCEPT "+second+"[$2] = $3]", r.sub(r.t), r.sub(elem.key), r.replacement(elem.elem))
	case r.chance(50):
		return r.make("[$1 EXCEPT "+second+" = $2]", r.sub(r.t), r.replacement(elem))
	}
	return r.make("[$1 EXCEPT "+first+" = $2]", r.sub(r.t), r.replacement(r.t.key))
}
