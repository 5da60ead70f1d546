package render_test

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"strconv"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/platform/offscreen"
	"errorscape/render"
)

// listPainter replays lists onto transparent ground.
type listPainter struct {
	tb       testing.TB
	fonts    *draw.Fonts
	renderer *render.ListRenderer
}

func newListPainter(tb testing.TB) listPainter {
	tb.Helper()
	release, err := offscreen.Open()
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(release)
	p := listPainter{tb: tb, fonts: draw.BuiltinFonts(), renderer: render.NewListRenderer()}
	tb.Cleanup(p.renderer.Release)
	return p
}

func (p listPainter) paint(part image.Rectangle, record func(*draw.Canvas)) *image.RGBA {
	p.tb.Helper()
	c := draw.NewCanvas(p.fonts)
	record(c)
	target, err := render.NewTarget(part.Size(), 0)
	if err != nil {
		p.tb.Fatal(err)
	}
	defer target.Release()
	target.Clear(color.NRGBA{})
	if err := p.renderer.Draw(c.List(), target, part); err != nil {
		p.tb.Fatal(err)
	}
	pixels := image.NewRGBA(part)
	target.Read(pixels, image.Point{})
	if err := render.Finish(); err != nil {
		p.tb.Fatal(err)
	}
	return pixels
}

func opaqueWhite() color.NRGBA { return color.NRGBA{R: 255, G: 255, B: 255, A: 255} }

// paintedArea counts the pixels that are covered, and those that are covered only in part.
func paintedArea(pixels *image.RGBA) (area float64, partial int) {
	for i := 3; i < len(pixels.Pix); i += 4 {
		area += float64(pixels.Pix[i]) / 255
		if pixels.Pix[i] != 0 && pixels.Pix[i] != 255 {
			partial++
		}
	}
	return area, partial
}

func TestShapesCoverTheirAreas(t *testing.T) {
	p := newListPainter(t)
	white, centre := opaqueWhite(), mgl32.Vec2{50.3, 49.6}
	box := draw.XYWH(10.2, 20.3, 60, 40)
	for name, c := range map[string]struct {
		record func(*draw.Canvas)
		area   float64
		crisp  bool
	}{
		"rectangle": {func(c *draw.Canvas) { c.Fill(box, white, 0) }, 2400, true},
		"rounded":   {func(c *draw.Canvas) { c.Fill(box, white, 15) }, 2400 - (4-math.Pi)*225, false},
		"pill":      {func(c *draw.Canvas) { c.Fill(box, white, 99) }, 800 + math.Pi*400, false},
		"edge":      {func(c *draw.Canvas) { c.Card(box, color.NRGBA{}, white, 0, 3) }, 3 * 2 * (59 + 39), false},
		"disc":      {func(c *draw.Canvas) { c.Disc(centre, 30, white) }, math.Pi * 900, false},
		"ring":      {func(c *draw.Canvas) { c.Ring(centre, 30.5, 4, white) }, 2 * math.Pi * 30 * 4, false},
		"line": {func(c *draw.Canvas) {
			c.Line(white, 2.5, mgl32.Vec2{10, 10}, mgl32.Vec2{10, 10}, mgl32.Vec2{70, 90})
		}, 250, false},
		"hairline": {func(c *draw.Canvas) { c.Line(white, 0.2, mgl32.Vec2{10, 10}, mgl32.Vec2{70, 90}) }, 100, false},
		"hairpin": {func(c *draw.Canvas) {
			c.Jagged(white, 10, mgl32.Vec2{10, 50}, mgl32.Vec2{60, 50}, mgl32.Vec2{10, 50})
		}, 500 + math.Pi*25/2, false},
		"anticlockwise": {func(c *draw.Canvas) {
			c.Polygon(white, mgl32.Vec2{10, 10}, mgl32.Vec2{10, 90}, mgl32.Vec2{70, 90})
		}, 2400, false},
		"turned": {func(c *draw.Canvas) {
			c.Turned(centre, mgl32.Vec2{0.6, 0.8}, func() { c.Fill(draw.XYWH(-20, -10, 40, 20), white, 0) })
		}, 800, false},
		"clipped twice": {func(c *draw.Canvas) {
			c.Clipped(box, func() { c.Clipped(draw.XYWH(50, 50, 99, 99), func() { c.Disc(centre, 99, white) }) })
			c.Fill(draw.XYWH(0, 0, 5, 5), white, 0)
		}, 20*10 + 25, true},
	} {
		area, partial := paintedArea(p.paint(image.Rect(0, 0, 100, 100), c.record))
		if math.Abs(area/c.area-1) > 0.01 || (partial == 0) != c.crisp {
			t.Errorf("%s covers %.1f pixels, %d of them in part; want %.1f", name, area, partial, c.area)
		}
	}
}

