package figure_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/figure"
	"errorscape/internal/figure/figuretest"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
)

// strokes returns the lines of a picture that pass a test.
func strokes(c *figure.Composition, wanted func(draw.Stroke) bool) (lines []draw.Polyline) {
	figuretest.Visit(c.Picture().Overlay, 1, func(op draw.Op, _ float32) {
		if stroke, ok := op.(draw.Stroke); ok && wanted(stroke) {
			if line, ok := stroke.Shape.(draw.Polyline); ok {
				lines = append(lines, line)
			}
		}
	})
	return lines
}

func curveLines(f figuretest.Figure, c *figure.Composition) []draw.Polyline {
	return strokes(c, func(s draw.Stroke) bool { return s.Paint == f.Theme().Curve })
}

// chartScales maps values to pixels. It is fitted to the two ends of a curve, whose values the caller knows.
type chartScales struct {
	origin mgl32.Vec2
	x, z   float64
	// perX and perZ are in pixels.
	perX, perZ float64
}

func scalesOf(line draw.Polyline, height func(float64) float64, lo, hi float64) chartScales {
	way := line[len(line)-1].Sub(line[0])
	perX, perZ := float64(way[0])/(hi-lo), float64(way[1])/(height(hi)-height(lo))
	return chartScales{origin: line[0], x: lo, z: height(lo), perX: perX, perZ: perZ}
}

func (s chartScales) pixel(x, z float64) mgl32.Vec2 {
	return s.origin.Add(mgl32.Vec2{float32((x - s.x) * s.perX), float32((z - s.z) * s.perZ)})
}

// checkCurve wants one line that is the graph of a function, and a tangent that touches it at a place.
func checkCurve(t *testing.T, f figuretest.Figure, c *figure.Composition, height func(float64) float64,
	lo, hi, touched float64,
) chartScales {
	t.Helper()
	lines := curveLines(f, c)
	if len(lines) != 1 || len(lines[0]) < 20 {
		t.Fatalf("the curve is %v", lines)
	}
	scales := scalesOf(lines[0], height, lo, hi)
	for i, at := range lines[0][1:] {
		middle := at.Add(lines[0][i]).Mul(0.5)
		x := lo + float64(middle[0]-scales.origin[0])/scales.perX
		if want := scales.pixel(x, height(x)); want.Sub(middle).Len() > 1 {
			t.Fatalf("at %v the curve passes %v, want %v", x, middle, want)
		}
	}
	tangent := strokes(c, func(s draw.Stroke) bool { return s.Paint == f.Theme().Tangent })[0]
	if want := scales.pixel(touched, height(touched)); tangent[0].Add(tangent[1]).Mul(0.5).Sub(want).Len() > 0.1 {
		t.Errorf("the tangent is %v, and should touch at %v", tangent, want)
	}
	way := tangent[1].Sub(tangent[0])
	got := float64(way[1]) / scales.perZ / (float64(way[0]) / scales.perX)
	want := (height(touched+1e-6) - height(touched-1e-6)) / 2e-6
	reference.Relative(t, "the tangent's slope", []float64{got}, []float64{want}, 1e-3)
	return scales
}

func TestACurveHasItsFormulaItsTangentAndAHopForEachStep(t *testing.T) {
	t.Parallel()
	height := func(x float64) float64 { return x*x + math.Sin(x) }
	const path = "[[path]]\nstart = [4.5]\nrate = 0.15"
	f := figuretest.New(t, fixture.Curve(t, "x^2 + sin(x)", "x.range = [-3, 5]", path))
	places := []float64{4.5}
	for i := range 3 {
		places = append(places, places[i]-0.15*(2*places[i]+math.Cos(places[i])))
	}
	frame := f.Opening(figuretest.HD())
	frame.Step = 3
	c := f.Composed(frame)
	scales := checkCurve(t, f, c, height, -3, 5, places[3])
	if slope := fmt.Sprintf("%.4g", 2*places[3]+math.Cos(places[3])); !slices.Contains(f.Texts(frame), slope) {
		t.Errorf("the slope %s is not among %q", slope, f.Texts(frame))
	}

	hops := strokes(c, func(s draw.Stroke) bool { return s.RoundJoins && s.Paint != f.Theme().Curve })
	if len(hops) != 3 {
		t.Fatalf("there are %d hops", len(hops))
	}
	const arrowhead = 20
	for i, hop := range hops {
		from, to := scales.pixel(places[i], height(places[i])), scales.pixel(places[i+1], height(places[i+1]))
		if hop[0].Sub(from).Len() > 0.1 || hop[len(hop)-1].Sub(to).Len() > arrowhead {
			t.Errorf("hop %d is %v, and should lead from %v to %v", i, hop, from, to)
		}
	}

	picked, _ := c.CurveAt(0, scales.pixel(-1.25, 20))
	reference.Close(t, "the picked point", []float64{picked.X, picked.Loss}, []float64{-1.25, height(-1.25)}, 1e-4)
	for x, want := range map[float64]bool{places[0]: true, places[1]: false} {
		if _, found := c.StartAt(scales.pixel(x, height(x))); found != want {
			t.Errorf("at %v a start is found: %v", x, found)
		}
	}
}

