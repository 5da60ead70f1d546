package table

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// sampleBytes is how much of a file decides its separator and where its table starts.
const sampleBytes = 1 << 20

// decode is a file's text from its start, and the first of that.
func decode(file io.ReadSeeker) (text io.Reader, sample []byte, err error) {
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return nil, nil, err
	}
	buffered := bufio.NewReaderSize(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), sampleBytes)
	sample, _ = buffered.Peek(sampleBytes) // an error comes again
	if bytes.IndexByte(sample, 0) >= 0 {
		return nil, nil, errors.New("this is not CSV text; save it as CSV UTF-8")
	}
	if bytes.IndexByte(sample, '\n') < 0 { // Excel's "CSV (Macintosh)"
		return replacing{buffered, '\r', '\n'}, bytes.ReplaceAll(sample, []byte("\r"), []byte("\n")), nil
	}
	return buffered, sample, nil
}

// replacing reads one byte in place of another.
type replacing struct {
	text     io.Reader
	old, new byte
}

func (r replacing) Read(part []byte) (int, error) {
	size, err := r.text.Read(part)
	for i, b := range part[:size] {
		if b == r.old {
			part[i] = r.new
		}
	}
	return size, err
}

// record is a row that is not empty, and the line on which it starts.
type record struct {
	cells []string
	line  int
}

// isComment is true of a row that starts with a # and a space. #N/A and #ff0000 are values.
func (r record) isComment() bool { return r.cells[0] == "#" || strings.HasPrefix(r.cells[0], "# ") }

// records reads a text's rows. A space as the separator stands for any run of spaces and tabs.
type records struct{ *csv.Reader }

func newRecords(text io.Reader, separator rune) records {
	if separator == ' ' {
		text = replacing{text, '\t', ' '}
	}
	r := csv.NewReader(text)
	r.Comma = separator
	r.TrimLeadingSpace = separator != '\t'
	r.FieldsPerRecord = -1
	r.LazyQuotes = true
	r.ReuseRecord = true
	return records{r}
}

// next reuses the cells of the last record.
func (r records) next() (_ record, err error) {
	var cells []string
	for len(trimmed(cells)) == 0 {
		cells, err = r.Read()
		if err != nil {
			return record{}, err
		}
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
	}
	line, _ := r.FieldPos(0)
	swallowsRows := func(cell string) bool {
		return strings.IndexByte(cell, '\n') >= 0 && strings.ContainsRune(cell, r.Comma)
	}
	if slices.ContainsFunc(cells, swallowsRows) {
		return record{}, fmt.Errorf("line %d has a quote that is not closed on it", line)
	}
	if r.Comma == ' ' {
		cells = trimmed(cells)
	}
	return record{cells, line}, nil
}

// trimmed leaves out the empty cells at the end.
func trimmed(cells []string) []string {
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// head is the first rows of a sample, and the comments among them.
func head(sample []byte, separator rune) (rows []record) {
	const most = 50
	reader := newRecords(bytes.NewReader(sample), separator)
	for count := 0; count < most; {
		row, err := reader.next()
		if err != nil {
			break
		}
		rows = append(rows, record{slices.Clone(row.cells), row.line})
		if !row.isComment() {
			count++
		}
	}
	return rows
}
