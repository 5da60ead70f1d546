package figure_test

import (
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/canvas"
	"errorscape/internal/draw/theme"
	"errorscape/internal/figure"
	"errorscape/internal/loaded"
	"errorscape/internal/platform/display"
	"errorscape/internal/scene"
	"errorscape/internal/source/heights"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
	"errorscape/render"
)

// studio is a figure and its painter, in a context of their own.
type studio struct {
	*figure.Figure
	tb      testing.TB
	painter *figure.Painter
}

func newStudio(tb testing.TB, s loaded.Scene, backend heights.Backend) studio {
	tb.Helper()
	release, err := display.Headless()
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(release)
	if s, err = figure.WithOpeningCycle(s); err != nil {
		tb.Fatal(err)
	}
	f, err := figure.New(figure.Prepare(s, nil, false), backend)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(f.Release)
	fonts, _ := canvas.NewFonts(nil)
	painter, err := figure.NewPainter(f, fonts)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(painter.Release)
	return studio{f, tb, painter}
}

func (s studio) layout(frame figure.Frame) figure.Layout { return s.painter.Arrange(frame) }

func (s studio) still(frame figure.Frame) (*image.RGBA, camera.View) {
	s.tb.Helper()
	picture := image.NewRGBA(image.Rectangle{Max: frame.Size})
	if err := s.painter.Bands(frame, func(band *image.RGBA) error {
		copy(picture.Pix[band.Rect.Min.Y*picture.Stride:], band.Pix)
		return nil
	}); err != nil {
		s.tb.Fatal(err)
	}
	layout := s.layout(frame)
	return picture, layout.View(layout.Fit(frame.Pose))
}

func fullHD() image.Point { return image.Pt(1920, 1080) }

// onSurface is the pixel that shows the 1-1-1 surface at two weights. Its box spans ±10, and TSS 0.25 to 1.25.
func onSurface(view camera.View, w1, w2 float64) image.Point {
	pixel, _ := view.Project(mgl32.Vec3{float32(w1 / 10), float32(w2 / 10), float32(0.9 * (reference.TSS(w1, w2) - 0.25))})
	return image.Pt(int(pixel[0]), int(pixel[1]))
}

func gapAt(picture image.Image, at image.Point, want color.Color) int {
	return fixture.Gap(picture.At(at.X, at.Y), want)
}

func TestTheBallIsWhereItsWeightsProject(t *testing.T) {
	s := newStudio(t, fixture.Scene(t, "1-1-1"), heights.Auto)
	for _, row := range reference.GradientDescent(t).Rows[3:] {
		frame := s.Opening(fullHD())
		frame.Step = 0
		before, _ := s.still(frame)
		frame.Step = row[0]
		picture, view := s.still(frame)

		// The ball's outline is a ring about the point. The trail crosses it in one place.
		centre, onRing := onSurface(view, row[1], row[2]), 0
		for _, side := range []image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			ring := min(gapAt(picture, centre.Add(side.Mul(14)), theme.PathOutline()), gapAt(picture, centre.Add(side.Mul(15)), theme.PathOutline()))
			inside := centre.Add(side.Mul(9))
			if ring < 50 && gapAt(picture, inside, theme.Path(0)) < 70 && gapAt(before, inside, theme.Path(0)) > 100 {
				onRing++
			}
		}
		if onRing != 4 {
			t.Errorf("step %v: %d of 4 sides of a ball are around %v", row[0], onRing, centre)
		}
	}
}

func TestAPathIsSolidInFrontAndDashedBehindAHill(t *testing.T) {
	s := newStudio(t, fixture.Scene(t, "1-1-1"), heights.Auto)
	frame := s.Opening(fullHD())
	picture, view := s.still(frame)
	for _, point := range s.Landscape.Paths[0].Points[2:100] {
		if at := onSurface(view, point.X, point.Y); gapAt(picture, at, theme.Path(0)) > 10 {
			t.Fatalf("the path at %v shows as %v", point, picture.At(at.X, at.Y))
		}
	}

	// Seen from −w2, the plateau at w2 < 0 stands before the shallow valley.
	frame.Pose = camera.Pose{Azimuth: 270, Elevation: 28}
	picture, view = s.still(frame)
	frame.Step = 0
	bare, _ := s.still(frame)
	for _, opacity := range []float32{0.7, 0.1} { // of a dash, and of a gap
		found := false
		for _, point := range s.Landscape.Paths[0].Points[100:] {
			at := onSurface(view, point.X, point.Y)
			want := theme.Mix(color.NRGBA(bare.RGBAAt(at.X, at.Y)), theme.Path(0), opacity)
			found = found || gapAt(picture, at, want) <= 3
		}
		if !found {
			t.Errorf("the hidden path nowhere has an opacity of %v", opacity)
		}
	}
}