func TestASectionIsTheSurfaceThroughTheBall(t *testing.T) {
	t.Parallel()
	for _, along := range []string{scene.AlongX, scene.AlongY} {
		s := fixture.Scene(t, "1-1-1")
		s.Picture.Along = along
		f := figuretest.New(t, s)
		frame := f.Opening(figuretest.HD())
		frame.Step = 20
		ball := f.Plot.Landscape.Paths[0].Points[20]
		height, touched := func(x float64) float64 { return reference.TSS(x, ball.Y) }, ball.X
		if along == scene.AlongY {
			height, touched = func(y float64) float64 { return reference.TSS(ball.X, y) }, ball.Y
		}
		checkCurve(t, f, f.Composed(frame), height, -10, 10, touched)
	}
}

func TestACurveIsBrokenOnlyAtItsPolesAndJumps(t *testing.T) {
	t.Parallel()
	pieces := map[string]int{"1/x": 2, "tan(x)": 3, "floor(x/2)": 4, "cbrt(x)": 1, "sqrt(x^2 - 1)": 2}
	for formula, want := range pieces {
		f := figuretest.New(t, fixture.Curve(t, formula, "x.range = [-3, 3]"))
		if got := len(curveLines(f, f.Composed(f.Opening(figuretest.HD())))); got != want {
			t.Errorf("%s is in %d pieces, want %d", formula, got, want)
		}
	}
}

func TestOnlyACornerIsCalledOne(t *testing.T) {
	t.Parallel()
	for formula, want := range map[string]bool{"abs(x)": true, "relu(x)": true, "x^2": false, "1e9 + 3x": false} {
		f := figuretest.New(t, fixture.Curve(t, formula, "[[path]]\nstart = [0]"))
		frame := f.Opening(figuretest.HD())
		frame.Step = 0
		if f.Says(frame, "corner") != want {
			t.Errorf("%s says %q", formula, f.Texts(frame))
		}
	}
}

func TestACurvesRangeHoldsAClimbButNotARunaway(t *testing.T) {
	t.Parallel()
	rangeAt := func(rate string) []float64 {
		return fixture.Curve(t, "x^2", "[[path]]\nstart = [4]\nrate = "+rate).Surface.X.Range
	}
	if got := rangeAt("1.05"); got[0] > -4*math.Pow(1.1, 9) || got[1] < 4*math.Pow(1.1, 10) {
		t.Errorf("a climb has the range %v", got)
	}
	if got := rangeAt("3"); !slices.Equal(got, rangeAt("0.1")) {
		t.Errorf("a runaway has the range %v", got)
	}
}

func TestCurvesAndSectionsAreTidyInEveryShape(t *testing.T) {
	t.Parallel()
	beside := figuretest.WithOnePath(fixture.Scene(t, "himmelblau"))
	beside.Picture.Panel = scene.PanelSection
	figures := []figuretest.Figure{figuretest.New(t, beside)}
	for _, formula := range []string{"x^2", "abs(x)", "tan(x)", "log(x)", "sin(10x) + x^2"} {
		figures = append(figures, figuretest.New(t, fixture.Curve(t, formula)))
	}
	for _, f := range figures {
		for i, size := range figuretest.Shapes() {
			frame := f.Opening(size)
			frame.Step, frame.Controls = float64(2*i), i%2 == 1
			f.CheckTidy(frame)
		}
	}
}
