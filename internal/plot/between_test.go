package plot_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/files/gridfile"
	"errorscape/internal/loaded"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/source/perceptron"
	"errorscape/internal/source/perceptron/model"
	"errorscape/internal/source/stored"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
	"errorscape/nn"
)

func threeSeeds(t *testing.T, more string) *plot.Landscape {
	t.Helper()
	folder := t.TempDir()
	reference.CopyCases(t, "runs", folder)
	const model = "surface.grid = [9, 9]\n[model]\ndata = 'data.csv'\nactivation = 'relu'\nweights = ['seed*']\n"
	s, err := fixture.Filed(folder, model+more)
	if err != nil {
		t.Fatal(err)
	}
	return plot.New(s, nil)
}

// heightsAt is those of a path's ball, and of the nearest point of its line, at some steps.
func heightsAt(t *testing.T, land *plot.Landscape, steps ...float64) (ball, line []float64) {
	t.Helper()
	terrain := fixture.Terrain(t, land, 0)
	height := func(z float32) float64 { return terrain.Z.Value(float64(z) / plot.BoxHeight) }
	segments := terrain.Trails(land)[0].Segments
	for _, step := range steps {
		position, _ := terrain.Position(land.Paths[0], step)
		ball = append(ball, height(position[2]))
		ends := segments[slices.IndexFunc(segments, func(s [2]mgl32.Vec4) bool { return s[1][3] >= float32(step) })]
		share := (float32(step) - ends[0][3]) / (ends[1][3] - ends[0][3])
		line = append(line, height(ends[0][2]+share*(ends[1][2]-ends[0][2])))
	}
	return ball, line
}

func TestTheWayBetweenCheckpointsIsAtPyTorchsLossAndErrorRate(t *testing.T) {
	t.Parallel()
	ball, line := heightsAt(t, threeSeeds(t, ""), 0.1, 0.25, 0.5, 1.5, 1.8)
	want := []float64{0.0540803, 0.2135498, 0.7372434, 0.7109806, 0.0855498}
	reference.Close(t, "the ball", ball, want, 1e-3)
	reference.Close(t, "the line", line, want, 1e-3)

	ball, line = heightsAt(t, threeSeeds(t, "height = 'error'"), 0.25, 0.5, 1.5)
	want = []float64{31.0 / 600, 142.0 / 600, 143.0 / 600}
	reference.Close(t, "the ball's error rate", ball, want, 0.004)
	reference.Close(t, "the line's error rate", line, want, 0.004)
}

func TestALongStepOfTrainingIsAtTheLossAlongIt(t *testing.T) {
	t.Parallel()
	const text = "surface.grid = [9, 9]\nmodel.data = 'iris'\n[training]\noptimizer = 'gd'\nsteps = 1\nrate = "
	// Part of a plain step is a whole one at a lower rate.
	whole := plot.New(fixture.Referenced(t, text+"4"), nil)
	part := plot.New(fixture.Referenced(t, text+"1"), nil)
	ball, line := heightsAt(t, whole, 0.25)
	want := planeOf(part).Centre.Loss
	reference.Close(t, "the ball and the line", append(ball, line...), []float64{want, want}, 1e-3)
	if report := whole.Report()[0]; !strings.HasSuffix(report, ", for path 1 after 1 step.") {
		t.Errorf("the report is %q", report)
	}
}

func TestManyFarCheckpointsCostLittleAndLeaveGaps(t *testing.T) {
	t.Parallel()
	s := fixture.Modelled(t, nn.Tanh(), nn.MSE(), 4, 2, 2)
	m := *fixture.ModelFiles(s).Model
	here, there := m.Checkpoints[0], make([]float64, len(m.Checkpoints[0]))
	m.Checkpoints = slices.Repeat([][]float64{there, here}, 500)
	m.Runs = []model.Run{{Checkpoints: m.Checkpoints}}
	s, err := s.WithContents(&perceptron.Files{Model: &m})
	if err != nil {
		t.Fatal(err)
	}
	path, computed := plot.New(s, nil).Paths[0], 0
	for step := range path.Steps() {
		computed += len(path.Midway(step))
		if path.Unknown(step) == (len(path.Midway(step)) >= 11) {
			t.Fatalf("step %d has %d heights along it", step, len(path.Midway(step)))
		}
	}
	if !path.HasGaps() || computed == 0 || computed > path.Steps()+4096 {
		t.Errorf("%d heights were computed", computed)
	}
}

func TestAStoredPathsOwnLossesAreJoinedOnlyWhereTheyAreClose(t *testing.T) {
	t.Parallel()
	grid := &gridfile.Grid{X: []float64{0, 1, 2}, Y: []float64{0, 1}, Heights: []float64{1, 9, 1, 1, 9, 1}}
	grid.Paths = []gridfile.Path{{Steps: [][]float64{{0, 0.5, 2}, {0.04, 0.5, 3}, {2, 0.5, 2}}}}
	s := loaded.ForFiles(scene.Picture{})
	s.Surface.File = "grid.npz"
	s, err := s.WithContents(&stored.Files{Metrics: gridfile.Metrics{grid}})
	if err != nil {
		t.Fatal(err)
	}
	land := plot.New(s, nil)
	terrain := fixture.Terrain(t, land, 0)
	trail := terrain.Trails(land)[0]
	if end := trail.Segments[len(trail.Segments)-1][1][3]; end != 1 || !slices.Equal(trail.Known, []int{1, 2}) {
		t.Errorf("the line goes on to step %v, and the dots are at %v", end, trail.Known)
	}
	before, _ := terrain.Position(land.Paths[0], 1)
	during, _ := terrain.Position(land.Paths[0], 1.5)
	if during != before {
		t.Errorf("the ball has gone from %v to %v", before, during)
	}
}
