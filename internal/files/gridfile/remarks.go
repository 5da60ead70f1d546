package gridfile

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Remarks is what a grid that was computed from a model keeps of that model's picture. Any may be empty.
type Remarks struct {
	// Title names the model. It is plain text.
	Title string
	// Subtitles is the lines that go under the title. Caveats is those without which the picture would mislead.
	Subtitles, Caveats []string
	// Marks is the places of the models that chose the plane or the line.
	Marks []Mark
	// Variance spells the share of the variance along x and along y, where those are principal components.
	Variance [2]string
	// Measure tells apart losses whose numbers do not compare, and so must not share a scale.
	Measure string
	// Rate says that the heights are a share, such as an error rate.
	Rate bool
}

// Mark is a named place. On a line its Y is 0.
type Mark struct {
	Name string
	X, Y float64
}

// The arrays of [Remarks]. The subtitles, the caveats and the marks' names are each one text, with a line for each.
const (
	TitleKey     = "title"
	SubtitlesKey = "subtitles"
	CaveatsKey   = "caveats"
	MarksKey     = "marks"
	MarkNamesKey = "mark_names"
	MeasureKey   = "measure"
	RateKey      = "is_rate"
)

// VarianceKeys is the arrays of [Remarks.Variance].
func VarianceKeys() [2]string { return [2]string{"x_variance", "y_variance"} }

// takeRemarks removes the arrays of those [Remarks] that all metrics share.
func (a arrays) takeRemarks() (r Remarks, err error) {
	for axis, key := range VarianceKeys() {
		if r.Variance[axis], err = a.takeName(key); err != nil {
			return r, err
		}
	}
	if r.Measure, err = a.takeName(MeasureKey); err != nil {
		return r, err
	}
	if r.Title, err = a.takeName(TitleKey); err != nil {
		return r, err
	}
	if r.Subtitles, err = a.takeLines(SubtitlesKey); err != nil {
		return r, err
	}
	if r.Caveats, err = a.takeLines(CaveatsKey); err != nil {
		return r, err
	}
	r.Marks, err = a.takeMarks()
	return r, err
}

// takeLines returns the first few lines of a text.
func (a arrays) takeLines(key string) (lines []string, _ error) {
	const mostLines = 8
	text, err := a.takeText(key)
	for line := range strings.FieldsFuncSeq(text, unicode.IsControl) {
		if len(lines) == mostLines {
			break
		}
		lines = append(lines, fmt.Sprintf("%.400s", line))
	}
	return lines, err
}

// takeMarks finds none unless the file has their names, as a list of texts or as the lines of one.
func (a arrays) takeMarks() (marks []Mark, _ error) {
	const mostMarks = 100
	if !a[MarkNamesKey].IsText() || a[MarkNamesKey].Count() > mostMarks {
		return nil, nil
	}
	texts, err := a[MarkNamesKey].Strings()
	if err != nil {
		return nil, fmt.Errorf("the array %s: %w", MarkNamesKey, err)
	}
	delete(a, MarkNamesKey)
	names := strings.Split(strings.Join(texts, "\n"), "\n")
	if len(names) > mostMarks || !slices.Equal(a[MarksKey].Shape, []int{len(names), 2}) {
		const form = "%s should have a row of x and y for each of the %d names in %s, and at most %d"
		return nil, fmt.Errorf(form, MarksKey, len(names), MarkNamesKey, mostMarks)
	}
	places, err := a.takeList(MarksKey)
	if err != nil {
		return nil, err
	}
	for i, name := range names {
		marks = append(marks, Mark{Name: asName(name), X: places[2*i], Y: places[2*i+1]})
	}
	return marks, nil
}

// takeText is empty unless the array is one text.
func (a arrays) takeText(key string) (string, error) {
	array := a[key]
	if !array.IsText() || array.Count() != 1 {
		return "", nil
	}
	delete(a, key)
	texts, err := array.Strings()
	if err != nil {
		return "", fmt.Errorf("the array %s: %w", key, err)
	}
	return texts[0], nil
}

// takeFlag finds nothing unless the array is one number, which is true if it is not 0.
func (a arrays) takeFlag(key string) (value, found bool, err error) {
	if array, has := a[key]; !has || !array.IsNumeric() || array.Count() != 1 {
		return false, false, nil
	}
	values, err := a.values(key)
	delete(a, key)
	return !slices.Contains(values, 0), true, err
}
