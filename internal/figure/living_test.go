package figure_test

import (
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw/theme"
	"errorscape/internal/figure"
	"errorscape/internal/loaded"
	"errorscape/internal/parallel"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/source/heights"
	"errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
	"errorscape/nn"
)

func teaching(s loaded.Scene) loaded.Scene {
	s.Picture.Panel = scene.PanelCycle
	return s
}

// heightUnder reads the heights that the back end computed, between the four samples around a position.
func (s studio) heightUnder(position mgl32.Vec3) float64 {
	return s.Terrain.Z.Value(float64(s.Terrain.Foot(position)[2]) / plot.BoxHeight)
}

func TestTheSurfaceUnderTheBallIsTheLessonsLoss(t *testing.T) {
	for name, cycles := range map[string]int{"4-2-1": 40, "xor": 400} {
		for _, backend := range []heights.Backend{heights.Compute, heights.Fragment, heights.CPU} {
			t.Run(name+"/"+string(backend), func(t *testing.T) {
				taught := teaching(fixture.Scene(t, name))
				taught.Training.Steps = cycles
				s := newStudio(t, taught, backend)
				frame, scale, params := s.Opening(image.Pt(320, 180)), s.Terrain.Z, taught.Params()
				for cycle := range cycles {
					// The expected loss comes from a chain of cycles of its own, and not from the path.
					worked := taught.Descent().Cycle(taught.Task(), params)
					if params = worked.After.Params; cycle > 12 && cycle%(cycles/20) != 0 {
						continue
					}
					frame.Cycle, frame.Step = cycle, float64(cycle)
					texts, _ := s.words(frame)
					point := s.Landscape.Paths[0].Points[cycle]
					ball, inside := s.Terrain.Position(s.Landscape.Paths[0], frame.Step)
					reference.Close(t, "float64 height", []float64{s.Near(point.X, point.Y).Loss, point.Loss}, []float64{worked.Before.Loss, worked.Before.Loss}, 1e-13)
					reference.Close(t, "height between samples", []float64{s.heightUnder(ball)}, []float64{worked.Before.Loss}, 2e-4)
					if shown := notation.Fixed(worked.Before.Loss, 6); !slices.Contains(texts, shown) || !inside || s.Terrain.Z != scale {
						t.Fatalf("cycle %d: the panel lacks %s, or the ball is outside, or the scale is now %v", cycle+1, shown, s.Terrain.Z)
					}
					if lo, hi := slices.Min(s.Terrain.Grid.Heights), slices.Max(s.Terrain.Grid.Heights); lo < scale.Lo || hi > scale.Hi+1e-6 {
						t.Fatalf("cycle %d: the surface runs from %v to %v, past %v", cycle+1, lo, hi, scale)
					}

					frame.Step += 0.4
					s.words(frame)
					ball, _ = s.Terrain.Position(s.Landscape.Paths[0], frame.Step)
					reference.Close(t, "the ball between steps", []float64{float64(ball[2])}, []float64{float64(s.Terrain.Foot(ball)[2])}, 2e-4)
				}
			})
		}
	}
}

func TestTheSurfaceFollowsTheSelectedPathAndOthersGetDropLines(t *testing.T) {
	two := fixture.Scene(t, "4-2-1")
	two.Paths = append(two.Paths, scene.Path{Start: []float64{4.5, 2}})
	s := newStudio(t, two, heights.Auto)
	frame := s.Opening(fullHD())
	for frame.Selected = range 2 {
		picture, view := s.still(frame)
		for i, path := range s.Landscape.Paths {
			ball, _ := s.Terrain.Position(path, frame.Step)
			if onSurface := math.Abs(s.heightUnder(ball)-path.Points[10].Loss) < 2e-4; onSurface != (i == frame.Selected) {
				t.Errorf("with path %d selected, ball %d is on the surface: %v", frame.Selected+1, i+1, onSurface)
			}
		}
		start, _ := s.Terrain.Position(s.Landscape.Paths[0], 0)
		foot, _ := view.Project(s.Terrain.Foot(start))
		if marked := gapAt(picture, image.Pt(int(foot[0]), int(foot[1])), theme.Highlight()) < 30; marked != (frame.Selected == 0) {
			t.Errorf("with path %d selected, a drop line ends under the first start: %v", frame.Selected+1, marked)
		}
	}
}

