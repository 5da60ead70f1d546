package plot_test

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"gonum.org/v1/gonum/floats"

	"errorscape/internal/files/gridfile"
	"errorscape/internal/loaded"
	"errorscape/internal/loaded/edit"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/source"
	"errorscape/internal/source/stored"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
	"errorscape/nn"
)

func planeOf(land *plot.Landscape) source.Plane {
	return land.Surface(0, 0).Source().(source.Projection).Plane()
}

func columns(path plot.Path) (x, y, heights []float64) {
	for _, point := range path.Points {
		x, y, heights = append(x, point.X), append(y, point.Y), append(heights, point.Loss)
	}
	return x, y, heights
}

func TestCheckpointsLieAtPyTorchsLossesOverNumPysComponents(t *testing.T) {
	t.Parallel()
	want, land := reference.OfModels(t).Run, plot.New(fixture.Referenced(t, fixture.Checkpoints), nil)
	x, y, losses := columns(land.Paths[0])
	reference.Close(t, "x", x, want.X, 1e-9)
	reference.Close(t, "y", y, want.Y, 1e-9)
	reference.Relative(t, "losses", losses, want.Losses, 1e-5)
	fixed := land.FixPlane(scene.Model{}).Plane
	reference.Close(t, "explained variance", []float64{fixed.ExplainedX, fixed.ExplainedY}, want.Explained, 1e-9)
	if path := land.Paths[0]; !path.Recorded || !path.Projected || land.Scene.LastStep() != 11 {
		t.Errorf("the path is recorded: %v, and projected: %v, with %d steps", path.Recorded, path.Projected,
			land.Scene.LastStep())
	}
	_, _, rates := columns(plot.New(fixture.Referenced(t, fixture.Checkpoints+"height = 'error'"), nil).Paths[0])
	reference.Close(t, "error rates", rates, want.Errors, 1e-12)
}

func TestTrainingFromACheckpointFollowsPyTorch(t *testing.T) {
	t.Parallel()
	s := fixture.Referenced(t, fixture.Checkpoints+"[training]\noptimizer = 'adam'\nrate = 0.05\nsteps = 55")
	land := plot.New(s, nil)
	for i, want := range reference.OfModels(t).Run.Losses {
		got, recorded := land.Paths[1].Points[5*i], land.Paths[0].Points[i]
		reference.Close(t, "a step", []float64{got.X, got.Y, got.Loss}, []float64{recorded.X, recorded.Y, want}, 1e-6)
	}
}

func TestAProjectedPathKeepsItsLossAndItsShadowKeepsToTheSurface(t *testing.T) {
	t.Parallel()
	text := fixture.Checkpoints + "directions = 'random'\n[surface]\ngrid = [65, 65]"
	land := plot.New(fixture.Referenced(t, text), nil)
	terrain, path := fixture.Terrain(t, land, 0), land.Paths[0]
	ball, inside := terrain.Position(path, 0)
	want := terrain.Place(plot.Point{Loss: reference.OfModels(t).Run.Losses[0]})[2]
	if !inside || mgl32.Abs(ball[2]-want) > 1e-5 || mgl32.Abs(terrain.Foot(ball)[2]-want) < 0.01 {
		t.Errorf("the ball is at %v over %v, and should be at %v", ball[2], terrain.Foot(ball)[2], want)
	}
	shade := terrain.Footprint(path)
	if len(shade) < 10 {
		t.Fatalf("the shadow has %d segments", len(shade))
	}
	for _, segment := range shade {
		if end := segment[1].Vec3(); end != terrain.Foot(end) {
			t.Fatalf("the shadow is at %v, and the surface at %v", end, terrain.Foot(end))
		}
	}
}

