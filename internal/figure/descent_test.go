package figure_test

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/assets"
	"errorscape/camera"
	"errorscape/internal/draw/theme"
	"errorscape/internal/loaded"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/source/heights"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
	"errorscape/nn"
)

func racing(s loaded.Scene) loaded.Scene {
	s.Picture.Panel = scene.PanelDescent
	return s.Racing(s.Paths[:1], nn.Optimizers())
}

func fromTop(s loaded.Scene) loaded.Scene {
	s.Camera = scene.TopView()
	return s
}

func (s studio) pixel(view camera.View, x, y float64) image.Point {
	at, _ := view.Project(s.Terrain.Place(plot.Point{X: x, Y: y, Loss: s.Terrain.Z.Lo}))
	return image.Pt(int(at[0]), int(at[1]))
}

func TestTheDescentPanelHasPyTorchsNumbers(t *testing.T) {
	s := newStudio(t, racing(fixture.Scene(t, "1-1-1")), heights.Auto)
	frame := s.Opening(image.Pt(1280, 720))
	frame.Step = 1
	for i, run := range reference.Runs(t) {
		frame.Selected = i
		texts, _ := s.words(frame)
		before, after := run.Rows[1], run.Rows[2]
		wanted := []string{"step 1 → 2", "still descending", strconv.FormatFloat(before[3], 'g', 4, 64)}
		for _, value := range []float64{before[1], before[2], after[1], after[2], after[1] - before[1]} {
			wanted = append(wanted, strings.Replace(strconv.FormatFloat(value, 'g', 5, 64), "-", "−", 1))
		}
		for _, want := range wanted {
			if !slices.Contains(texts, want) {
				t.Errorf("%s: %s is not among %q", run.Optimizer, want, texts)
			}
		}
	}
}

func TestEveryBuiltInsRaceIsTidyAtAnyShape(t *testing.T) {
	s := newStudio(t, fixture.Scene(t, "bowl"), heights.Auto)
	for i, name := range assets.SceneNames() {
		race := racing(fixture.Scene(t, name)).WithPath(scene.EveryPath, func(p *scene.Path) { p.Hidden = p.Optimizer != "adam" }) // balls may meet
		s.adopt(race)
		frame := s.Opening(shapes()[i%len(shapes())])
		frame.Selected, frame.Step, frame.Controls = 5, 3, i%2 == 0
		for _, frame.FullPanel = range []bool{false, true} {
			texts, places := s.words(frame)
			layout := s.layout(frame)
			for j, place := range places {
				inPanel := layout.Panel.Contains(place.Centre())
				if !inPanel && !layout.Figure.Encloses(place) || inPanel && (!layout.Panel.Encloses(place) || place.Overlaps(layout.PanelControls)) {
					t.Fatalf("%s: %q at %v is cut off", name, texts[j], place)
				}
				// Only words and numbers are compared, since an accent lies on its letter.
				if k := slices.IndexFunc(places[:j], place.Inset(0.5, 0.5).Overlaps); k >= 0 && texts[j] != "ˆ" {
					t.Fatalf("%s: %q overlaps %q", name, texts[j], texts[k])
				}
			}
		}
	}
}

func TestTheTopViewIsATrueMapWithTrueLabels(t *testing.T) {
	s := newStudio(t, fromTop(fixture.Formula(t, "x^2 + y^2", "[[path]]", "start = [99, 0]", "rate = 0")), heights.Auto)
	frame := s.Opening(fullHD())
	picture, view := s.still(frame)
	floor, _ := view.Project(mgl32.Vec3{1, 1, 0})
	if top, _ := view.Project(mgl32.Vec3{1, 1, 0.9}); top.Sub(floor).Len() > 0.01 {
		t.Errorf("a corner's foot is at %v and its top at %v", floor, top)
	}
	// Matplotlib's viridis at 0.625, on every side: a map has no light.
	for _, at := range [][2]float64{{5.2, 9.9}, {-5.2, -9.9}, {9.9, -5.2}, {-9.9, 5.2}} {
		if pixel := s.pixel(view, at[0], at[1]); gapAt(picture, pixel, color.NRGBA{40, 174, 128, 255}) > 4 {
			t.Errorf("the map at %v is %v", at, picture.At(pixel.X, pixel.Y))
		}
	}
	texts, places := s.words(frame)
	labels := 0
	for i, place := range places {
		ray := view.Ray(place.Centre())
		if x, y := s.Terrain.Locate(ray.Origin); math.Abs(x) < 10 && math.Abs(y) < 10 {
			value, _ := strconv.ParseFloat(texts[i], 64)
			reference.Close(t, "label", []float64{value}, []float64{x*x + y*y}, 1)
			labels++
		}
	}
	if labels < 8 {
		t.Errorf("only %d contours have a label", labels)
	}
}

