package render

import (
	"image"
	"image/color"
	"slices"
	"testing"

	"errorscape/internal/picture"
)

func TestAKeptCrowdOfRibbonsLooksLikeAFreshOne(t *testing.T) {
	r := newTestRenderer(t)
	whole := image.Rect(0, 0, 100, 60)
	target, err := NewTarget(whole.Size(), 0)
	if err != nil {
		t.Fatal(err)
	}
	defer target.Release()
	surface := flatMap(whole, opaque(255, 0, 0), opaque(99, 99, 99))
	ribbon := surface.Ribbons[0]

	for _, change := range []struct {
		until      float32
		background color.NRGBA
	}{{1, opaque(99, 99, 99)}, {2, opaque(99, 99, 99)}, {2, opaque(0, 0, 99)}} {
		ribbon.Until = change.until
		surface.Ribbons = slices.Repeat([]picture.Ribbon{ribbon}, manyRibbons)
		surface.Backdrop.Background = change.background
		var fresh []byte
		for frame := range 3 {
			p := &picture.Picture{Size: whole.Size(), Surfaces: []picture.Surface{surface}}
			if err := r.Draw(p, target); err != nil {
				t.Fatal(err)
			}
			if kept := r.backdrops[0].crowd.kept; kept != (frame > 0) {
				t.Errorf("%v: frame %d was kept: %v", change, frame, kept)
			}
			pixels := image.NewRGBA(whole)
			target.Read(pixels, image.Point{})
			if frame == 0 {
				fresh = pixels.Pix
			} else if !slices.Equal(pixels.Pix, fresh) {
				t.Errorf("%v: frame %d differs from the first", change, frame)
			}
		}
	}
}
