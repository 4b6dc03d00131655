package value

// The hash of a set or a function after a small change, worked out from the hashes of the parts alone.

// HashReplacing is the hash of a function once the value at a position has changed.
func HashReplacing(function uint64, position int, before, after uint64) uint64 {
	return function - entryTerm(position, before) + entryTerm(position, after)
}

// HashAdding is the hash of a set with one more member.
func HashAdding(set, member uint64) uint64 { return set + memberTerm(member) }

// HashRemoving is the hash of a set less one of its members.
func HashRemoving(set, member uint64) uint64 { return set - memberTerm(member) }

// HashAppending is the hash of a sequence with one more item.
func HashAppending(seq *Func, item uint64) uint64 {
	longer := HashAdding(seq.keys.hash, Hash(FromInt(int64(seq.Len()+1))))
	return seq.hash - Mix(seq.keys.hash+funcSeed) + Mix(longer+funcSeed) + entryTerm(seq.Len(), item)
}
