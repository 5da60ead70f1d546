package pen

import (
	"image"
	"image/color"

	"errorscape/internal/draw"
	"errorscape/internal/draw/halftone"
	"errorscape/internal/draw/theme"
)

// Hatch draws a sample of some fills of a patterned theme, side by side in a frame.
func (p Pen) Hatch(r draw.Rect, fills ...theme.Fill) {
	const repeats = 8 // which keep a fill from blending into the next
	greys := image.NewRGBA(image.Rect(0, 0, repeats*len(fills), 1))
	for x := range greys.Rect.Dx() {
		greys.SetRGBA(x, 0, color.RGBA(fills[x/repeats].Colour))
	}
	screen := ScreenFor(r.Max.Sub(r.Min), p.Unit)
	screen.Pattern = func(index int) halftone.Pattern { return fills[index/repeats].Pattern }
	p.Image(r, screen.Of(greys))
	p.Card(r, color.NRGBA{}, p.Theme.Ink, 0, p.Unit)
}

// ScreenFor returns a screen for an area of so many pixels. It is finer than a small picture's own pixels, which a
// vector file would show, and no side is a power of two, for which llvmpipe would compile a shader again.
func ScreenFor(size [2]float32, unit float32) halftone.Screen {
	const leastUnit, longest = 1.5, 2000
	scale := min(max(leastUnit/unit, 1), longest/max(size[0], size[1]))
	return halftone.Screen{
		Size:  image.Pt(max(int(scale*size[0]), 2)|1, max(int(scale*size[1]), 2)|1),
		Pitch: theme.HatchPitch * unit * scale,
	}
}
