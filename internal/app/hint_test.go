package app_test

import (
	"slices"
	"strings"
	"testing"

	"errorscape/internal/app"
	"errorscape/internal/draw"
	"errorscape/internal/picture"
	"errorscape/internal/source"
)

const hintWords = "Take the tour"

func TestTheHintGoesForGoodOnceItIsUsedOrDismissed(t *testing.T) {
	for name, use := range map[string]func(d window){
		"flying":     func(d window) { d.Press("w") },
		"its ride":   func(d window) { d.Click("hint/ride") },
		"its tour":   func(d window) { d.Click("hint/present") },
		"F5":         func(d window) { d.Press("f5", "escape") },
		"its cross":  func(d window) { d.Click("hint/dismiss") },
		"its search": func(d window) { d.Click("hint/help") },
		"Esc":        func(d window) { d.Press("escape") },
	} {
		t.Run(name, func(t *testing.T) {
			setStateFolder(t, t.TempDir())
			d := open(t, "1-1-1", atStep(3))
			d.Press("n", "z", "w", "escape", "escape") // none of which uses it
			d.Expect("Fly with W A S D")
			d.Expect(hintWords)
			use(d)
			expect(t, "shown afterwards", d.has("hint/dismiss"), false)
			expect(t, "shown in the next window", open(t, "1-1-1", atStep(3)).has("hint/dismiss"), false)
		})
	}
}

func TestTheHintIsInNoPictureAndNoPresentation(t *testing.T) {
	setStateFolder(t, t.TempDir())
	var saved []*picture.Picture
	d := open(t, "1-1-1", atStep(3), func(c *app.Config) {
		c.OpenExportDevice = blankDevice(source.CPUSampler{}, func(p *picture.Picture) { saved = append(saved, p) })
	})
	d.Press("p")
	d.Expect(hintWords)
	hinted := slices.ContainsFunc(saved[0].Overlay.Texts(), func(text draw.PlacedText) bool {
		return strings.Contains(text.Text, hintWords)
	})
	expect(t, "in the screenshot", hinted, false)

	presenting := open(t, "1-1-1", atStep(3), func(c *app.Config) { c.Presenting = true })
	presenting.Press("h")
	expect(t, "in a presentation", presenting.Shows(hintWords), false)

	untoured := open(t, "bowl", atStep(3))
	expect(t, "shown for a scene with no tour", untoured.has("hint/dismiss"), true)
	expect(t, "its tour", untoured.Shows(hintWords), false)
}
