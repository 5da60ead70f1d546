package plot_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"errorscape/internal/loaded"
	"errorscape/internal/parallel"
	"errorscape/internal/plot"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
)

// mapped is a map of basins in its box.
type mapped struct {
	*plot.Basins
	box plot.Box
}

// mapBasins maps the first path's descent until the map has a side.
func mapBasins(t *testing.T, s loaded.Scene, side, workers int) (m mapped) {
	t.Helper()
	land, _, box := surveyed(t, s)
	job := parallel.Now().Under(t.Context())
	job.Cores = workers
	for basins := range land.Basins(job, box, 0) {
		m = mapped{basins, box}
		if basins.Side >= side {
			break
		}
	}
	return m
}

func (m mapped) start(i int) (x, y float64) {
	last := float64(m.Side - 1)
	return m.box.X.Value(float64(i%m.Side) / last), m.box.Y.Value(float64(i/m.Side) / last)
}

func (m mapped) index(x, y float64) int {
	last := float64(m.Side - 1)
	return int(math.Round(m.box.Y.Fraction(y)*last))*m.Side + int(math.Round(m.box.X.Fraction(x)*last))
}

func (m mapped) kinds() (kinds []plot.MinimumKind) {
	for _, minimum := range m.Minima {
		kinds = append(kinds, minimum.Kind)
	}
	return kinds
}

func TestHimmelblauHasFourBasins(t *testing.T) {
	t.Parallel()
	m := mapBasins(t, fixture.Scene(t, "himmelblau"), 129, 2)
	// As published, from the top left.
	want := [][]float64{{-2.805118, 3.131312, 0}, {3, 2, 0}, {3.584428, -1.848126, 0}, {-3.779310, -3.283186, 0}}
	if !slices.Equal(m.kinds(), slices.Repeat([]plot.MinimumKind{plot.Isolated}, 4)) {
		t.Fatalf("the minima are %v", m.Minima)
	}
	for i, got := range m.Minima {
		reference.Close(t, "minimum", []float64{got.X, got.Y, got.Loss}, want[i], 1e-5)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		i := random.IntN(len(m.Reached))
		x, y := m.start(i)
		for range 2000 { // the scene's own rate, for ten times its steps
			a, b := x*x+y-11, x+y*y-7
			x, y = x-0.003*(4*x*a+2*b), y-0.003*(2*a+4*y*b)
		}
		if got := m.Minima[m.Reached[i]]; math.Hypot(got.X-x, got.Y-y) > 1e-3 {
			t.Errorf("start %d ends at (%v, %v), and is put with %v", i, x, y, got)
		}
	}
}

func TestEachOfManyMinimaHasItsOwnBasin(t *testing.T) {
	t.Parallel()
	const rastrigin = "20 + x^2 + y^2 - 10cos(2πx) - 10cos(2πy)"
	keys := []string{"x.range = [-4.3, 4.3]", "y.range = [-4.3, 4.3]", "[training]", "steps = 20", "rate = 0.001"}
	m := mapBasins(t, fixture.Formula(t, rastrigin, keys...), 65, 2)
	if len(m.Minima) != 9*9 || m.Minima[0].Loss != 0 {
		t.Fatalf("%d minima: %.3v", len(m.Minima), m.Minima)
	}
	for i, reached := range m.Reached {
		x, y := m.start(i)
		byRidge := max(math.Abs(x-math.Round(x)), math.Abs(y-math.Round(y))) > 0.45
		if got := m.Minima[reached]; !byRidge && math.Hypot(got.X-math.Round(x), got.Y-math.Round(y)) > 0.05 {
			t.Fatalf("(%v, %v) is put with %v", x, y, got)
		}
	}
}

func TestAValleyIsOneBasinWhateverLiesAtItsBottom(t *testing.T) {
	t.Parallel()
	for text, want := range map[string][]plot.MinimumKind{
		"(1 - x)^2 + 100(y - x^2)^2": {plot.Isolated},
		"|x - 1| + |y|":              {plot.Isolated},
		"(x - 40)^2 + y^2":           {plot.Isolated},
		"(x^2 + y^2 - 1)^2":          {plot.Extended},
		"max(|x| + |y|, 1)":          {plot.Extended},
		"(x - 2y)^2":                 {plot.Extended},
		"(x y - 1)^2":                {plot.Extended, plot.Extended},
		"exp(x) + y^2":               {plot.Unattained},
		"x^2 - y^2":                  {plot.Bottomless, plot.Bottomless},
		"sqrt(3 - x^2 - y^2)":        nil,                            // whose slopes all lead into its hole
		"x^4 - 2x^2 + 1.5x + y^2":    {plot.Isolated, plot.Isolated}, // of which one is very shallow
	} {
		keys := []string{"x.range = [-2, 2]", "y.range = [-2, 2]", "[training]", "steps = 10", "rate = 0.0002"}
		if m := mapBasins(t, fixture.Formula(t, text, keys...), 33, 1); !slices.Equal(m.kinds(), want) {
			t.Errorf("%s has the minima %v", text, m.Minima)
		}
	}
}

