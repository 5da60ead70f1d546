package figure_test

import (
	"context"
	"errors"
	"image"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"errorscape/internal/figure"
	"errorscape/internal/figure/figuretest"
	"errorscape/internal/loaded"
	"errorscape/internal/loaded/edit"
	"errorscape/internal/parallel"
	"errorscape/internal/scene"
	"errorscape/internal/source"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
	"errorscape/nn"
)

func TestBiasesReshapeTheSurface(t *testing.T) {
	t.Parallel()
	f := figuretest.New(t, fixture.Scene(t, "1-1-1"))
	f.Show(fixture.Set(t, f.Plot.Scene, map[string]float64{"b1": 1.5, "b2": -2}))
	sigmoid := func(z float64) float64 { return 1 / (1 + math.Exp(-z)) }
	grid := f.Plot.Terrain.Grid
	var want []float64
	for _, w2 := range grid.Y {
		for _, w1 := range grid.X {
			off, on := sigmoid(w2*sigmoid(1.5)-2), sigmoid(w2*sigmoid(w1+1.5)-2)
			want = append(want, off*off+(1-on)*(1-on))
		}
	}
	reference.Close(t, "heights", grid.Heights, want, 5e-6)
}

func TestAFlatAxisIsExplained(t *testing.T) {
	t.Parallel()
	film := fixture.Scene(t, "4-2-1")
	alone := fixture.Scene(t, "1-1-1")
	alone.Surface.Pattern = 1
	saturated := fixture.Set(t, film, map[string]float64{"b2[1]": 14})
	saturated.Surface.X.Range, saturated.Surface.Y.Range = []float64{2, 4}, []float64{1, 2}
	plane := func(x, y nn.Parameter) loaded.Scene { return edit.SetPlane(film, x, y) }
	f := figuretest.New(t, film)
	for _, c := range []struct {
		scene loaded.Scene
		want  string
	}{
		{plane(nn.Parameter{Input: 1}, nn.Parameter{Unit: 1, Input: 1}), "Flat along both axes: “Romance” is 0."},
		{plane(nn.Parameter{}, nn.Parameter{Layer: 1, Input: 1}), "Flat along W₂⁽²⁾: “Rom-Com Factor” is off."},
		{
			plane(nn.Parameter{Unit: 1, Input: nn.Bias}, nn.Parameter{Layer: 1}),
			"Flat along b₂⁽¹⁾ at the ball: “Rom-Com Factor” is off.",
		},
		{alone, "Flat along w₁: the input is 0."},
		{saturated, "Nearly flat along both axes: the output unit is saturated."},
		{film, "Hatched: “Summer Popcorn Flick Factor” is off"},
	} {
		f.Show(c.scene)
		frame := f.Opening(image.Pt(640, 360))
		if !f.Says(frame, c.want) {
			t.Errorf("%q is not among %q", c.want, f.Texts(frame))
		}
	}
}

// countingSampler counts the heights that it computes.
type countingSampler struct {
	source.CPUSampler
	heights atomic.Int64
}

func (s *countingSampler) Sample(job parallel.Job, r source.Request) (source.Result, error) {
	s.heights.Add(int64(len(r.X) * len(r.Y)))
	return s.CPUSampler.Sample(job, r)
}

// refine shows a hurried frame, as a window does, and then runs its refinement. It returns the rough samples a side.
func refine(t *testing.T, f figuretest.Figure, frame figure.Frame) (roughSide int) {
	t.Helper()
	frame.Hurried = f.Plot.Costly()
	f.Composed(frame)
	roughSide = len(f.Plot.Terrain.Grid.X)
	refinement, needed := f.Refinement()
	if !needed {
		t.Fatalf("the first surface, of %d samples a side, is not rough", roughSide)
	}
	if err := refinement.Run(parallel.Now(), source.CPUSampler{}, true, func(finish func()) { finish() }); err != nil {
		t.Fatal(err)
	}
	f.Composed(frame)
	return roughSide
}

func TestACostlySurfaceIsRoughUntilItIsRefined(t *testing.T) {
	t.Parallel()
	f := figuretest.New(t, fixture.Template(t, "40-30-40"))
	frame := f.Opening(image.Pt(160, 90))
	frame.Step = 0
	if rough := refine(t, f, frame); rough > 100 {
		t.Errorf("the first surface has %d samples a side", rough)
	}
	_, needed := f.Refinement()
	if side := len(f.Plot.Terrain.Grid.X); needed || side != 257 {
		t.Errorf("the refined surface has %d samples a side", side)
	}
}

