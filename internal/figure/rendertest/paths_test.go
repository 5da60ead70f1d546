package rendertest

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"errorscape/camera"
	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/figuretest"
	"errorscape/internal/loaded/edit"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
)

func TestTheBallIsWhereItsWeightsProject(t *testing.T) {
	flat := fixture.Scene(t, "1-1-1")
	flat.Picture.Hide = []string{scene.PartSolids} // a sphere stands on the point instead
	d := newDrawn(t, flat)
	frame := d.Opening(figuretest.FullHD())
	frame.Step = 0
	before, _ := d.still(frame)
	for _, row := range reference.GradientDescent(t).Rows[3:] {
		frame.Step = row[0]
		pixels, view := d.still(frame)

		// The ball's outline is a ring about the point. The trail crosses it in one place.
		centre := figuretest.OnTSS(view, row[1], row[2])
		onRing := 0
		for _, side := range []image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			ring := min(
				gapAt(pixels, centre.Add(side.Mul(14)), theme.PathOutline()),
				gapAt(pixels, centre.Add(side.Mul(15)), theme.PathOutline()))
			inside := centre.Add(side.Mul(9))
			if ring < 50 && gapAt(pixels, inside, theme.Path(0)) < 70 && gapAt(before, inside, theme.Path(0)) > 100 {
				onRing++
			}
		}
		if onRing != 4 {
			t.Errorf("step %v: %d of 4 sides of a ball are around %v", row[0], onRing, centre)
		}
	}
}

func TestAPathIsSolidInFrontAndDashedBehindAHill(t *testing.T) {
	d := newDrawn(t, fixture.Scene(t, "1-1-1"))
	points := d.Plot.Landscape.Paths[0].Points
	frame := d.Opening(figuretest.FullHD())
	pixels, view := d.still(frame)
	for _, point := range points[2:100] {
		at := figuretest.OnTSS(view, point.X, point.Y)
		if gapAt(pixels, at, theme.Path(0)) > 10 {
			t.Fatalf("the path at %v shows as %v", point, pixels.At(at.X, at.Y))
		}
	}

	// Seen from −w2, the plateau at w2 < 0 stands before the shallow valley.
	frame.Pose = camera.Pose{Azimuth: 270, Elevation: 28}
	pixels, view = d.still(frame)
	frame.Step = 0
	bare, _ := d.still(frame)
	for _, opacity := range []float32{0.9, 0.135} { // of a dash, and of a gap
		found := false
		for _, point := range points[100:] {
			at := figuretest.OnTSS(view, point.X, point.Y)
			want := theme.Mix(color.NRGBA(bare.RGBAAt(at.X, at.Y)), theme.Path(0), opacity)
			found = found || gapAt(pixels, at, want) <= 3
		}
		if !found {
			t.Errorf("the hidden path nowhere has an opacity of %v", opacity)
		}
	}
}

// ballsFill returns the share of the middle of the first ball, from a direction, that is about a colour.
func (d drawn) ballsFill(azimuth float32, paint color.NRGBA) float64 {
	frame := d.Opening(figuretest.HD())
	frame.Pose = camera.Pose{Azimuth: azimuth, Elevation: 12}
	pixels, view := d.still(frame)
	balls := d.Composed(frame).Picture().Surfaces[0].Balls
	at := figuretest.Pixel(view, balls[len(balls)-1].Centre)
	const side = 13
	filled := 0
	for i := range side * side {
		if gapAt(pixels, at.Add(image.Pt(i%side-side/2, i/side-side/2)), paint) < 70 {
			filled++
		}
	}
	return float64(filled) / (side * side)
}

func TestABallBehindAWallIsTranslucent(t *testing.T) {
	d := newDrawn(t, fixture.Scene(t, "bowl"))
	// Each has a wall along x = 0. That of the second stands on the rim of a hole, within one cell.
	for _, formula := range []string{"9exp(-x^2) + 0y", "1e-6/sqrt(x)^5 + 0y"} {
		d.Show(fixture.Formula(t, formula, "z.range = [0, 9]", "z.scale = 'linear'",
			"[[path]]", "start = [3, 0]", "rate = 0"))
		open, hidden := d.ballsFill(0, theme.Path(0)), d.ballsFill(180, theme.Path(0))
		if open < 0.55 || hidden > 0.25 {
			t.Errorf("%s: the ball is %.2f filled in front of the wall, and %.2f behind it", formula, open, hidden)
		}
		if dimmed := d.ballsFill(180, theme.Mix(theme.Path(0), theme.PathOutline(), 0.55)); dimmed < 0.55 {
			t.Errorf("%s: only %.2f of the hidden ball is in its dimmed colour", formula, dimmed)
		}
	}
}

