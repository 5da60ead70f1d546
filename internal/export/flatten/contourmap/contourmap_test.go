package contourmap_test

import (
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/export/flatten/contourmap"
	"errorscape/internal/figure/figuretest"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
)

func TestOnlyAViewFromTheTopIsAMap(t *testing.T) {
	t.Parallel()
	f := figuretest.New(t, fixture.Scene(t, "bowl"))
	if _, isMap := contourmap.Mesh(&f.Composed(f.Opening(figuretest.HD())).Picture().Surfaces[0]); isMap {
		t.Error("the opening view is a map")
	}
}

func zoomed(s loaded.Scene, zoom, x, y float64) loaded.Scene {
	s.Camera.Zoom, s.Camera.Target = zoom, []float64{x, y}
	return s
}

func sampled(s loaded.Scene, columns, rows int) loaded.Scene {
	s.Surface.Grid = []int{columns, rows}
	return s
}

func logarithmic(s loaded.Scene) loaded.Scene {
	s.Surface.Z.Scale = scene.ScaleLog
	return s
}

func TestBandsHaveTheColourOfTheHeight(t *testing.T) {
	t.Parallel()
	const formula = "2 + sin(2x)*cos(y) + x/4"
	height := func(x, y float64) float64 { return 2 + math.Sin(2*x)*math.Cos(y) + x/4 }
	for name, s := range map[string]loaded.Scene{
		"whole":  over(t, formula),
		"log":    logarithmic(over(t, formula)),
		"near":   zoomed(over(t, formula), 2, 0.5, 0.2),
		"close":  zoomed(over(t, formula), 12, 1, -1),
		"uneven": sampled(over(t, formula), 1400, 90),
	} {
		m, random := mapOf(t, s), rand.New(rand.NewPCG(1, 2))
		for range 150 {
			pixel := mgl32.Vec2{1280 * random.Float32(), 720 * random.Float32()}
			x, y := m.place(pixel)
			var want color.NRGBA
			if max(math.Abs(x), math.Abs(y)) < 2 {
				want = theme.MapNamed(s.Picture.Colours).At(float32(m.terrain.Z.Fraction(height(x, y))))
			}
			if got := m.ground(pixel); fixture.Gap(got, want) > 4 {
				t.Errorf("%s: at %.3f, %.3f it is %v, not %v", name, x, y, got, want)
			}
		}
	}
}

func TestEachBandCoversAllThatIsAboveIt(t *testing.T) {
	t.Parallel()
	s := over(t, "x^2 + y^2")
	s.Surface.Z.Range, s.Surface.Z.Scale = []float64{0, 8}, scene.ScaleLinear
	m := mapOf(t, s)
	for band, op := range m.list[:64] { // of 128, and so those whose discs are inside the square
		if got, want := m.area(op.(draw.Fill)), 16-math.Pi*float64(band)/16; math.Abs(got-want) > 0.015 {
			t.Errorf("band %d has an area of %v, not %v", band, got, want)
		}
	}
}

func TestChosenContoursOfABowlAreItsCircles(t *testing.T) {
	t.Parallel()
	const formula = "x^2 + y^2"
	for name, c := range map[string]struct {
		scene loaded.Scene
		radii []float64
	}{
		"whole":   {over(t, formula), []float64{0.3, 1, 1.003, 1.9}},
		"log":     {logarithmic(over(t, formula)), []float64{0.4, 1.5}},
		"fine":    {sampled(over(t, formula), 1100, 1100), []float64{0.3, 1.9}},
		"close":   {zoomed(over(t, formula), 10, 0, 0), []float64{0.03, 0.15}},
		"closest": {zoomed(over(t, formula), 1000, 0, 0), []float64{0.0004, 0.0015}},
	} {
		for _, radius := range slices.Backward(c.radii) {
			c.scene.Picture.Levels = append(c.scene.Picture.Levels, radius*radius)
		}
		m := mapOf(t, c.scene)
		if len(m.strokes()) != len(c.radii) {
			t.Fatalf("%s: there are %d strokes", name, len(m.strokes()))
		}
		for i, stroke := range m.strokes() {
			var worst float64
			length := m.along(stroke, func(x, y float64) { worst = max(worst, math.Abs(math.Hypot(x, y)-c.radii[i])) })
			path := stroke.Shape.(draw.Path)
			if len(path) != 1 || !path[0].Closed || math.Abs(length/c.radii[i]-2*math.Pi) > 0.02 ||
				worst > 0.25*m.pixel() {
				t.Errorf("%s: the circle of %v is %d lines, %v long, and up to %.2f pixels off",
					name, c.radii[i], len(path), length, worst/m.pixel())
			}
		}
	}
}

