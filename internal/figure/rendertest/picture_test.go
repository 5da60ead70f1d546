package rendertest

import (
	"image"
	"image/color"
	"image/draw"
	"slices"
	"strconv"
	"strings"
	"testing"

	"errorscape/camera"
	"errorscape/internal/figure/figuretest"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/source"
	"errorscape/internal/tests/fixture"
)

func TestACachedSurfaceGivesTheSamePictureAsAFreshOne(t *testing.T) {
	d := newDrawn(t, fixture.Scene(t, "1-1-1"))
	frame := d.Opening(image.Pt(640, 360))
	screen := d.newScreen(frame.Size)
	for i, change := range []func(s loaded.Scene){
		func(loaded.Scene) { frame.Step = 10 },
		func(loaded.Scene) { frame.Pose.Azimuth += 40 },
		func(s loaded.Scene) {
			s.Picture.Theme = scene.ThemeDark
			d.SetView(s)
		},
		func(s loaded.Scene) {
			s.Paths = s.Paths[1:]
			d.Show(s)
		},
		func(s loaded.Scene) { d.Show(fixture.Set(t, s, map[string]float64{"b2": 2})) },
		func(loaded.Scene) { d.Show(fixture.Scene(t, "xor")) },
		func(loaded.Scene) { frame.Step = 80.5 },
	} {
		d.draw(frame, screen)
		change(d.Plot.Scene)
		d.draw(frame, screen)
		cached := read(screen)
		d.opening(image.Pt(64, 36)) // which drops the cache
		fresh, _ := d.still(frame)
		if !slices.Equal(cached.Pix, fresh.Pix) {
			t.Errorf("after change %d, %d pixels differ", i+1, fixture.Changed(cached, fresh, fresh.Rect))
		}
	}
}

func TestTilesLeaveNoSeams(t *testing.T) {
	seams := []image.Rectangle{
		image.Rect(2040, 0, 2056, 2160), image.Rect(0, 1016, 3841, 1032), image.Rect(0, 2040, 3841, 2056),
	}
	for _, name := range []string{"1-1-1", "rastrigin"} {
		t.Run(name, func(t *testing.T) {
			s := fixture.Scene(t, name)
			s.Picture.Panel = scene.PanelDescent
			s.Picture.Field = true
			s.Camera.Zoom = 1.5
			d := newDrawn(t, s)
			whole, _ := d.opening(image.Pt(3841, 2160))
			d.renderer.Driver.MaxSize = 3000
			tiled, _ := d.opening(image.Pt(3841, 2160))
			// A tile's own projection rounds differently, which tips a few samples of an edge.
			// A seam would tip a whole line.
			for _, seam := range seams {
				if changed := fixture.Changed(whole, tiled, seam); changed > 12 {
					t.Errorf("%d pixels differ along %v", changed, seam)
				}
			}
			if changed := fixture.Changed(whole, tiled, whole.Rect); changed > 1000 {
				t.Errorf("%d pixels differ in all", changed)
			}
		})
	}
}

func TestATransparentPictureOverItsGroundIsTheOpaqueOne(t *testing.T) {
	for _, look := range []string{scene.ThemeLight, scene.ThemeDark} {
		t.Run(look, func(t *testing.T) {
			s := fixture.Scene(t, "1-1-1")
			s.Picture.Theme = look
			s.Picture.Hide = []string{scene.PartWalls, scene.PartContours, scene.PartLines}
			d := newDrawn(t, s)
			frame := d.Opening(figuretest.HD())
			opaque, _ := d.still(frame)
			frame.Transparent = true
			bare, view := d.still(frame)
			corner, title := bare.RGBAAt(1279, 719), bare.RGBAAt(18, 20)
			if corner.A != 0 || title.A != 0 {
				t.Errorf("the corner is %v, and beside the title it is %v", corner, title)
			}
			slide := image.NewRGBA(bare.Rect)
			draw.Draw(slide, slide.Rect, image.NewUniform(d.Theme().Background), image.Point{}, draw.Src)
			draw.Draw(slide, slide.Rect, bare, image.Point{}, draw.Over)
			for i := range slide.Pix {
				// The legend's rules are a tint in place of a grey.
				gap := int(slide.Pix[i]) - int(opaque.Pix[i])
				if gap < -16 || gap > 16 {
					t.Fatalf("byte %d is %d, want %d", i, slide.Pix[i], opaque.Pix[i])
				}
			}
			checkNoFringe(t, bare, view)
		})
	}
}