func TestAHoleIsRoundAndNaNSpoilsNothing(t *testing.T) {
	s := newStudio(t, fromTop(fixture.Formula(t, "y/100 + 0sqrt(x^2 + y^2 - 25)", "grid = [41, 41]", "[[path]]", "start = [0, 0]", "[[path]]", "start = [8, 9]", "rate = 2")), heights.Auto)
	picture, view := s.still(s.Opening(fullHD()))
	for degrees := range 360 {
		sin, cos := math.Sincos(float64(degrees) * math.Pi / 180)
		if inside, outside := s.pixel(view, 4.93*cos, 4.93*sin), s.pixel(view, 5.07*cos, 5.07*sin); picture.RGBAAt(inside.X, inside.Y).R < 200 || picture.RGBAAt(outside.X, outside.Y).R > 200 {
			t.Fatalf("at %d° the hole has %v and the surface %v", degrees, picture.At(inside.X, inside.Y), picture.At(outside.X, outside.Y))
		}
	}
	if texts, _ := s.words(s.Opening(fullHD())); gapAt(picture, s.pixel(view, 8, 4), theme.Path(1)) > 10 || !slices.Contains(texts, "undefined at step 0") {
		t.Errorf("the other path is lost, or the legend is %q", texts)
	}
}

func TestArrowsPointAlongTheGradientAndTheMomentum(t *testing.T) {
	// After one step from (−6, 5) the ball is at (−5.4, −5), with the gradient (−1.2, −20) and the velocity (−1.2, 20).
	s := newStudio(t, fromTop(fixture.Formula(t, "-1.2x + 2y^2", "[picture]", "arrows = true", "[[path]]", "start = [-6, 5]", "optimizer = 'momentum'", "rate = 0.5", "momentum = 0.4")), heights.Auto)
	frame := s.Opening(fullHD())
	frame.Step = 1
	picture, view := s.still(frame)
	for paint, tip := range map[color.NRGBA][2]float64{theme.Gradient(): {0.6, 10}, theme.Momentum(): {0.24, -4}, theme.Highlight(): {0.84, 6}} {
		near := 1 - 0.3/math.Abs(tip[1])
		if at := s.pixel(view, -5.4+near*tip[0], -5+near*tip[1]); gapAt(picture, at, paint) > 10 {
			t.Errorf("the arrow to %v ends in %v", tip, picture.At(at.X, at.Y))
		}
	}
}

func TestBasinsRecolourTheSurfaceAndFollowTheSelectedOptimizer(t *testing.T) {
	wells := fromTop(fixture.Scene(t, "two-wells"))
	wells.Picture.Basins = true
	s := newStudio(t, wells, heights.Auto)
	frame := s.Opening(image.Pt(960, 540))
	// From high on the right, only momentum reaches the deep well.
	for selected, deep := range []bool{false, true} {
		frame.Selected, frame.Step = selected, 0
		picture, view := s.still(frame)
		if at := s.pixel(view, 1.8, -0.1); (picture.RGBAAt(at.X, at.Y).G < 100) != deep {
			t.Errorf("with path %d selected the start is %v", selected+1, picture.At(at.X, at.Y))
		}
	}
}

func TestAFixedRangeIsSharedAndAColourMapIsUsed(t *testing.T) {
	s := newStudio(t, fixture.Scene(t, "bowl"), heights.Auto)
	for _, text := range []string{"1 + 0x", "x^2 + 1"} {
		s.adopt(fromTop(fixture.Formula(t, text, "z.range = [0, 4]", "[picture]", "colours = 'magma'")))
		picture, view := s.still(s.Opening(fullHD()))
		// Matplotlib's magma at 0.25.
		if at := s.pixel(view, 0.1, -9.5); s.Terrain.Z.Hi != 4 || gapAt(picture, at, color.NRGBA{81, 18, 124, 255}) > 4 {
			t.Errorf("%s: a height of 1 is %v", text, picture.At(at.X, at.Y))
		}
	}
}

func TestOddFormulasDrawWithEveryOverlay(t *testing.T) {
	s := newStudio(t, fixture.Scene(t, "bowl"), heights.Auto)
	for _, text := range []string{"0", "-7", "x", "1e200x", "1e-200y", "exp(exp(x))", "1/(x y)", "sqrt(sin(99x))", "x^y", "floor(x)/ceil(y)", "1e9 + x/1e5", strings.Repeat("sin(x/3)+", 110) + "y"} {
		for _, scale := range []string{scene.ScaleLinear, scene.ScaleLog} {
			s.adopt(racing(fixture.Formula(t, text, "grid = [33, 33]", "z.scale = '"+scale+"'", "[training]", "steps = 4", "[picture]", "field = true", "basins = "+strconv.FormatBool(len(text) < 4))))
			frame := s.Opening(image.Pt(320, 180))
			if scale == scene.ScaleLog {
				frame.Pose.Elevation = 90
			}
			if texts, _ := s.words(frame); slices.Contains(texts, "NaN") {
				t.Errorf("%.20s on a %s scale shows %q", text, scale, texts)
			}
		}
	}
}

func TestALessonNeverPretendsToFollowAnotherOptimizer(t *testing.T) {
	film := teaching(fixture.Scene(t, "4-2-1"))
	s := newStudio(t, film.Racing(film.Paths, []nn.Optimizer{nn.Adam}), heights.Auto)
	if texts, _ := s.words(s.Opening(fullHD())); s.FollowsBall() || !strings.Contains(strings.Join(texts, " "), "not a path's") {
		t.Errorf("beside Adam's path the panel says %q", texts)
	}
	faster, _ := film.Tuned(0, scene.Knobs()[0], 3)
	s.adopt(faster)
	reference.Close(t, "loss after the cycle", []float64{s.Sheet(s.Opening(fullHD())).Cycle.After.Loss}, []float64{s.Landscape.Paths[0].Points[1].Loss}, 1e-15)
}