func TestGradientsAndTranslucentPaintBlendOverNothing(t *testing.T) {
	red, blue := color.NRGBA{R: 255, A: 255}, color.NRGBA{B: 255, A: 255}
	pixels := newListPainter(t).paint(image.Rect(0, 0, 100, 100), func(c *draw.Canvas) {
		c.Fill(draw.XYWH(0, 0, 20, 10), color.NRGBA{R: 255, A: 102}, 0)
		c.Fill(draw.XYWH(10, 0, 10, 10), color.NRGBA{B: 255, A: 51}, 0)
		c.Gradient(mgl32.Vec2{10, 70}, mgl32.Vec2{10, 20}, mgl32.Vec2{-10, 0}, red, blue)
		centre := mgl32.Vec2{60.5, 60.5}
		rim := draw.Circle{Centre: centre, Radius: 30, Paint: red}
		c.Blend(rim, draw.Circle{Centre: centre, Radius: 10, Paint: blue})
	})
	for at, want := range map[image.Point][4]float64{ // premultiplied
		{5, 5}:   {0.4, 0, 0, 0.4},
		{15, 5}:  {0.4 * 0.8, 0, 0.2, 0.2 + 0.4*0.8},
		{5, 32}:  {0.25, 0, 0.75, 1},
		{60, 60}: {0, 0, 1, 1},
		{85, 60}: {0.75, 0, 0.25, 1},
		{95, 5}:  {},
	} {
		for channel, got := range pixels.Pix[pixels.PixOffset(at.X, at.Y):][:4] {
			if math.Abs(float64(got)-255*want[channel]) > 1.5 {
				t.Errorf("channel %d at %v is %d, want %.1f", channel, at, got, 255*want[channel])
			}
		}
	}
}

// DejaVu Sans's I is a rectangle from 201 to 403 across, and up to 1493, in units of which a line is 2384 high.
func TestGlyphsAreAsSharpAsPixelsAllow(t *testing.T) {
	p := newListPainter(t)
	for _, line := range []float64{8, 15, 60, 400, 1500} {
		size := line / 1.164
		unit := line / 2384
		const x, baseline = 3.25, 1000
		pixels := p.paint(image.Rect(0, 0, 300, baseline+2), func(c *draw.Canvas) {
			c.Text(draw.Font{Size: float32(size)}, mgl32.Vec2{x, baseline + 0.3}, opaqueWhite(), "I")
		})
		left, right := x+201*unit, x+403*unit
		for column := range 300 {
			want := 255 * max(min(right, float64(column+1))-max(left, float64(column)), 0)
			above, below := pixels.RGBAAt(column, baseline-1).A, pixels.RGBAAt(column, baseline).A
			if math.Abs(float64(above)-want) > 3 || below != 0 {
				t.Fatalf("at size %.1f column %d has %d over %d, want %.0f over 0", size, column, above, below, want)
			}
		}
		if area, _ := paintedArea(pixels); math.Abs(area/((right-left)*1493*unit)-1) > 0.02 {
			t.Errorf("at size %.1f the letter covers %.1f pixels", size, area)
		}
	}
}

