package table

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"errorscape/internal/scene"
)

// Options settles what a file leaves open. Where one is empty the file decides, and is refused if it cannot.
type Options struct {
	// Decimal and Header are as in [scene.Table].
	Decimal, Header string
	// Ignored names the columns whose spelling does not matter.
	Ignored  []string
	MostRows int
}

// Read takes cells that are parted by commas, semicolons, tabs, bars or spaces.
// It reads the file again if what it found at the end changes the meaning of the start.
func Read(file io.ReadSeeker, o Options) (*Table, error) {
	r := reader{file: file, Options: o}
	if err := r.sniff(); err != nil {
		return nil, err
	}
	t, err := r.read()
	if err != nil {
		return nil, err
	}
	before := r.reading
	if err := r.settleHeader(t); err != nil {
		return nil, err
	}
	if r.reading != before {
		t, err = r.read()
		if err != nil {
			return nil, err
		}
	}
	before = r.reading
	if err := r.settleDecimal(t); err != nil {
		return nil, err
	}
	if r.reading != before {
		return r.read()
	}
	return t, nil
}

// reader is a file, and what is known of it so far.
type reader struct {
	file io.ReadSeeker
	Options
	dialect
	reading
}

// reading is the choices that give a file's cells their meaning.
type reading struct {
	hasHeader bool
	decimal   mark
	// note says why, where the file has thousands that might have been decimals.
	note string
}

// sniff finds the dialect, and refuses a file that is too long before any of it is kept.
func (r *reader) sniff() error {
	const above = 100 // a title and a header
	rows := countLines(r.file, r.MostRows+above) - above
	_, sample, err := decode(r.file)
	if err != nil {
		return err
	}
	r.dialect, err = dialectOf(sample)
	if err != nil {
		return err
	}
	r.hasHeader = r.Header == scene.HeaderYes
	if r.Header == "" {
		r.hasHeader = r.rowsNameLine > 0 || namesColumns(r.first, r.below)
	}
	r.decimal = map[string]mark{scene.DecimalPoint: point, scene.DecimalComma: comma}[r.Decimal]
	return CheckSize(rows, r.width, r.MostRows)
}

// CheckSize refuses a table that is past the limits.
func CheckSize(rows, width, mostRows int) error {
	if rows > mostRows || rows > MostCells/max(width, 1) {
		return fmt.Errorf("this has more than the limit of %d rows, or of %d cells", mostRows, MostCells)
	}
	return nil
}

func countLines(file io.Reader, most int) (lines int) {
	part := make([]byte, 1<<18)
	for lines <= most {
		size, err := file.Read(part)
		lines += bytes.Count(part[:size], []byte{'\n'})
		if err != nil { // which comes again, unless it is the end
			break
		}
	}
	return lines
}

func (r *reader) read() (*Table, error) {
	text, _, err := decode(r.file)
	if err != nil {
		return nil, err
	}
	t := newTable(r.width)
	t.decimal = r.decimal
	if r.titled {
		t.Notes = append(t.Notes, fmt.Sprintf("the table starts on line %d", r.first.line))
	}
	if r.note != "" {
		t.Notes = append(t.Notes, r.note)
	}
	if r.hasHeader {
		if err := t.setHeader(r.dialect); err != nil {
			return nil, err
		}
	}
	if err := r.readRows(t, newRecords(text, r.separator)); err != nil {
		return nil, err
	}
	if t.Rows() == 0 {
		return nil, errors.New("there are no rows under the header")
	}
	t.dropSummary()
	t.blankPlaceholders()
	return t, nil
}

func (r *reader) readRows(t *Table, rows records) error {
	comments := 0
	for {
		row, err := rows.next()
		switch {
		case errors.Is(err, io.EOF) && comments > 0:
			t.Notes = append(t.Notes, fmt.Sprintf("lines that start with # are left out (%d)", comments))
			return nil
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case row.line < r.first.line, (row.line == r.first.line || row.line == r.rowsNameLine) && r.hasHeader:
			continue
		case row.isComment():
			comments++
			continue
		}
		if err := CheckSize(t.Rows()+1, t.width, r.MostRows); err != nil {
			return err
		}
		if err := t.addRecord(row); err != nil {
			return err
		}
	}
}

func (t *Table) addRecord(r record) error {
	short := len(r.cells) < t.width && (t.Names == nil || len(r.cells) < len(trimmed(t.Names)))
	if short || len(trimmed(r.cells)) > t.width {
		return fmt.Errorf("line %d has %d cells, and the others have %d", r.line, len(r.cells), t.width)
	}
	t.AddRow()
	t.lines = append(t.lines, int32(r.line))
	for column := range t.width {
		cell := ""
		if column < len(r.cells) {
			cell = r.cells[column]
		}
		n := parseNumber(cell, t.decimal)
		t.set(column, n.value, cell)
		if !math.IsNaN(n.value) {
			t.spellings[column].add(n, example{cell, r.line, column})
		}
	}
	return nil
}

func (r *reader) settleHeader(t *Table) error {
	if r.hasHeader || r.Header != "" {
		return nil
	}
	signs := t.headerSigns()
	if signs == 1 {
		return AmbiguousHeader(r.first.line, r.first.cells)
	}
	r.hasHeader = signs > 1
	return nil
}

// settleDecimal heeds only the columns that are mostly numbers, and are not ignored.
func (r *reader) settleDecimal(t *Table) error {
	var ignored []int
	for _, list := range r.Ignored {
		found, _ := t.FindAll([]string{list}) // since a table need not have them
		ignored = append(ignored, found...)
	}
	var heeded []spelling
	for column, own := range t.spellings {
		if !slices.Contains(ignored, column) && own.count >= t.Words(column) {
			heeded = append(heeded, own)
		}
	}
	all, err := merged(heeded)
	if err != nil {
		return err
	}
	decimal, err := all.decimalMark(r.decimal, r.separator)
	if thousands := all.ambiguous[decimal.other()]; r.decimal == noMark && thousands.found() {
		r.decimal = decimal
		r.note = fmt.Sprintf("%s is read as %s, since %v",
			thousands.cell, thousands.reading(decimal), all.certain[decimal])
	}
	return err
}

// dropSummary leaves out the rows of totals that a spreadsheet has at its foot.
func (t *Table) dropSummary() {
	labels := []string{"total", "totals", "grand total", "sum", "average", "mean"}
	for t.Rows() > 2 {
		last := t.Rows() - 1
		column := slices.IndexFunc(t.Row(last), math.IsNaN)
		if column < 0 {
			return
		}
		label := t.Text(last, column)
		if !slices.Contains(labels, strings.ToLower(strings.TrimRight(label, ":"))) {
			return
		}
		if t.Counts(column)[label] > 1 { // a category
			return
		}
		t.Notes = append(t.Notes, fmt.Sprintf("line %d (%s) sums up the others, and is left out", t.Line(last), label))
		t.Keep(func(row int) bool { return row != last })
	}
}

// blankPlaceholders makes a missing value of a dash or a None among numbers. Among words it is one of them.
func (t *Table) blankPlaceholders() {
	for column, texts := range t.texts {
		realWord := func(text string) bool { return !isMissing(text) && !isPlaceholder(text) }
		if t.spellings[column].count == 0 || slices.ContainsFunc(texts, realWord) {
			continue
		}
		for row, text := range texts {
			if text != "" && isPlaceholder(text) {
				texts[row] = "NA"
			}
		}
	}
}
