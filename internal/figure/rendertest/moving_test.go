package rendertest

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw/theme"
	"errorscape/internal/figure"
	"errorscape/internal/figure/figuretest"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/source"
	"errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
	"errorscape/nn"
)

// heightUnder reads the heights that the back end computed, between the four samples around a position.
func (d drawn) heightUnder(position mgl32.Vec3) float64 {
	terrain := d.Plot.Terrain
	return terrain.Z.Value(float64(terrain.Foot(position)[2]) / plot.BoxHeight)
}

func TestTheSurfaceUnderTheBallIsTheLessonsLoss(t *testing.T) {
	for name, cycles := range map[string]int{"4-2-1": 40, "xor": 400} {
		for _, backend := range []source.Backend{source.Compute, source.Fragment, source.CPU} {
			t.Run(name+"/"+string(backend), func(t *testing.T) {
				taught := figuretest.Teaching(fixture.Scene(t, name))
				taught.Training.Steps = cycles
				d := newDrawnBy(t, backend, taught)
				scale, params := d.Plot.Terrain.Z, taught.Params()
				for cycle := range cycles {
					// The expected loss comes from a chain of cycles of its own, and not from the path.
					worked := taught.Descent().Cycle(taught.Task(), params)
					params = worked.After.Params
					if cycle <= 12 || cycle%(cycles/20) == 0 {
						d.checkCycle(cycle, worked.Before.Loss, scale)
					}
				}
			})
		}
	}
}

// checkCycle wants the ball on the surface at the start of a cycle, at a loss and on a scale, and again within it.
func (d drawn) checkCycle(cycle int, loss float64, scale plot.Scale) {
	t := d.TB
	t.Helper()
	terrain, path := d.Plot.Terrain, d.Plot.Landscape.Paths[0]
	frame := d.Opening(image.Pt(320, 180))
	frame.Cycle = cycle
	frame.Step = float64(cycle)
	texts := d.Texts(frame)
	point := path.Points[cycle]
	ball, inside := terrain.Position(path, frame.Step)
	exact := []float64{d.Plot.Near(point.X, point.Y).Loss, point.Loss}
	reference.Close(t, "float64 height", exact, []float64{loss, loss}, 1e-13)
	reference.Close(t, "height between samples", []float64{d.heightUnder(ball)}, []float64{loss}, 2e-4)
	shown := notation.Fixed(loss, 6)
	if !slices.Contains(texts, shown) || !inside || terrain.Z != scale {
		t.Fatalf("cycle %d: the panel lacks %s, or the ball is outside, or the scale is %v", cycle+1, shown, terrain.Z)
	}
	lo, hi := slices.Min(terrain.Grid.Heights), slices.Max(terrain.Grid.Heights)
	if lo < scale.Lo || hi > scale.Hi+1e-6 {
		t.Fatalf("cycle %d: the surface runs from %v to %v, past %v", cycle+1, lo, hi, scale)
	}

	frame.Step += 0.4
	d.Composed(frame)
	ball, _ = terrain.Position(path, frame.Step)
	foot := terrain.Foot(ball)
	reference.Close(t, "the ball between steps", []float64{float64(ball[2])}, []float64{float64(foot[2])}, 2e-4)
}

func TestTheSurfaceFollowsTheSelectedPathAndOthersGetDropLines(t *testing.T) {
	two := fixture.Scene(t, "4-2-1")
	two.Paths = append(two.Paths, scene.Path{Start: []float64{4.5, 2}})
	d := newDrawn(t, two)
	terrain, paths := d.Plot.Terrain, d.Plot.Landscape.Paths
	frame := d.Opening(figuretest.FullHD())
	for selected := range 2 {
		frame.Selected = selected
		pixels, view := d.still(frame)
		for i, path := range paths {
			ball, _ := terrain.Position(path, frame.Step)
			onSurface := math.Abs(d.heightUnder(ball)-path.Points[10].Loss) < 2e-4
			if onSurface != (i == selected) {
				t.Errorf("with path %d selected, ball %d is on the surface: %v", selected+1, i+1, onSurface)
			}
		}
		start, _ := terrain.Position(paths[0], 0)
		marked := gapAt(pixels, figuretest.Pixel(view, terrain.Foot(start)), theme.Highlight()) < 30
		if marked != (selected == 0) {
			t.Errorf("with path %d selected, a drop line ends under the first start: %v", selected+1, marked)
		}
	}
}

func TestOnlyTheFlatWhereTheReLUIsOffIsHatched(t *testing.T) {
	s := fixture.Scene(t, "4-2-1")
	s.Picture = s.Picture.Showing(scene.PartLines, false)
	d := newDrawn(t, s)
	terrain := d.Plot.Terrain
	frame := d.Opening(figuretest.FullHD())
	frame.Step = 0
	pixels, view := d.still(frame)
	for x, want := range map[float64]bool{-2.7: true, -1.2: true, -0.8: false, 3: false} {
		striped := false
		for y := -0.9; y < -0.3; y += 0.005 {
			at := figuretest.Pixel(view, terrain.Foot(terrain.Place(plot.Point{X: x, Y: y})))
			striped = striped || gapAt(pixels, at, theme.Maps()[0].At(0)) > 50
		}
		if striped != want {
			t.Errorf("at x = %v the surface is striped: %v", x, striped)
		}
	}
}

func TestARunawayPathThatMovesTheSurfaceDrawsAtEveryStep(t *testing.T) {
	wild := fixture.Template(t, "2-3-1", `= "sigmoid"`, `= "linear"`, "rate = 0.5", "rate = 9")
	d := newDrawn(t, figuretest.Teaching(wild))
	frame, path := d.Opening(image.Pt(320, 180)), d.Plot.Landscape.Paths[0]
	if !path.Diverged() {
		t.Fatal("the path does not diverge")
	}
	for cycle := range path.Steps() + 2 {
		for _, step := range []int{0, 14, len(d.Panel.Lesson().Plan) - 1} {
			frame.Place = figure.Place{Cycle: cycle, LessonStep: step}
			frame.Step = float64(cycle) + 0.5
			if pixels, _ := d.still(frame); !pixels.Opaque() {
				t.Errorf("cycle %d has holes", cycle+1)
			}
		}
	}
}

func TestHoveringMarksANumbersSources(t *testing.T) {
	d := newDrawn(t, figuretest.Teaching(fixture.Scene(t, "4-2-1")))
	frame := d.Opening(figuretest.HD())
	frame.Place = figure.Place{LessonStep: 15} // the hidden layer's gradients
	texts, places := d.Words(frame)
	spot, found := d.Panel.Display.At(places[slices.Index(texts, "0.026018")].Centre())
	if !found || spot.Of != (quantity.Pass{Alone: true}).Gradient(nn.Parameter{Input: 2}) {
		t.Fatalf("the pointer finds %+v", spot.Of)
	}
	frame.Hovered = spot.Of
	pixels, _ := d.still(frame)
	var marked []string
	for i, place := range places {
		under := image.Pt(int(place.Centre()[0]), int(place.Max[1])+2)
		if gapAt(pixels, under, d.Theme().Mark) < 25 && texts[i] != "δ" {
			marked = append(marked, texts[i])
		}
	}
	// The input and the delta, first in the diagram and then in the calculation.
	want := []string{"0.5", "0.052", "0.052035", "0.5"}
	if !slices.Equal(marked, want) {
		t.Errorf("%q are marked, want %q", marked, want)
	}
}