// checkNoFringe wants each part-covered pixel along the far rim of 1-1-1's green plateau as green as the surface.
func checkNoFringe(t *testing.T, transparent *image.RGBA, view camera.View) {
	t.Helper()
	soft := 0
	for w2 := 7.0; w2 < 9; w2 += 0.02 {
		edge := figuretest.OnTSS(view, 10, w2)
		for dy := -2; dy <= 2; dy++ {
			c := color.NRGBAModel.Convert(transparent.At(edge.X, edge.Y+dy)).(color.NRGBA)
			if c.A < 16 || c.A == 255 { // fewer premultiplied levels hold no hue
				continue
			}
			soft++
			if fixture.Gap(color.NRGBA{c.R, c.G, c.B, 255}, color.NRGBA{94, 201, 98, 255}) > 40 {
				t.Fatalf("the green plateau's rim is %v", c)
			}
		}
	}
	if soft < 50 {
		t.Errorf("only %d pixels of the rim are soft", soft)
	}
}

func TestEachPartCanBeHidden(t *testing.T) {
	s := fixture.Scene(t, "1-1-1")
	d := newDrawn(t, s)
	frame := d.Opening(image.Pt(960, 540))
	before, _ := d.still(frame)
	for _, c := range []struct{ part, words string }{
		{scene.PartTitle, "1-1-1"},
		{scene.PartNotes, "Gradient descent"},
		{scene.PartLegend, "at step"},
		{scene.PartAxes, "−10"},
		{scene.PartColourBar, "TSS"},
		{scene.PartPaths, "3"},
		{scene.PartWalls, ""},
		{scene.PartContours, ""},
		{scene.PartLines, ""},
		{scene.PartShadows, ""},
	} {
		said := d.Says(frame, c.words)
		s.Picture = s.Picture.Showing(c.part, false)
		d.SetView(s)
		after, _ := d.still(frame)
		wordsWent := c.words == "" || said && !d.Says(frame, c.words)
		if !wordsWent || fixture.Changed(before, after, after.Rect) < 300 {
			t.Errorf("hiding the %s did not take it out", c.part)
		}
		before = after
	}
}

func TestOddScenesAndSizesDrawWithoutError(t *testing.T) {
	for name, edit := range map[string]func(*loaded.Scene){
		"no paths":   func(s *loaded.Scene) { s.Paths = nil },
		"no steps":   func(s *loaded.Scene) { s.Training.Steps = 0 },
		"many paths": func(s *loaded.Scene) { s.Paths = slices.Repeat(s.Paths, 33) },
		"far start":  func(s *loaded.Scene) { s.Paths[0].Start = []float64{1e15, -1e15} },
		"flat": func(s *loaded.Scene) {
			s.Surface.X.Range, s.Surface.Y.Range = []float64{1, 2}, []float64{1e3, 2e3}
		},
		"coarse": func(s *loaded.Scene) { s.Surface.Grid = []int{2, 2} },
		"diverging": func(s *loaded.Scene) {
			s.Network.Layers[1].Activation = "linear"
			s.Training.Rate = new(50.0)
		},
		"race": func(s *loaded.Scene) { *s = figuretest.Racing(*s) },
		"empty race": func(s *loaded.Scene) {
			s.Paths = nil
			s.Picture.Panel = scene.PanelDescent
		},
		"printf title": func(s *loaded.Scene) { s.Title = "%s%n##x" },
	} {
		t.Run(name, func(t *testing.T) {
			s := figuretest.Teaching(fixture.Scene(t, "1-1-1"))
			edit(&s)
			d := newDrawnBy(t, source.CPU, s)
			for _, size := range []image.Point{{1, 1}, {900, 3}, {5, 700}, {320, 200}} {
				frame := d.Opening(size)
				frame.Draft = true
				frame.Controls = size.X == 1
				if pixels, _ := d.still(frame); !pixels.Opaque() {
					t.Errorf("at %v the picture has holes", size)
				}
			}
		})
	}
}

func TestOddFormulasDrawWithEveryOverlay(t *testing.T) {
	d := newDrawn(t, fixture.Scene(t, "bowl"))
	for _, text := range []string{
		"0", "-7", "x", "1e200x", "1e-200y", "exp(exp(x))", "1/(x y)", "sqrt(sin(99x))", "x^y", "floor(x)/ceil(y)",
		"1e9 + x/1e5", strings.Repeat("sin(x/3)+", 110) + "y",
	} {
		for _, scale := range []string{scene.ScaleLinear, scene.ScaleLog} {
			d.Show(figuretest.Racing(fixture.Formula(t, text, "grid = [33, 33]", "z.scale = '"+scale+"'",
				"[training]", "steps = 4", "[picture]", "field = true", "basins = "+strconv.FormatBool(len(text) < 4))))
			frame := d.Opening(image.Pt(320, 180))
			frame.Draft = true
			if scale == scene.ScaleLog {
				frame.Pose.Elevation = 90
			}
			d.still(frame)
			if texts := d.Texts(frame); slices.Contains(texts, "NaN") {
				t.Errorf("%.20s on a %s scale shows %q", text, scale, texts)
			}
		}
	}
}
