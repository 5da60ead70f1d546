package figure_test

import (
	"image"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/assets"
	"errorscape/camera"
	"errorscape/internal/figure"
	"errorscape/internal/figure/figuretest"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
)

// coverage returns the share of a frame's pixels that show the surface, from every twelfth each way.
func coverage(f figuretest.Figure, frame figure.Frame) float64 {
	const stride = 12
	view := f.Composed(frame).Picture().Surfaces[0].View
	var hits, all float64
	for y := stride / 2; y < frame.Size.Y; y += stride {
		for x := stride / 2; x < frame.Size.X; x += stride {
			all++
			if _, hit := f.Plot.Terrain.Pick(view.Ray(mgl32.Vec2{float32(x), float32(y)})); hit {
				hits++
			}
		}
	}
	return hits / all
}

func TestTheMedianBuiltInCoversOverAQuarterOfItsPicture(t *testing.T) {
	t.Parallel()
	var shares []float64
	for _, name := range assets.SceneNames() {
		f := figuretest.New(t, fixture.Scene(t, name))
		shares = append(shares, coverage(f, f.Opening(figuretest.FullHD())))
		t.Logf("%s: %.1f%%", name, 100*shares[len(shares)-1])
	}
	slices.Sort(shares)
	if median := (shares[(len(shares)-1)/2] + shares[len(shares)/2]) / 2; median < 0.28 {
		t.Errorf("the median is %.1f%%", 100*median)
	}
}

func TestTheBoxLeavesItsLabelsRoomFromEveryDirection(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"saddle", "ravine"} {
		f := figuretest.New(t, figuretest.WithOnePath(fixture.Scene(t, name)))
		for azimuth := 3.0; azimuth < 360; azimuth += 17 {
			for _, elevation := range []float64{20, 45} {
				frame := f.Opening(figuretest.HD()).Looking(scene.Camera{Azimuth: azimuth, Elevation: elevation})
				f.CheckTidy(frame)
				// Each is in the formula and on its axis, and in the legend of a single path.
				if texts := f.Texts(frame); count(texts, "x") != 3 || count(texts, "y") != 3 {
					t.Errorf("%s from %v, %v lacks the name of an axis: %q", name, azimuth, elevation, texts)
				}
			}
		}
	}
}

func TestThePlotLeavesAHintItsRoom(t *testing.T) {
	t.Parallel()
	f := figuretest.New(t, fixture.Scene(t, "1-1-1"))
	frame := f.Opening(figuretest.HD())
	frame.Controls = true
	frame.Hint = 44
	texts, places := f.Words(frame)
	for i, place := range places {
		if place.Max[1] > f.Arrange(frame).FigureControls.Min[1]-44 {
			t.Errorf("%q at %v is under the hint", texts[i], place)
		}
	}
}

func TestAnOrbitIsSteady(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"1-1-1", "saddle", "ravine"} {
		f := figuretest.New(t, fixture.Scene(t, name))
		frame := f.Opening(figuretest.HD())
		layout := f.Arrange(frame)
		middle := mgl32.Vec3{0, 0, plot.BoxHeight / 2}
		turntable := layout.Turntable(frame.Pose.Elevation, frame.Aim)
		fixed, _ := layout.View(turntable(0)).Project(middle)
		before := layout.View(layout.Fit(camera.Pose{Elevation: frame.Pose.Elevation}))
		for azimuth := float32(1); azimuth <= 360; azimuth++ {
			if at, _ := layout.View(turntable(azimuth)).Project(middle); at.Sub(fixed).Len() > 0.01 {
				t.Fatalf("%s: at %v° a movie has moved the box from %v to %v", name, azimuth, fixed, at)
			}
			view := layout.View(layout.Fit(camera.Pose{Azimuth: azimuth, Elevation: frame.Pose.Elevation}))
			from, _ := before.Project(middle)
			to, _ := view.Project(middle)
			if growth := before.Distance/view.Distance - 1; to.Sub(from).Len() > 8 || mgl32.Abs(growth) > 0.025 {
				t.Errorf("%s: at %v° the box jumps from %v to %v, and grows by %v", name, azimuth, from, to, growth)
			}
			before = view
		}
	}
}

func TestAZoomOfAThousandIsThatAtTheSurface(t *testing.T) {
	t.Parallel()
	s := fixture.Scene(t, "1-1-1")
	s.Camera = scene.Camera{Azimuth: 180, Elevation: 15}
	f := figuretest.New(t, s)
	whole := f.Composed(f.Opening(figuretest.HD())).Picture().Surfaces[0].View
	// The last is on a slope that falls away from the camera more steeply than the line of sight.
	for _, target := range [][]float64{nil, {0, 0}, {6, 0.7}, {1, 8}} {
		view := s.Camera
		view.Aim = scene.Aim{Target: target, Zoom: 1000}
		near := f.Composed(f.Opening(figuretest.HD()).Looking(view)).Picture().Surfaces[0].View

		ray := near.Ray(near.Centre())
		distance, _ := f.Plot.Terrain.Pick(ray)
		zoom := near.Focal() / distance / (whole.Focal() / whole.Distance)
		reference.Close(t, "the zoom over 1000", []float64{float64(zoom) / 1000}, []float64{1}, 0.005)
		if target != nil {
			x, y := f.Plot.Terrain.Locate(ray.At(distance))
			reference.Close(t, "the place in the middle", []float64{x, y}, target, 1e-3)
		}
	}
}

func TestAViewIsChosenThatShowsTheLowestPointAndThePath(t *testing.T) {
	t.Parallel()
	// From the usual direction a ridge hides the pit at 2, 2, and the way down to it.
	const formula = "3*exp(-(x + y - 1)^2) - exp(-((x - 2)^2 + (y - 2)^2)/3)"
	const rest = "x.range = [-4, 4]\ny.range = [-4, 4]\n[[path]]\nstart = [3.5, 0.5]\n"
	seen := func(f figuretest.Figure, point plot.Point) bool {
		view := f.Composed(f.Opening(image.Pt(640, 360))).Picture().Surfaces[0].View
		return !f.Plot.Terrain.Hides(f.Plot.Terrain.Place(point), view)
	}

	stated := figuretest.New(t, fixture.Formula(t, formula, rest, "[camera]\nazimuth = 225\nelevation = 35"))
	if c := stated.Plot.Scene.Camera; c.Azimuth != 225 || c.Elevation != 35 || seen(stated, stated.Plot.Near(2, 2)) {
		t.Errorf("a stated camera has become %+v, or sees the pit", c)
	}

	f := figuretest.New(t, fixture.Formula(t, formula, rest))
	for _, point := range append(slices.Clip(f.Plot.Landscape.Paths[0].Points[:20]), f.Plot.Near(2, 2)) {
		if !seen(f, point) {
			t.Fatalf("%+v is hidden from %+v", point, f.Plot.Scene.Camera)
		}
	}

	plain := figuretest.New(t, fixture.Formula(t, "x + y"))
	if c := plain.Plot.Scene.Camera; c.Azimuth != 225 || c.Elevation != 35 {
		t.Errorf("a slope that faces the usual direction is seen from %+v", c)
	}
}
