package figure_test

import (
	"image"
	"strings"
	"testing"

	"errorscape/internal/figure"
	"errorscape/internal/scene"
	"errorscape/internal/source/heights"
	"errorscape/internal/tests/fixture"
)

// timesWritten counts a name in a frame, wherever its lines break.
func (s studio) timesWritten(frame figure.Frame, name string) int {
	texts, _ := s.words(frame)
	unspaced := func(text string) string { return strings.ReplaceAll(text, " ", "") }
	return strings.Count(unspaced(strings.Join(texts, "")), unspaced(name))
}

func TestALongNameIsWholeWhereverItStands(t *testing.T) {
	named := fixture.Scene(t, "1-1-1")
	named.Paths = named.Paths[:1] // balls may meet
	s := newStudio(t, named, heights.Auto)
	x, y, z := &named.Surface.X.Label, &named.Surface.Y.Label, &named.Surface.Z.Label
	*x, *y = "First principal direction of the weights in layer three", "encoder_block_7_attention_output_bias"
	for _, *z = range []string{"Validation loss", "Validation cross-entropy, smoothed over ten epochs (nats)"} {
		// The height is on its axis, the colour bar and the legend, and each name is once more in the panel.
		for panel, more := range map[string]int{scene.PanelNone: 0, scene.PanelDescent: 1} {
			named.Picture.Panel = panel
			s.adopt(named)
			for i, size := range shapes() {
				frame := s.Opening(size)
				frame.Pose.Azimuth += 70 * float32(i)
				s.checkTidy(frame)
				for name, want := range map[string]int{*x: 2 + more, *y: 2 + more, *z: 3 + more} {
					got := s.timesWritten(frame, name)
					if got < want {
						t.Errorf("%v with panel %s has %q %d times, want %d", size, panel, name, got, want)
					}
				}
			}
		}
	}
}

func TestLongNamesInALessonAndOnAFlagAreWhole(t *testing.T) {
	const title, input = "Whether a loan application is approved, by hand", "Years at the present address"
	const flag = "The saddle between the two valleys, at which the gradient vanishes although the loss is not least"
	named := fixture.Scene(t, "4-2-1")
	named.Title, named.Network.Inputs = title, []string{input, "b", "c", "d"}
	named.Picture.Labels = []scene.Label{{Text: flag, At: []float64{0, 0}}}
	s := newStudio(t, teaching(named), heights.Auto)
	frame := s.Opening(image.Pt(1280, 720))
	s.checkTidy(frame)
	for _, name := range []string{title, input, flag} {
		if s.timesWritten(frame, name) == 0 {
			t.Errorf("%q is cut or missing", name)
		}
	}
	texts, _ := s.words(frame)
	if strings.Contains(strings.Join(texts, ""), "…") {
		t.Errorf("something is cut among %q", texts)
	}
}
