package plane_test

import (
	"testing"

	"gonum.org/v1/gonum/floats"

	"errorscape/internal/source/plane"
)

func TestThreeModelsLieAtTheirPlaces(t *testing.T) {
	models := [][]float64{{1, 1, 1}, {4, 5, 1}, {7, 9, -1}}
	p, places, err := plane.Through(models[0], models[1], models[2])
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range [][]float64{{0, 0}, {5, 0}, {10, 2}} {
		there := p.At(want[0], want[1])
		if !floats.EqualApprox(places[i][:], want, 1e-12) || !floats.EqualApprox(there, models[i], 1e-12) {
			t.Errorf("model %d is at %v, want %v", i+1, places[i], want)
		}
	}
}

func TestModelsOnALineSpanNoPlane(t *testing.T) {
	for _, models := range [][3][]float64{{{1, 2}, {1, 2}, {3, 4}}, {{1, 2}, {2, 3}, {4, 5}}} {
		if _, _, err := plane.Through(models[0], models[1], models[2]); err == nil {
			t.Errorf("%v was accepted", models)
		}
	}
}