func TestRandomDirectionsAreFilterNormalisedAndSeeded(t *testing.T) {
	t.Parallel()
	const text = "[model]\ndata = 'digits/data.csv'\nweights = ['digits/model.safetensors']\nactivation = 'relu'\n"
	s := fixture.Referenced(t, text)
	plane, network := planeOf(plot.New(s, nil)), s.Task().Network
	for _, direction := range [][]float64{plane.X, plane.Y} {
		for l := range network.Layers {
			for unit, row := range network.Weights(direction, l) {
				got := []float64{floats.Norm(row, 2), network.Biases(direction, l)[unit]}
				want := []float64{floats.Norm(network.Weights(plane.Origin, l)[unit], 2), 0}
				reference.Close(t, "a row's length, and its bias", got, want, 1e-12)
			}
		}
	}
	if slices.Equal(plane.X, plane.Y) || !slices.Equal(planeOf(plot.New(s, nil)).X, plane.X) ||
		slices.Equal(planeOf(plot.New(fixture.Referenced(t, text+"[training]\nseed = 1"), nil)).X, plane.X) {
		t.Error("the directions should differ from each other, and depend on the seed alone")
	}
}

func TestAPlaneOfTwoParametersHasTheirValuesOnItsAxes(t *testing.T) {
	t.Parallel()
	s, err := edit.SetNamedPlane(fixture.Referenced(t, fixture.Checkpoints), "W1[2,3]:b2[1]")
	if err != nil {
		t.Fatal(err)
	}
	land, params := plot.New(s, nil), slices.Clone(fixture.ModelFiles(s).Model.Checkpoints[11])
	centre, _ := land.PlaneCentre()
	reference.Close(t, "the centre", []float64{centre.X, centre.Y, centre.Loss},
		[]float64{params[6], params[40], reference.OfModels(t).Run.Losses[11]}, 1e-12)
	params[6], params[40] = 2, -1
	reference.Relative(t, "a height", land.Surface(0, 0).Sample(plot.Grid{X: []float64{2}, Y: []float64{-1}}),
		[]float64{nn.NewEvaluator(s.Task()).Loss(params)}, 1e-5)
}

func TestAPathThatStartsOnThePlaneDoesNotMoveIt(t *testing.T) {
	t.Parallel()
	const text = "[model]\ndata = 'iris'\nhidden = [300, 300]\n[training]\nsteps = 64\nbatch = 1\n[[path]]\n"
	alone := plot.New(fixture.Referenced(t, text), nil)
	among := plot.New(fixture.Referenced(t, text+strings.Repeat("[[path]]\nstart = [0, 0]\n", 2)), nil)
	if !slices.Equal(alone.Paths[0].Points, among.Paths[0].Points) {
		t.Errorf("the run starts at %v, and beside other paths at %v", alone.Paths[0].Points[0],
			among.Paths[0].Points[0])
	}
}

func TestThePlaneKeepsItsRangesWithoutItsRun(t *testing.T) {
	t.Parallel()
	s := fixture.Scene(t, "iris")
	with, without := plot.New(s, nil).Scene.Surface, plot.New(edit.RemovePath(s, 0), nil).Scene.Surface
	if !reflect.DeepEqual(with, without) {
		t.Errorf("got %v, want %v", without, with)
	}
}

func TestARecordedPathIsDrawnWhereverItsGridHasHeights(t *testing.T) {
	t.Parallel()
	s, grid := loaded.ForFiles(scene.Picture{}), &gridfile.Grid{X: []float64{0, 1, 2, 3, 4, 5}, Y: []float64{0, 1}}
	grid.Paths = []gridfile.Path{{Steps: [][]float64{{-1, 0.5}, {0.5, 0.5}, {2, 0.5}, {4.5, 0.5}}}}
	grid.Heights, s.Surface.File = []float64{0, 1, math.NaN(), 3, 4, 5, 0, 1, 2, 3, 4, 5}, "grid.npz"
	s, err := s.WithContents(&stored.Files{Metrics: gridfile.Metrics{grid}})
	if err != nil {
		t.Fatal(err)
	}
	land, length := plot.New(s, nil), 0.0
	terrain := fixture.Terrain(t, land, 0)
	for _, segment := range terrain.Trails(land)[0].Segments {
		length += 2.5 * float64(segment[1][0]-segment[0][0])
	}
	reference.Close(t, "from 0 to 1, and from 3 to 4.5", []float64{length}, []float64{2.5}, 0.05)
}

func TestAFormulaKeepsAModelsOptimizer(t *testing.T) {
	t.Parallel()
	s, err := edit.SetFormula(fixture.Scene(t, "iris"), "x^2 + y^2")
	if err != nil || s.DescentOf(s.Paths[0]).Optimizer != nn.Adam {
		t.Errorf("got %+v, %v", s.Training, err)
	}
}
