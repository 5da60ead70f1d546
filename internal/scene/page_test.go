package scene

import (
	"image"
	"math"
	"strings"
	"testing"
)

func TestAPageIsReadAsPeopleTypeIt(t *testing.T) {
	for text, want := range map[string]PageSize{
		"3.25inx2.5in": {3.25, 2.5}, "3.25x2.5in": {3.25, 2.5}, "234ptx180pt": {3.25, 2.5},
		"12.7cmx2.54cm": {5, 1}, "12.7 cm × 2.54 CM": {5, 1}, "127x25.4mm": {5, 1}, "5inX25.4mm": {5, 1},
	} {
		got, err := ParsePage(text)
		if err != nil || math.Abs(got.Width-want.Width)+math.Abs(got.Height-want.Height) > 1e-12 {
			t.Errorf("%q is %v, %v; want %v", text, got, err, want)
		}
	}
	for text, cause := range map[string]string{
		"8cm": "a width and a height", "8cmx6": "a width and a height", "8x6": "a width and a height",
		"8ftx6ft": "cm, mm, in or pt", "8x6x4cm": "a width and a height", "infinxnanin": "a width and a height",
		"-8x6cm": "from 1 to 100 inches", "8x0.5cm": "from 1 to 100 inches", "1e9x3in": "from 1 to 100 inches",
	} {
		if _, err := ParsePage(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q gives %v; want an error with %q", text, err, cause)
		}
	}
}

func TestAPictureKnowsHowLargeItIs(t *testing.T) {
	for _, c := range []struct {
		picture Picture
		pixels  image.Point
		page    PageSize
		dpi     float64
	}{
		{Picture{Page: "8x6cm"}, image.Pt(945, 709), PageSize{8 / 2.54, 6 / 2.54}, 300},
		{Picture{Page: "3.25x2.5in", DPI: 600}, image.Pt(1950, 1500), PageSize{3.25, 2.5}, 600},
		{Picture{Size: []int{1920, 1080}}, image.Pt(1920, 1080), PageSize{40.0 / 3, 7.5}, 144},
		{Picture{Size: []int{900, 600}, DPI: 300}, image.Pt(900, 600), PageSize{3, 2}, 300},
	} {
		pixels := c.picture.SizeOr(image.Point{})
		page, dpi := c.picture.PageOf(pixels)
		if off := math.Abs(page.Width-c.page.Width) + math.Abs(page.Height-c.page.Height); off > 1e-12 ||
			pixels != c.pixels || dpi != c.dpi {
			t.Errorf("%+v is %v pixels and %v inches at %v dpi", c.picture, pixels, page, dpi)
		}
	}
}

func TestAPageIsHeldToTheLimitOfPixels(t *testing.T) {
	err := Picture{Page: "60x40in"}.CheckPage()
	if err == nil || !strings.Contains(err.Error(), "18000x12000") {
		t.Errorf("a poster at 300 dpi gives %v", err)
	}
	if err := (Picture{Page: "60x40in", DPI: 150}).CheckPage(); err != nil {
		t.Error(err)
	}
}
