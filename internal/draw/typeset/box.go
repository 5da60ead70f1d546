package typeset

import "github.com/go-gl/mathgl/mgl32"

// Box is typeset material, measured from the left end of its baseline.
type Box struct {
	Width, Ascent, Descent float32
	draw                   func(at mgl32.Vec2)
}

// Height is the box's whole height.
func (b Box) Height() float32 { return b.Ascent + b.Descent }

// Size is the box's width and height.
func (b Box) Size() mgl32.Vec2 { return mgl32.Vec2{b.Width, b.Height()} }

// Draw puts the left end of the baseline at a point.
func (b Box) Draw(at mgl32.Vec2) {
	if b.draw != nil {
		b.draw(at)
	}
}

// DrawFrom puts the top left corner at a point.
func (b Box) DrawFrom(corner mgl32.Vec2) { b.Draw(corner.Add(mgl32.Vec2{0, b.Ascent})) }

// Padded adds space below the box, up to a height.
func (b Box) Padded(height float32) Box {
	b.Descent = max(b.Descent, height-b.Ascent)
	return b
}

// with adds part at an offset from the start of the baseline.
func (b Box) with(part Box, x, y float32) Box {
	return Box{
		Width:   max(b.Width, x+part.Width),
		Ascent:  max(b.Ascent, part.Ascent-y),
		Descent: max(b.Descent, part.Descent+y),
		draw: func(at mgl32.Vec2) {
			b.Draw(at)
			part.Draw(at.Add(mgl32.Vec2{x, y}))
		},
	}
}

// then adds next on the right.
func (b Box) then(next Box) Box { return b.with(next, b.Width, 0) }

func space(width float32) Box { return Box{Width: width} }
