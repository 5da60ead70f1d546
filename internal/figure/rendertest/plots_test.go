package rendertest

import (
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/figuretest"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
)

// keep saves a picture among the test's artefacts, to be looked at.
func keep(t *testing.T, pixels *image.RGBA) {
	t.Helper()
	file, err := os.Create(filepath.Join(t.ArtifactDir(), "picture.png"))
	if err != nil {
		t.Fatal(err)
	}
	if err := png.Encode(file, pixels); err != nil {
		t.Error(err)
	}
	if err := file.Close(); err != nil {
		t.Error(err)
	}
}

func TestEachOfSeveralPlotsIsDrawnInItsOwnViewport(t *testing.T) {
	for plots, panel := range map[int]string{2: scene.PanelDescent, 3: scene.PanelNone} {
		t.Run(strconv.Itoa(plots), func(t *testing.T) {
			scenes := figuretest.ThreeSources(t)[:plots]
			scenes[0].Picture.Panel = panel
			scenes[0].Picture.Hide = []string{scene.PartContours}
			for i := range scenes {
				scenes[i].Picture.Colours = theme.MapNames()[i]
			}
			d := newDrawn(t, scenes...)
			frame := d.Opening(figuretest.FullHD())
			pixels, _ := d.still(frame)
			keep(t, pixels)

			// On a map, each surface has the colours of its own heights in the first one's colour map.
			frame.Pose.Elevation = 90
			pixels, _ = d.still(frame)
			for i, surface := range d.Composed(frame).Picture().Surfaces {
				p := d.Plots[i]
				matches := 0
				for sample := range 100 {
					x := p.Terrain.X.Value(0.05 + float64(sample%10)/10)
					y := p.Terrain.Y.Value(0.05 + float64(sample/10)/10)
					foot := p.Terrain.Foot(p.Terrain.Place(plot.Point{X: x, Y: y}))
					at := figuretest.Pixel(surface.View, foot)
					if at.In(surface.Viewport) && gapAt(pixels, at, theme.Maps()[0].At(foot[2]/plot.BoxHeight)) <= 6 {
						matches++
					}
				}
				if matches < 85 { // the rest lie under paths
					t.Errorf("plot %d has its colour at %d of 100 places", i+1, matches)
				}
			}
		})
	}
}

func TestSeveralPlotsAreTheSameInAWindowAndInTiles(t *testing.T) {
	d := newDrawn(t, figuretest.ThreeSources(t)...)
	frame := d.Opening(image.Pt(2400, 1100))
	screen := d.newScreen(frame.Size)
	d.draw(frame, screen)
	d.renderer.Driver.MaxSize = 2200
	tiled, _ := d.still(frame)
	if changed := fixture.Changed(read(screen), tiled, tiled.Rect); changed > 300 {
		t.Errorf("%d pixels differ", changed)
	}
}
