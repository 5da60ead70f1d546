package vector_test

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/export/vector"
	"errorscape/internal/tests/fixture"
)

// cssDPI makes a browser's pixels those of the list.
const cssDPI = 96

func opaque(r, g, b uint8) color.NRGBA { return color.NRGBA{r, g, b, 255} }

// saved writes a page in both formats. The SVG's text can fall back on no installed font that looks like its own.
func saved(t *testing.T, page vector.Page, info vector.Info) (pdfPath, svgPath string) {
	t.Helper()
	var pdf, svg bytes.Buffer
	err := cmp.Or(vector.WritePDF(&pdf, page, info), vector.WriteSVG(&svg, page, info))
	alone := regexp.MustCompile(`, &#39;[^&]*&#39;, [a-z-]+"`).ReplaceAll(svg.Bytes(), []byte(`, monospace"`))
	pdfPath, svgPath = filepath.Join(t.TempDir(), "a.pdf"), filepath.Join(t.TempDir(), "a.svg")
	if err := cmp.Or(err, os.WriteFile(pdfPath, pdf.Bytes(), 0o600), os.WriteFile(svgPath, alone, 0o600)); err != nil {
		t.Fatal(err)
	}
	return pdfPath, svgPath
}

func viewed(t *testing.T, page vector.Page) map[string]image.Image {
	t.Helper()
	pdf, svg := saved(t, page, vector.Info{})
	return map[string]image.Image{
		"Poppler": fixture.Poppler(t, pdf, page.Size), "Chromium": fixture.Chromium(t, svg, page.Size),
	}
}

// sample is some operations within a square of 100 pixels, and the colours that they give to some points of it.
type sample struct {
	list draw.List
	want map[image.Point]color.NRGBA
}

func samples() map[string]sample {
	red, blue, white, pink := opaque(255, 0, 0), opaque(0, 0, 255), opaque(255, 255, 255), opaque(255, 127, 127)
	box := func(x, y, w, h float32) draw.Op {
		return draw.Fill{Shape: draw.RoundedRect{Rect: draw.XYWH(x, y, w, h)}, Paint: red}
	}
	square := func(from, to float32) draw.Contour {
		return draw.Contour{Points: []mgl32.Vec2{{from, from}, {to, from}, {to, to}, {from, to}}}
	}
	band := func(x float32, first, last color.NRGBA) draw.Op {
		return draw.LinearGradient{
			Rect: draw.XYWH(x, 0, 50, 50), From: mgl32.Vec2{x, 0}, To: mgl32.Vec2{x + 50, 0}, First: first, Last: last,
		}
	}
	circle := func(x, radius float32, paint color.NRGBA) draw.Circle {
		return draw.Circle{Centre: mgl32.Vec2{x, 50}, Radius: radius, Paint: paint}
	}
	pixels := image.NewRGBA(image.Rect(0, 0, 120, 120))
	for i := range 120 * 60 {
		pixels.SetRGBA(i%60, i/60, color.RGBA{128, 0, 0, 128})
		pixels.SetRGBA(60+i%60, i/120, color.RGBA{0, 0, 255, 255})
	}
	part := pixels.SubImage(image.Rect(10, 10, 110, 110)).(*image.RGBA)
	unseen, nan := color.NRGBA{R: 255}, float32(math.NaN())
	type colours = map[image.Point]color.NRGBA
	return map[string]sample{
		"rounded": {draw.List{
			draw.Fill{Shape: draw.RoundedRect{Rect: draw.XYWH(0, 0, 90, 90), Radius: 40}, Paint: red},
		},
			colours{{9, 9}: white, {14, 14}: red, {45, 2}: red, {80, 80}: white, {75, 75}: red}},
		"even-odd": {draw.List{draw.Fill{Shape: draw.Path{square(0, 90), square(30, 60)}, Paint: red}},
			colours{{15, 15}: red, {45, 45}: white}},
		"dashes": {draw.List{
			draw.Stroke{Shape: draw.Polyline{{0, 20}, {100, 20}}, Paint: red, Width: 12, RoundCaps: true,
				Dashes: []float32{20, 30}, DashOffset: -10},
			draw.Stroke{Shape: draw.Polyline{{10, 70}, {90, 70}}, Paint: blue, Width: 12},
		}, colours{{1, 20}: white, {6, 20}: red, {33, 20}: red, {45, 20}: white, {45, 70}: blue, {6, 70}: white}},
		"clip": {draw.List{
			draw.Clip{Rect: draw.XYWH(0, 0, 50, 50), List: draw.List{box(0, 0, 90, 90)}}, box(70, 70, 20, 20),
		},
			colours{{40, 40}: red, {60, 40}: white, {80, 80}: red}},
		"turn": {draw.List{draw.Transform{
			Motion: draw.Motion{Origin: mgl32.Vec2{50, 10}, Direction: mgl32.Vec2{0, 1}},
			List:   draw.List{box(0, 0, 80, 20)},
		}}, colours{{40, 80}: red, {60, 20}: white}},
		"fade": {draw.List{
			draw.Fade{Opacity: 0.5, List: draw.List{box(0, 0, 60, 60), box(40, 40, 50, 50)}}, box(0, 80, 9, 9),
		},
			colours{{20, 20}: pink, {50, 50}: opaque(255, 63, 63), {4, 84}: red}},
		"bands": {draw.List{band(0, red, blue), band(50, blue, white)},
			colours{{24, 25}: opaque(130, 0, 125), {74, 25}: opaque(125, 125, 255), {50, 75}: white}},
		"veil": {draw.List{band(0, red, unseen), box(60, 0, 30, 30)}, colours{{24, 25}: pink, {70, 20}: red}},
		"ball": {draw.List{draw.RadialGradient{Outer: circle(50, 45, blue), Inner: circle(40, 15, red)}},
			colours{{30, 50}: red, {74, 50}: opaque(130, 0, 125), {8, 8}: white}},
		"glow": {draw.List{draw.RadialGradient{Outer: circle(50, 50, unseen), Inner: circle(50, 0, red)}},
			colours{{74, 50}: pink, {5, 5}: white}},
		"image": {draw.List{draw.Image{Rect: draw.XYWH(0, 0, 100, 100), Pixels: part}},
			colours{{45, 80}: pink, {55, 45}: blue, {55, 55}: white}},
		"faded image": {draw.List{
			draw.Fade{Opacity: 0.5, List: draw.List{draw.Image{Rect: draw.XYWH(0, 0, 50, 50), Pixels: part}}},
		},
			colours{{40, 10}: opaque(127, 127, 255), {60, 10}: white}},
		"not finite": {draw.List{
			box(nan, 0, 50, 50),
			draw.Stroke{Shape: draw.Polyline{{0, 50}, {30, 50}, {nan, 0}, {70, 50}, {99, 50}}, Paint: red, Width: 8},
		}, colours{{15, 50}: red, {50, 50}: white, {85, 50}: red, {20, 20}: white}},
	}
}

