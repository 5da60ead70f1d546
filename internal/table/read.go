package table

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"unique"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// sampleBytes is how much of a file decides its separator and its header.
const sampleBytes = 1 << 20

// Read takes cells that are parted by commas, semicolons, tabs, bars or spaces.
func Read(file io.ReadSeeker, mostRows int) (*Table, error) {
	const above = 100 // a title and a header
	lines, err := countLines(file, mostRows+above)
	if err != nil {
		return nil, err
	}
	text := bufio.NewReaderSize(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), sampleBytes)
	sample, _ := text.Peek(sampleBytes) // an error comes again
	if bytes.IndexByte(sample, 0) >= 0 {
		return nil, errors.New("this is not CSV text; save it as CSV UTF-8")
	}
	if bytes.IndexByte(sample, '\n') < 0 { // Excel's "CSV (Macintosh)"
		sample = bytes.ReplaceAll(sample, []byte("\r"), []byte("\n"))
		text = bufio.NewReader(transform.NewReader(text, runes.Map(newlineForReturn)))
	}
	d, err := dialectOf(sample)
	if err != nil {
		return nil, err
	}
	tooLarge := fmt.Errorf("this has more than the limit of %d rows, or of %d cells", mostRows, MostCells)
	if rows := lines - above; rows > mostRows || rows*d.width > MostCells {
		return nil, tooLarge
	}
	t := &Table{width: d.width, texts: make([][]string, d.width), Names: d.names, Notes: d.notes}
	spelling, records := numberSpelling{separator: d.separator}, newRecords(text, d.separator)
	for index := 0; ; index++ {
		cells, line, err := records.next()
		switch {
		case errors.Is(err, io.EOF) && t.Rows() == 0:
			return nil, errors.New("there are no rows under the header")
		case errors.Is(err, io.EOF):
			if t.isIndex(0) {
				t.Notes = append(t.Notes, "the first column only numbers the rows, and is left out")
			}
			return t, spelling.check()
		case err != nil:
			return nil, err
		case index < d.before:
			continue
		case t.Rows() == mostRows || (t.Rows()+1)*t.width > MostCells:
			return nil, tooLarge
		}
		if err := t.add(cells, line, &spelling); err != nil {
			return nil, err
		}
	}
}

// countLines lets a file that is too long be refused before any of it is kept. It goes back to the start.
func countLines(file io.ReadSeeker, most int) (lines int, err error) {
	for part := make([]byte, 1<<18); lines <= most && err == nil; {
		var size int
		size, err = file.Read(part)
		lines += bytes.Count(part[:size], []byte{'\n'})
	}
	_, err = file.Seek(0, io.SeekStart) // an error in reading comes again
	return lines, err
}

func newlineForReturn(r rune) rune {
	if r == '\r' {
		return '\n'
	}
	return r
}

func (t *Table) add(cells []string, line int, spelling *numberSpelling) error {
	row := t.Rows()
	if filled := len(trimmed(cells)); len(cells) < t.width && (t.Names == nil || len(cells) < len(trimmed(t.Names))) || filled > t.width {
		return fmt.Errorf("line %d has %d cells, and the others have %d", line, len(cells), t.width)
	}
	if row%rowsPerPart == 0 {
		t.numbers = append(t.numbers, nil)
		if row > 0 {
			t.numbers[row/rowsPerPart] = make([]float64, 0, rowsPerPart*t.width)
		}
	}
	t.lines = append(t.lines, int32(line))
	part := &t.numbers[row/rowsPerPart]
	for column := range t.width {
		cell := ""
		if column < len(cells) {
			cell = cells[column]
		}
		value := spelling.read(cell, line, column)
		if *part = append(*part, value); math.IsNaN(value) {
			t.texts[column] = append(append(t.texts[column], make([]string, row-len(t.texts[column]))...), unique.Make(norm.NFC.String(cell)).Value())
		}
	}
	return nil
}

// trimmed leaves out the empty cells at the end.
func trimmed(cells []string) []string {
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// records is a text's rows, but for the empty ones.
type records struct{ *csv.Reader }

func newRecords(text io.Reader, separator rune) records {
	r := csv.NewReader(text)
	r.Comma, r.FieldsPerRecord, r.LazyQuotes, r.TrimLeadingSpace, r.ReuseRecord = separator, -1, true, separator != '\t', true
	return records{r}
}

func (r records) next() (cells []string, line int, err error) {
	for len(trimmed(cells)) == 0 {
		if cells, err = r.Read(); err != nil {
			return nil, 0, err
		}
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
	}
	line, _ = r.FieldPos(0)
	// A quote that is never closed would swallow the rows after it.
	if slices.ContainsFunc(cells, func(cell string) bool {
		return strings.IndexByte(cell, '\n') >= 0 && strings.ContainsRune(cell, r.Comma)
	}) {
		return nil, 0, fmt.Errorf("line %d has a quote that is not closed on it", line)
	}
	if r.Comma == ' ' {
		cells = trimmed(cells)
	}
	return cells, line, nil
}

// head is the first rows of a sample, with their lines.
func head(sample []byte, separator rune) (rows [][]string, lines []int) {
	const most = 50
	for r := newRecords(bytes.NewReader(sample), separator); len(rows) < most; {
		cells, line, err := r.next()
		if err != nil {
			break
		}
		rows, lines = append(rows, slices.Clone(cells)), append(lines, line)
	}
	return rows, lines
}
