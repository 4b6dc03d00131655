package sweep

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"kinduct/internal/cli/grid"
)

// Journal is the file of --out. Rows are only ever appended to it, each in one write.
type Journal struct {
	file   *os.File
	format Format
	// Rows are those that the file held when it was opened.
	Rows []Row
}

// OpenJournal opens or makes a file of rows: CSV if its name ends in .csv, and otherwise JSON lines.
// It refuses a file that holds anything else.
func OpenJournal(path string, point grid.Point) (*Journal, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return nil, err
	}
	j := &Journal{file: file, format: JSONLines{}}
	if strings.EqualFold(filepath.Ext(path), ".csv") {
		j.format = CSV{Point: point}
	}
	if err := j.load(); err != nil {
		file.Close()
		return nil, fmt.Errorf("%s: %w; it was left as it is, so name another file with --out", path, err)
	}
	return j, nil
}

func (j *Journal) load() error {
	if info, err := j.file.Stat(); err != nil || !info.Mode().IsRegular() {
		return errors.New("this is not a file that a sweep can resume from")
	}
	data, err := io.ReadAll(j.file)
	if err != nil {
		return err
	}
	if len(data) == 0 {
		_, err := j.file.Write(j.format.Header())
		return err
	}
	if csv, ok := j.format.(CSV); ok && !bytes.HasPrefix(data, csv.Header()) {
		j.format = CSV{Point: csv.Point, NoWarnings: true}
	}
	body, ok := bytes.CutPrefix(data, j.format.Header())
	if !ok {
		return errors.New("its columns are not those of this sweep")
	}
	for line := range bytes.Lines(body) {
		if !bytes.HasSuffix(line, []byte("\n")) && j.isOurs(line) {
			// A crash cut the last row short.
			return j.file.Truncate(int64(len(data) - len(line)))
		}
		row, err := j.format.decode(line)
		if row.Version > Version {
			return fmt.Errorf("its rows have format version %d, and this kinduct reads up to %d", row.Version, Version)
		}
		if err != nil || row.Version == 0 || row.Digest == "" {
			return fmt.Errorf("row %d is not a row of a sweep", len(j.Rows)+1)
		}
		j.Rows = append(j.Rows, row)
	}
	return nil
}

// isOurs says whether an unfinished line was written by a sweep, and so may be dropped.
func (j *Journal) isOurs(line []byte) bool {
	return len(j.Rows) > 0 || len(j.format.Header()) > 0 ||
		bytes.HasPrefix(line, fmt.Appendf(nil, `{"formatVersion":%d,"digest":`, Version))
}

// Append adds a row to the file.
func (j *Journal) Append(row Row) error {
	_, err := j.file.Write(j.format.Encode(row))
	return err
}

// Close closes the file.
func (j *Journal) Close() error { return j.file.Close() }