func TestContoursLieAtRoundHeightsAndNeverAlongARim(t *testing.T) {
	t.Parallel()
	m := mapOf(t, over(t, "5x + 0y"))
	var heights []float64
	for _, stroke := range m.strokes() {
		var xs []float64
		if length := m.along(stroke, func(x, _ float64) { xs = append(xs, x) }); math.Abs(length-4) > 1e-3 {
			t.Errorf("the line at %v is %v long", xs[0], length)
		}
		if slices.Max(xs)-slices.Min(xs) > 1e-3 {
			t.Errorf("a line runs through %v", xs)
		}
		heights = append(heights, math.Round(500*xs[0])/100)
	}
	want := []float64{-9, -8, -7, -6, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9}
	if !slices.Equal(heights, want) {
		t.Errorf("the lines are at %v", heights)
	}
}

func TestAHoleIsLeftUnpainted(t *testing.T) {
	t.Parallel()
	for formula, want := range map[string]float64{
		"sqrt(3 - x^2 - y^2)": 3 * math.Pi, "sqrt(x^2 + y^2 - 1)": 16 - math.Pi, "ln(x*y)": 8,
	} {
		m := mapOf(t, over(t, formula))
		if got := m.area(m.list[0].(draw.Fill)); math.Abs(got-want) > 0.02 {
			t.Errorf("%s has an area of %v, not %v", formula, got, want)
		}
	}
}

func TestWhatIsCutOffIsGreyAndStriped(t *testing.T) {
	t.Parallel()
	for sign, formula := range map[bool]string{true: "3 - x^2 - y^2", false: "x^2 + y^2 - 3"} {
		s := over(t, formula)
		s.Surface.Z.Range, s.Surface.Z.Scale = []float64{-5, 2}, scene.ScaleLinear
		if !sign {
			s.Surface.Z.Range = []float64{-2, 5}
		}
		m := mapOf(t, s)
		// The box reaches a little past its range, which takes that from the square of the radius.
		mesh := m.surface.Backdrop.Mesh
		beyond := map[bool]float32{true: mesh.Ceiling - mesh.BoxHeight, false: -mesh.Floor}[sign]
		square := 1 - 7*float64(beyond/mesh.BoxHeight)
		ground, stripe := theme.Cut(sign)
		fill, stripes := m.list[len(m.list)-3].(draw.Fill), m.list[len(m.list)-2].(draw.Stroke)
		if got := m.area(fill); fill.Paint != ground || math.Abs(got-math.Pi*square) > 0.01 {
			t.Errorf("%s: the cut is %v, with an area of %v", formula, fill.Paint, got)
		}
		length := m.along(stripes, func(x, y float64) {
			count := 11 * (x - y)
			if x*x+y*y > square+0.01 || math.Abs(count-math.Floor(count)-0.5) > 0.02 {
				t.Errorf("%s: a stripe is at %v, %v", formula, x, y)
			}
		})
		if want := math.Pi * square * 11 * math.Sqrt2; stripes.Paint != stripe || math.Abs(length/want-1) > 0.03 {
			t.Errorf("%s: the stripes are %v long, not %v", formula, length, want)
		}
	}
}

func TestHatchingFillsWhereItsMarginIsNegative(t *testing.T) {
	t.Parallel()
	s := over(t, "x + 0y")
	s.Picture = s.Picture.Showing(scene.PartContours, false)
	m := mapOf(t, s)
	field := *m.surface.Backdrop.Mesh.Field
	field.Hatching = []float64{-1, -1, 3, 3} // which is 0 at y = −1
	field.HatchingSize.X, field.HatchingSize.Y = 2, 2
	m.surface.Backdrop.Mesh.Field = &field
	m.list, _ = contourmap.Mesh(&m.surface)

	lengths := map[float32]float64{}
	for _, stroke := range m.strokes() {
		lengths[stroke.Width] += m.along(stroke, func(x, y float64) {
			if isWhite := stroke.Paint.R == 255; y > -0.999 || isWhite && x > 1 || !isWhite && x < 0 {
				t.Errorf("a line of %v is at %v, %v", stroke.Paint, x, y)
			}
		})
	}
	if stripes := 4 * 6.5 * math.Sqrt2; math.Abs(lengths[1.2]/stripes-1) > 0.01 || math.Abs(lengths[1.6]-4) > 0.01 {
		t.Errorf("by their widths, the lines' lengths are %v", lengths)
	}
}

// fourWells has a basin in each quadrant.
func fourWells(t *testing.T) loaded.Scene {
	s := figuretest.FromTop(fixture.Formula(t, "(x^2 - 1)^2 + (y^2 - 1)^2"))
	s.Surface.X.Range, s.Surface.Y.Range = []float64{-1, 3}, []float64{-2, 2}
	s.Paths = scene.Paths{{Start: []float64{0.5, 0.5}}}
	s.Training.Steps, s.Training.Rate = 60, new(0.02)
	s.Picture.Basins = true
	return s
}

