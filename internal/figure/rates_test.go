package figure_test

import (
	"image"
	"slices"
	"testing"

	"errorscape/internal/source/heights"
	"errorscape/internal/tests/fixture"
)

func TestTheLegendTellsEveryRateApart(t *testing.T) {
	// The scene has three starts, and two of the rates agree to four digits.
	s := newStudio(t, fixture.Scene(t, "1-1-1").AtRates([]float64{0.10001, 0.10002, 0.75}), heights.Auto)
	frame := s.Opening(image.Pt(1280, 720))
	texts, _ := s.words(frame)
	for _, rate := range []string{"0.10001", "0.10002", "0.75"} {
		rows := slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return text != rate })
		if len(rows) != 3 {
			t.Errorf("%d rows have the rate %s, want 3: %q", len(rows), rate, texts)
		}
	}
	s.checkTidy(frame)
}
