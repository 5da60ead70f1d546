package figure_test

import (
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/canvas"
	"errorscape/internal/figure"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/source/heights"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
)

// words draws a frame, and returns every piece of text in it and where it is.
func (s studio) words(frame figure.Frame) (texts []string, places []canvas.Rect) {
	s.painter.Canvas.OnText = func(text string, bounds canvas.Rect) {
		texts, places = append(texts, text), append(places, bounds)
	}
	defer func() { s.painter.Canvas.OnText = nil }()
	frame.Draft = true
	s.still(frame)
	return texts, places
}

func (s studio) checkTidy(frame figure.Frame) {
	s.tb.Helper()
	texts, places := s.words(frame)
	layout := s.layout(frame)
	room := canvas.XYWH(0, 0, float32(frame.Size.X), float32(frame.Size.Y))
	for i, place := range places {
		if !room.Encloses(place) || place.Overlaps(layout.FigureControls) || place.Overlaps(layout.PanelControls) || place.Overlaps(layout.Tabs) {
			s.tb.Fatalf("%+v: %q at %v is cut off", frame, texts[i], place)
		}
		if j := slices.IndexFunc(places[:i], place.Inset(0.5, 0.5).Overlaps); j >= 0 {
			s.tb.Fatalf("%+v: %q overlaps %q", frame, texts[i], texts[j])
		}
	}
}

func withPanel(t *testing.T) loaded.Scene {
	t.Helper()
	s := fixture.Scene(t, "1-1-1")
	s.Picture.Panel = scene.PanelCycle
	return s
}

func shapes() []image.Point {
	return []image.Point{{1280, 720}, {1024, 768}, {800, 800}, {720, 1280}, {1680, 720}}
}

func TestLabelsNeverCollideWhicheverWayTheCameraFaces(t *testing.T) {
	single := fixture.Scene(t, "1-1-1")
	single.Paths = single.Paths[:1] // balls may meet
	s := newStudio(t, single, heights.Auto)
	for azimuth := float32(0); azimuth < 360; azimuth += 22.5 {
		for _, elevation := range []float32{2, 35, 70, 90} {
			frame := s.Opening(image.Pt(960, 540))
			frame.Pose.Azimuth, frame.Pose.Elevation = azimuth, elevation
			s.checkTidy(frame)
		}
	}
}

func TestTheOpeningViewIsWholeAndLargeAtAnyShape(t *testing.T) {
	s := newStudio(t, withPanel(t), heights.Auto)
	for _, s.Scene.Picture.Panel = range []string{scene.PanelNone, scene.PanelCycle} {
		for _, size := range shapes() {
			frame := s.Opening(size)
			s.checkTidy(frame)
			texts, _ := s.words(frame)
			for text, want := range map[string]int{"TSS": 3, "w": 4, "−5": 2, "0.4": 2, "1.2": 2, "4.546": 1, "0.727": 1, "0.4552": 1} {
				if got := len(slices.DeleteFunc(slices.Clone(texts), func(shown string) bool { return shown != text })); got != want {
					t.Errorf("%v with panel %s shows %q %d times, want %d", size, s.Scene.Picture.Panel, text, got, want)
				}
			}

			layout := s.layout(frame)
			box := canvas.Rect{Min: layout.Figure.Max}
			for i := range 8 {
				p, _ := layout.View(layout.Fit(frame.Pose)).Project(mgl32.Vec3{float32(i&1*2 - 1), float32(i&2 - 1), float32(i>>2) * 0.9})
				box = canvas.Rect{Min: mgl32.Vec2{min(box.Min[0], p[0]), min(box.Min[1], p[1])}, Max: mgl32.Vec2{max(box.Max[0], p[0]), max(box.Max[1], p[1])}}
			}
			if !layout.Figure.Encloses(box) || max(box.W()/layout.Figure.W(), box.H()/layout.Figure.H()) < 0.62 {
				t.Errorf("%v with panel %s: the box takes %v of %v", size, s.Scene.Picture.Panel, box, layout.Figure)
			}
		}
	}
}

func TestThePanelShowsEveryFigureOfTheWorkedExample(t *testing.T) {
	s := newStudio(t, withPanel(t), heights.Auto)
	frame := s.Opening(image.Pt(1280, 720))
	panel, phases := s.layout(frame).Panel, make([]string, 6)
	for frame.LessonStep = range s.Lesson().Plan {
		texts, places := s.words(frame)
		for i := range texts {
			if panel.Encloses(places[i]) {
				phases[s.Lesson().Plan[frame.LessonStep].Phase] += texts[i] + " "
			}
		}
	}
	reference.ShowsWorkedFigures(t, phases)
	if !strings.Contains(phases[0], "A separate 4-2-1 network") {
		t.Errorf("the panel does not set its network apart: %s", phases[0])
	}
}

func TestEveryLessonStepFitsItsPanel(t *testing.T) {
	single := withPanel(t)
	single.Paths = single.Paths[:1] // balls may meet
	s := newStudio(t, single, heights.Auto)
	for i, size := range shapes() {
		frame := s.Opening(size)
		frame.Controls, frame.TextScale = true, []float32{1.4, 1, 0.7}[i%3]
		for _, frame.FullPanel = range []bool{false, true} {
			for frame.LessonStep = range s.Lesson().Plan {
				s.checkTidy(frame)
			}
		}
	}
}

func TestOtherLessonsFitAndStayLegible(t *testing.T) {
	derived := fixture.Scene(t, "1-1-1")
	derived.Paths = derived.Paths[:1]
	derived.Picture.Panel = scene.PanelDerivation
	named := []string{"# inputs =", "inputs =", "# outcomes =", "outcomes =", "# units =", "units ="}
	s := newStudio(t, derived, heights.Auto)
	for _, taught := range []loaded.Scene{
		derived, teaching(fixture.Scene(t, "xor")), teaching(fixture.Template(t, "2-2-2", `"layered"`, `"running"`)),
		teaching(fixture.Template(t, "30-20-12", named...)), teaching(fixture.Template(t, "3-2-4-3", append(named, `"half-sse"`, `"cross-entropy"`)...)),
	} {
		taught.Surface.Grid = []int{9, 9}
		s.adopt(taught)
		frame := s.Opening(image.Pt(1280, 720))
		frame.Controls, frame.Cycle = true, 2
		for frame.LessonStep = range s.Lesson().Plan {
			s.checkTidy(frame)
			texts, places := s.words(frame)
			// A cap height of 7.5 pixels is type of 11.5.
			for i, text := range texts {
				if text == "=" && places[i].H() < 7.5 {
					t.Fatalf("%s, step %d: the type is only %v pixels high", taught.Title, frame.LessonStep, places[i].H())
				}
			}
		}
	}
}

func TestUsersTextIsDrawnAsTyped(t *testing.T) {
	edited, names := fixture.AwkwardNames(t)
	s := newStudio(t, teaching(edited), heights.Auto)
	frame := s.Opening(image.Pt(1280, 720))
	var all []string
	for _, frame.LessonStep = range []int{0, 5} {
		texts, _ := s.words(frame)
		all = append(all, texts...)
	}
	for _, name := range names {
		if !strings.Contains(strings.Join(all, " "), name) {
			t.Errorf("%q is not among %q", name, all)
		}
	}
}
