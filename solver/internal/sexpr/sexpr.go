// Package sexpr reads a solver's replies.
package sexpr

import (
	"bufio"
	"errors"
	"strings"
)

// ErrMalformed is returned for unbalanced, endless or absurdly deep text.
var ErrMalformed = errors.New("not an s-expression")

const maxDepth = 1_000_000

// Node is a list, or else an atom: a symbol, a number or the contents of a string.
type Node struct {
	Atom   string
	List   []Node
	IsList bool
}

func (n Node) String() string {
	if !n.IsList {
		return n.Atom
	}
	parts := make([]string, len(n.List))
	for i, part := range n.List {
		parts[i] = part.String()
	}
	return "(" + strings.Join(parts, " ") + ")"
}

// Read reads one node of at most limit bytes.
func Read(in *bufio.Reader, limit int) (Node, error) {
	r := reader{in, limit}
	var open [][]Node
	for {
		c, err := r.next()
		var node Node
		switch {
		case err != nil:
			return Node{}, err
		case isSpace(c):
			continue
		case c == '(' && len(open) < maxDepth:
			open = append(open, nil)
			continue
		case c == ')' && len(open) > 0:
			node, open = Node{List: open[len(open)-1], IsList: true}, open[:len(open)-1]
		case c == '(' || c == ')':
			return Node{}, ErrMalformed
		case c == '"' || c == '|':
			node.Atom, err = r.until(nil, func(d byte) bool { return d == c })
		default:
			node.Atom, err = r.until([]byte{c}, func(d byte) bool { return isSpace(d) || d == '(' || d == ')' })
			if err == nil {
				err = in.UnreadByte()
			}
		}
		if err != nil || len(open) == 0 {
			return node, err
		}
		open[len(open)-1] = append(open[len(open)-1], node)
	}
}

type reader struct {
	in   *bufio.Reader
	left int
}

func (r *reader) next() (byte, error) {
	if r.left--; r.left < 0 {
		return 0, ErrMalformed
	}
	return r.in.ReadByte()
}

func (r *reader) until(text []byte, ends func(byte) bool) (string, error) {
	for {
		c, err := r.next()
		if err != nil || ends(c) {
			return string(text), err
		}
		text = append(text, c)
	}
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\r' || c == '\t' }