func TestAHillHidesTheLowerPartOfABallBehindIt(t *testing.T) {
	// The line of sight to the ball's centre just clears a wall along x = 0.
	s := fixture.Formula(t, "exp(-x^2) + 0y", "z.range = [0, 9]", "z.scale = 'linear'",
		"[[path]]", "start = [6, 0]", "rate = 0")
	s.Camera = scene.Camera{Azimuth: 180, Elevation: 8.5, Aim: scene.Aim{Target: []float64{6, 0}, Zoom: 4}}
	d := newDrawn(t, s)
	pixels, view := d.opening(figuretest.HD())
	balls := d.Composed(d.Opening(figuretest.HD())).Picture().Surfaces[0].Balls
	ball := balls[len(balls)-1]
	centre, aside := figuretest.Pixel(view, ball.Centre), image.Pt(0, int(0.7*ball.Radius))
	above, below := gapAt(pixels, centre.Sub(aside), theme.Path(0)), gapAt(pixels, centre.Add(aside), theme.Path(0))
	if above > 40 || below < 90 {
		t.Errorf("the ball's top is %d from its colour, and its bottom %d", above, below)
	}
}

func TestNothingFloatsOverAHole(t *testing.T) {
	inHole := fixture.Formula(t, "x^y", "[[path]]", "start = [-2, 6]", "[[path]]", "start = [-8, 6]")
	inHole.Picture.Hide = []string{scene.PartLegend}
	d := newDrawn(t, inHole)
	with, _ := d.opening(image.Pt(640, 360))
	inHole.Picture.Hide = []string{scene.PartLegend, scene.PartPaths}
	d.SetView(inHole)
	without, _ := d.opening(image.Pt(640, 360))
	if changed := fixture.Changed(with, without, with.Rect); changed > 0 {
		t.Errorf("the paths change %d pixels", changed)
	}
	kept, moved := edit.DropLostStarts(inHole)
	if !moved || kept.Paths[0].Start[0] <= 0 {
		t.Errorf("the starts become %v", kept.Paths)
	}
}

func TestArrowsPointAlongTheGradientAndTheMomentum(t *testing.T) {
	// After one step from (−6, 5) the ball is at (−5.4, −5), with the gradient (−1.2, −20) and the velocity (−1.2, 20).
	d := newDrawn(t, figuretest.FromTop(fixture.Formula(t, "-1.2x + 2y^2", "[picture]", "arrows = true",
		"[[path]]", "start = [-6, 5]", "optimizer = 'momentum'", "rate = 0.5", "momentum = 0.4")))
	frame := d.Opening(figuretest.FullHD())
	frame.Step = 1
	pixels, view := d.still(frame)
	var factor float64
	_, label, _ := strings.Cut(strings.Join(d.Texts(frame), " "), "step ×")
	if _, err := fmt.Sscan(label, &factor); err != nil {
		t.Fatalf("the step's factor is %q: %v", label, err)
	}
	for colour, tip := range map[color.NRGBA][2]float64{
		theme.Gradient(): {0.6, 10}, theme.Momentum(): {0.24, -4}, theme.Highlight(): {0.84, 6},
	} {
		near := factor - 0.3/math.Abs(tip[1])
		at := d.onFloor(view, -5.4+near*tip[0], -5+near*tip[1])
		if gapAt(pixels, at, colour) > 10 {
			t.Errorf("the arrow to %v ends in %v", tip, pixels.At(at.X, at.Y))
		}
	}
}

func TestAHoleIsRoundAndNaNSpoilsNothing(t *testing.T) {
	d := newDrawn(t, figuretest.FromTop(fixture.Formula(t, "y/100 + 0sqrt(x^2 + y^2 - 25)", "grid = [41, 41]",
		"[[path]]", "start = [0, 0]", "[[path]]", "start = [8, 9]", "rate = 2")))
	frame := d.Opening(figuretest.FullHD())
	pixels, view := d.still(frame)
	for degrees := range 360 {
		sin, cos := math.Sincos(float64(degrees) * math.Pi / 180)
		colourAt := func(radius float64) color.RGBA {
			at := d.onFloor(view, radius*cos, radius*sin)
			return pixels.RGBAAt(at.X, at.Y)
		}
		inside, outside := colourAt(4.93), colourAt(5.07)
		if inside.R < 200 || outside.R > 200 {
			t.Fatalf("at %d° the hole has %v and the surface %v", degrees, inside, outside)
		}
	}
	texts := d.Texts(frame)
	if gapAt(pixels, d.onFloor(view, 8, 4), theme.Path(1)) > 10 || !slices.Contains(texts, "undefined at step 0") {
		t.Errorf("the other path is lost, or the legend is %q", texts)
	}
}
