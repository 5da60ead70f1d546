package figure_test

import (
	"image"
	"image/color"
	"image/draw"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/figure"
	"errorscape/internal/scene"
	"errorscape/internal/source/heights"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
)

func TestTilesLeaveNoSeams(t *testing.T) {
	for _, name := range []string{"1-1-1", "rastrigin"} {
		t.Run(name, func(t *testing.T) {
			edited := fixture.Scene(t, name)
			edited.Picture.Panel, edited.Picture.Field, edited.Camera.Zoom = scene.PanelDescent, true, 1.5
			s := newStudio(t, edited, heights.Auto)
			frame := s.Opening(image.Pt(3841, 2160))
			whole, _ := s.still(frame)
			s.Driver.MaxSize = 3000
			tiled, _ := s.still(frame)
			// A tile's own projection rounds differently, which tips a few samples of an edge. A seam would tip a whole line.
			for _, seam := range []image.Rectangle{image.Rect(2040, 0, 2056, 2160), image.Rect(0, 1016, 3841, 1032), image.Rect(0, 2040, 3841, 2056)} {
				if changed := fixture.Changed(whole, tiled, seam); changed > 12 {
					t.Errorf("%d pixels differ along %v", changed, seam)
				}
			}
			if changed := fixture.Changed(whole, tiled, whole.Rect); changed > 1000 {
				t.Errorf("%d pixels differ in all", changed)
			}
		})
	}
}

func TestTextHasTheSamePlacesAtEverySize(t *testing.T) {
	edited := fixture.Scene(t, "4-2-1")
	edited.Picture.Panel, edited.Picture.Caption = scene.PanelCycle, strings.Repeat("A caption that has to be broken into lines. ", 3)
	s := newStudio(t, edited, heights.Auto)
	for _, shape := range []image.Point{{640, 360}, {480, 360}, {400, 400}, {360, 640}} {
		for step := 0; step < len(s.Lesson().Plan); step += 6 {
			small, large := s.Opening(shape.Mul(2)), s.Opening(shape.Mul(5))
			small.LessonStep, large.LessonStep = step, step
			texts, places := s.words(small)
			largeTexts, largePlaces := s.words(large)
			if !slices.Equal(texts, largeTexts) {
				t.Fatalf("%v, step %d: the small picture says\n%q\nand the large one\n%q", shape, step, texts, largeTexts)
			}
			for i, place := range places {
				if gap := largePlaces[i].Max.Mul(0.4).Sub(place.Max).Len(); gap > 1.6 {
					t.Fatalf("%v, step %d: %q is %v pixels away in the large picture", shape, step, texts[i], gap)
				}
			}
		}
	}
}

func TestATransparentPictureOverItsGroundIsTheOpaqueOne(t *testing.T) {
	for _, look := range []string{scene.ThemeLight, scene.ThemeDark} {
		t.Run(look, func(t *testing.T) {
			edited := fixture.Scene(t, "1-1-1")
			edited.Picture.Theme, edited.Picture.Hide = look, []string{scene.PartWalls, scene.PartContours}
			s := newStudio(t, edited, heights.Auto)
			frame := s.Opening(image.Pt(1280, 720))
			opaque, _ := s.still(frame)
			frame.Transparent = true
			bare, _ := s.still(frame)
			if corner, title := bare.RGBAAt(1279, 719), bare.RGBAAt(18, 20); corner.A != 0 || title.A != 0 {
				t.Errorf("the corner is %v, and beside the title it is %v", corner, title)
			}
			slide := image.NewRGBA(bare.Rect)
			draw.Draw(slide, slide.Rect, image.NewUniform(s.Theme().Background), image.Point{}, draw.Src)
			draw.Draw(slide, slide.Rect, bare, image.Point{}, draw.Over)
			for i := range slide.Pix {
				if gap := int(slide.Pix[i]) - int(opaque.Pix[i]); gap < -16 || gap > 16 { // the legend's rules are a tint in place of a grey
					t.Fatalf("byte %d is %d, want %d", i, slide.Pix[i], opaque.Pix[i])
				}
			}
			// No edge may have a fringe of the ground's colour: along a plateau's far rim, a part-covered pixel is as green as the surface.
			_, view := s.still(frame)
			partly := 0
			for w2 := 7.0; w2 < 9; w2 += 0.02 {
				for dy := -2; dy <= 2; dy++ {
					edge := onSurface(view, 10, w2)
					if c := color.NRGBAModel.Convert(bare.At(edge.X, edge.Y+dy)).(color.NRGBA); c.A >= 16 && c.A < 255 { // fewer premultiplied levels hold no hue
						if partly++; fixture.Gap(color.NRGBA{c.R, c.G, c.B, 255}, color.NRGBA{94, 201, 98, 255}) > 40 {
							t.Fatalf("the green plateau's rim is %v", c)
						}
					}
				}
			}
			if partly < 50 {
				t.Errorf("only %d pixels of the rim are soft", partly)
			}
		})
	}
}

func TestEachPartCanBeHidden(t *testing.T) {
	s := newStudio(t, fixture.Scene(t, "1-1-1"), heights.Auto)
	frame := s.Opening(image.Pt(960, 540))
	said := func(part string) bool {
		texts, _ := s.words(frame)
		return strings.Contains(strings.Join(texts, "|"), part)
	}
	before, _ := s.still(frame)
	for _, c := range [][2]string{
		{scene.PartTitle, "1-1-1"}, {scene.PartNotes, "Gradient descent"}, {scene.PartLegend, "at step"}, {scene.PartAxes, "−10"},
		{scene.PartColourBar, "TSS"}, {scene.PartPaths, "3"}, {scene.PartWalls}, {scene.PartContours},
	} {
		was := said(c[1])
		s.Scene.Picture = s.Scene.Picture.Showing(c[0], false)
		after, _ := s.still(frame)
		if c[1] != "" && (!was || said(c[1])) || fixture.Changed(before, after, after.Rect) < 300 {
			t.Errorf("hiding the %s did not take it out", c[0])
		}
		before = after
	}
}

