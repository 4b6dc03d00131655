package pluscal

import (
	"bytes"
	"cmp"
	"fmt"
	"hash/crc32"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"kinduct/internal/tla/source"
	"kinduct/internal/tla/syntax"
)

// Update is a file with its translation brought up to date.
type Update struct {
	// Stale says how the old translation differs from the algorithm, or that there is none. It may be nil.
	Stale *source.Error
	// Data is the new content, or nil if the file needs no change. It may have one though Stale is nil, when
	// assertions have moved to other lines.
	Data []byte
}

// Rewrite translates the algorithm in a file's content. All bytes outside the translation stay as they are, but for
// TLC's checksums on the line that begins it.
func Rewrite(path string, data []byte) (*Update, error) {
	f, err := source.Decode(path, bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	update := &Update{}
	if failure := source.Catch(func() { update.make(f, data) }); failure != nil {
		return nil, failure
	}
	return update, nil
}

func (u *Update) make(f *source.File, data []byte) {
	sites := locate(f)
	if sites == nil {
		panic(source.Errorf(f.At(1, 1), "this file holds no PlusCal algorithm").
			Hintf("an algorithm stands in a comment, and starts with `--algorithm Name`"))
	}
	// Lines are replaced in the bytes as they were saved, so that those that are not UTF-8 survive.
	text := string(data)
	order, wide := map[string]unicode.Endianness{"\xff\xfe": unicode.LittleEndian, "\xfe\xff": unicode.BigEndian}[text[:2]]
	if wide {
		text = f.Text
	}
	old := text
	for _, s := range slices.Backward(sites) {
		if len(sites) > 1 && s.commentEnd == 0 && findMarks(s.file.Text).end.number == 0 {
			continue
		}
		t := s.translate()
		r, c := s.review(t)
		if u.Stale = cmp.Or(c.stale, u.Stale); c.stale != nil || c.moved {
			text = replaceLines(text, r, t.text.String())
		}
	}
	if text == old {
		return
	}
	if u.Data = []byte(text); wide {
		// Decoding left only characters that can be encoded.
		u.Data, _ = unicode.UTF16(order, unicode.UseBOM).NewEncoder().Bytes(u.Data)
	}
	if len(u.Data) > source.MaxSize {
		failTooLarge(posAt(sites[0].file, sites[0].start))
	}
}

// review finds the place for a translation, and compares it with what is there.
func (s site) review(t translation) (region, comparison) {
	f, r := s.file, findMarks(s.file.Text)
	theirs, err := syntax.ParseModule(f)
	c := comparison{stale: source.Errorf(t.pos, "the PlusCal translation is out of date: there is none")}
	switch {
	case r.begin.number == 0:
		if r.begin = s.lineAfter(); err == nil && declaresVariables(theirs, t.translator) {
			panic(source.Errorf(t.pos, "the module declares this algorithm's variables, and no lines mark a translation").
				Hintf(`put the old translation between the lines \* BEGIN TRANSLATION and \* END TRANSLATION`))
		}
	case r.end.number == 0:
		panic(source.Errorf(f.At(r.begin.number, 1), "this translation has no end").Hintf(`add the line \* END TRANSLATION after it`))
	case r.begin.start < s.start && s.start < r.end.start:
		panic(source.Errorf(t.pos, "this algorithm is inside the translation, which would replace it").
			Hintf("move it above line %d", r.begin.number))
	case r.empty(f):
	case err != nil && slices.Equal(strings.Fields(f.Text[r.begin.end:r.end.start]), strings.Fields(t.text.String())):
		c.stale = nil // the error is elsewhere
	case err != nil:
		c.stale.Message = "the PlusCal translation may be out of date: the module has a syntax error"
	default:
		c = compare(t.tree, theirs, &r)
	}
	return r, c
}

// checksums matches what TLC's translator adds to the first mark. TLC warns if they are wrong. That of the algorithm
// is taken of its translator's own data, so it gives way to the form that asks for no check.
var checksums = regexp.MustCompile(`(?i)\(\s*ch(ec)?ksum\(p(lus)?cal\)[^()]*ch(ec)?ksum\(tla\+?\)\s*=\s*"[0-9a-f]*"\s*\)`)

// replaceLines puts a translation between the lines of a region, or with new marks after the first if it has no last.
func replaceLines(text string, r region, translation string) string {
	for l := range lines(text) {
		if l.number == r.begin.number {
			r.begin = l
		} else if l.number == r.end.number {
			r.end = l
		}
	}
	lineBreak := text[r.begin.start+len(r.begin.text) : r.begin.end]
	first, rest := r.begin.text, text[r.end.start:]
	if r.end.number == 0 {
		translation, rest = "\\* BEGIN TRANSLATION\n"+translation+"\\* END TRANSLATION\n", text[r.begin.end:]
	} else {
		sum := crc32.ChecksumIEEE([]byte(strings.ReplaceAll(translation, "\n", "")))
		first = checksums.ReplaceAllLiteralString(first, fmt.Sprintf(`(chksum(pcal) \in STRING /\ chksum(tla) = "%x")`, sum))
	}
	return text[:r.begin.start] + first + lineBreak + strings.ReplaceAll(translation, "\n", lineBreak) + rest
}
