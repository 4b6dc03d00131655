package value

// Walk visits v, and then the members of a listed set or the keys and values of a function, at any depth.
func Walk(v Value, visit func(Value)) {
	visit(v)
	switch v := v.(type) {
	case *Set:
		for _, member := range v.Elems() {
			Walk(member, visit)
		}
	case *Func:
		for i, key := range v.Keys() {
			Walk(key, visit)
			Walk(v.Vals()[i], visit)
		}
	}
}
