package value

// Arbitrary constants. Each use of Mix has its own, or a term of one sum could cancel or stand in for a term of another.
const (
	falseHash  = 0x6b3f1d0c9a4e7785
	trueHash   = 0xd1a75c2e48f09b63
	intSeed    = 0x3c79ac492ba7b653
	setSeed    = 0x8f2d6e1b57c3a90d
	memberSeed = 0x52dce729b1f68ac7
	funcSeed   = 0x1c69b3f74ac4ae35
	keyFactor  = 0xa24baed4963ee407
)

// Mix scrambles a word, one to one. It is the finaliser of Steele, Lea and Flood's SplitMix64.
func Mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Hash is equal for equal values, and the same in every run. It takes constant time.
func Hash(v Value) uint64 {
	h, _ := Summary(v)
	return h
}

// Summary returns Hash(v) and IsPlain(v). A nil value is not plain.
func Summary(v Value) (hash uint64, plain bool) {
	switch v := v.(type) {
	case *Func:
		return v.hash, !v.opaque
	case *Atom:
		return v.hash, true
	case *Set:
		return v.hash, !v.opaque
	case Int:
		return Mix(uint64(v) + intSeed), true
	case Bool:
		if v {
			return trueHash, true
		}
		return falseHash, true
	case *BigInt:
		return v.hash, true
	case *Draft:
		return v.hash, false
	}
	return setSeed, false
}

func hashText(text string, kind Kind) uint64 {
	h := Mix(keyFactor + uint64(kind))
	for i := range len(text) {
		h = Mix(h+keyFactor) ^ uint64(text[i])
	}
	return Mix(h)
}

// memberTerm is what a member adds to the hash of its set.
func memberTerm(member uint64) uint64 { return Mix(member + memberSeed) }

// entryTerm is what the value at a position adds to the hash of its function.
func entryTerm(position int, val uint64) uint64 { return Mix(val + uint64(position+1)*keyFactor) }
