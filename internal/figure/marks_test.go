package figure_test

import (
	"image"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/draw/theme"
	"errorscape/internal/scene"
	"errorscape/internal/source/heights"
	"errorscape/internal/tests/fixture"
)

// ballsFill is the share of the middle of the first ball, from a direction, that is about the path's colour.
func (s studio) ballsFill(azimuth float32) float64 {
	frame := s.Opening(image.Pt(1280, 720))
	frame.Pose.Azimuth, frame.Pose.Elevation = azimuth, 12
	picture, view := s.still(frame)
	at, _ := view.Project(s.Terrain.Place(s.Landscape.Paths[0].Points[0]))
	const side = 13
	filled := 0
	for i := range side * side {
		if fixture.Gap(picture.At(int(at[0])+i%side-side/2, int(at[1])+i/side-side/2), theme.Path(0)) < 70 {
			filled++
		}
	}
	return float64(filled) / (side * side)
}

func TestABallBehindAWallIsHollow(t *testing.T) {
	s := newStudio(t, fixture.Scene(t, "bowl"), heights.Auto)
	// Each has a wall along x = 0. That of the second stands on the rim of a hole, within one cell.
	for _, formula := range []string{"9exp(-x^2) + 0y", "1e-6/sqrt(x)^5 + 0y"} {
		s.adopt(fixture.Formula(t, formula, "z.range = [0, 9]", "z.scale = 'linear'",
			"[[path]]", "start = [3, 0]", "rate = 0"))
		open, hidden := s.ballsFill(0), s.ballsFill(180)
		if open < 0.55 || hidden > 0.25 || hidden == 0 {
			t.Errorf("%s: the ball is %.2f filled in front of the wall, and %.2f behind it", formula, open, hidden)
		}
	}
}

func TestNothingFloatsOverAHole(t *testing.T) {
	inHole := fixture.Formula(t, "x^y", "[[path]]", "start = [-2, 6]", "[[path]]", "start = [-8, 6]")
	inHole.Picture.Hide = []string{scene.PartLegend}
	s := newStudio(t, inHole, heights.Auto)
	frame := s.Opening(image.Pt(640, 360))
	with, _ := s.still(frame)
	s.Scene.Picture.Hide = []string{scene.PartLegend, scene.PartPaths}
	without, _ := s.still(frame)
	changed := fixture.Changed(with, without, with.Rect)
	if changed > 0 {
		t.Errorf("the paths change %d pixels", changed)
	}
	kept, moved := inHole.WithoutLostStarts()
	if !moved || kept.Paths[0].Start[0] <= 0 {
		t.Errorf("the starts become %v", kept.Paths)
	}
}

func TestTheLegendHasTheBallsNumbersBetweenSteps(t *testing.T) {
	// The first step goes from (4, 2) to (2, 1).
	bowl := fixture.Formula(t, "x^2 + y^2", "[[path]]", "start = [4, 2]", "rate = 0.25")
	s := newStudio(t, bowl, heights.Auto)
	for _, bowl.Picture.Panel = range []string{scene.PanelNone, scene.PanelDescent} {
		s.adopt(bowl)
		frame := s.Opening(image.Pt(1280, 720))
		frame.Step = 0.5
		texts, _ := s.words(frame)
		for _, want := range []string{"at step 0.50", "3.000", "1.500", "11.25"} {
			if !slices.Contains(texts, want) {
				t.Errorf("%q is not among %q", want, texts)
			}
		}
	}
}

func TestAnyLensShowsTheWholePlot(t *testing.T) {
	whole := fixture.Scene(t, "1-1-1")
	s := newStudio(t, whole, heights.Auto)
	for _, lens := range []float64{scene.LeastFactor, 0.5, 3, 20, scene.MostFactor} {
		for _, elevation := range []float64{10, 35, 80} {
			whole.Camera.Lens, whole.Camera.Elevation = lens, elevation
			frame := s.FrameOf(whole, image.Pt(640, 360))
			layout := s.layout(frame)
			view := layout.View(camera.NewRig(s.Aimed(layout, frame), s.Terrain.Ground).Pose())
			for i := range 8 {
				corner, seen := view.Project(mgl32.Vec3{float32(i&1*2 - 1), float32(i&2 - 1), float32(i>>2) * 0.9})
				if !seen || !layout.Figure.Inset(10, 5).Contains(corner) {
					t.Errorf("lens %v from %v° has a corner at %v", lens, elevation, corner)
				}
			}
			picture, _ := s.still(frame)
			if fixture.Gap(picture.At(onSurface(view, -6, 0).X, onSurface(view, -6, 0).Y), picture.At(0, 0)) < 60 {
				t.Errorf("lens %v from %v° shows no surface", lens, elevation)
			}
		}
	}
}
