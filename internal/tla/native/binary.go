package native

// TLC's own format for values: a tag, then the parts, with numbers big-endian. Each string, field name, set and
// function is numbered as it starts, and a later copy may be written as that number.

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"math"
	"os"

	"kinduct/internal/tla/value"
)

const (
	boolTag     = 0
	intTag      = 1
	stringTag   = 3
	recordTag   = 4
	setTag      = 5
	tupleTag    = 7
	functionTag = 9
	modelTag    = 21
	intervalTag = 23
	copyTag     = 26

	// A function's keys are a range, or are written out, perhaps in no order.
	rangeKeys    = 0
	unsortedKeys = 2

	maxInterval = 2_000_000
)

func failModelValue() { failf("the format gives a model value no name, only a number: %w", ErrLimit) }

type encoder struct{ bytes.Buffer }

func (e *encoder) int(n int) { e.Write(binary.BigEndian.AppendUint32(nil, uint32(n))) }

func (e *encoder) count(n int) {
	if n > math.MaxInt16 {
		e.int(-n)
	} else {
		e.Write(binary.BigEndian.AppendUint16(nil, uint16(n)))
	}
}

func (e *encoder) value(v value.Value) {
	switch v := v.(type) {
	case value.Bool:
		if e.WriteByte(boolTag); v {
			e.WriteByte(1)
		} else {
			e.WriteByte(0)
		}
	case *value.Atom:
		if v.Kind() == value.KindModel {
			failModelValue()
		}
		e.WriteByte(stringTag)
		e.int(-1) // its places in the tables of a run of TLC
		e.int(-1)
		e.int(len(v.Text()))
		e.WriteString(v.Text())
	case *value.Set:
		e.WriteByte(setTag)
		e.int(-v.Len()) // the reader is to sort it
		for _, member := range v.Elems() {
			e.value(member)
		}
	case *value.Func:
		e.WriteByte(functionTag)
		e.count(v.Len())
		e.WriteByte(unsortedKeys)
		for i, key := range v.Keys() {
			e.value(key)
			e.value(v.Vals()[i])
		}
	default:
		n := number(v)
		if n < math.MinInt32 || n > math.MaxInt32 {
			failf("the format holds no integer past 32 bits: %w", ErrLimit)
		}
		e.WriteByte(intTag)
		e.int(int(n))
	}
}

func writeBinary(c call) value.Value {
	var e encoder
	e.value(c.args[0])
	data := e.Bytes()
	if truth(c.args[2]) {
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		_, err := w.Write(data)
		check(err)
		check(w.Close())
		data = packed.Bytes()
	}
	check(put(text(c.args[1]), os.O_CREATE|os.O_TRUNC, data))
	return value.Bool(true)
}

type decoder struct {
	call
	rest     []byte
	numbered []value.Value
}

func readBinary(c call) value.Value {
	data, err := c.read(text(c.args[0]))
	if check(err); truth(c.args[1]) {
		r, err := gzip.NewReader(bytes.NewReader(data))
		check(err)
		data, err = readAll(r)
		check(err)
	}
	return (&decoder{call: c, rest: data}).value(0)
}

func (d *decoder) require(sound bool) {
	if !sound {
		failf("%s is not a value that IOSerialize wrote", d.args[0])
	}
}

func (d *decoder) take(n int) []byte {
	d.require(0 <= n && n <= len(d.rest))
	taken := d.rest[:n]
	d.rest = d.rest[n:]
	return taken
}

func (d *decoder) int() int { return int(int32(binary.BigEndian.Uint32(d.take(4)))) }

// size reads a number of parts, whose sign says whether they are in order.
func (d *decoder) size() int {
	n := d.int()
	return max(n, -n)
}

func (d *decoder) count() int {
	if len(d.rest) > 0 && d.rest[0] >= 0x80 {
		return -d.int()
	}
	return int(binary.BigEndian.Uint16(d.take(2)))
}

func (d *decoder) value(depth int) value.Value {
	d.require(depth < maxNesting)
	tag := d.take(1)[0]
	switch tag {
	case boolTag:
		return value.Bool(d.take(1)[0] != 0)
	case intTag:
		return value.FromInt(int64(d.int()))
	case intervalTag:
		low, high := d.int(), d.int()
		if high-low >= maxInterval {
			failf("a range has more than %d members: %w", maxInterval, ErrLimit)
		}
		return value.Range(int64(low), int64(high))
	case modelTag:
		failModelValue()
	case copyTag:
		at := d.count()
		d.require(at < len(d.numbered) && d.numbered[at] != nil)
		return d.numbered[at]
	}
	at := len(d.numbered)
	d.numbered = append(d.numbered, nil)
	v := d.numberedValue(tag, func() value.Value { return d.value(depth + 1) })
	d.numbered[at] = v
	return v
}

func (d *decoder) numberedValue(tag byte, part func() value.Value) value.Value {
	parts := func(n int) (list []value.Value) {
		for range n {
			list = append(list, part())
		}
		return list
	}
	pairs := func(n int, key func() value.Value) value.Value {
		var f fields
		for range n {
			f.set(key(), part())
		}
		return f.function()
	}
	switch tag {
	case stringTag:
		d.take(8)
		return d.Names.Str(string(d.take(d.int())))
	case setTag:
		return value.NewSet(parts(d.size())...)
	case tupleTag:
		return value.NewTuple(parts(d.count())...)
	case recordTag:
		return pairs(d.size(), part)
	}
	d.require(tag == functionTag)
	n := d.count()
	if d.take(1)[0] != rangeKeys {
		return pairs(n, part)
	}
	key, _ := d.int()-1, d.int()
	return pairs(n, func() value.Value { key++; return value.FromInt(int64(key)) })
}