func TestAnExportComputesNothingThatTheWindowHas(t *testing.T) {
	t.Parallel()
	for name, s := range map[string]loaded.Scene{
		"a model":          fixture.Referenced(t, fixture.Checkpoints+"\n[surface]\ngrid = [33, 33]"),
		"a moving surface": fixture.Template(t, "20-20-20"),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			window := figuretest.New(t, s)
			frame := window.Opening(image.Pt(320, 180))
			refine(t, window, frame)
			want := window.Texts(frame)

			// Exports run beside the window, and beside each other.
			sampler := &countingSampler{}
			prepared := window.Prepared
			var exports sync.WaitGroup
			for range 2 {
				exports.Go(func() { checkExport(t, figure.Prepare(s, prepared, false), sampler, frame, want) })
			}
			window.Composed(frame)
			exports.Wait()
			if computed := sampler.heights.Load(); computed != 0 {
				t.Errorf("the exports computed %d heights", computed)
			}
		})
	}
}

func checkExport(t *testing.T, p *figure.Prepared, sampler source.Sampler, frame figure.Frame, want []string) {
	f, err := figure.New(figure.Options{Sampler: sampler}, p)
	if err != nil {
		t.Error(err)
		return
	}
	c, err := f.Still(parallel.Now().Under(t.Context()), frame)
	if err != nil {
		t.Error(err)
		return
	}
	if got, _ := figuretest.WordsOf(c); !slices.Equal(got, want) {
		t.Errorf("the export says\n%q\nand the window\n%q", got, want)
	}
}

func withBasins(t *testing.T) loaded.Scene {
	t.Helper()
	s := fixture.Formula(t, "(x^2 - 25)^2/100 + y^2", "[training]", "steps = 5", "[[path]]", "start = [1, 1]")
	s.Picture.Basins = true
	return s
}

func TestAFinishedMapOfBasinsPassesToAnotherFigure(t *testing.T) {
	t.Parallel()
	s := withBasins(t)
	window := figuretest.New(t, s)
	frame := window.Opening(image.Pt(320, 180))
	made := window.Composed(frame).Picture().Surfaces[0].Backdrop.Tint
	export, err := figure.New(figure.Options{}, figure.Prepare(s, window.Prepared, false))
	if err != nil {
		t.Fatal(err)
	}
	got := figuretest.Figure{Figure: export, TB: t}.Composed(frame).Picture().Surfaces[0].Backdrop.Tint
	if made == nil || got != made {
		t.Error("the export does not have the window's map")
	}
}

func TestACancelledStillLeavesNoHalfMadeMap(t *testing.T) {
	t.Parallel()
	f := figuretest.New(t, withBasins(t))
	frame := f.Opening(image.Pt(320, 180))
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := f.Still(parallel.Now().Under(cancelled), frame); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	if f.Composed(frame).Picture().Surfaces[0].Backdrop.Tint == nil {
		t.Error("the next still has no map")
	}
}

// A renderer draws a backdrop again whenever it is not equal to the last, which is most of a frame's cost.
func TestTheBackdropStaysWhileOnlyThePathsChange(t *testing.T) {
	t.Parallel()
	s := fixture.Scene(t, "1-1-1")
	f := figuretest.New(t, s)
	frame := f.Opening(figuretest.HD())
	first := f.Composed(frame).Picture().Surfaces[0]

	frame.Step = 7.5
	playing := f.Composed(frame).Picture().Surfaces[0]
	if !playing.Backdrop.Equal(&first.Backdrop) || playing.Ribbons[0].Lines != first.Ribbons[0].Lines {
		t.Error("another step has another backdrop, or other lines")
	}
	moved, err := edit.MoveStart(s, 0, 1, 2)
	if err != nil {
		t.Fatal(err)
	}
	f.Show(moved)
	if !f.Composed(frame).Picture().Surfaces[0].Backdrop.Equal(&first.Backdrop) {
		t.Error("another start has another backdrop")
	}
	moved.Picture.Theme = scene.ThemeDark
	f.SetView(moved)
	if f.Composed(frame).Picture().Surfaces[0].Backdrop.Equal(&first.Backdrop) {
		t.Error("the dark theme has the same backdrop")
	}
}
