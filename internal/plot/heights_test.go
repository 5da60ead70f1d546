package plot_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"errorscape/internal/plot"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
)

func TestLogTicksHaveTrueValues(t *testing.T) {
	t.Parallel()
	decades := plot.NewLogScale(0.01, 100, 0.01)
	reference.Close(t, "decades", append(decades.Ticks(), decades.Fraction(1), decades.Fraction(10)),
		[]float64{0.01, 0.1, 1, 10, 100, 0.5, 0.75}, 1e-12)
	reference.Close(t, "under a decade", plot.NewLogScale(0.15, 1.2, 0.2).Ticks(), []float64{0.2, 0.5, 1}, 1e-12)
	signed := plot.NewLogScale(-100, 100, 2)
	reference.Close(t, "through 0", append(signed.Ticks(), signed.Fraction(0)),
		[]float64{-100, -10, -1, 0, 1, 10, 100, 0.5}, 1e-12)
}

func TestAnyLogScaleRisesAndCanBeRead(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(35, 36))
	for range 2000 {
		size := func() float64 { return math.Pow(10, 40*random.Float64()-20) }
		ends := []float64{size() * float64(random.IntN(3)-1), size() * float64(2*random.IntN(2)-1)}
		slices.Sort(ends)
		scale := plot.NewLogScale(ends[0], ends[1], max(-ends[0], ends[1])*math.Pow(10, -6*random.Float64())).Rounded()
		if ticks := scale.Ticks(); len(ticks) < 2 || len(ticks) > 14 || !slices.IsSorted(ticks) {
			t.Fatalf("%+v has the ticks %v", scale, ticks)
		}
		share := random.Float64()
		reference.Close(t, "round trip", []float64{scale.Fraction(scale.Value(share))}, []float64{share}, 1e-9)
	}
}

func TestALogScaleKeepsEveryDecadeOfAPositiveSurface(t *testing.T) {
	t.Parallel()
	box := fixture.Terrain(t, plot.New(fixture.Formula(t, "exp(x^2 + y^2)", "z.scale = 'log'"), nil), 0).Box
	reference.Close(t, "levels", []float64{box.Z.Fraction(1), box.Z.Fraction(math.Exp(100))}, []float64{0, 0.5}, 0.02)
}

func TestAPoleIsCutOffAndAPeakIsNot(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]struct {
		poles  [2]bool
		lo, hi float64
	}{
		"1/(x^2 + y^2)":        {[2]bool{false, true}, 0, 1},
		"1/(x - 0.123)":        {[2]bool{true, true}, -5, 5},
		"tan(x)":               {[2]bool{true, true}, -20, 20},
		"ln(x^2 + y^2)":        {[2]bool{true, false}, -5, 6},
		"1/(x^2 + y^2 + 1e-9)": {[2]bool{false, true}, 0, 1},
		"exp(1/x)":             {[2]bool{false, true}, 0, 9},
	} {
		span, err := plot.New(fixture.Formula(t, text), nil).HeightRange()
		if err != nil || span.Poles != want.poles || span.Lo < want.lo || span.Hi > want.hi {
			t.Errorf("%s spans %+v, %v", text, span, err)
		}
	}
	for text, want := range map[string][]float64{
		"exp(-9(x - 0.07)^2 - 9y^2)": {0, 1}, "sqrt(49 - x^2 - y^2)": {0, 7},
		"(1 - x)^2 + 100(y - x^2)^2": {0, 1210121}, "floor(x)": {-10, 10},
	} {
		span, _ := plot.New(fixture.Formula(t, text), nil).HeightRange()
		reference.Close(t, text, []float64{span.Lo, span.Hi}, want, 1e-5*want[1])
	}
	if _, err := plot.New(fixture.Formula(t, "sqrt(-1 - x^2)"), nil).HeightRange(); err == nil {
		t.Error("a formula with no value anywhere is accepted")
	}
}

func TestAHolesRimIsExact(t *testing.T) {
	t.Parallel()
	land := plot.New(fixture.Formula(t, "sqrt(x^2 + y^2 - 30)", "grid = [41, 41]"), nil)
	terrain := fixture.Terrain(t, land, 0)
	patch, needed := terrain.Patch(land.Surface(0, 0), [2]bool{})
	if !needed {
		t.Fatal("there is no hole")
	}
	place := func(v uint32) (x, y float64) {
		shift := patch.Shifts[2*v:]
		return terrain.Grid.X[v%41] + 0.5*float64(shift[0]), terrain.Grid.Y[v/41] + 0.5*float64(shift[1])
	}
	area := 0.0
	for corners := range slices.Chunk(patch.Triangles, 3) {
		var xs, ys [3]float64
		for i, v := range corners {
			xs[i], ys[i] = place(v)
			reference.Close(t, "squared height", []float64{math.Pow(terrain.Z.Value(float64(patch.Levels[v])), 2)},
				[]float64{xs[i]*xs[i] + ys[i]*ys[i] - 30}, 1e-4)
		}
		area += ((xs[1]-xs[0])*(ys[2]-ys[0]) - (xs[2]-xs[0])*(ys[1]-ys[0])) / 2
	}
	reference.Close(t, "area", []float64{area}, []float64{400 - 30*math.Pi}, 0.3)
}

func TestNoWallJoinsTheTwoSidesOfAPole(t *testing.T) {
	t.Parallel()
	land := plot.New(fixture.Formula(t, "1/(x - 0.03)"), nil)
	terrain := fixture.Terrain(t, land, 0)
	patch, _ := terrain.Patch(land.Surface(0, 0), [2]bool{true, true})
	if want := 6 * 255 * 256; len(patch.Triangles) != want {
		t.Errorf("%d corners, want %d: all but one column of cells", len(patch.Triangles), want)
	}
}
