package explicit

import (
	"encoding/binary"
	"math/big"
	"slices"

	"kinduct/internal/tla/value"
)

// A list of values is encoded on its own, as a stream of varints. Each value starts with a tag in its low bits.
// One that is not a small scalar is numbered as it ends, and where it occurs again only the number is written.

const (
	tagEarlier = iota // the rest is its number
	tagInt            // the rest is the integer, zigzagged
	tagBool
	tagSet    // the rest is the size, and the members follow
	tagFunc   // the domain follows, and then the values
	tagString // the rest is the length of the text, which follows
	tagModel
	tagLarge // an integer, likewise
	tagBits  = 3
)

type codec struct {
	names *value.Names
	bytes []byte

	written []written // direct-mapped
	serial  uint32    // of the list
	count   uint32    // of its numbered values

	rest                    []byte
	numbered, stack, values []value.Value
}

type written struct {
	hash           uint64
	serial, number uint32
}

const writtenSlots = 1 << 14

// encode's result is valid until the codec is next used.
func (c *codec) encode(values []value.Value) []byte {
	if c.serial++; c.written == nil || c.serial == 0 {
		c.written, c.serial = make([]written, writtenSlots), 1
	}
	c.bytes, c.count = c.bytes[:0], 0
	for _, v := range values {
		c.write(v)
	}
	return c.bytes
}

func (c *codec) tag(tag, rest uint64) { c.bytes = binary.AppendUvarint(c.bytes, rest<<tagBits|tag) }

func (c *codec) text(tag uint64, text string) {
	c.tag(tag, uint64(len(text)))
	c.bytes = append(c.bytes, text...)
}

func (c *codec) write(v value.Value) {
	switch v := v.(type) {
	case value.Int:
		if zigzag := uint64(v<<1 ^ v>>63); zigzag>>(64-tagBits) == 0 {
			c.tag(tagInt, zigzag)
			return
		}
	case value.Bool:
		if v {
			c.tag(tagBool, 1)
		} else {
			c.tag(tagBool, 0)
		}
		return
	}
	hash := value.Hash(v)
	slot := &c.written[hash%writtenSlots]
	if slot.hash == hash && slot.serial == c.serial {
		c.tag(tagEarlier, uint64(slot.number))
		return
	}
	switch v := v.(type) {
	case *value.Set:
		c.tag(tagSet, uint64(v.Len()))
		for _, member := range v.Elems() {
			c.write(member)
		}
	case *value.Func:
		c.tag(tagFunc, 0)
		c.write(v.Domain())
		for _, part := range v.Vals() {
			c.write(part)
		}
	case *value.Atom:
		if v.Kind() == value.KindString {
			c.text(tagString, v.Text())
		} else {
			c.text(tagModel, v.Text())
		}
	default:
		c.text(tagLarge, value.ToBig(v).Text(big.MaxBase))
	}
	*slot = written{hash, c.serial, c.count}
	c.count++
}

// bytesOf gives the encoding of any chunk.
func (c *codec) bytesOf(of *chunk) ([]byte, error) {
	if of.values != nil {
		return c.encode(of.values), nil
	}
	c.bytes = slices.Grow(c.bytes[:0], of.length)[:of.length]
	_, err := of.log.ReadAt(c.bytes, of.offset)
	return c.bytes, err
}

// decode takes only what encode wrote. Its result is valid until the next decode.
func (c *codec) decode(bytes []byte) []value.Value {
	c.rest, c.numbered, c.values = bytes, c.numbered[:0], c.values[:0]
	for len(c.rest) > 0 {
		c.values = append(c.values, c.read())
	}
	return c.values
}

func (c *codec) read() (v value.Value) {
	word, size := binary.Uvarint(c.rest)
	c.rest = c.rest[size:]
	switch tag, rest := word&(1<<tagBits-1), word>>tagBits; tag {
	case tagEarlier:
		return c.numbered[rest]
	case tagInt:
		return value.FromInt(int64(rest>>1) ^ -int64(rest&1))
	case tagBool:
		return value.Bool(rest == 1)
	case tagSet:
		v = value.CopySet(c.readParts(int(rest)))
	case tagFunc:
		domain := c.read().(*value.Set)
		v = value.FuncOn(domain, c.readParts(domain.Len()))
	default:
		text := string(c.rest[:rest])
		if c.rest = c.rest[rest:]; tag == tagString {
			v = c.names.Str(text)
		} else if tag == tagModel {
			v = c.names.Model(text)
		} else {
			n, _ := new(big.Int).SetString(text, big.MaxBase)
			v = value.FromBig(n)
		}
	}
	c.numbered = append(c.numbered, v)
	return v
}

// readParts returns a slice that is valid until the next read.
func (c *codec) readParts(n int) []value.Value {
	start := len(c.stack)
	for range n {
		part := c.read()
		c.stack = append(c.stack, part)
	}
	parts := c.stack[start:]
	c.stack = c.stack[:start]
	return parts
}
