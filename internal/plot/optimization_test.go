package plot_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"errorscape/internal/loaded/edit"
	"errorscape/internal/parallel"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
	"errorscape/nn"
)

func TestEveryOptimizerUnderEveryScheduleAgreesWithPyTorch(t *testing.T) {
	t.Parallel()
	runs := reference.OptimizationRuns(t).Schedules
	if len(runs) != 10*len(nn.Optimizers()) {
		t.Fatal("optimization.py must have every optimizer")
	}
	for _, run := range runs {
		s := fixture.Formula(t, reference.TunedFormula, "[training]\nsteps = 40\n[[path]]\nstart = [-1.5, 2]", run.Keys)
		end := plot.New(s, nil).Paths[0].Points[40]
		reference.Close(t, run.Keys, []float64{end.X, end.Y}, run.End, 1e-9)
	}
}

func TestALongerCosineRunIsRunAgain(t *testing.T) {
	t.Parallel()
	s := fixture.Formula(t, "x + y", "[training]\nsteps = 2\nschedule = 'cosine'\nrate = 1\n[[path]]\nstart = [0, 0]")
	short := plot.New(s, nil)
	s.Training.Steps = 3
	long := plot.New(s, short)
	got := []float64{short.Paths[0].Points[2].X, long.Paths[0].Points[2].X}
	reference.Close(t, "after 2 steps", got, []float64{-1.5, -1.75}, 1e-15)
	before, last := long.Paths[0].Outcome(2), long.Paths[0].Outcome(3)
	if before != plot.Descending || last != plot.Stopped {
		t.Errorf("the path is %s, and then %s", before, last)
	}
}

func TestPathsShareTheirNoiseOnlyIfTheyStartTogether(t *testing.T) {
	t.Parallel()
	paths := plot.New(fixture.Formula(t, "x + y", "[training]\nsteps = 1\nnoise = 1",
		"[[path]]\nstart = [0, 0]\n[[path]]\nstart = [0, 0]\noptimizer = 'adam'\n[[path]]\nstart = [1, 0]"), nil).Paths
	var noise []float64
	for _, path := range paths {
		updates, _ := path.Update(0)
		noise = append(noise, updates[0].Noise)
	}
	if noise[0] == 0 || noise[0] != noise[1] || noise[0] == noise[2] {
		t.Errorf("the paths' first noise is %v", noise)
	}
}

func TestWhereNewtonsMethodEnds(t *testing.T) {
	t.Parallel()
	for formula, want := range map[string]plot.Outcome{
		"x^2 + 50y^2":             plot.AtMinimum,
		"x^2 - y^2":               plot.AtSaddle,
		"cos(x) + cos(y)":         plot.AtMaximum,
		"x^4 + y^2":               plot.AtMinimum, // whose Hessian is ever worse scaled
		"x^2 + 0y":                plot.AtMinimum,
		"(x^2 + y^2 - 1)^2 + 0.5": plot.AtMaximum,
		"(x^2 + y^2 - 0.04)^2":    plot.AtMinimum, // where the Hessian is singular
		"x^2 + y":                 "singular Hessian at step 1",
		"(x + y/3)^2":             "singular Hessian at step 1",
	} {
		s := fixture.Formula(t, formula, "[[path]]\nstart = [0.2, 0.1]\noptimizer = 'newton'")
		if got := plot.New(s, nil).Paths[0].Outcome(500); got != want {
			t.Errorf("%s: %s, want %s", formula, got, want)
		}
	}
}

func TestNewtonsBasinsLeaveOutTheStartsThatGoToASaddle(t *testing.T) {
	t.Parallel()
	// Newton's method for x³ − x goes to 0 from within 1/√5 of it, and to ±1 from beyond 1/√3.
	land := plot.New(fixture.Formula(t, "(x^2 - 1)^2 + y^2", "x.range = [-2, 2]\ny.range = [-2, 2]",
		"[[path]]\noptimizer = 'newton'"), nil)
	for basins := range land.Basins(parallel.Now(), fixture.Terrain(t, land, 0).Box, 0) {
		if basins.Side < 17 {
			continue
		}
		for i, reached := range basins.Reached {
			x := float64(i%17)/4 - 2
			lost := reached == plot.Lost
			if math.Abs(x) < 0.44 && !lost || math.Abs(x) > 0.58 && (lost || basins.Minima[reached].X*x < 0) {
				t.Fatalf("a start at x = %v reaches %d of %v", x, reached, basins.Minima)
			}
		}
		return
	}
	t.Fatal("there is no map")
}

func TestNewtonsMethodIsRefusedOnALargeNetwork(t *testing.T) {
	t.Parallel()
	s := fixture.Modelled(t, nn.Tanh(), nn.MSE(), 8, 2, 125, 1) // of 501 parameters
	err := plot.New(edit.Race(s, scene.Paths{{}}, []nn.Optimizer{nn.Newton}), nil).Err()
	if err == nil || !strings.Contains(err.Error(), "at most 500 parameters, and this network trains 501") {
		t.Errorf("the error is %v", err)
	}
}

func TestASurfaceStaysBehindWhenItsPathBlowsUp(t *testing.T) {
	t.Parallel()
	s := fixture.Template(t, "2-2-1", `"sigmoid"`, `"linear"`)
	land := plot.New(edit.RaceRates(s, []float64{50}), nil)
	path, span := land.Paths[0], fixture.Terrain(t, land, 0).Z
	heights := land.ShownSurface(0, float64(path.Steps())).Sample(plot.NewGrid(land.Scene.Surface).Within(9))
	if !path.BlewUp() || slices.Max(heights) > 1.01*span.Hi {
		t.Errorf("the path is %q, and its last surface reaches %v in a box of %v",
			path.Outcome(path.Steps()+1), slices.Max(heights), span.Hi)
	}
}