func TestBiasesReshapeTheSurface(t *testing.T) {
	s := newStudio(t, fixture.Scene(t, "1-1-1"), heights.Auto)
	s.adopt(fixture.Set(t, s.Scene, map[string]float64{"b1": 1.5, "b2": -2}))
	f, grid := func(z float64) float64 { return 1 / (1 + math.Exp(-z)) }, s.Terrain.Grid
	var want []float64
	for _, w2 := range grid.Y {
		for _, w1 := range grid.X {
			want = append(want, math.Pow(f(w2*f(1.5)-2), 2)+math.Pow(1-f(w2*f(w1+1.5)-2), 2))
		}
	}
	reference.Close(t, "heights", grid.Heights, want, 5e-6)
}

func TestOnlyTheFlatWhereTheReLUIsOffIsHatched(t *testing.T) {
	s := newStudio(t, fixture.Scene(t, "4-2-1"), heights.Auto)
	frame := s.Opening(fullHD())
	frame.Step = 0
	picture, view := s.still(frame)
	for x, want := range map[float64]bool{-2.7: true, -1.2: true, -0.8: false, 3: false} {
		striped := false
		for y := -0.9; y < -0.3; y += 0.005 {
			at, _ := view.Project(s.Terrain.Foot(s.Terrain.Place(plot.Point{X: x, Y: y})))
			striped = striped || gapAt(picture, image.Pt(int(at[0]), int(at[1])), theme.Maps()[0].At(0)) > 50
		}
		if striped != want {
			t.Errorf("at x = %v the surface is striped: %v", x, striped)
		}
	}
}

func TestAFlatAxisIsExplained(t *testing.T) {
	film := fixture.Scene(t, "4-2-1")
	s := newStudio(t, film, heights.Auto)
	alone := fixture.Scene(t, "1-1-1")
	alone.Surface.Pattern = 1
	saturated := fixture.Set(t, film, map[string]float64{"b2[1]": 14})
	saturated.Surface.X.Range, saturated.Surface.Y.Range = []float64{2, 4}, []float64{1, 2}
	for want, edited := range map[string]loaded.Scene{
		"Flat along both axes: “Romance” is 0.":                      film.WithPlane(nn.Parameter{Input: 1}, nn.Parameter{Unit: 1, Input: 1}),
		"Flat along W₂⁽²⁾: “Rom-Com Factor” is off.":                 film.WithPlane(nn.Parameter{}, nn.Parameter{Layer: 1, Input: 1}),
		"Flat along b₂⁽¹⁾ at the ball: “Rom-Com Factor” is off.":     film.WithPlane(nn.Parameter{Unit: 1, Input: nn.Bias}, nn.Parameter{Layer: 1}),
		"Flat along w₁: the input is 0.":                             alone,
		"Nearly flat along both axes: the output unit is saturated.": saturated,
		"Hatched: “Summer Popcorn Flick Factor” is off":              film,
	} {
		s.adopt(edited)
		if texts, _ := s.words(s.Opening(image.Pt(640, 360))); !strings.Contains(strings.Join(texts, " "), want) {
			t.Errorf("%q is not among %q", want, texts)
		}
	}
}

func TestTheDerivationShowsEachPatternsSurfaceAndThenTheSum(t *testing.T) {
	derived := fixture.Scene(t, "1-1-1")
	derived.Picture.Panel = scene.PanelDerivation
	s := newStudio(t, derived, heights.Auto)
	frame, scale := s.Opening(image.Pt(320, 180)), s.Terrain.Z
	first := math.Pow(1+math.Exp(-5), -2) // at the grid's last sample, (10, 10)
	var got []float64
	for _, frame.LessonStep = range []int{0, 2, 4, 5, 7, 8} {
		s.words(frame)
		got = append(got, s.Terrain.Grid.Heights[257*257-1])
	}
	whole := reference.TSS(10, 10)
	reference.Close(t, "corner heights", got, []float64{whole, first, first, whole - first, whole - first, whole}, 5e-6)
	if s.Terrain.Z != scale || scale.Lo != 0 {
		t.Errorf("the scale went from %v to %v", scale, s.Terrain.Z)
	}
}

