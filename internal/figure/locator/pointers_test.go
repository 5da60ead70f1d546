package locator_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/figure"
	"errorscape/internal/figure/figuretest"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
)

// plainWith returns a gentle slope with a path from each start, and no words.
func plainWith(t *testing.T, starts ...[2]float64) figuretest.Figure {
	t.Helper()
	var paths string
	for _, start := range starts {
		paths += fmt.Sprintf("\n[[path]]\nstart = [%v, %v]", start[0], start[1])
	}
	s := fixture.Formula(t, "x", paths)
	s.Surface.X.Range, s.Surface.Y.Range, s.Surface.Z.Range = []float64{-5, 5}, []float64{-5, 5}, []float64{-99, 99}
	s.Picture.Hide = []string{scene.PartTitle, scene.PartNotes, scene.PartLegend, scene.PartAxes, scene.PartColourBar}
	return figuretest.New(t, s)
}

// lookingNorth has the balls at their starts, and x to the right.
func lookingNorth(f figuretest.Figure) *figure.Composition {
	frame := closeFrame(f, 0, 0, 270, 35, 12)
	frame.Step = 0
	return f.Composed(frame)
}

// numbersOf returns where the numbers of balls are, by path.
func numbersOf(c *figure.Composition) map[int]draw.Rect {
	numbers := map[int]draw.Rect{}
	for _, text := range c.Picture().Overlay.Texts() {
		var number int
		_, err := fmt.Sscanf(text.Text, "%d", &number)
		if err == nil && text.Font.Face == draw.Bold && c.Layout.Figure.Encloses(text.Bounds) {
			numbers[number-1] = text.Bounds
		}
	}
	return numbers
}

func TestAPointerShowsTheWayToEachBallOutOfView(t *testing.T) {
	t.Parallel()
	starts := [][2]float64{{-4, 0}, {4, 0}, {0, 4.5}, {0, -4.5}, {0, 0}}
	f := plainWith(t, starts...)
	c := lookingNorth(f)
	if viewOf(c).Depth(mgl32.Vec3{0, -0.9, 0.45}) > 0 {
		t.Fatal("the fourth ball is not behind the camera")
	}
	numbers := numbersOf(c)
	for path, want := range []mgl32.Vec2{{0, 360}, {1280, 360}, {640, 0}, {640, 720}} {
		at := numbers[path].Centre()
		if at.Sub(want).Len() > 70 {
			t.Errorf("path %d has its pointer at %v, want it near %v", path, at, want)
		}
		picked, found := c.PathAt(at)
		place, _ := c.PlaceAt(at)
		x, y := f.Plot.Terrain.Locate(place.Vec3(0))
		if !found || picked.Path != path || !c.Covers(at) || math.Hypot(x-starts[path][0], y-starts[path][1]) > 1e-3 {
			t.Errorf("a click on the pointer of path %d picks %d, at (%v, %v)", path, picked, x, y)
		}
	}
	if c.Covers(numbers[4].Centre()) {
		t.Error("the ball in view has a pointer")
	}
}

func TestPointersToOnePlaceShareABadgeAtTheEdge(t *testing.T) {
	t.Parallel()
	c := lookingNorth(plainWith(t, [2]float64{-4, 0}, [2]float64{-4, 0.001}, [2]float64{-3, 0.2}))
	numbers := numbersOf(c)
	if first := numbers[0].Centre(); first[0] > 45 {
		t.Errorf("the first ball of the badge is at %v", first)
	}
	for path := range 3 {
		at := numbers[path].Centre()
		if want := numbers[0].Centre().Add(mgl32.Vec2{22 * float32(path), 0}); at.Sub(want).Len() > 1 {
			t.Errorf("path %d has its number at %v, want %v", path, at, want)
		}
		if picked, found := c.PathAt(at); !found || picked.Path != path {
			t.Errorf("a click on the number of path %d picks %v", path, picked)
		}
	}
}

