package sweep

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"kinduct/internal/cli/grid"
	"kinduct/internal/cli/report"
)

// Format is a way to store rows, one a line.
type Format interface {
	// Header returns what comes before the rows.
	Header() []byte
	Encode(Row) []byte
	decode(line []byte) (Row, error)
}

// JSONLines writes each row as a JSON object.
type JSONLines struct{}

// Header returns nothing.
func (JSONLines) Header() []byte { return nil }

// Encode returns a row as a line.
func (JSONLines) Encode(row Row) []byte {
	var line bytes.Buffer
	_ = report.Line(&line, row) // a Row holds nothing that JSON cannot
	return line.Bytes()
}

func (JSONLines) decode(line []byte) (row Row, err error) {
	err = json.Unmarshal(line, &row)
	return row, err
}

// CSV writes a column for each parameter, and then the fields of a row but the text of its lemmas.
type CSV struct {
	Point grid.Point // any point of the sweep
	// NoWarnings leaves out the last column, as the files of release 1 do.
	NoWarnings bool
}

var csvColumns = []string{"verdict", "property", "engine", "k", "lemmas", "distinctStates", "seconds",
	"coveredBy", "assuming", "timeLimit", "exitStatus", "reason", "digest", "formatVersion", "warnings"}

// width is the number of cells in a line.
func (c CSV) width() int {
	if c.NoWarnings {
		return len(c.Point) + len(csvColumns) - 1
	}
	return len(c.Point) + len(csvColumns)
}

// warningSeparator cannot end a sentence of a warning.
const warningSeparator = " | "

// Header returns the names of the columns.
func (c CSV) Header() []byte { return csvLine(slices.Concat(names(c.Point), csvColumns)[:c.width()]) }

// Encode returns a row as a line.
func (c CSV) Encode(r Row) []byte {
	states := ""
	if r.States != nil {
		states = fmt.Sprint(*r.States)
	}
	return csvLine(append(ranges(r.At), r.Verdict.String(), csvText(r.Property), engineName(r), fmt.Sprint(r.K),
		fmt.Sprint(r.LemmaCount), states, fmt.Sprint(r.Seconds), r.CoveredBy, r.Assuming, fmt.Sprint(r.TimeLimit),
		fmt.Sprint(r.Status), csvText(r.Reason), r.Digest, fmt.Sprint(r.Version), csvText(strings.Join(r.Warnings, warningSeparator)))[:c.width()])
}

func (c CSV) decode(line []byte) (Row, error) {
	reader := csv.NewReader(bytes.NewReader(line))
	reader.FieldsPerRecord = c.width()
	cells, err := reader.Read()
	if err != nil {
		return Row{}, err
	}
	cell := func(column string) string { return cells[len(c.Point)+slices.Index(csvColumns, column)] }
	var words []string
	for i, name := range names(c.Point) {
		words = append(words, name+"="+cells[i])
	}
	r := Row{Point: strings.Join(words, " "), Property: cell("property"), CoveredBy: cell("coveredBy"),
		Assuming: cell("assuming"), Reason: cell("reason"), Digest: cell("digest")}
	if !c.NoWarnings && cell("warnings") != "" {
		r.Warnings = strings.Split(cell("warnings"), warningSeparator)
	}
	if states, err := strconv.ParseInt(cell("distinctStates"), 10, 64); err == nil {
		r.States = &states
	}
	err = r.Verdict.UnmarshalText([]byte(cell("verdict")))
	if engine := cell("engine"); engine != "" {
		err = errors.Join(err, r.Engine.UnmarshalText([]byte(engine)))
	}
	for column, field := range map[string]any{"k": &r.K, "lemmas": &r.LemmaCount, "seconds": &r.Seconds,
		"timeLimit": &r.TimeLimit, "exitStatus": &r.Status, "formatVersion": &r.Version} {
		_, scanErr := fmt.Sscan(cell(column), field)
		err = errors.Join(err, scanErr)
	}
	return r, err
}

func csvLine(cells []string) []byte {
	var line bytes.Buffer
	_ = csv.NewWriter(&line).WriteAll([][]string{cells}) // a Buffer takes every write
	return line.Bytes()
}

// csvText keeps text on one line, and from being read as a formula by a spreadsheet.
func csvText(text string) string {
	text = strings.Join(strings.Fields(text), " ")
	if text != "" && strings.Contains("=+-@", text[:1]) {
		return "'" + text
	}
	return text
}

// Stream writes the format's header, and returns a function that writes a row.
func Stream(w io.Writer, format Format) func(Row) {
	w.Write(format.Header())
	return func(row Row) { w.Write(format.Encode(row)) }
}

func names(point grid.Point) []string {
	all := make([]string, len(point))
	for i, p := range point {
		all[i] = p.Name
	}
	return all
}

func ranges(point grid.Point) []string {
	all := make([]string, len(point))
	for i, p := range point {
		all[i] = report.Range(p)
	}
	return all
}
