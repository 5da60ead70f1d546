package plot_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"errorscape/internal/loaded"
	"errorscape/internal/parallel"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/source"
	"errorscape/internal/source/sourcetest"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
)

// openScene leaves everything to suit the source.
func openScene() loaded.Scene {
	s := loaded.ForFiles(scene.Picture{})
	s.Paths = nil
	return s
}

// countingSampler counts the grids that it computes.
type countingSampler struct {
	source.CPUSampler
	grids int
}

func (c *countingSampler) Sample(job parallel.Job, r source.Request) (source.Result, error) {
	c.grids++
	return c.CPUSampler.Sample(job, r)
}

func sample(t *testing.T, land *plot.Landscape, sampler source.Sampler, step float64, grid plot.Grid) plot.Grid {
	t.Helper()
	grid, err := land.Sample(parallel.Now(), sampler, land.Surface(0, step), grid)
	if err != nil {
		t.Fatal(err)
	}
	return grid
}

func TestASourceWithNoAbilityIsSketchedRefinedAndDrawn(t *testing.T) {
	t.Parallel()
	src := &sourcetest.Minimal{Level: 1, PointCost: 1e6}
	land := plot.NewFrom(parallel.Now(), openScene(), src, nil)
	span, err := land.HeightRange()
	if err != nil || !land.Progressive() {
		t.Fatalf("progressive: %v, with the error %v", land.Progressive(), err)
	}
	reference.Close(t, "the span of 1 + x² + y² within ±1", []float64{span.Lo, span.Hi}, []float64{1, 3}, 0)

	for _, side := range []int{9, 17, 65} {
		sample(t, land, source.CPUSampler{}, 0, land.Grid().Within(side))
		if finest, whole := land.Finest(); len(finest.X) != side || whole != (side == 65) {
			t.Fatalf("after %d samples a side, the finest grid has %d and is whole: %v", side, len(finest.X), whole)
		}
	}
	finest, _ := land.Finest()
	box := land.Box(span)
	drawn, grid := land.Surface(0, 0).Smoothed(finest, box.Z.Log)
	terrain := box.Terrain(grid)
	ball := box.Place(plot.Point{X: 0.3, Y: -0.6, Loss: 1.45})
	reference.Close(t, "the terrain", []float64{float64(terrain.Foot(ball)[2])}, []float64{float64(ball[2])}, 1e-3)
	sketched := land.CoarseSurface(0, 0).Height()(0.25, -0.5)
	reference.Close(t, "a sample of the sketch", []float64{sketched}, []float64{1.3125}, 0)

	_, patched := terrain.Patch(drawn, [2]bool{})
	_, centred := land.PlaneCentre()
	if patched || centred || len(terrain.Downhill(drawn)) == 0 || land.Resolution(&box) != plot.Resolved {
		t.Errorf("patched: %v, centred: %v, with the resolution %v", patched, centred, land.Resolution(&box))
	}
	if land.AxisNames() != [3]string{"x", "y", "Loss"} || land.Notes() != nil || land.Report() != nil {
		t.Errorf("its words are %q, %q and %q", land.AxisNames(), land.Notes(), land.Report())
	}
	if land.CheckBasins() == nil || land.Surface(0, 0).Shades(source.Fragment, finest, source.Hardware) {
		t.Error("it has neither gradients nor a shader")
	}
	if want := 9*9 + 17*17 + 65*65; src.Sampled() != want {
		t.Errorf("%d points were computed, want %d: each grid once", src.Sampled(), want)
	}
}

func TestASourcesFailureIsAnError(t *testing.T) {
	t.Parallel()
	src := &sourcetest.Minimal{Err: errors.New("the model has gone")}
	land := plot.NewFrom(parallel.Now(), openScene(), src, nil)
	_, rangeErr := land.HeightRange()
	_, sampleErr := land.Sample(parallel.Now(), source.CPUSampler{}, land.Surface(0, 0), land.Grid())
	if !errors.Is(rangeErr, src.Err) || !errors.Is(sampleErr, src.Err) {
		t.Errorf("the errors are %v and %v", rangeErr, sampleErr)
	}

	s := openScene()
	s.Paths = []scene.Path{{Start: []float64{0, 0}}}
	err := plot.NewFrom(parallel.Now(), s, &sourcetest.Minimal{}, nil).Err()
	if err == nil || !strings.Contains(err.Error(), "path 1") {
		t.Errorf("a path with no gradients to follow gives the error %v", err)
	}
}

