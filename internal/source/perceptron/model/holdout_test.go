package model_test

import (
	"slices"
	"strings"
	"testing"
	"unicode"

	"errorscape/internal/files/table"
	"errorscape/internal/scene"
	"errorscape/internal/source/perceptron/model"
	"errorscape/internal/tests/reference"
)

// In these, size has the mean 3 and the deviation 2, and colour is one-hot, with means and deviations of ½.
const (
	classified = "id,size,colour,kind\n1,1,red,b\n2,5,blue,a\n3,1,red,c\n4,5,blue,a\n"
	regression = "size,price\n1,10.5\n5,30.5\n"
	bare       = "1.5,0\n5.5,1\n1.5,0\n5.5,1\n"
)

func tested(t *testing.T, data, test string) (*model.Model, error) {
	t.Helper()
	m, err := fromCSV(data, model.Recipe{})
	if err != nil {
		t.Fatal(err)
	}
	options := table.Options{MostRows: 1000, Header: scene.HeaderNo}
	if unicode.IsLetter(rune(test[0])) {
		options.Header = scene.HeaderYes
	}
	rows, err := table.Read(strings.NewReader(test), options)
	if err != nil {
		t.Fatal(err)
	}
	return m, m.SetTest(rows)
}

func TestATestSetTakesNothingFromItsOwnValues(t *testing.T) {
	for _, c := range []struct {
		data, test string
		// want is the first row's inputs, and then its targets.
		want []float64
	}{
		{classified, "id,size,colour,kind\n9,7,red,c\n", []float64{2, -1, 1, 0, 0, 1}},
		{classified, "KIND,note,colour,size\nb,x,blue,-1\n", []float64{-2, 1, -1, 0, 1, 0}},
		{classified, "id,size,colour,kind\n8,,red,a\n9,7,red,c\n", []float64{2, -1, 1, 0, 0, 1}},
		{regression, "size,price\n9,0.5\n", []float64{3, -2}},
		{regression, "price,size\n0.5,9\n", []float64{3, -2}},
		{regression, "9,0.5\n", []float64{3, -2}},
		{bare, "7.5,1\n", []float64{2, 0, 1}},
		{"a,b,y\n1,10,0.5\n5,30,2.5\n", "b,a,y\n40,9,3.5\n", []float64{3, 2, 2}},
	} {
		m, err := tested(t, c.data, c.test)
		if err != nil {
			t.Fatalf("%q: %v", c.test, err)
		}
		first := m.Test.Patterns[0]
		reference.Close(t, c.test, slices.Concat(first.Input, first.Target), c.want, 1e-12)
	}
}

func TestATestSetThatDoesNotMatchIsRefused(t *testing.T) {
	const header = "size,colour,kind\n"
	for _, c := range [][3]string{
		{classified, "size,kind\n1,a\n", `column "colour" is missing; there are "size", "kind"`},
		{classified, header + "1,red,a\n1,red,d\n", `a class of the training data ("a", "b", "c")`},
		{classified, header + "1,green,a\n", `a category of the training data ("blue", "red")`},
		{classified, header + "1,red,a\n2,red,a\nbig,red,a\n", "a number"},
		{classified, "size,size,colour,kind\n1,2,red,a\n", `two columns are called "size"`},
		{classified, header + ",red,a\n", "missing value"},
		{regression, "size,price\n1,2\n1,cheap\n", "a number"},
		{bare, "1.5,2.5,1\n", "3 columns, and the training data has 2"},
		{bare, "1.5,2\n", `a class of the training data ("0", "1")`},
	} {
		if _, err := tested(t, c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%q: got %v, want %q", c[1], err, c[2])
		}
	}
}