func TestViewersPaintEachOperation(t *testing.T) {
	t.Parallel()
	page := vector.Page{Size: image.Pt(100*len(samples()), 100), DPI: cssDPI}
	left := map[string]int{}
	for name, s := range samples() {
		left[name] = 100 * len(page.List)
		place := draw.Motion{Origin: mgl32.Vec2{float32(left[name]), 0}, Direction: mgl32.Vec2{1, 0}}
		page.List = append(page.List, draw.Transform{Motion: place, List: s.list})
	}
	for viewer, picture := range viewed(t, page) {
		for name, s := range samples() {
			for at, want := range s.want {
				if got := picture.At(left[name]+at.X, at.Y); fixture.Gap(got, want) > 6 {
					t.Errorf("%s paints %s at %v in %v, want %v", viewer, name, at, got, want)
				}
			}
		}
	}
}

// noise is an image in which each channel varies over so many levels.
func noise(side, levels int) *image.RGBA {
	pixels := image.NewRGBA(image.Rect(0, 0, side, side))
	random := rand.New(rand.NewPCG(1, 2))
	for i := range pixels.Pix {
		pixels.Pix[i] = 255
		if i%4 != 3 {
			pixels.Pix[i] -= uint8(random.IntN(levels))
		}
	}
	return pixels
}

func pageOf(pixels *image.RGBA) vector.Page {
	side := float32(pixels.Rect.Dx())
	list := draw.List{draw.Image{Rect: draw.XYWH(0, 0, side, side), Pixels: pixels}}
	return vector.Page{Size: pixels.Rect.Size(), DPI: cssDPI, List: list}
}

func TestAnImageIsExactUnlessItIsTooLargeAndThenClose(t *testing.T) {
	t.Parallel()
	for side, tolerance := range map[int]int{100: 0, 700: 3} {
		pixels := noise(side, 32)
		pdf, _ := saved(t, pageOf(pixels), vector.Info{})
		stem := filepath.Join(t.TempDir(), "image")
		fixture.Viewer(t, "pdfimages", pdf, stem)
		file, err := os.ReadFile(stem + "-000.ppm")
		if err != nil {
			t.Fatal(err)
		}
		worst := 0
		for i, level := range file[len(file)-3*side*side:] {
			worst = max(worst, fixture.Gap(color.Gray{level}, color.Gray{pixels.Pix[i+i/3]}))
		}
		if about, _ := os.Stat(pdf); worst > tolerance || about.Size() > 800_000 {
			t.Errorf("%d pixels a side take %d bytes, and are out by %d", side, about.Size(), worst)
		}
	}
}

func TestPagesShareTheirImagesAndFonts(t *testing.T) {
	t.Parallel()
	var file bytes.Buffer
	document := vector.NewPDF(vector.Info{})
	fonts := draw.BuiltinFonts()
	for _, words := range []string{"first", "second", "third"} {
		page := pageOf(noise(100, 256))
		line := fonts.Shape(draw.Font{Size: 12}, words)
		page.List = append(page.List, draw.Text{Line: line, At: mgl32.Vec2{5, 50}, Paint: opaque(0, 0, 0)})
		page.Inches = [2]float64{1.04, 1.04}
		document.Add(page)
	}
	path := filepath.Join(t.TempDir(), "deck.pdf")
	if err := cmp.Or(document.Write(&file), os.WriteFile(path, file.Bytes(), 0o600)); err != nil {
		t.Fatal(err)
	}
	got := strings.Fields(fixture.Viewer(t, "pdftotext", path, "-"))
	if strings.Join(got, " ") != "first second third" {
		t.Errorf("the pages say %q", got)
	}
	if about := fixture.Viewer(t, "pdfinfo", path); !strings.Contains(about, "74.88 x 74.88 pts") {
		t.Errorf("the pages are not 1.04 inches:\n%s", about)
	}
	const oneImage = 100 * 100 * 3
	if file.Len() > 1.5*oneImage || strings.Count(fixture.Viewer(t, "pdffonts", path), "DejaVu") != 1 {
		t.Errorf("the file has %d bytes, or more than one font", file.Len())
	}
}