func TestACancelledGridIsNotRemembered(t *testing.T) {
	t.Parallel()
	land := plot.NewFrom(parallel.Now(), openScene(), &sourcetest.Minimal{}, nil)
	ctx, cancel := context.WithCancel(t.Context())
	job := parallel.Watched(func(float64) { cancel() })
	job.Context = ctx
	_, err := land.Sample(job, source.CPUSampler{}, land.Surface(0, 0), land.Grid())
	if _, found := land.Sampled(land.Surface(0, 0), land.Grid()); found || !errors.Is(err, context.Canceled) {
		t.Errorf("remembered: %v, with the error %v", found, err)
	}
}

func TestALaterLandscapeOfTheSameSourceComputesNoGridAgain(t *testing.T) {
	t.Parallel()
	for name, s := range map[string]loaded.Scene{
		"a network":        fixture.Scene(t, "1-1-1"),
		"a moving network": fixture.Scene(t, "4-2-1"),
		"a formula":        fixture.Scene(t, "bowl"),
		"a model":          fixture.Referenced(t, fixture.Checkpoints),
	} {
		s.Surface.Grid = []int{9, 9}
		sampler := &countingSampler{}
		window := plot.New(s, nil)
		shown := sample(t, window, sampler, 2, window.Grid())

		s = window.Scene
		s.Title = "Another title"
		s.Surface.Z.Range = []float64{0, 9}
		export := plot.New(s, window)
		saved := sample(t, export, sampler, 2, export.Grid())
		if sampler.grids != 1 || !slices.Equal(saved.Heights, shown.Heights) {
			t.Errorf("%s: %d grids were computed", name, sampler.grids)
		}
	}
}

func TestARememberedGridServesOnlyItsOwnSurfaceAndSamples(t *testing.T) {
	t.Parallel()
	s := fixture.Scene(t, "4-2-1")
	s.Surface.Grid = []int{9, 9}
	first := plot.New(s, nil)
	sample(t, first, source.CPUSampler{}, 0, first.Grid())

	wider := s
	wider.Surface.X.Range = []float64{-20, 20}
	for name, c := range map[string]struct {
		scene loaded.Scene
		step  float64
	}{
		"a later step":  {s, 1},
		"other ranges":  {wider, 0},
		"another bias":  {fixture.Set(t, s, map[string]float64{"b2[1]": 0.7}), 0},
		"another scene": {fixture.Formula(t, "x + y", "grid = [9, 9]"), 0},
	} {
		land := plot.New(c.scene, first)
		got := sample(t, land, source.CPUSampler{}, c.step, land.Grid()).Heights
		reference.Close(t, name, got, plot.New(c.scene, nil).Surface(0, c.step).Sample(land.Grid()), 0)
	}
}

func TestAFixedPlaneKeepsTheGridOfTheRunThatChoseIt(t *testing.T) {
	t.Parallel()
	s := fixture.Referenced(t, "surface.grid = [9, 9]\nmodel.data = 'iris'\ntraining.steps = 5\n[[path]]")
	withRun := plot.New(s, nil)
	sample(t, withRun, source.CPUSampler{}, 0, withRun.Grid())
	s = withRun.Scene
	s.Paths = nil
	s.Model = withRun.FixPlane(s.Model)
	if _, whole := plot.New(s, withRun).Finest(); !whole || !withRun.ChoosesPlane(0) || !withRun.CanFixPlane() {
		t.Error("the grid would be computed again")
	}
}

// A picture that is saved from the window must have the pixels that its scene gives when it is opened afresh.
func TestAnotherScaleSpansTheSameSketchAfresh(t *testing.T) {
	t.Parallel()
	src := &spiked{}
	s := openScene()
	s.Surface.Z.Scale = scene.ScaleLinear
	linear := plot.NewFrom(parallel.Now(), s, src, nil)
	before, _ := linear.HeightRange()
	sketched := src.Sampled()

	s.Surface.Z.Scale = scene.ScaleLog
	got, _ := plot.NewFrom(parallel.Now(), s, src, linear).HeightRange()
	want, err := plot.NewFrom(parallel.Now(), s, &spiked{}, nil).HeightRange()
	if err != nil || got != want || got == before || src.Sampled() != sketched {
		t.Errorf("the span went from %+v to %+v, want %+v, with %d more points; the error is %v",
			before, got, want, src.Sampled()-sketched, err)
	}
}

// spiked is a shallow bowl whose first sample is far too high.
type spiked struct{ sourcetest.Minimal }

func (s *spiked) Sample(job parallel.Job, points source.Points) ([]source.Metric, error) {
	metrics, err := s.Minimal.Sample(job, points)
	if err == nil {
		metrics[0].Values[0] = 1e4
	}
	return metrics, err
}
