package tables_test

import (
	"bytes"
	"reflect"
	"slices"
	"testing"

	"errorscape/internal/export/tables"
	"errorscape/internal/files/datafile"
	"errorscape/internal/files/gridfile"
	"errorscape/internal/loaded"
	"errorscape/internal/plot"
	"errorscape/internal/tests/fixture"
)

// readBack writes metrics, and returns the arrays of that file and what the reader makes of them.
func readBack(t *testing.T, metrics gridfile.Metrics, extras ...tables.Array) (datafile.Numbers, gridfile.Metrics) {
	t.Helper()
	var file bytes.Buffer
	if err := tables.MetricsNPZ(&file, metrics, extras...); err != nil {
		t.Fatal(err)
	}
	held, err := datafile.ParseArrays(file.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	read, err := gridfile.FromArrays(held.Arrays)
	if err != nil {
		t.Fatal(err)
	}
	return held, read
}

func metric(name string, y []float64, heights ...float64) *gridfile.Grid {
	return &gridfile.Grid{
		X: []float64{0, 1}, Y: y, Heights: heights,
		Names:    [3]string{"α", "", name},
		Computed: [2]int{2, len(heights) / 2},
		Remarks: gridfile.Remarks{
			Title:   "ResNet-56, $5 of β",
			Caveats: []string{"Rough.", "Very."},
			Marks:   []gridfile.Mark{{Name: "small", X: 0.25}, {Name: "large", X: 1, Y: 0.5}},
		},
	}
}

func checkSame(t *testing.T, got, want gridfile.Metrics) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("got the metrics %q, want %q", got.Names(), want.Names())
	}
	for i, grid := range got {
		if !reflect.DeepEqual(grid, want[i]) {
			t.Errorf("got  %+v\nwant %+v", grid, want[i])
		}
	}
}

func TestEachMetricKeepsItsOwnPathsAndWhetherItIsARate(t *testing.T) {
	y := []float64{0, 2}
	loss, accuracy := metric("test loss", y, 1, 2, 3, 4), metric("test accuracy", y, 0.9, 0.8, 0.7, 0.6)
	accuracy.Remarks.Rate = true
	run := func(first, between, last float64) []gridfile.Path {
		return []gridfile.Path{{
			Name: "SGD", Steps: [][]float64{{1, 2, first}, {0, 0, last}}, Projected: new(true), Checkpoints: true,
			Passages: []gridfile.Passage{{Heights: []float64{between}}},
		}}
	}
	loss.Paths, accuracy.Paths = run(5, 3, 1), run(0.1, 0.5, 0.9)
	want := gridfile.Metrics{loss, accuracy}
	_, got := readBack(t, want)
	checkSame(t, got, want)
}

func TestALineHasNoYAndAJobsArraysArePassedOver(t *testing.T) {
	want := gridfile.Metrics{metric("train loss", nil, 1, 2), metric("test loss", nil, 3, 4)}
	held, got := readBack(t, want,
		tables.Array{Name: "job_fingerprint", Text: "abc"},
		tables.Array{Name: "job_loss_weight", Values: []float64{7, 8}},
		tables.Array{Name: "job_nothing"})
	checkSame(t, got, want)
	if _, found := held.Arrays["y"]; found || !slices.Equal(held.Arrays["loss"].Shape, []int{2}) {
		t.Errorf("a line's file has y, or heights of the shape %v", held.Arrays["loss"].Shape)
	}
	if values, _ := held.Arrays["job_loss_weight"].Values(); !slices.Equal(values, []float64{7, 8}) {
		t.Errorf("the job's values are %v", values)
	}
	for _, name := range []string{"test_loss", "Test-Loss"} {
		if found, err := got.Find(name); found != got[1] {
			t.Errorf("%s is not found: %v", name, err)
		}
	}
}

func TestAStoredLineIsSavedAgainWithItsShownMetricFirst(t *testing.T) {
	s := fixture.Stored(t, fixture.LineOfModels(), "height = 'test loss'\nx.range = [0, 1]")
	grid, err := tables.Sample(s, tables.Sampling{
		RunPaths: func(s loaded.Scene) (*plot.Landscape, error) { return plot.New(s, nil), nil },
	})
	if err != nil {
		t.Fatal(err)
	}
	var text bytes.Buffer
	const want = "x,test loss,train loss,train accuracy,test accuracy\n0,1,0,1,0.9\n0.5,3,2,0.5,0.4\n1,2,1,0.9,0.7\n"
	if err := tables.GridCSV(&text, grid); err != nil || text.String() != want {
		t.Errorf("got %v and\n%s", err, &text)
	}
	if _, read := readBack(t, grid.Line); !read[3].Remarks.Rate || len(read[0].Remarks.Marks) != 2 {
		t.Errorf("the remarks are %+v", read[3].Remarks)
	}
}