func TestTurnedTextIsTheSameLetters(t *testing.T) {
	p := newListPainter(t)
	turned := func(direction mgl32.Vec2) *image.RGBA {
		return p.paint(image.Rect(0, 0, 100, 100), func(c *draw.Canvas) {
			c.Turned(mgl32.Vec2{50, 50}, direction, func() {
				c.Text(draw.Font{Size: 14}, mgl32.Vec2{}, opaqueWhite(), "Loss")
			})
		})
	}
	level, upright := turned(mgl32.Vec2{1, 0}), turned(mgl32.Vec2{0, -1})
	for i := range 100 * 100 {
		x, y := i%100, i/100
		if a, b := level.RGBAAt(x, y).A, upright.RGBAAt(y, 99-x).A; max(a, b)-min(a, b) > 4 {
			t.Fatalf("(%d, %d) is %d, and %d after a quarter turn", x, y, a, b)
		}
	}
	want, _ := paintedArea(level)
	if got, _ := paintedArea(turned(mgl32.Vec2{0.8, -0.6})); want < 50 || math.Abs(got/want-1) > 0.01 {
		t.Errorf("slanted text covers %.1f pixels, and level text %.1f", got, want)
	}
}

// recordPage is about as busy as a lesson's panel.
func recordPage(c *draw.Canvas) {
	c.Clipped(draw.XYWH(3, 3, 630, 350), func() {
		for row := range 16 {
			y := 22.3 * float32(row)
			font := draw.Font{Face: draw.Face(row % 4), Size: 11 + float32(row)/2}
			c.Card(draw.XYWH(20, y, 150, 18), color.NRGBA{G: 90, A: 99}, opaqueWhite(), 5, 1.5)
			c.Disc(mgl32.Vec2{10, y}, 7, opaqueWhite())
			c.Text(font, mgl32.Vec2{y / 2, y}, opaqueWhite(), "The quick brown fox, ∂L/∂w = −0.12345"+strconv.Itoa(row))
		}
	})
	c.Turned(mgl32.Vec2{500, 200}, mgl32.Vec2{0.6, -0.8}, func() {
		c.Label(draw.Font{Size: 30}, mgl32.Vec2{}, draw.Centre, opaqueWhite(), "Weight")
	})
}

// recordLargeLetters has more glyphs than the largest atlas holds at once.
func recordLargeLetters(c *draw.Canvas) {
	for i, letter := range "ABCDEFGHIJKLMNOPQRSTUVWXYZ" {
		paint := color.NRGBA{R: uint8(9 * i), B: 255, A: 40}
		c.Text(draw.Font{Face: draw.Bold, Size: 800}, mgl32.Vec2{0, 400}, paint, string(letter))
	}
}

func TestPixelsDoNotDependOnEarlierListsOrOnTiles(t *testing.T) {
	p := newListPainter(t)
	whole := image.Rect(0, 0, 640, 360)
	page := p.paint(whole, recordPage)
	letters := p.paint(whole, recordLargeLetters)
	if !bytes.Equal(p.paint(whole, recordPage).Pix, page.Pix) {
		t.Error("the page differs after other text")
	}
	if !bytes.Equal(p.paint(whole, recordLargeLetters).Pix, letters.Pix) {
		t.Error("the large letters differ when the atlas fills up at other moments")
	}
	for _, part := range []image.Rectangle{image.Rect(0, 0, 101, 77), image.Rect(101, 77, 530, 360)} {
		tile := p.paint(part, recordPage)
		for y := part.Min.Y; y < part.Max.Y; y++ {
			for x := part.Min.X; x < part.Max.X; x++ {
				if a, b := tile.RGBAAt(x, y).A, page.RGBAAt(x, y).A; max(a, b)-min(a, b) > 2 {
					t.Fatalf("(%d, %d) is %d in the tile %v, and %d in the whole", x, y, a, part, b)
				}
			}
		}
	}
}

