package endtoend_test

import (
	"image"
	"strings"
	"testing"
)

func TestAPNGOfAPageRecordsItsDPIAndOpensAsItWas(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	s.run("render himmelblau --size 8x6cm --dpi 127 --font-size 7 -o page.png")
	page := s.picture("page.png")
	// 127 dpi is 50 pixels to a centimetre, and 5000, or 0x1388, to a metre.
	const resolution = "pHYs\x00\x00\x13\x88\x00\x00\x13\x88\x01"
	if page.Bounds().Max != image.Pt(400, 300) || !strings.Contains(s.read("page.png"), resolution) {
		t.Errorf("the picture is %v, or does not record its dpi", page.Bounds())
	}
	if !samePixels(s.render("page.png"), page) {
		t.Error("it opens as another picture")
	}
	if !samePixels(s.render("page.png --size 320x180"), s.render("himmelblau --size 320x180")) {
		t.Error("a size in pixels does not make it a slide again")
	}
}
