package reference

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// workedFigures is every figure that the 4-2-1 example prints, for the set-up
// and each of the five phases. That example rounds as it goes, which puts some
// of them up to 2.5e-6 off. A term that follows a minus sign is given without it.
func workedFigures() [6][]float64 {
	return [6][]float64{
		{3, -2, 0, 3, -2, 3, 2, -1, -2, -1.5, 1.5, 1, -2, 1, 0, 0.5, 1, 0, 0.5},
		{3, 0, 0, 3, 2, 4, -2, 0, 1, 1, 1.5, -3.5, 4, 0, 6, 0, 2, 4, 0.018316, 0.982014, 98.20},
		{98.20, 0.982014, -0.982014, 0.964351},
		{
			1.964028, 0.017986, 0.017663, 0.034690, 0.138760, 0, 0.034690, 0.052035, 0.034690, 1, 0, 0.052035, 0,
			0.052035, 0, 0.026018, 0.052035, 0, 0, 0, 0, 0.052035, 0,
		},
		{1.430620, 1, -2.017345, 2.973982, -2, -0.013009, 2.973982, -2, 3, 2, -1, -2.026018, -1.5},
		{
			2.973982, 0.006505, 2.973982, 2.026018, 3.915441, -3.5, 3.915441, 0, 5.601510, 2.017345, 3.584165,
			0.027760, 0.972990, 97.30, 0.946710, 1.83, 0.964351, -0.017641,
		},
	}
}

// ShowsWorkedFigures fails the test unless each phase's text, from the set-up
// on, holds the 4-2-1 example's figures within 2.5e-6, each as often as it is printed.
func ShowsWorkedFigures(t testing.TB, phases []string) {
	t.Helper()
	if len(phases) != len(workedFigures()) {
		t.Fatalf("got %d parts, want the set-up and five phases", len(phases))
	}
	number := regexp.MustCompile(`-?\d+\.\d+`)
	for phase, wanted := range workedFigures() {
		for _, text := range number.FindAllString(strings.ReplaceAll(phases[phase], "−", "-"), -1) {
			shown, _ := strconv.ParseFloat(text, 64)
			isShown := func(figure float64) bool { return math.Abs(shown-figure) <= 2.5e-6 }
			if i := slices.IndexFunc(wanted, isShown); i >= 0 {
				wanted = slices.Delete(wanted, i, i+1)
			}
		}
		if len(wanted) > 0 {
			t.Errorf("phase %d lacks %v in:\n%s", phase, wanted, phases[phase])
		}
	}
	for _, name := range []string{
		"Action", "Romance", "Comedy", "Sci-Fi", "Summer Popcorn Flick Factor", "Rom-Com Factor", "Hit", "Flop",
	} {
		if !strings.Contains(strings.Join(phases, " "), name) {
			t.Errorf("the name %q is missing", name)
		}
	}
}