func TestWhatHasNoSizeOrPlacePaintsNothing(t *testing.T) {
	p := newListPainter(t)
	white, at := opaqueWhite(), mgl32.Vec2{5, 5}
	nan, infinity := float32(math.NaN()), float32(math.Inf(1))
	pixels := p.paint(image.Rect(0, 0, 10, 10), func(c *draw.Canvas) {
		c.Line(white, 1)
		c.Line(white, 1, at, at)
		c.Jagged(white, 1)
		c.Polygon(white, at)
		c.Clipped(draw.XYWH(9, 9, -9, -9), func() { c.Disc(at, 9, white) })
		for _, bad := range []float32{0, -1, nan} {
			c.Disc(at, bad, white)
			c.Text(draw.Font{Size: bad}, at, white, "W")
		}
		for _, bad := range []float32{nan, infinity, -infinity, 1e30} {
			c.Text(draw.Font{Size: bad}, at, white, "W")
			c.Text(draw.Font{Size: 9}, mgl32.Vec2{bad, bad}, white, "W")
		}
	})
	if area, _ := paintedArea(pixels); area != 0 {
		t.Errorf("%v pixels are painted", area)
	}
}

// BenchmarkList records and replays a page whose glyphs are in the atlas, and one whose glyphs are not.
func BenchmarkList(b *testing.B) {
	for _, name := range []string{"warm", "cold"} {
		b.Run(name, func(b *testing.B) {
			p := newListPainter(b)
			for b.Loop() {
				if name == "cold" {
					p.fonts = draw.BuiltinFonts()
				}
				p.paint(image.Rect(0, 0, 640, 360), recordPage)
			}
		})
	}
}

func TestAnImageKeepsItsPixelsBetweenOtherOperations(t *testing.T) {
	p := newListPainter(t)
	red, halfBlue := color.RGBA{R: 255, A: 255}, color.RGBA{B: 128, A: 128}
	pixels := image.NewRGBA(image.Rect(0, 0, 3, 2))
	pixels.SetRGBA(0, 0, red)
	pixels.SetRGBA(2, 1, halfBlue)
	got := p.paint(image.Rect(5, 5, 30, 30), func(c *draw.Canvas) {
		c.Fill(draw.XYWH(6, 6, 2, 2), opaqueWhite(), 0)
		c.Image(draw.XYWH(10, 20, 3, 2), pixels)
		c.Fill(draw.XYWH(11, 20, 1, 1), opaqueWhite(), 0)
	})
	white := color.RGBA(opaqueWhite())
	for at, want := range map[image.Point]color.RGBA{
		{6, 6}: white, {10, 20}: red, {11, 20}: white, {12, 21}: halfBlue, {10, 21}: {}, {13, 21}: {},
	} {
		if colour := got.RGBAAt(at.X, at.Y); colour != want {
			t.Errorf("the pixel at %v is %v, want %v", at, colour, want)
		}
	}
}

func TestFadesMultiplyAndEndWithTheirLists(t *testing.T) {
	p := newListPainter(t)
	pixels := image.NewRGBA(image.Rect(0, 0, 1, 1))
	pixels.SetRGBA(0, 0, color.RGBA(opaqueWhite()))
	got := p.paint(image.Rect(0, 0, 4, 1), func(c *draw.Canvas) {
		c.Faded(0.8, func() {
			c.Faded(0.25, func() { c.Fill(draw.XYWH(0, 0, 1, 1), opaqueWhite(), 0) })
			c.Image(draw.XYWH(1, 0, 1, 1), pixels)
			c.Faded(0, func() { t.Error("what cannot be seen was drawn") })
		})
		c.Fill(draw.XYWH(2, 0, 1, 1), opaqueWhite(), 0)
	})
	for x, want := range []uint8{51, 204, 255, 0} {
		if alpha := got.RGBAAt(x, 0).A; alpha != want {
			t.Errorf("pixel %d has an opacity of %d, want %d", x, alpha, want)
		}
	}
}