func TestAHeldBackLossIsNotInTheLegend(t *testing.T) {
	s := newStudio(t, fixture.Scene(t, "4-2-1"), heights.Auto)
	for _, held := range []bool{false, true} {
		asked := s.Scene
		asked.Picture.Panel, asked.Lesson.HoldBack = scene.PanelCycle, held
		s.adopt(asked)
		if texts, _ := s.words(s.Opening(fullHD())); slices.Contains(texts, "0.9644") == held {
			t.Errorf("with results held back %v, the picture says %q", held, texts)
		}
	}
}

func TestACameraLooksAtItsTargetAndCanBeWrittenDown(t *testing.T) {
	s := newStudio(t, fixture.Scene(t, "1-1-1"), heights.Auto)
	for _, size := range shapes() {
		frame := s.Opening(size)
		layout := s.layout(frame)
		scale := func(c scene.Camera) (camera.View, float64) {
			view := layout.View(s.Aimed(layout, frame.Looking(c)))
			return view, float64(view.Focal() / view.Distance)
		}
		_, whole := scale(scene.Camera{Azimuth: 100, Elevation: 30})
		view, zoomed := scale(scene.Camera{Azimuth: 100, Elevation: 30, Aim: scene.Aim{Target: []float64{4, -2}, Zoom: 3, Lens: 0.5}})
		at := onSurface(view, 4, -2)
		reference.Close(t, "the target's pixel", []float64{float64(at.X), float64(at.Y)}, []float64{float64(view.Centre()[0]), float64(view.Centre()[1])}, 1.01)
		moved := view.Crop(mgl32.Vec2{30, -20}, view.Size)
		if again, _ := scale(s.CameraOf(layout, moved, 5)); !onSurface(again, -9, 9).Sub(onSurface(moved, -9, 9)).In(image.Rect(-1, -1, 2, 2)) {
			t.Errorf("an off-centre view has a corner at %v, and at %v once it is written down", onSurface(moved, -9, 9), onSurface(again, -9, 9))
		}
		back := s.CameraOf(layout, view, 4)
		reference.Close(t, "zoom, and the camera written down", append([]float64{zoomed / whole, back.Azimuth, back.Elevation, back.Zoom, back.Lens}, back.Target...),
			[]float64{3, 100, 30, 3, 0.5, 4, -2, reference.TSS(4, -2) - 0.25}, 1e-3)
	}
}

func TestTheShippedTourLastsAMinuteAndIsTidyAndTrue(t *testing.T) {
	whole := fixture.Scene(t, "1-1-1")
	s, seconds, claims := newStudio(t, whole, heights.Auto), 0.0, 0
	for _, stop := range whole.Tour {
		if err := figure.NewStager(s.Figure).Stage(whole.At(stop)); err != nil {
			t.Fatal(err)
		}
		for _, size := range shapes() {
			texts, _ := s.words(s.Opening(size))
			for _, label := range stop.Labels {
				if !slices.Contains(texts, label.Text) {
					t.Errorf("at %v there is no label %q", size, label.Text)
				}
			}
			if !strings.Contains(strings.Join(texts, " "), stop.Caption) {
				t.Errorf("at %v there is no caption %q", size, stop.Caption)
			}
		}
		for _, label := range stop.Labels {
			if claimed, err := strconv.ParseFloat(label.Text[strings.LastIndex(label.Text, " ")+1:], 64); err == nil {
				claims++
				reference.Close(t, label.Text, []float64{reference.TSS(label.At[0], label.At[1])}, []float64{claimed}, 0.025)
			}
		}
		seconds += figure.StopSeconds(stop)
	}
	if seconds != 60 || claims != 6 {
		t.Errorf("the tour takes %v seconds, and labels %d heights", seconds, claims)
	}
}

func TestAFlightIsSmoothAndEndsExactly(t *testing.T) {
	s := newStudio(t, fixture.Scene(t, "1-1-1"), heights.Auto)
	frame := s.Opening(fullHD())
	layout := s.layout(frame)
	from, to := layout.View(layout.Fit(camera.Pose{Azimuth: 350, Elevation: 20})), layout.View(layout.Fit(camera.Pose{Azimuth: 20, Elevation: 60}))
	flight := s.NewFlight(from, 0, scene.Stop{Seconds: 5}, 60)
	before, stride, last := onSurface(from, 10, 10), image.Point{}, 0.0
	for i := range 151 {
		pose, _ := flight.Pose(to, float64(i)/30)
		step, _ := flight.Step(float64(i) / 30)
		at := onSurface(layout.View(pose), 10, 10)
		if jerk := at.Sub(before).Sub(stride); !jerk.In(image.Rect(-3, -3, 4, 4)) || step < last {
			t.Fatalf("at frame %d a corner jerks by %v, and the balls go from %v to %v", i, jerk, last, step)
		}
		before, stride, last = at, at.Sub(before), step
	}
	if before != onSurface(to, 10, 10) || last != 60 {
		t.Errorf("the flight ends at %v and step %v", before, last)
	}
}
