package figure_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/figuretest"
	"errorscape/internal/figure/overlay"
	"errorscape/internal/loaded"
	"errorscape/internal/picture"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
)

// onRamp has a ball at rest at (2, 0) on a plane, which in the box is z = 0.45 + 0.45x.
func onRamp(t *testing.T) loaded.Scene {
	t.Helper()
	s := fixture.Formula(t, "x + 0y", "z.range = [-10, 10]", "z.scale = 'linear'",
		"[[path]]", "start = [2, 0]", "rate = 0")
	s.Camera = scene.Camera{Azimuth: 250, Elevation: 30}
	return s
}

// lastBall returns a scene's surface, and the uppermost of its balls.
func lastBall(t *testing.T, s loaded.Scene) (picture.Surface, picture.Ball) {
	t.Helper()
	f := figuretest.New(t, s)
	surface := f.Composed(f.Opening(figuretest.HD())).Picture().Surfaces[0]
	return surface, surface.Balls[len(surface.Balls)-1]
}

func TestABallRestsOnItsPointAndGrowsWithinBounds(t *testing.T) {
	t.Parallel()
	point, normal := mgl32.Vec3{0.2, 0, 0.54}, mgl32.Vec3{-0.45, 0, 1}.Normalize()
	smaller := float32(10.4)
	for _, zoom := range []float64{0.5, 3, 10, 1000} {
		s := onRamp(t)
		s.Camera.Aim = scene.Aim{Target: []float64{2, 0}, Zoom: zoom}
		surface, ball := lastBall(t, s)
		perUnit := surface.View.Focal() / surface.View.Depth(point)
		lift := ball.Centre.Sub(point).Mul(perUnit)
		if lift.Sub(normal.Mul(ball.Radius)).Len() > 0.02*ball.Radius {
			t.Errorf("at %v× a ball of radius %v is %v pixels from its point", zoom, ball.Radius, lift)
		}
		if ball.Radius <= smaller || ball.Radius > overlay.LargestBall || len(surface.Shadows) != 1 {
			t.Errorf("at %v× the radius is %v, after %v; shadows: %v", zoom, ball.Radius, smaller, surface.Shadows)
		}
		smaller = ball.Radius
	}
}

func TestACrowdOfBallsGrowsLessThanOneBall(t *testing.T) {
	t.Parallel()
	s := onRamp(t)
	s.Camera.Aim = scene.Aim{Target: []float64{2, 0}, Zoom: 100}
	_, alone := lastBall(t, s)
	s.Paths = slices.Repeat(s.Paths, 5)
	surface, crowded := lastBall(t, s)
	trail := surface.Ribbons[len(surface.Ribbons)-1]
	if crowded.Radius <= 10.5 || crowded.Radius > 0.75*alone.Radius || trail.Growth.Most > 1.5 {
		t.Errorf("a radius of %v is %v in a crowd, whose trails grow by %v", alone.Radius, crowded.Radius, trail.Growth)
	}
}

func TestBallsAreFlatOnAMapAndWhenSolidsAreHidden(t *testing.T) {
	t.Parallel()
	hidden := onRamp(t)
	hidden.Picture.Hide = []string{scene.PartSolids}
	for _, s := range []loaded.Scene{hidden, figuretest.FromTop(onRamp(t))} {
		s.Camera.Aim = scene.Aim{Target: []float64{2, 0}, Zoom: 10}
		surface, ball := lastBall(t, s)
		flat := ball.Lit == 0 && ball.Radius == 10.5 && ball.Centre.ApproxEqual(mgl32.Vec3{0.2, 0, 0.54})
		if !flat || surface.Shadows != nil || surface.Ribbons[0].Growth.At(1e6) != 1 {
			t.Errorf("the ball is %+v, with the shadows %v", ball, surface.Shadows)
		}
	}
	hidden.Picture.Hide = []string{scene.PartShadows}
	surface, ball := lastBall(t, hidden)
	if ball.Lit < 0.5 || surface.Shadows != nil || surface.Ribbons[0].Shadow != 0 {
		t.Errorf("without shadows the ball is %+v, with the shadows %v", ball, surface.Shadows)
	}
}

func TestTheDotAtAStartShowsOnlyOnceItsBallHasLeft(t *testing.T) {
	t.Parallel()
	s := fixture.Formula(t, "x + 0y", "[training]", "steps = 1", "[[path]]", "start = [2, 0]", "rate = 3")
	f := figuretest.New(t, s)
	frame := f.Opening(figuretest.HD())
	isDot := func(b picture.Ball) bool { return b.Centre.Vec2().ApproxEqualThreshold(mgl32.Vec2{0.2, 0}, 1e-4) }
	for step, want := range map[float64]bool{0: false, 1: true} {
		frame.Step = step
		if balls := f.Composed(frame).Picture().Surfaces[0].Balls; slices.ContainsFunc(balls, isDot) != want {
			t.Errorf("at step %v the spheres are %+v", step, balls)
		}
	}
}