func TestBasinsAreRegionsWithTheColoursOfTheScreen(t *testing.T) {
	t.Parallel()
	m := mapOf(t, fourWells(t))
	tint, random := m.surface.Backdrop.Tint, rand.New(rand.NewPCG(3, 4))
	quadrants := map[[2]bool]color.NRGBA{}
	for range 400 {
		pixel := mgl32.Vec2{1280 * random.Float32(), 720 * random.Float32()}
		x, y := m.place(pixel)
		if math.Abs(x-1) > 2 || math.Abs(y) > 2 || min(math.Abs(x), math.Abs(y)) < 0.1 {
			continue
		}
		last := float64(tint.Rect.Dx() - 1)
		got, want := m.ground(pixel), tint.At(int((x+1)/4*last+0.5), int((y+2)/4*last+0.5))
		if fixture.Gap(got, want) > 8 {
			t.Errorf("at %.2f, %.2f it is %v, not %v", x, y, got, want)
		}
		quadrants[[2]bool{x > 0, y > 0}] = got
	}
	if len(quadrants) != 4 || quadrants[[2]bool{true, true}] == quadrants[[2]bool{true, false}] {
		t.Errorf("the quadrants are %v", quadrants)
	}
	var borders float64
	for _, stroke := range m.strokes() {
		if stroke.Paint == m.surface.Backdrop.Regions.Border {
			borders += m.along(stroke, func(x, y float64) {
				if min(math.Abs(x), math.Abs(y)) > 2*m.pixel() {
					t.Errorf("a border is at %v, %v", x, y)
				}
			})
		}
	}
	if borders < 7.9 {
		t.Errorf("the borders are %v long", borders)
	}
}

func TestNoiseTakesNoMorePointsThanAFileHasRoomFor(t *testing.T) {
	t.Parallel()
	m := mapOf(t, sampled(over(t, "sin(977x*y + 331x)"), 600, 600))
	if points := m.points(); points > 120_000 || math.Abs(m.area(m.list[0].(draw.Fill))-16) > 0.01 {
		t.Errorf("it has %d points, and an area of %v", points, m.area(m.list[0].(draw.Fill)))
	}
}

func TestADrawingIsInkOnWhiteWithAnOutline(t *testing.T) {
	t.Parallel()
	s := over(t, "sqrt(3 - x^2 - y^2)")
	s.Picture.Theme, s.Picture.Levels = theme.Print, []float64{1}
	m := mapOf(t, s)
	if len(m.list) != 3 || m.list[0].(draw.Fill).Paint != theme.Highlight() {
		t.Fatalf("it has %d operations", len(m.list))
	}
	for i, radius := range []float64{math.Sqrt2, math.Sqrt(3)} {
		stroke := m.strokes()[i]
		length := m.along(stroke, func(_, _ float64) {})
		if stroke.Paint != (color.NRGBA{A: 255}) || math.Abs(length/radius-2*math.Pi) > 0.02 {
			t.Errorf("the circle of %v is %v, and %v long", radius, stroke.Paint, length)
		}
	}
}

func TestADrawingsBasinsHaveTheShareOfBlackOfTheirGrey(t *testing.T) {
	t.Parallel()
	s := fourWells(t)
	s.Picture.Theme = theme.Print
	s.Picture = s.Picture.Showing(scene.PartContours, false)
	s.Surface.X.Range, s.Surface.Y.Range = []float64{-2, 2}, []float64{-2, 2}
	m := mapOf(t, s)
	black := map[[2]bool]float64{}
	for _, stroke := range m.strokes()[:len(m.strokes())-2] {
		path, width := stroke.Shape.(draw.Path), float64(stroke.Width)*m.pixel()
		var sumX, sumY float64
		area := width * m.along(stroke, func(x, y float64) { sumX, sumY = sumX+x, sumY+y })
		if stroke.RoundCaps {
			area = float64(len(path)) * math.Pi * width * width / 4
		}
		black[[2]bool{sumX > 0, sumY > 0}] += area / 4
	}
	want := 1 - float64(m.surface.Backdrop.Regions.Colours[0].G)/255
	for quadrant, share := range black {
		if len(black) != 4 || math.Abs(share/want-1) > 0.1 {
			t.Errorf("of %d quadrants, %v is %v black, not %v", len(black), quadrant, share, want)
		}
	}
}

func BenchmarkMesh(b *testing.B) {
	builtIn := func(name string) loaded.Scene { return figuretest.FromTop(fixture.Scene(b, name)) }
	for _, c := range []struct {
		name  string
		scene loaded.Scene
	}{
		{"1-1-1", builtIn("1-1-1")},
		{"rosenbrock", builtIn("rosenbrock")},
		{"rastrigin", builtIn("rastrigin")},
		{"close", zoomed(builtIn("himmelblau"), 8, 3, 2)},
		{"ripples", over(b, "sin(80x) + y")},
		{"2048", sampled(over(b, "sin(2x)*cos(3y)"), 2048, 2048)},
		{"noise", sampled(over(b, "sin(977x*y + 331x)"), 600, 600)},
	} {
		b.Run(c.name, func(b *testing.B) {
			m := mapOf(b, c.scene)
			for b.Loop() {
				contourmap.Mesh(&m.surface)
			}
			b.ReportMetric(float64(m.points()), "points")
		})
	}
}
