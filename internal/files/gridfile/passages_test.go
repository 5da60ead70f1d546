package gridfile_test

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"errorscape/internal/files/gridfile"
)

// withPassages is a grid whose path has three steps.
func withPassages(counts, heights array) map[string]array {
	axis := list(0, 1, 2)
	return map[string]array{
		"x": axis, "y": axis, "loss": mesh(axis, axis, height),
		"path":                list(0, 0, 9, 1, 0, 7, 1, 1, 4, 2, 2, 1).reshaped(4, 3),
		"path_between_counts": counts,
		"path_between":        heights,
	}
}

func TestAPathHasTheHeightsBetweenItsSteps(t *testing.T) {
	metrics, err := fromArrays(t, withPassages(list(0, -1, 2), list(3, 2)))
	if err != nil {
		t.Fatal(err)
	}
	want := []gridfile.Passage{{}, {Unknown: true}, {Heights: []float64{3, 2}}}
	if got := metrics[0].Paths[0].Passages; !reflect.DeepEqual(got, want) || metrics[0].Notes != nil {
		t.Errorf("got %v, with the notes %q", got, metrics[0].Notes)
	}
}

func TestHeightsBetweenStepsMustMatchTheirCounts(t *testing.T) {
	for name, c := range map[string][2]array{
		"too few counts":   {list(1, 1), list(3, 2)},
		"too few heights":  {list(1, 1, 1), list(3, 2)},
		"too many heights": {list(1, 0, 0), list(3, 2)},
		"a fraction":       {list(1.5, 1, 0), list(3, 2)},
		"below −1":         {list(-2, 1, 1), list(3, 2)},
		"no number":        {list(1, 1, 0), list(3, math.NaN())},
	} {
		_, err := fromArrays(t, withPassages(c[0], c[1]))
		if err == nil || !strings.Contains(err.Error(), "path_between") {
			t.Errorf("%s: got the error %v", name, err)
		}
	}
}
