package native

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"kinduct/internal/tla/value"
)

// MaxSize is the size in bytes of the largest file, or output of a command, that is read.
const MaxSize = 256 << 20

func readAll(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxSize+1))
	if len(data) > MaxSize {
		failf("the data is larger than %d MiB: %w", MaxSize>>20, ErrLimit)
	}
	return data, err
}

func (w *World) read(path string) ([]byte, error) {
	var f fs.File
	var err error
	if w.FS != nil {
		f, err = w.FS.Open(filepath.ToSlash(filepath.Clean(path)))
	} else {
		f, err = os.Open(path)
	}
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return readAll(f)
}

func (w *World) readString(path string) (string, error) {
	data, err := w.read(path)
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	}
	return string(data), err
}

func put(path string, flags int, data []byte) error {
	f, err := os.OpenFile(path, os.O_WRONLY|flags, 0o666)
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	return errors.Join(err, f.Close())
}

// result is what a command, Serialize and Deserialize give.
func (c call) result(status int, out, problems string) value.Value {
	var r fields
	r.set(c.Names.Str("exitValue"), value.FromInt(int64(status)))
	r.set(c.Names.Str("stdout"), c.Names.Str(out))
	r.set(c.Names.Str("stderr"), c.Names.Str(problems))
	return r.function()
}

func (c call) charset(options value.Value) (encoding.Encoding, error) {
	name := text(c.field(options, "charset"))
	if e, _ := ianaindex.IANA.Encoding(name); e != nil {
		return e, nil
	}
	return nil, fmt.Errorf("there is no character set %s", name)
}

func readText(c call) value.Value {
	if format := c.field(c.args[1], "format"); text(format) != "TXT" {
		failKind(`the format "TXT"`, format)
	}
	charset, unknown := c.charset(c.args[1])
	data, err := c.read(text(c.args[0]))
	if err = errors.Join(unknown, err); err == nil {
		data, err = charset.NewDecoder().Bytes(data)
	}
	if err != nil {
		return c.result(1, "", err.Error())
	}
	return c.result(0, string(data), "")
}

var openFlags = map[string]int{
	"WRITE": 0, "APPEND": os.O_APPEND, "CREATE": os.O_CREATE, "CREATE_NEW": os.O_CREATE | os.O_EXCL,
	"TRUNCATE_EXISTING": os.O_TRUNC, "SYNC": os.O_SYNC, "DSYNC": os.O_SYNC,
}

// writeText reports a failure in its result for plain text, and as an error for JSON.
func writeText(c call) value.Value {
	switch format := c.field(c.args[2], "format"); text(format) {
	case "NDJSON":
		check(c.writeAsAsked(jsonLines(c.args[0])))
		return value.Bool(true)
	case "TXT":
	default:
		failKind(`the format "TXT" or "NDJSON"`, format)
	}
	if err := c.writeAsAsked(text(c.args[0])); err != nil {
		return c.result(1, "", err.Error())
	}
	return c.result(0, "", "")
}

func (c call) writeAsAsked(content string) error {
	flags, options := 0, each(sequence(c.field(c.args[2], "openOptions")), text)
	if len(options) == 0 {
		flags = os.O_CREATE | os.O_TRUNC
	}
	for _, option := range options {
		flag, known := openFlags[option]
		if flags |= flag; !known {
			return fmt.Errorf("there is no option %s for writing a file", option)
		}
	}
	charset, err := c.charset(c.args[2])
	if err == nil {
		content, err = charset.NewEncoder().String(content)
	}
	if err != nil {
		return err
	}
	return put(text(c.args[1]), flags, []byte(content))
}

var placeholder = regexp.MustCompile(`%(?:(\d+)\$)?(-?\d{0,4})(.?)`)

// fill does what Java's String.format does with strings: %s, %2$s, a width, %n and %%.
func fill(template string, args []string) string {
	next := 0
	return placeholder.ReplaceAllStringFunc(template, func(found string) string {
		parts := placeholder.FindStringSubmatch(found)
		switch parts[3] {
		case "%":
			return "%"
		case "n":
			return "\n"
		case "s":
		default:
			failf("the template has %s, but only %%s, %%1$s, %%n and %%%% can be filled in", found)
		}
		at, _ := strconv.Atoi(parts[1])
		if parts[1] == "" {
			next++
			at = next
		}
		if at < 1 || at > len(args) {
			failf("the template has %s, but there are %d values", found, len(args))
		}
		return fmt.Sprintf("%"+parts[2]+"s", args[at-1])
	})
}

func appendLines(path value.Value, lines ...string) value.Value {
	check(put(text(path), os.O_CREATE|os.O_APPEND, []byte(strings.Join(lines, "\n")+"\n")))
	return value.Bool(true)
}

func writeCSV(c call) value.Value {
	return appendLines(c.args[2], fill(text(c.args[0]), each(sequence(c.args[1]), value.Value.String)))
}

func writeCSVRecord(c call) value.Value {
	row, separator := record(c.args[0]), text(c.args[1])
	line := strings.Join(each(row.Vals(), value.Value.String), separator)
	if truth(c.args[2]) {
		return appendLines(c.args[3], strings.Join(each(row.Keys(), text), separator), line)
	}
	return appendLines(c.args[3], line)
}

// lines returns none for a file that does not exist.
func (c call) lines(path value.Value) []string {
	content, err := c.readString(text(path))
	if !errors.Is(err, fs.ErrNotExist) {
		check(err)
	}
	if content == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(content), "\n"), "\n")
}

func countCSV(c call) value.Value { return value.FromInt(int64(len(c.lines(c.args[0])))) }

// readCSV knows no quoting, and its separator is a regular expression, as in TLC.
func readCSV(c call) value.Value {
	columns := each(sequence(c.args[0]), text)
	separator, err := regexp.Compile(text(c.args[1]))
	check(err)
	var rows []value.Value
	for n, line := range c.lines(c.args[2]) {
		cells := separator.Split(line, -1)
		if len(cells) < len(columns) {
			failf("%s, line %d: expected %d columns, but found %d", text(c.args[2]), n+1, len(columns), len(cells))
		}
		var row fields
		for i, column := range columns {
			row.set(c.Names.Str(column), c.Names.Str(cells[i]))
		}
		rows = append(rows, row.function())
	}
	return value.NewTuple(rows...)
}
