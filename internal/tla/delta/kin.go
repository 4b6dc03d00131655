package delta

import (
	"slices"

	"kinduct/internal/tla/value"
)

// kin is a growing family of values of which any two can be compared. Putting incomparable values in one set, or
// looking for one among the others, is an error that a patch must not pass over. Within a kin there is none.
type kin struct {
	sorted  []value.Value
	judged  map[uint64]int32      // by hash: its number from 0, or a stranger; a judgement stands for good
	numbers []int32               // of the members of the set whose shape was last asked for
	roll    roll                  // the same, if the kin is small
	recent  *[recentKin]judgement // a direct-mapped part of judged; nil until a set is enrolled
	reader  *Reader
}

type judgement struct {
	hash   uint64
	number int32
}

const recentKin = 256

// roll is a set of the first numbers of a kin.
type roll [4]uint64

const rollSize = 64 * len(roll{})

func (r *roll) add(number int32) { r[uint32(number)/64%uint32(len(r))] |= 1 << (uint32(number) % 64) }

func (r *roll) has(number int32) bool { return r[number/64]>>(uint32(number)%64)&1 != 0 }

// mostKin bounds the cost of an insertion.
const mostKin = 1 << 15

const stranger = -1

// admits says that v belongs, and adds it if it can.
func (k *kin) admits(v value.Value) bool { return k.number(v) != stranger }

func (k *kin) number(v value.Value) int32 {
	const bytes = 48
	hash := value.Hash(v)
	if number, judged := k.judged[hash]; judged {
		return number
	}
	// Values that agree up to some part are neighbours, so if v clashes with any, it clashes with a neighbour.
	// Only model values are not sorted by their class, and so those that have a type are kept out.
	at, _ := slices.BinarySearchFunc(k.sorted, v, value.Compare)
	fits := len(k.sorted) < mostKin && !hasTypedAtom(v) &&
		!slices.ContainsFunc(k.sorted[max(at-1, 0):min(at+1, len(k.sorted))], func(w value.Value) bool { return clash(v, w) || clash(w, v) })
	if k.judged[hash] = stranger; fits {
		k.judged[hash] = int32(len(k.sorted))
		k.sorted = slices.Insert(k.sorted, at, v)
	}
	k.reader.Size += bytes + Weight(v)
	return k.judged[hash]
}

// enrol says whether all the members belong, and if so has set numbers and roll.
func (k *kin) enrol(set *value.Set) bool {
	if k.recent == nil {
		k.recent = new([recentKin]judgement)
		k.reader.Size += 16 * recentKin
	}
	k.numbers, k.roll = k.numbers[:0], roll{}
	for _, v := range set.Elems() {
		hash := value.Hash(v)
		j := &k.recent[hash%recentKin]
		if j.hash != hash || hash == 0 {
			*j = judgement{hash, k.number(v)}
		}
		if j.number == stranger {
			return false
		}
		k.numbers = append(k.numbers, j.number)
		k.roll.add(j.number)
	}
	return true
}

func clash(a, b value.Value) bool {
	_, _, clash := value.Clash(a, b)
	return clash
}

func hasTypedAtom(v value.Value) (typed bool) {
	value.Walk(v, func(part value.Value) { typed = typed || value.ClassOf(part).Type != 0 })
	return typed
}
