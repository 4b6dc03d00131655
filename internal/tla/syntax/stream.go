package syntax

// Tokens are scanned when the parser first looks at them, and dropped once it is past them: all of them
// together would take more memory than the tree.

import "kinduct/internal/tla/source"

const (
	blockSize = 128
	// maxTokens bounds the memory of a file's tree, and of all that is made from it.
	maxTokens = 4_000_000
)

// stream holds the tokens of a file, up to the end of the text or of the outermost module, or the first fault.
// The fault is a token too, so that the parser reports any earlier one first.
type stream struct {
	*scanner
	blocks  []*[blockSize]token
	dropped int // blocks
	count   int
	last    *token
	open    []*token // the brackets not yet closed
	modules int      // how many modules are open

	words, strings texts
}

// texts lists each text once, in the order in which they were first added.
type texts struct {
	list []string
	seen map[string]bool
}

func (t *texts) add(text string) {
	if !t.seen[text] {
		t.seen[text], t.list = true, append(t.list, text)
	}
}

func newStream(s *scanner) *stream {
	return &stream{scanner: s, last: &token{kind: symbolToken}, words: texts{seen: map[string]bool{}}, strings: texts{seen: map[string]bool{}}}
}

// at returns token number i, or the last one if there are fewer.
func (s *stream) at(i int) *token {
	for i >= s.count {
		if !s.extend() {
			return s.last
		}
	}
	return &s.blocks[uint(i)/blockSize][uint(i)%blockSize]
}

// partner returns the number of the bracket that closes t, or 0 if there is none.
func (s *stream) partner(t *token) int {
	for t.partner == 0 && t.opens && s.extend() {
	}
	return int(t.partner)
}

// dropBefore promises that no token before number i will be asked for.
func (s *stream) dropBefore(i int) {
	for ; s.dropped < i/blockSize; s.dropped++ {
		s.blocks[s.dropped] = nil
	}
}

// extend scans one more token, if there is one.
func (s *stream) extend() bool {
	before := s.last
	if before.kind == endToken || before.kind == badToken {
		return false
	}
	if s.count%blockSize == 0 {
		s.blocks = append(s.blocks, new([blockSize]token))
	}
	if s.count == maxTokens {
		s.err = source.Errorf(s.pos(), "the file has more than %d tokens, which is the limit", maxTokens).
			Hintf("split it into several modules")
	}
	t := &s.blocks[s.count/blockSize][s.count%blockSize]
	*t = s.scan()
	switch t.kind {
	case nameToken:
		s.words.add(t.text)
	case stringToken:
		s.strings.add(t.text)
	case symbolToken, keywordToken:
		if s.pair(before, t); t.kind == keywordToken && t.text != "MODULE" {
			s.words.add(t.text)
		}
	}
	s.last = t
	s.count++
	return true
}

// pair matches brackets, which lets the parser look past them in constant time, and counts open modules.
func (s *stream) pair(before, t *token) {
	if before.is("!") && t.is("<<", ">>") {
		return // a step of a path, not a bracket
	}
	switch t.text {
	case "(", "[", "{", "<<":
		t.opens, s.open = true, append(s.open, t)
	case ")", "]", "]_", "}", ">>", ">>_":
		if n := len(s.open) - 1; n >= 0 {
			s.open[n].partner, s.open = int32(s.count), s.open[:n]
		}
	case "MODULE":
		if before.is("----") {
			s.modules++
		}
	case "====":
		if s.modules--; s.modules == 0 {
			s.rest = ""
		}
	}
}
