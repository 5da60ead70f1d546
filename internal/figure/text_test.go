package figure_test

import (
	"image"
	"slices"
	"strings"
	"testing"

	"errorscape/internal/figure"
	"errorscape/internal/figure/figuretest"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
)

func count(texts []string, wanted string) (times int) {
	for _, text := range texts {
		if text == wanted {
			times++
		}
	}
	return times
}

// timesWritten counts a name in a frame, wherever its lines break.
func timesWritten(f figuretest.Figure, frame figure.Frame, name string) int {
	unspaced := func(text string) string { return strings.ReplaceAll(text, " ", "") }
	return strings.Count(unspaced(strings.Join(f.Texts(frame), "")), unspaced(name))
}

func TestLabelsNeverCollideWhicheverWayTheCameraFaces(t *testing.T) {
	t.Parallel()
	f := figuretest.New(t, figuretest.WithOnePath(fixture.Scene(t, "1-1-1")))
	for azimuth := float32(0); azimuth < 360; azimuth += 22.5 {
		for _, elevation := range []float32{2, 35, 70, 90} {
			frame := f.Opening(image.Pt(960, 540))
			frame.Pose.Azimuth, frame.Pose.Elevation = azimuth, elevation
			f.CheckTidy(frame)
		}
	}
}

func TestTheOpeningViewIsWholeAndLargeAtAnyShape(t *testing.T) {
	t.Parallel()
	wanted := map[string]int{"TSS": 3, "w": 4, "−5": 2, "0.4": 2, "1.2": 2, "4.546": 1, "0.727": 1, "0.4552": 1}
	s := fixture.Scene(t, "1-1-1")
	for _, panel := range []string{scene.PanelNone, scene.PanelCycle} {
		s.Picture.Panel = panel
		f := figuretest.New(t, s)
		for _, size := range figuretest.Shapes() {
			frame := f.Opening(size)
			f.CheckTidy(frame)
			c := f.Composed(frame)
			texts, _ := figuretest.WordsOf(c)
			for text, want := range wanted {
				if got := count(texts, text); got != want {
					t.Errorf("%v with panel %s shows %q %d times, want %d", size, panel, text, got, want)
				}
			}
			room := c.Layout.Figure
			box, _ := figuretest.BoxOnScreen(c.Picture().Surfaces[0])
			if !room.Encloses(box) || max(box.W()/room.W(), box.H()/room.H()) < 0.62 {
				t.Errorf("%v with panel %s: the box takes %v of %v", size, panel, box, room)
			}
		}
	}
}

func TestTextHasTheSamePlacesAtEverySize(t *testing.T) {
	t.Parallel()
	s := figuretest.Teaching(fixture.Scene(t, "4-2-1"))
	s.Picture.Caption = strings.Repeat("A caption that has to be broken into lines. ", 3)
	f := figuretest.New(t, s)
	for _, shape := range []image.Point{{640, 360}, {480, 360}, {400, 400}, {360, 640}} {
		for step := 0; step < len(f.Panel.Lesson().Plan); step += 6 {
			small, large := f.Opening(shape.Mul(2)), f.Opening(shape.Mul(5))
			small.LessonStep, large.LessonStep = step, step
			texts, places := f.Words(small)
			largeTexts, largePlaces := f.Words(large)
			if !slices.Equal(texts, largeTexts) {
				t.Fatalf("%v, step %d: the small picture says\n%q\nand the large\n%q", shape, step, texts, largeTexts)
			}
			for i, place := range places {
				if gap := largePlaces[i].Max.Mul(0.4).Sub(place.Max).Len(); gap > 1.6 {
					t.Fatalf("%v, step %d: %q is %v pixels away in the large picture", shape, step, texts[i], gap)
				}
			}
		}
	}
}

func TestUsersTextIsDrawnAsTyped(t *testing.T) {
	t.Parallel()
	s, names := fixture.AwkwardNames(t)
	f := figuretest.New(t, figuretest.Teaching(s))
	frame := f.Opening(figuretest.HD())
	var all []string
	for _, step := range []int{0, 5} {
		frame.LessonStep = step
		all = append(all, f.Texts(frame)...)
	}
	for _, name := range names {
		if !strings.Contains(strings.Join(all, " "), name) {
			t.Errorf("%q is not among %q", name, all)
		}
	}
}

func TestALongNameIsWholeWhereverItStands(t *testing.T) {
	t.Parallel()
	const x, y = "First principal direction of the weights in layer three", "encoder_block_7_attention_output_bias"
	s := figuretest.WithOnePath(fixture.Scene(t, "1-1-1"))
	f := figuretest.New(t, s)
	s.Surface.X.Label, s.Surface.Y.Label = x, y
	for _, z := range []string{"Validation loss", "Validation cross-entropy, smoothed over ten epochs (nats)"} {
		s.Surface.Z.Label = z
		// The height is on its axis, the colour bar and the legend, and each name is once more in the panel.
		for panel, more := range map[string]int{scene.PanelNone: 0, scene.PanelDescent: 1} {
			s.Picture.Panel = panel
			f.Show(s)
			for i, size := range figuretest.Shapes() {
				frame := f.Opening(size)
				frame.Pose.Azimuth += 70 * float32(i)
				f.CheckTidy(frame)
				for name, want := range map[string]int{x: 2 + more, y: 2 + more, z: 3 + more} {
					if got := timesWritten(f, frame, name); got < want {
						t.Errorf("%v with panel %s has %q %d times, want %d", size, panel, name, got, want)
					}
				}
			}
		}
	}
}

func TestLongNamesInALessonAndOnAFlagAreWhole(t *testing.T) {
	t.Parallel()
	const title, input = "Whether a loan application is approved, by hand", "Years at the present address"
	const flag = "The saddle between the two valleys, at which the gradient vanishes although the loss is not least"
	s := fixture.Scene(t, "4-2-1")
	s.Title = title
	s.Network.Inputs = []string{input, "b", "c", "d"}
	s.Picture.Labels = []scene.Label{{Text: flag, At: []float64{0, 0}}}
	f := figuretest.New(t, figuretest.Teaching(s))
	frame := f.Opening(figuretest.HD())
	f.CheckTidy(frame)
	for _, name := range []string{title, input, flag} {
		if timesWritten(f, frame, name) == 0 {
			t.Errorf("%q is cut or missing", name)
		}
	}
	if f.Says(frame, "…") {
		t.Errorf("something is cut among %q", f.Texts(frame))
	}
}
