package plot_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
)

func TestEveryOptimizerUnderPenaltiesAgreesWithPyTorch(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	reference.CopyModels(t, folder)
	for _, run := range reference.PenalisedRuns(t) {
		s, err := fixture.Filed(folder, run.Surface+run.Keys)
		if err != nil {
			t.Fatal(err)
		}
		path := plot.New(s, nil).Paths[0]
		params, _ := path.Weights(float64(path.Steps()))
		reference.Close(t, run.Keys, params, run.End, 1e-9)
		reference.Close(t, run.Keys, []float64{path.Points[path.Steps()].Loss}, []float64{run.Loss}, 1e-9)
	}
}

func TestTheContoursOfAPenaltyTouchTheLossAtTheMinimum(t *testing.T) {
	t.Parallel()
	loss := func(x, y float64) float64 { return (x-1.5)*(x-1.5) + 2*(y-3)*(y-3) }
	for penalty, want := range map[scene.Penalty][]float64{{L1: 4}: {0, 2}, {L2: 1}: {0.75, 2}} {
		s := fixture.Scene(t, "lasso")
		s.Penalty = penalty
		land := plot.New(s, nil)
		terrain, surface := fixture.Terrain(t, land, 0), land.Surface(0, 0)
		added := func(x, y float64) float64 { return penalty.L1*(math.Abs(x)+math.Abs(y)) + penalty.L2*(x*x+y*y) }
		contours := terrain.PenaltyContours(surface.Height(), surface.Penalty())
		reference.Close(t, "the minimum", []float64{contours.Minimum.X, contours.Minimum.Y}, want, 1e-6)
		if got := land.Paths[0].Outcome(land.Paths[0].Steps()); got != plot.AtMinimum {
			t.Errorf("under %v the path is %s", penalty, got)
		}

		check := func(lines plot.Isolines, part func(x, y float64) float64) {
			share := func(segment [2]mgl32.Vec4) float64 {
				return part(terrain.Locate(segment[0].Vec3())) / part(want[0], want[1])
			}
			if len(lines.Touching) == 0 || len(lines.Others) == 0 {
				t.Fatalf("under %v some contours are missing", penalty)
			}
			for _, segment := range lines.Touching {
				reference.Close(t, "a touching contour", []float64{share(segment)}, []float64{1}, 0.02)
			}
			for _, segment := range lines.Others {
				if share(segment) > 0.9 {
					t.Fatalf("under %v a contour is not within the touching one", penalty)
				}
			}
		}
		check(contours.Penalty, added)
		check(contours.Bare, loss)
	}
}

func TestAnL1PenaltyAtAConstantRateChatters(t *testing.T) {
	t.Parallel()
	s := fixture.Formula(t, "(x - 1.5)^2 + 2(y - 3)^2", "[penalty]\nl1 = 4\n[[path]]\nstart = [1.5, 3]\nrate = 0.013")
	if got := plot.New(s, nil).Paths[0].Outcome(500); got != plot.Chattering {
		t.Errorf("the path is %s", got)
	}
}