func TestABadgeKeepsOffTheTrailOfAnotherBall(t *testing.T) {
	t.Parallel()
	f := figuretest.New(t, fixture.Scene(t, "1-1-1"))
	badges := 0
	for azimuth := 0.0; azimuth < 360; azimuth += 5 {
		c := f.Composed(closeFrame(f, -7, -6.5, azimuth, 35, 4))
		number, found := badgeNumber(c, 0)
		if !found {
			continue
		}
		badges++
		// The other two end in view, and so have no part in the badge.
		for _, path := range f.Plot.Landscape.Paths[1:] {
			for step := 0.0; step <= float64(path.Steps()); step += 0.1 {
				position, _ := f.Plot.Terrain.Position(path, step)
				if at, inFront := viewOf(c).Project(position); inFront && number.Inset(-8, -6).Contains(at) {
					t.Fatalf("from %v° the badge covers step %v of another path", azimuth, step)
				}
			}
		}
	}
	if badges < 30 {
		t.Errorf("only %d of the views have a badge", badges)
	}
}

func TestInMotionABadgeGlidesPastOtherTrails(t *testing.T) {
	t.Parallel()
	f := figuretest.New(t, fixture.Scene(t, "1-1-1"))
	at := func(azimuth float64) mgl32.Vec2 {
		frame := closeFrame(f, -7, -6.5, azimuth, 35, 4)
		frame.InMotion, frame.Draft = true, true
		number, _ := badgeNumber(f.Composed(frame), 0)
		return number.Centre()
	}
	var check func(from, to float64, first, last mgl32.Vec2)
	check = func(from, to float64, first, last mgl32.Vec2) {
		if first.Sub(last).Len() < 20 {
			return
		}
		if to-from < 1e-3 {
			t.Fatalf("at %v° the badge jumps from %v to %v", from, first, last)
		}
		middle := at((from + to) / 2)
		check(from, (from+to)/2, first, middle)
		check((from+to)/2, to, middle, last)
	}
	check(120, 190, at(120), at(190))
}

// badgeNumber returns where a path's number is in a badge.
func badgeNumber(c *figure.Composition, path int) (place draw.Rect, found bool) {
	for _, text := range c.Picture().Overlay.Texts() {
		_, leads := c.PlaceAt(text.Bounds.Centre())
		if leads && text.Font.Face == draw.Bold && text.Text == fmt.Sprint(path+1) {
			return text.Bounds, true
		}
	}
	return draw.Rect{}, false
}

func TestInACrowdOnlyAFewPointersHaveNumbers(t *testing.T) {
	t.Parallel()
	var starts [][2]float64
	for i := range 100 {
		sin, cos := math.Sincos(float64(i))
		starts = append(starts, [2]float64{4.5 * cos, 4.5 * sin})
	}
	f := plainWith(t, starts...)
	frame := closeFrame(f, 0, 0, 270, 60, 12)
	frame.Step, frame.Selected = 0, 57
	numbers := numbersOf(f.Composed(frame))
	if _, selected := numbers[57]; !selected || len(numbers) > 5 {
		t.Errorf("the numbers are %v", numbers)
	}
}

// The ball rolls west along y = 0 and out of view, on a line that is straight in the picture too.
func TestAPointerStandsBesideWhereItsTrailLeavesAndMovesSmoothly(t *testing.T) {
	t.Parallel()
	f := plainWith(t, [2]float64{2, 0})
	var before mgl32.Vec2
	for azimuth := 0.0; azimuth <= 360; azimuth++ {
		frame := closeFrame(f, 1, 0.15, azimuth, 50, 12)
		c := f.Composed(frame)
		number, found := numbersOf(c)[0]
		if !found || !c.Covers(number.Centre()) {
			t.Fatalf("from %v° the ball has no pointer", azimuth)
		}
		var exit mgl32.Vec2
		for x := 2.0; x > -5; x -= 0.002 {
			at, inFront := viewOf(c).Project(f.Plot.Terrain.Place(plot.Point{X: x, Loss: x}))
			if inFront && c.Layout.Figure.Contains(at) {
				exit = at
			}
			if inFront && number.Inset(-8, -6).Contains(at) {
				t.Fatalf("from %v° the pointer covers its own trail", azimuth)
			}
		}
		at := number.Centre()
		underSmallMap := exit[0] > 900 && exit[1] > 420
		if !underSmallMap && at.Sub(exit).Len() > 105 {
			t.Errorf("from %v° the trail leaves at %v, and the pointer is at %v", azimuth, exit, at)
		}
		if azimuth > 0 && !underSmallMap && at.Sub(before).Len() > 40 {
			t.Errorf("at %v° the pointer jumps from %v to %v", azimuth, before, at)
		}
		before = at
	}
}
