package landscape_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"gonum.org/v1/gonum/floats"

	"errorscape/internal/fixture"
	"errorscape/internal/landscape"
	"errorscape/internal/reference"
	"errorscape/nn"
)

func columns(path landscape.Path) (x, y, heights []float64) {
	for _, point := range path.Points {
		x, y, heights = append(x, point.X), append(y, point.Y), append(heights, point.Loss)
	}
	return x, y, heights
}

func TestCheckpointsLieAtPyTorchsLossesOverNumPysComponents(t *testing.T) {
	want, land := reference.OfModels(t).Run, landscape.New(fixture.Referenced(t, fixture.Checkpoints), nil)
	x, y, losses := columns(land.Paths[0])
	reference.Close(t, "x", x, want.X, 1e-9)
	reference.Close(t, "y", y, want.Y, 1e-9)
	reference.Relative(t, "losses", losses, want.Losses, 1e-5)
	reference.Close(t, "explained variance", land.Cut.Explained[:], want.Explained, 1e-9)
	if path := land.Paths[0]; !path.Recorded || !path.Projected || land.Scene.LastStep() != 11 {
		t.Errorf("the path is recorded: %v, and projected: %v, with %d steps", path.Recorded, path.Projected, land.Scene.LastStep())
	}
	_, _, rates := columns(landscape.New(fixture.Referenced(t, fixture.Checkpoints+"height = 'error'"), nil).Paths[0])
	reference.Close(t, "error rates", rates, want.Errors, 1e-12)
}

func TestTrainingFromACheckpointFollowsPyTorch(t *testing.T) {
	s := fixture.Referenced(t, fixture.Checkpoints+"[training]\noptimizer = 'adam'\nrate = 0.05\nsteps = 55")
	land := landscape.New(s, nil)
	for i, want := range reference.OfModels(t).Run.Losses {
		got, recorded := land.Paths[1].Points[5*i], land.Paths[0].Points[i]
		reference.Close(t, "a step", []float64{got.X, got.Y, got.Loss}, []float64{recorded.X, recorded.Y, want}, 1e-6)
	}
}

func TestAProjectedPathKeepsItsLossAndItsShadowKeepsToTheSurface(t *testing.T) {
	land := landscape.New(fixture.Referenced(t, fixture.Checkpoints+"directions = 'random'\n[surface]\ngrid = [65, 65]"), nil)
	terrain, path := fixture.Terrain(t, land, 0), land.Paths[0]
	ball, inside := terrain.Position(path, 0)
	if want := terrain.Place(landscape.Point{Loss: reference.OfModels(t).Run.Losses[0]})[2]; !inside || mgl32.Abs(ball[2]-want) > 1e-5 || mgl32.Abs(terrain.Foot(ball)[2]-want) < 0.01 {
		t.Errorf("the ball is at %v over %v, and should be at %v", ball[2], terrain.Foot(ball)[2], want)
	}
	shade := terrain.Shade(path)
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
	const text = "[model]\ndata = 'digits/data.csv'\nweights = ['digits/model.safetensors']\nactivation = 'relu'\n"
	s := fixture.Referenced(t, text)
	cut, network := landscape.New(s, nil).Cut, s.Task().Network
	for _, direction := range [][]float64{cut.X, cut.Y} {
		for l := range network.Layers {
			for unit, row := range network.Weights(direction, l) {
				reference.Close(t, "a row's length, and its bias", []float64{floats.Norm(row, 2), network.Biases(direction, l)[unit]}, []float64{floats.Norm(network.Weights(cut.Origin, l)[unit], 2), 0}, 1e-12)
			}
		}
	}
	if slices.Equal(cut.X, cut.Y) || !slices.Equal(landscape.New(s, nil).Cut.X, cut.X) || slices.Equal(landscape.New(fixture.Referenced(t, text+"[training]\nseed = 1"), nil).Cut.X, cut.X) {
		t.Error("the directions should differ from each other, and depend on the seed alone")
	}
}

func TestAPlaneOfTwoParametersHasTheirValuesOnItsAxes(t *testing.T) {
	s, err := fixture.Referenced(t, fixture.Checkpoints).WithNamedPlane("W1[2,3]:b2[1]")
	if err != nil {
		t.Fatal(err)
	}
	land, params := landscape.New(s, nil), slices.Clone(s.Files.Model.Checkpoints[11])
	centre := land.Centre()
	reference.Close(t, "the centre", []float64{centre.X, centre.Y, centre.Loss}, []float64{params[6], params[40], reference.OfModels(t).Run.Losses[11]}, 1e-12)
	params[6], params[40] = 2, -1
	reference.Relative(t, "a height", land.Surface(0, 0).Sample(landscape.Grid{X: []float64{2}, Y: []float64{-1}}), []float64{nn.NewEvaluator(s.Task()).Loss(params)}, 1e-5)
}
