package scene

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"
	"unicode"
)

// The defaults and the limits of a physical size. Type is measured in points, and a page's sides in inches.
const (
	PointsPerInch = 72

	UsualDPI = 300
	LeastDPI = 50
	MostDPI  = 2400

	UsualFontSize    = 8
	SmallestFontSize = 4
	LargestFontSize  = 72

	shortestSide, longestSide = 1, 100
	// slideHeight is that of a slide in PowerPoint, at 16:9 and at 4:3.
	slideHeight = 7.5
)

// PageSize is a physical size in inches.
type PageSize struct{ Width, Height float64 }

// Pixels returns the size of the page's picture at a resolution.
func (p PageSize) Pixels(dpi float64) image.Point {
	return image.Pt(int(math.Round(p.Width*dpi)), int(math.Round(p.Height*dpi)))
}

// ParsePage reads a physical size, such as 8cmx6cm, 8x6cm or "3.25 in × 2.5 in".
func ParsePage(text string) (PageSize, error) {
	text = strings.NewReplacer("×", "x", "*", "x", " ", "").Replace(strings.ToLower(text))
	across, down, _ := strings.Cut(text, "x")
	width, widthUnit := splitUnit(across)
	height, heightUnit := splitUnit(down)
	page := PageSize{width * inchesIn(cmp.Or(widthUnit, heightUnit)), height * inchesIn(heightUnit)}
	const slack = 1e-9 // so that 2.54cm is an inch
	switch {
	case math.IsNaN(page.Width + page.Height):
		return PageSize{}, errors.New("expected a width and a height in cm, mm, in or pt, such as 8cmx6cm")
	case min(page.Width, page.Height) < shortestSide-slack || max(page.Width, page.Height) > longestSide+slack:
		const form = "expected each side from %v to %v inches, which is %v to %v cm"
		return PageSize{}, fmt.Errorf(form, shortestSide, longestSide, 2.54*shortestSide, 2.54*longestSide)
	}
	return page, nil
}

// splitUnit divides a length such as 8cm. The number is NaN if there is none.
func splitUnit(length string) (number float64, unit string) {
	digits := strings.TrimRightFunc(length, unicode.IsLetter)
	number, err := strconv.ParseFloat(digits, 64)
	if err != nil {
		return math.NaN(), ""
	}
	return number, length[len(digits):]
}

// inchesIn is NaN for an unknown unit.
func inchesIn(unit string) float64 {
	switch unit {
	case "in", "inch", "inches":
		return 1
	case "cm":
		return 1 / 2.54
	case "mm":
		return 1 / 25.4
	case "pt":
		return 1.0 / PointsPerInch
	}
	return math.NaN()
}

// PhysicalSize returns the picture's page, unless its size is in pixels.
func (p Picture) PhysicalSize() (page PageSize, has bool) {
	if p.Page == "" {
		return PageSize{}, false
	}
	page, err := ParsePage(p.Page)
	return page, err == nil
}

// HasSize reports whether the picture has a size of its own, in pixels or as a page.
func (p Picture) HasSize() bool { return p.Size != nil || p.Page != "" }

// TickSize is the size of a page's ticks, in points.
func (p Picture) TickSize() float64 { return cmp.Or(p.FontSize, UsualFontSize) }

// WithoutPage is the picture with no physical size, and without what goes with one.
func (p Picture) WithoutPage() Picture {
	if p.Page != "" {
		p.Page, p.DPI, p.FontSize = "", 0, 0
	}
	return p
}

// PageOf returns how large the picture is when it has a size in pixels, and how many of those make an inch.
// One with neither a page nor a dpi of its own is as large as a slide.
func (p Picture) PageOf(size image.Point) (page PageSize, dpi float64) {
	page, physical := p.PhysicalSize()
	switch {
	case physical && size == p.SizeOr(size):
		return page, float64(cmp.Or(p.DPI, UsualDPI))
	case physical:
		dpi = float64(size.X) / page.Width
	default:
		dpi = cmp.Or(float64(p.DPI), float64(min(size.X, size.Y))/slideHeight)
	}
	return PageSize{float64(size.X) / dpi, float64(size.Y) / dpi}, dpi
}

// CheckPage accepts a physical size together with its resolution.
func (p Picture) CheckPage() error {
	size := p.SizeOr(image.Point{})
	switch {
	case p.Page == "":
	case p.Size != nil:
		return errors.New("size and page each give the picture's size; leave one out")
	case max(size.X, size.Y) > MaxSide:
		const form = "%s at %d dpi is %dx%d pixels, and the limit is %d a side; choose a lower dpi"
		return fmt.Errorf(form, p.Page, cmp.Or(p.DPI, UsualDPI), size.X, size.Y, MaxSide)
	}
	return nil
}

// ParsePixels reads a size such as 1920x1080.
func ParsePixels(text string) (size image.Point, ok bool) {
	sides := ParseWholeNumbers(text)
	if CheckSize(sides) != nil {
		return image.Point{}, false
	}
	return image.Pt(sides[0], sides[1]), true
}