func TestTheSelectedBallLiesOverOthersInItsPlace(t *testing.T) {
	t.Parallel()
	f := figuretest.New(t, fixture.Scene(t, "and")) // whose three balls end in one minimum
	frame := f.Opening(figuretest.HD())
	for frame.Selected = range 3 {
		balls := f.Composed(frame).Picture().Surfaces[0].Balls
		if top := balls[len(balls)-1]; top.Core != theme.Path(frame.Selected) {
			t.Errorf("path %d is selected, and the uppermost ball is %+v", frame.Selected+1, top)
		}
	}
}

func TestALargeBallIsPickedAllOver(t *testing.T) {
	t.Parallel()
	s := onRamp(t)
	s.Camera.Aim = scene.Aim{Target: []float64{2, 0}, Zoom: 20}
	f := figuretest.New(t, s)
	c := f.Composed(f.Opening(figuretest.HD()))
	surface := c.Picture().Surfaces[0]
	ball := surface.Balls[len(surface.Balls)-1]
	centre, _ := surface.View.Project(ball.Centre)
	for radii, want := range map[float32]bool{0: true, 0.95: true, 1.1: false} {
		if _, found := c.PathAt(centre.Sub(mgl32.Vec2{0, radii * ball.Radius})); found != want {
			t.Errorf("%v radii above its centre the ball is found: %v", radii, found)
		}
	}
}

func TestTheLegendGivesNoLossFromUnderAJump(t *testing.T) {
	t.Parallel()
	// The step goes from x = 8 to −6.4, so over the minimum at 5/9 of its way.
	s := fixture.Formula(t, "x^2 + y^2", "z.scale = 'linear'", "[[path]]", "start = [8, 0]", "rate = 0.9")
	f := figuretest.New(t, s)
	frame := f.Opening(figuretest.HD())
	numbers := func(step float64) (texts []string, outcome string) {
		frame.Step = step
		all := f.Texts(frame)
		heading := slices.IndexFunc(all, func(text string) bool { return strings.HasPrefix(text, "at step") })
		return all[heading-6 : heading], all[heading+1]
	}
	before, _ := numbers(0)
	during, outcome := numbers(5.0 / 9)
	if !slices.Equal(during, before) || outcome != "jumps from here" || !slices.Contains(during, "64.00") {
		t.Errorf("the legend goes from %q to %q, %s", before, during, outcome)
	}
}

func TestACloseViewNamesTheBallsUnderAHeap(t *testing.T) {
	t.Parallel()
	s := fixture.Scene(t, "and") // whose three balls end in one minimum
	s.Picture.Hide = []string{scene.PartLegend, scene.PartAxes, scene.PartColourBar, scene.PartLocator}
	f := figuretest.New(t, s)
	if texts := f.Texts(f.Opening(figuretest.HD())); slices.Contains(texts, "also") {
		t.Errorf("a view of the whole plot has a tag: %q", texts)
	}
	path := f.Plot.Landscape.Paths[0]
	end := path.Points[path.Steps()]
	s.Camera.Aim = scene.Aim{Target: []float64{end.X, end.Y}, Zoom: 3}
	f = figuretest.New(t, s)
	texts := f.Texts(f.Opening(figuretest.HD()))
	if i := slices.Index(texts, "also"); i < 1 || !slices.Equal(texts[i-1:i+3], []string{"1", "also", "2", "3"}) {
		t.Errorf("the close view has the texts %q", texts)
	}
}

func TestAHeapsTagCoversNoTrail(t *testing.T) {
	t.Parallel()
	f := figuretest.New(t, fixture.Scene(t, "two-wells"))
	tags := 0
	for azimuth := 0.0; azimuth < 360; azimuth += 20 {
		aim := scene.Aim{Target: []float64{0, 0}, Zoom: 3, Lens: 0.4}
		frame := f.Opening(figuretest.HD()).Looking(scene.Camera{Azimuth: azimuth, Elevation: 30, Aim: aim})
		frame.Step = 40
		p := f.Composed(frame).Picture()
		for _, text := range p.Overlay.Texts() {
			if text.Text != "also" {
				continue
			}
			tags++
			for _, path := range f.Plot.Landscape.Paths {
				for step := 0.0; step <= frame.Step; step += 0.05 {
					position, _ := f.Plot.Terrain.Position(path, step)
					if at, inFront := p.Surfaces[0].View.Project(position); inFront && text.Bounds.Contains(at) {
						t.Fatalf("from %v° the tag covers step %v of a path", azimuth, step)
					}
				}
			}
		}
	}
	if tags < 9 {
		t.Errorf("only %d of the views have a tag", tags)
	}
}
