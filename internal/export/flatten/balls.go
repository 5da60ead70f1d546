package flatten

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/picture"
)

// uncovered leaves out the balls that are out of view, and those that a later one of the same look covers.
func uncovered(s *sight, balls []picture.Ball) (kept []picture.Ball) {
	drawn := map[picture.Ball]bool{}
	for _, b := range slices.Backward(balls) {
		at := s.project(b.Centre)
		inView := at.scale > 0 && at.depth >= 0 && rectOf(s.viewport).Inset(-b.Radius, -b.Radius).Contains(at.pixel)
		key := b
		key.Centre = mgl32.Vec3{snapped(at.pixel[0]), snapped(at.pixel[1]), snapped(at.scale)}
		key.Radius = snapped(b.Radius)
		if inView && !drawn[key] {
			kept = append(kept, b)
			drawn[key] = b.Core.A == 255
		}
	}
	slices.Reverse(kept)
	return kept
}

// snapped rounds to half a pixel.
func snapped(pixels float32) float32 { return float32(math.Round(2*float64(pixels))) / 2 }

// ball is whole, hollow, or cut by a hill.
func ball(s *sight, light light, b picture.Ball) draw.List {
	centre := s.project(b.Centre).pixel
	switch b.Hiding {
	case picture.HiddenWhole:
		if !s.sees(s.probe(b.Centre, b.Radius, 0)) {
			return hollow(centre, b)
		}
	case picture.HiddenInPart:
		if skyline, hides := newSkyline(s, b); hides {
			return append(hollow(centre, b), skyline.above(bandsOf(light, centre, b))...)
		}
	case picture.NeverHidden:
	}
	return whole(light, centre, b)
}

func coreOf(centre mgl32.Vec2, b picture.Ball) draw.Circle {
	return draw.Circle{Centre: centre, Radius: b.Radius - b.OutlineWidth, Paint: b.Core}
}

func whole(light light, centre mgl32.Vec2, b picture.Ball) (list draw.List) {
	core := coreOf(centre, b)
	if b.Core.A < 255 {
		return append(draw.List{disc(core)}, outline(centre, b, 1)...)
	}
	if b.OutlineWidth > 0 {
		list = append(list, disc(draw.Circle{Centre: centre, Radius: b.Radius, Paint: b.Outline}))
	}
	if b.Lit == 0 {
		return append(list, disc(core))
	}
	shading, gloss := light.sphere(core, b.Lit)
	// A viewer may not smooth a gradient's edge, so the rim is a disc, of a shade between the lit and the dark side.
	rim := shading.Outer
	rim.Paint = theme.Mix(shading.Outer.Paint, shading.Inner.Paint, 0.5)
	shading.Outer.Radius *= 0.97
	return append(list, disc(rim), shading, gloss)
}

// bandsOf returns flat discs that look like a whole ball, and that can be cut.
func bandsOf(light light, centre mgl32.Vec2, b picture.Ball) (discs []draw.Circle) {
	const shadeBands, highlightBands = 16, 6
	if b.OutlineWidth > 0 {
		discs = append(discs, draw.Circle{Centre: centre, Radius: b.Radius, Paint: b.Outline})
	}
	if b.Lit == 0 {
		return append(discs, coreOf(centre, b))
	}
	shading, gloss := light.sphere(coreOf(centre, b), b.Lit)
	for i := range shadeBands {
		discs = append(discs, band(shading, i, shadeBands))
	}
	for i := range highlightBands {
		discs = append(discs, band(gloss, i, highlightBands))
	}
	return discs
}

// hollow is a rim around a faint inside, as in ball.frag.
func hollow(centre mgl32.Vec2, b picture.Ball) draw.List {
	if b.HiddenOpacity == 0 {
		return nil
	}
	const insideOpacity = 0.3
	core := coreOf(centre, b)
	core.Paint = theme.Fade(b.Core, insideOpacity*b.HiddenOpacity)
	rim := core
	rim.Paint = replacing(core.Paint, theme.Fade(b.Core, b.HiddenOpacity))
	return append(draw.List{disc(core), ring(rim, 1.2*b.OutlineWidth+0.5)}, outline(centre, b, b.HiddenOpacity)...)
}

func outline(centre mgl32.Vec2, b picture.Ball, opacity float32) draw.List {
	if b.OutlineWidth == 0 {
		return nil
	}
	edge := draw.Circle{Centre: centre, Radius: b.Radius, Paint: theme.Fade(b.Outline, opacity)}
	return draw.List{ring(edge, b.OutlineWidth)}
}

func disc(c draw.Circle) draw.Op {
	return draw.Fill{Shape: draw.Disc{Centre: c.Centre, Radius: c.Radius}, Paint: c.Paint}
}

// ring lies just inside a circle.
func ring(c draw.Circle, width float32) draw.Op {
	width = min(width, c.Radius)
	return draw.Stroke{Shape: draw.Disc{Centre: c.Centre, Radius: c.Radius - width/2}, Paint: c.Paint, Width: width}
}
