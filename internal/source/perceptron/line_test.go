package perceptron_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"errorscape/internal/loaded"
	"errorscape/internal/loaded/edit"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
)

const lineKeys = "[model]\ndata = 'rows.csv'\nhidden = [0]\ndirections = 'parameters'\n"

// rowsAbout writes rows.csv, with an x of some mean and deviation, and reads a scene beside it.
func rowsAbout(t *testing.T, mean, deviation float64, keys string) (s loaded.Scene, xs, ys []float64) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	var text strings.Builder
	text.WriteString("area,price\n")
	for range 600 {
		z := random.NormFloat64()
		xs, ys = append(xs, mean+deviation*z), append(ys, 30-8*z+3*random.NormFloat64())
		fmt.Fprintf(&text, "%v,%v\n", xs[len(xs)-1], ys[len(ys)-1])
	}
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "rows.csv"), []byte(text.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	s, err := fixture.Filed(folder, keys)
	if err != nil {
		t.Fatal(err)
	}
	return s, xs, ys
}

func meanSquaredError(xs, ys []float64, slope, intercept float64) (sum float64) {
	for i, x := range xs {
		miss := slope*x + intercept - ys[i]
		sum += miss * miss
	}
	return sum / float64(len(xs))
}

func TestALinesHeightIsItsSquaredErrorAndItsRangesHoldTheLeastSquaresFit(t *testing.T) {
	t.Parallel()
	for _, x := range [][2]float64{{0, 1}, {2, 1}, {1800, 600}, {-0.02, 0.001}} {
		s, xs, ys := rowsAbout(t, x[0], x[1], lineKeys+"standardise = false\n[[path]]\n[[path]]\n"+
			"optimizer = 'newton'\nrate = 1\n[[path]]\nbatch = 1")
		land := plot.New(s, nil)
		intercept, slope := stat.LinearRegression(xs, ys, nil, false)
		holds := func(slope, intercept float64) bool {
			across, up := land.Scene.Surface.X.Range, land.Scene.Surface.Y.Range
			return across[0] < slope && slope < across[1] && up[0] < intercept && intercept < up[1]
		}
		for _, path := range land.Paths {
			for _, p := range path.Points {
				if !holds(p.X, p.Y) || !holds(slope, intercept) {
					t.Fatalf("x about %v: the ranges lack %v or the minimum", x, p)
				}
			}
			for _, p := range []plot.Point{path.Points[0], path.Points[7]} {
				want := meanSquaredError(xs, ys, p.X, p.Y)
				got := []float64{p.Loss, land.Surface(0, 0).Height()(p.X, p.Y)}
				reference.Relative(t, "the height", got, []float64{want, want}, 1e-9)
			}
			if last := path.Points[path.Steps()]; !(last.Loss < path.Points[0].Loss) {
				t.Errorf("x about %v: %v went up, to %v", x, path.Descent, last.Loss)
			}
		}
		newton := land.Paths[1].Points[1]
		reference.Relative(t, "Newton's step", []float64{newton.X, newton.Y}, []float64{slope, intercept}, 1e-6)
	}
}

func TestStandardisingMakesTheSlopeTheCorrelationAndKeepsAStartsLine(t *testing.T) {
	t.Parallel()
	raw, xs, ys := rowsAbout(t, 5, 2, lineKeys+"standardise = false\n[[path]]\nstart = [1, 20]")
	s, err := edit.SetStandardised(raw.WithDefaults(), true)
	if err != nil {
		t.Fatal(err)
	}
	land := plot.New(s, nil)
	points := land.Paths[0].Points
	end := points[len(points)-1]
	reference.Close(t, "the minimum", []float64{end.X, end.Y}, []float64{stat.Correlation(xs, ys, nil), 0}, 1e-9)
	reference.Relative(t, "the first loss", []float64{points[0].Loss * stat.PopVariance(ys, nil)},
		[]float64{meanSquaredError(xs, ys, 1, 20)}, 1e-9)
	if names := land.AxisNames(); names[0] != "Standardised slope" || plot.New(raw, nil).AxisNames()[1] != "Intercept" {
		t.Error(names)
	}
	if err := land.CheckBasins(); err != nil {
		t.Error(err)
	}
}

func TestASceneThatNamesNoPlaneKeepsThatOfItsRun(t *testing.T) {
	t.Parallel()
	s, _, _ := rowsAbout(t, 5, 2, "[model]\ndata = 'rows.csv'\nhidden = [0]\n[training]\nsteps = 20")
	if name := plot.New(s, nil).AxisNames()[0]; name != "PC 1" || s.DescentOf(scene.Path{}).Batch != 64 {
		t.Errorf("x is %s, and the descent %v", name, s.DescentOf(scene.Path{}))
	}
}

func TestCirclesAndSpiralAreLearntFromAnySeed(t *testing.T) {
	t.Parallel()
	for _, name := range []string{scene.DataCircles, scene.DataSpiral} {
		builtIn, _ := loaded.Load(name)
		for seed := range 3 {
			builtIn.Model.DataSeed, builtIn.Training.Seed = new(float64(seed)), new(float64(seed))
			s, err := builtIn.Read()
			if err != nil {
				t.Fatal(err)
			}
			m := fixture.ModelFiles(s).Model
			var learnt []float64
			s.DescentOf(s.Paths[0]).Run(m.Task, m.Start(s.Seed()), s.Training.Steps, func(params []float64, _ float64) {
				learnt = append(learnt[:0], params...)
			})
			if wrong := m.Test.Measuring(m.Loss.ErrorRate()).Exact(learnt); !(wrong <= 0.05) || len(m.Data.Test) < 40 {
				t.Errorf("%s from seed %d gets %v of %d test points wrong", name, seed, wrong, len(m.Data.Test))
			}
		}
	}
}