func TestBasinsHaveTrueLossesBeyondThePlot(t *testing.T) {
	t.Parallel()
	keys := []string{"x.range = [2, 4]", "y.range = [2, 4]", "[training]", "steps = 1", "rate = 0.25"}
	m := mapBasins(t, fixture.Formula(t, "x^2 + y^2", keys...), 17, 1)
	lowest := m.Minima[m.Reached[0]]
	loss := lowest.Loss + float64(m.Excess[0])*(m.box.Z.Hi-m.box.Z.Lo)
	reference.Close(t, "from (2, 2) to (1, 1)", []float64{lowest.X, lowest.Y, loss}, []float64{0, 0, 2}, 1e-4)
}

func TestAStartThatDivergesIsLost(t *testing.T) {
	t.Parallel()
	// Each step multiplies x by 1 − 0.04x², which is beyond −1 for x² > 50.
	m := mapBasins(t, fixture.Formula(t, "x^4 + y^2", "[training]", "steps = 50", "rate = 0.01"), 33, 1)
	for i, reached := range m.Reached {
		if x, _ := m.start(i); (reached == plot.Lost) != (x*x > 50) || len(m.Minima) != 1 {
			t.Fatalf("x = %v reaches %d of %v", x, reached, m.Minima)
		}
	}
}

func TestAStartOnLevelGroundIsStrandedUnlessThatIsAFloor(t *testing.T) {
	t.Parallel()
	keys := []string{"[training]", "steps = 10", "rate = 0.1"}
	stairs := mapBasins(t, fixture.Formula(t, "floor(x/3) + floor(y/4)", keys...), 33, 1)
	if len(stairs.Minima) > 0 || slices.Max(stairs.Reached) != plot.Stranded {
		t.Errorf("a staircase has the minima %v", stairs.Minima)
	}
	// A flat floor, a slope from a radius of 2 to one of 6, and a flat rim.
	m := mapBasins(t, fixture.Formula(t, "min(max(x^2 + y^2, 4), 36)", keys...), 33, 1)
	for i, reached := range m.Reached {
		x, y := m.start(i)
		if onRim := x*x+y*y > 36; (reached == plot.Stranded) != onRim || len(m.Minima) != 1 {
			t.Fatalf("(%v, %v) reaches %d of %v", x, y, reached, m.Minima)
		}
	}
}

func TestBasinsShowTheBorderBetweenTheValleys(t *testing.T) {
	t.Parallel()
	m := mapBasins(t, fixture.Scene(t, "1-1-1"), 1025, 2)
	if m.Side < 1000 || slices.Min(m.Reached) < 0 ||
		!slices.Equal(m.kinds(), []plot.MinimumKind{plot.Unattained, plot.Unattained}) {
		t.Fatalf("a map of side %d has the minima %v", m.Side, m.Minima)
	}
	for start, want := range map[[2]float64]float64{{-2, 6}: 0.455, {4, -6}: 0.455, {-5, 6}: 0.25, {2, -4}: 0.25} {
		i := m.index(start[0], start[1])
		got := []float64{m.Minima[m.Reached[i]].Loss, float64(m.Excess[i])}
		reference.Close(t, fmt.Sprint(start), got, []float64{want, 0}, 0.01)
	}
	if m.Reached[m.index(-0.04, 0)] == m.Reached[m.index(0.04, 0)] {
		t.Error("the saddle is on no border")
	}
	if stuck := m.Excess[m.index(10, -10)]; stuck < 0.4 {
		t.Errorf("a start on the plateau ends only %v above its valley", stuck)
	}
}

func TestAMapIsTheSameOnAnyNumberOfCoresAndCanBeCancelled(t *testing.T) {
	t.Parallel()
	s := fixture.Formula(t, "sin(x) cos(y) + (x^2 + y^2)/100", "[training]", "steps = 5")
	if !reflect.DeepEqual(mapBasins(t, s, 33, 1), mapBasins(t, s, 33, 3)) {
		t.Error("the maps differ")
	}
	land, _, box := surveyed(t, s)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	for basins := range land.Basins(parallel.Now().Under(ctx), box, 0) {
		cancel()
		if basins.Side > 9 {
			t.Fatal("a cancelled map goes on")
		}
	}
}
