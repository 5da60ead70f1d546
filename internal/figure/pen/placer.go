package pen

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
)

// Placer hands out room for labels, and refuses any that would touch something.
type Placer struct {
	// Bounds holds every label.
	Bounds draw.Rect
	// Gap is the least space around a label, in pixels.
	Gap   float32
	taken []draw.Rect
}

// Take keeps later labels off some rectangles, whether or not those are free.
func (p *Placer) Take(rects ...draw.Rect) { p.taken = append(p.taken, rects...) }

// TakeLine keeps later labels off the far two thirds of a line of a width.
func (p *Placer) TakeLine(from, to mgl32.Vec2, width float32) {
	for share := float32(0.96); share > 0.3; share -= 0.15 {
		p.Take(draw.Around(from.Add(to.Sub(from).Mul(share)), mgl32.Vec2{width, width}))
	}
}

// Claim takes a rectangle if it is free, and reports whether it was.
func (p *Placer) Claim(r draw.Rect) bool {
	if !p.isFree(r) {
		return false
	}
	p.Take(r)
	return true
}

// ClaimTurned is [Placer.Claim] for a rectangle whose width lies along a unit direction. It takes it in small squares.
func (p *Placer) ClaimTurned(centre, direction, size mgl32.Vec2) bool {
	side := 2.5 * p.Gap
	columns, rows := int(size[0]/side)+1, int(size[1]/side)+1
	normal := mgl32.Vec2{-direction[1], direction[0]}
	var squares []draw.Rect
	for i := range columns * rows {
		along := (float32(i%columns) - float32(columns-1)/2) * side
		aside := (float32(i/columns) - float32(rows-1)/2) * size[1] / float32(rows)
		square := draw.Around(centre.Add(direction.Mul(along)).Add(normal.Mul(aside)), mgl32.Vec2{side, side})
		if !p.isFree(square) {
			return false
		}
		squares = append(squares, square)
	}
	p.Take(squares...)
	return true
}

// Extent returns the bounds of all that is taken.
func (p *Placer) Extent() draw.Rect {
	var corners []mgl32.Vec2
	for _, taken := range p.taken {
		corners = append(corners, taken.Min, taken.Max)
	}
	return draw.Bounds(corners...)
}

// Clearance returns how far a rectangle is from the bounds and from all that is taken, or below 0 if it is not free.
func (p *Placer) Clearance(r draw.Rect) float32 {
	clearance := p.Bounds.Margin(r)
	for _, taken := range p.taken {
		clearance = min(clearance, taken.Gap(r))
	}
	return clearance
}

func (p *Placer) isFree(r draw.Rect) bool {
	padded := r.Inset(-p.Gap, -p.Gap)
	return p.Bounds.Encloses(padded) && !slices.ContainsFunc(p.taken, padded.Overlaps)
}
