package rendertest

import (
	"image"
	"slices"
	"testing"

	"errorscape/internal/figure"
	"errorscape/internal/figure/figuretest"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
)

// bare draws a frame without its display list.
func (d drawn) bare(frame figure.Frame) *image.RGBA {
	d.TB.Helper()
	p, screen := d.Composed(frame).Picture(), d.newScreen(frame.Size)
	p.Overlay = nil
	if err := d.renderer.Draw(p, screen); err != nil {
		d.TB.Fatal(err)
	}
	return read(screen)
}

func TestEachValueStandsOnALineThatTheShaderDraws(t *testing.T) {
	s := fixture.Scene(t, "rosenbrock")
	d := newDrawn(t, s)
	for _, zoom := range []float64{4, 50, 1000} {
		aim := scene.Aim{Target: []float64{-0.4, 1.1}, Zoom: zoom, Lens: 0.6}
		frame := d.Opening(figuretest.HD()).Looking(scene.Camera{Azimuth: 110, Elevation: 50, Aim: aim})
		d.Show(showingOnly(s, scene.PartAxes))
		plain := d.bare(frame)
		for part, names := range map[string][]string{scene.PartLines: {"x", "y"}, scene.PartContours: {"z"}} {
			d.Show(showingOnly(s, scene.PartAxes, part))
			ruled, checked := d.bare(frame), 0
			for _, label := range figuretest.LineLabelsOf(t, d.Composed(frame)) {
				if !slices.Contains(names, label.Name) {
					continue
				}
				checked++
				at := image.Pt(int(label.Centre()[0]), int(label.Centre()[1]))
				on, around := gapsAround(plain, ruled, at, 1), gapsAround(plain, ruled, at, 6)
				if on[len(on)-1] < around[len(around)/2]+8 {
					t.Errorf("at %v×, no line shows under %+v: the pixels change by %v", zoom, label, on)
				}
			}
			if checked == 0 {
				t.Errorf("at %v×, the %s have no values", zoom, part)
			}
		}
	}
}

// gapsAround returns how much two pictures differ at each pixel within a reach of one, in rising order.
func gapsAround(a, b image.Image, at image.Point, reach int) (gaps []int) {
	for y := at.Y - reach; y <= at.Y+reach; y++ {
		for x := at.X - reach; x <= at.X+reach; x++ {
			gaps = append(gaps, fixture.Gap(a.At(x, y), b.At(x, y)))
		}
	}
	slices.Sort(gaps)
	return gaps
}