func TestACostlySurfaceIsRoughUntilItIsRefined(t *testing.T) {
	s := newStudio(t, fixture.Template(t, "40-30-40"), heights.Auto)
	frame := s.Opening(image.Pt(160, 90))
	frame.Hurried, frame.Step = s.Costly(), 0
	s.still(frame)
	refinement, needed := s.Refinement()
	if rough := len(s.Terrain.Grid.X); !needed || rough > 100 {
		t.Fatalf("the first surface has %d samples a side", rough)
	}
	if err := refinement.Run(parallel.Now(), heights.NewFiller(heights.CPU).Fill, func(finish func()) { finish() }); err != nil {
		t.Fatal(err)
	}
	s.still(frame)
	if _, needed = s.Refinement(); needed || len(s.Terrain.Grid.X) != 257 {
		t.Errorf("the refined surface has %d samples a side", len(s.Terrain.Grid.X))
	}
}

func TestARunawayLivingPathDrawsAtEveryStep(t *testing.T) {
	wild := teaching(fixture.Template(t, "2-3-1", `= "sigmoid"`, `= "linear"`, "rate = 0.5", "rate = 9"))
	s := newStudio(t, wild, heights.Auto)
	frame, path := s.Opening(image.Pt(320, 180)), s.Landscape.Paths[0]
	if !path.Diverged() {
		t.Fatal("the path does not diverge")
	}
	for frame.Cycle = range path.Steps() + 2 {
		for _, frame.LessonStep = range []int{0, 14, len(s.Lesson().Plan) - 1} {
			frame.Step = float64(frame.Cycle) + 0.5
			if picture, _ := s.still(frame); !picture.Opaque() {
				t.Errorf("cycle %d has holes", frame.Cycle+1)
			}
		}
	}
}

func TestHoveringMarksANumbersSources(t *testing.T) {
	s := newStudio(t, teaching(fixture.Scene(t, "4-2-1")), heights.Auto)
	frame := s.Opening(image.Pt(1280, 720))
	frame.Place = figure.Place{LessonStep: 15} // the hidden layer's gradients
	texts, places := s.words(frame)
	spot, found := s.painter.Panel.At(places[slices.Index(texts, "0.026018")].Centre())
	if want := (quantity.Pass{Alone: true}).Gradient(nn.Parameter{Input: 2}); !found || spot.Of != want {
		t.Fatalf("the pointer finds %+v", spot.Of)
	}
	frame.Hovered = spot.Of
	picture, _ := s.still(frame)
	var marked []string
	for i, place := range places {
		if corner := image.Pt(int(place.Centre()[0]), int(place.Max[1])+2); gapAt(picture, corner, s.Theme().Mark) < 25 {
			marked = append(marked, texts[i])
		}
	}
	// The input and the delta, first in the diagram and then in the calculation.
	if want := []string{"0.5", "0.052", "0.052035", "0.5"}; !slices.Equal(slices.DeleteFunc(marked, func(text string) bool { return text == "δ" }), want) {
		t.Errorf("%q are marked, want %q", marked, want)
	}
}

func TestAHeldResultIsNowhereInThePanel(t *testing.T) {
	asked := fixture.Scene(t, "1-1-1")
	asked.Picture.Panel, asked.Lesson.HoldBack = scene.PanelCycle, true
	s := newStudio(t, asked, heights.Auto)
	frame := s.Opening(image.Pt(640, 360))
	frame.FullPanel = true
	for step, secrets := range map[int][]string{
		2: {"−3.5"}, 3: {"is off"}, 5: {"0.98", "98.20%"}, 7: {"0.964351"}, 10: {"0.034690", "0.035"}, 18: {"2.97"}, 26: {"Yes", "1.83%", "0.017642"},
	} {
		frame.LessonStep = step
		for _, frame.Held = range []bool{true, false} {
			texts, _ := s.words(frame)
			for _, secret := range secrets {
				if strings.Contains(strings.Join(texts, " "), secret) == frame.Held {
					t.Errorf("step %d, held %v: wrong about %q in %q", step, frame.Held, secret, texts)
				}
			}
		}
	}
}