func TestEveryBackendPaintsPlateausInTheirViridisColours(t *testing.T) {
	for _, backend := range []heights.Backend{heights.Auto, heights.Fragment, heights.CPU} {
		t.Run(string(backend), func(t *testing.T) {
			s := newStudio(t, fixture.Scene(t, "1-1-1"), backend)
			picture, view := s.still(s.Opening(fullHD()))
			// Matplotlib's viridis at 0, 0.75 and 1.
			for weights, want := range map[[2]float64]color.NRGBA{
				{-9, -9}: {68, 1, 84, 255}, {7, -9}: {94, 201, 98, 255}, {-9, 9.7}: {248, 230, 33, 255},
			} {
				if at := onSurface(view, weights[0], weights[1]); gapAt(picture, at, want) > 9 {
					t.Errorf("the surface at %v is %v, want %v", weights, picture.At(at.X, at.Y), want)
				}
			}
		})
	}
}

func TestTheOutlineIsSmoothEvenInADraft(t *testing.T) {
	s := newStudio(t, fixture.Scene(t, "1-1-1"), heights.Auto)
	blended := func(draft bool) (columns int) {
		frame := s.Opening(fullHD())
		frame.Draft = draft
		picture, view := s.still(frame)
		// Along this stretch of the near edge, dark surface meets the pale floor.
		for w2 := 0.0; w2 < 2; w2 += 0.02 {
			edge := onSurface(view, -10, w2)
			if slices.ContainsFunc([]int{-2, -1, 0, 1, 2}, func(dy int) bool {
				red := picture.RGBAAt(edge.X, edge.Y+dy).R
				return red > 80 && red < 230
			}) {
				columns++
			}
		}
		return columns
	}
	if saved, draft := blended(false), blended(true); saved < 80 || draft < 80 {
		t.Errorf("of 100 columns, %d are blended in a saved picture and %d in a draft", saved, draft)
	}
}

func TestACachedSurfaceGivesTheSamePictureAsAFreshOne(t *testing.T) {
	s := newStudio(t, fixture.Scene(t, "1-1-1"), heights.Auto)
	frame := s.Opening(image.Pt(640, 360))
	target, err := render.NewTarget(frame.Size, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer target.Release()
	for _, change := range []func(){
		func() { frame.Step = 10 },
		func() { frame.Pose.Azimuth += 40 },
		func() { s.Scene.Picture.Theme = scene.ThemeDark },
		func() { s.Scene.Paths = s.Scene.Paths[1:]; s.adopt(s.Scene) },
		func() { s.adopt(fixture.Set(t, s.Scene, map[string]float64{"b2": 2})) },
		func() { s.adopt(fixture.Scene(t, "xor")) },
		func() { frame.Step = 80.5 },
	} {
		s.draw(frame, target)
		change()
		s.draw(frame, target)
		cached := image.NewRGBA(image.Rectangle{Max: frame.Size})
		target.Read(cached, image.Point{})
		s.still(s.Opening(image.Pt(64, 36))) // which drops the cache
		if fresh, _ := s.still(frame); !slices.Equal(cached.Pix, fresh.Pix) {
			t.Errorf("%d pixels differ", fixture.Changed(cached, fresh, fresh.Rect))
		}
	}
}

func (s studio) adopt(edited loaded.Scene) {
	s.tb.Helper()
	if err := s.Adopt(figure.Prepare(edited, s.Prepared, false)); err != nil {
		s.tb.Fatal(err)
	}
}

func (s studio) draw(frame figure.Frame, target *render.Target) {
	s.tb.Helper()
	s.painter.Begin(frame)
	defer s.painter.Canvas.End()
	if err := s.painter.Draw(frame, target); err != nil {
		s.tb.Fatal(err)
	}
}

func TestOddScenesAndSizesDrawWithoutError(t *testing.T) {
	for name, edit := range map[string]func(*loaded.Scene){
		"no paths":     func(s *loaded.Scene) { s.Paths = nil },
		"no steps":     func(s *loaded.Scene) { s.Training.Steps = 0 },
		"many paths":   func(s *loaded.Scene) { s.Paths = slices.Repeat(s.Paths, 33) },
		"far start":    func(s *loaded.Scene) { s.Paths[0].Start = []float64{1e15, -1e15} },
		"flat":         func(s *loaded.Scene) { s.Surface.Y.Range = []float64{1e3, 2e3}; s.Surface.X.Range = []float64{1, 2} },
		"coarse":       func(s *loaded.Scene) { s.Surface.Grid = []int{2, 2} },
		"diverging":    func(s *loaded.Scene) { s.Network.Layers[1].Activation, s.Training.Rate = "linear", new(50.0) },
		"race":         func(s *loaded.Scene) { *s = racing(*s) },
		"empty race":   func(s *loaded.Scene) { s.Paths, s.Picture.Panel = nil, scene.PanelDescent },
		"printf title": func(s *loaded.Scene) { s.Title = "%s%n##x" },
	} {
		t.Run(name, func(t *testing.T) {
			edited := fixture.Scene(t, "1-1-1")
			edited.Picture.Panel = scene.PanelCycle
			edit(&edited)
			s := newStudio(t, edited, heights.CPU)
			for _, size := range []image.Point{{1, 1}, {900, 3}, {5, 700}, {320, 200}} {
				frame := s.Opening(size)
				frame.Draft, frame.Controls = true, size.X == 1
				if picture, _ := s.still(frame); !picture.Opaque() {
					t.Errorf("at %v the picture has holes", size)
				}
			}
		})
	}
}
