package plot_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
	"errorscape/nn"
)

func follows(t *testing.T, path plot.Path, run reference.Run) {
	t.Helper()
	for _, row := range run.Rows {
		point := path.Points[int(row[0])].Values()
		reference.Close(t, fmt.Sprint(run.Optimizer, run.Settings, ", step ", row[0]), point[:], row[1:], 1e-9)
	}
}

func TestTheTypedFormulasGiveTheNetworksPaths(t *testing.T) {
	t.Parallel()
	for _, text := range []string{reference.TSSWithCarets, reference.TSSForGnuplot} {
		land := plot.New(fixture.Formula(t, text, "[[path]]", "start = [-2, 6]", "optimizer = 'all'"), nil)
		for i, run := range reference.Runs(t) {
			follows(t, land.Paths[i], run)
		}
	}
}

func TestEveryHyperparameterActsAsInPyTorch(t *testing.T) {
	t.Parallel()
	for _, run := range reference.TunedRuns(t) {
		lines := []string{
			"[[path]]",
			fmt.Sprintf("start = [%v, %v]\noptimizer = %q", run.Start[0], run.Start[1], run.Optimizer),
		}
		for key, value := range run.Settings {
			lines = append(lines, strings.Replace(fmt.Sprint(key, " = ", value), "lr =", "rate =", 1))
		}
		follows(t, plot.New(fixture.Formula(t, reference.TunedFormula, lines...), nil).Paths[0], run)
	}
}

func TestAPathIsClippedAndMarkedWhereItLeaves(t *testing.T) {
	t.Parallel()
	for more, want := range map[string][]float64{"": {-10, 0, 13 / 2.0}, "z.range = [-6, 20]": {-3.04, 0, 6.04 / 2}} {
		terrain, _, trails := build(t, fixture.Formula(t, "2x + 0y", more, "[[path]]", "start = [3, 0]", "rate = 1"))
		if len(trails[0].Exits) != 1 {
			t.Fatalf("%q: the exits are %v", more, trails[0].Exits)
		}
		exit := trails[0].Exits[0]
		x, y := terrain.Locate(exit.At)
		reference.Close(t, "exit", []float64{x, y, exit.Step}, want, 0.01)
		if last := trails[0].Segments[len(trails[0].Segments)-1][1]; last.Vec3() != exit.At {
			t.Errorf("%q: the trail ends at %v", more, last)
		}
	}
}

func TestEachBuiltInTellsItsStory(t *testing.T) {
	t.Parallel()
	each := func(ends []plot.Point, holds func(p plot.Point) bool) (names []string) {
		for i, end := range ends {
			if holds(end) {
				names = append(names, scene.NameOf(nn.Optimizers()[i]))
			}
		}
		return names
	}
	for _, c := range []struct {
		scene, who string
		holds      func(p plot.Point) bool
	}{
		{"bowl", "", func(p plot.Point) bool { return p.Loss > 1e-4 }},
		{"ravine", "gd", func(p plot.Point) bool { return p.Loss > 0.5 }},
		{"saddle", "gd", func(p plot.Point) bool { return p.Y > -2 }},
		{"plateau", "gd", func(p plot.Point) bool { return p.Loss > 0.9 }},
		{"two-wells", "momentum nesterov", func(p plot.Point) bool { return p.X < 0 }},
		{"rosenbrock", "momentum", func(p plot.Point) bool { return math.Hypot(p.X-1, p.Y-1) < 0.05 }},
		{"himmelblau", "gd nesterov", func(p plot.Point) bool { return math.Hypot(p.X-3.584, p.Y+1.848) < 0.05 }},
		{"himmelblau", "momentum", func(p plot.Point) bool { return math.Hypot(p.X-3, p.Y-2) < 0.05 }},
		{"rastrigin", "gd nesterov adagrad rmsprop",
			func(p plot.Point) bool { return math.Hypot(p.X+2, p.Y-2) < 0.05 }},
	} {
		var ends []plot.Point
		for _, path := range plot.New(fixture.Scene(t, c.scene), nil).Paths {
			ends = append(ends, path.Points[path.Steps()])
		}
		if got := strings.Join(each(ends, c.holds), " "); got != c.who || len(ends) != 7 {
			t.Errorf("%s singles out %q, want %q", c.scene, got, c.who)
		}
	}
}

func TestTheFieldPointsDownhill(t *testing.T) {
	t.Parallel()
	land := plot.New(fixture.Formula(t, "x^2 + 3y", "y.range = [0, 5]"), nil)
	terrain := fixture.Terrain(t, land, 0)
	segments := terrain.Downhill(land.Surface(0, 0))
	if len(segments) != 6*17*17 {
		t.Fatalf("%d segments", len(segments))
	}
	for arrow := range slices.Chunk(segments, 6) {
		x0, y0 := terrain.Locate(arrow[0][0].Vec3())
		x1, y1 := terrain.Locate(arrow[3][1].Vec3())
		got, want := math.Atan2(y1-y0, x1-x0), math.Atan2(-3, -(x0+x1))
		reference.Close(t, "direction", []float64{got}, []float64{want}, 1e-3)
	}
}
