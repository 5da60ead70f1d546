package tessellate

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
)

func (b *Builder) addStroke(op draw.Stroke) {
	if op.Paint.A == 0 {
		return
	}
	switch shape := op.Shape.(type) {
	case draw.Path:
		for _, contour := range shape {
			b.addContour(contour, op)
		}
	case draw.Polyline:
		b.addContour(draw.Contour{Points: shape}, op)
	case draw.Polygon:
		b.addContour(draw.Contour{Points: shape, Closed: true}, op)
	default:
		b.addContour(draw.Contour{Points: slices.Clone(b.trace(shape)), Closed: true}, op)
	}
}

func (b *Builder) addContour(contour draw.Contour, op draw.Stroke) {
	switch {
	case op.Dashed():
		for _, dash := range op.Cut(contour) {
			b.addLine(dash, op)
		}
	case contour.Closed:
		b.addBand(b.trace(draw.Polygon(contour.Points)), true, op)
	default:
		b.addLine(contour.Points, op)
	}
}

// addLine strokes a solid, open line.
func (b *Builder) addLine(line draw.Polyline, op draw.Stroke) {
	round := func(at mgl32.Vec2) { b.addConvex(b.trace(draw.Disc{Centre: at, Radius: op.Width / 2}), op.Paint) }
	start := 0
	for i := 1; op.RoundJoins && i+1 < len(line); i++ {
		if isSharp(line[i].Sub(line[i-1]), line[i+1].Sub(line[i])) {
			b.addBand(b.trace(line[start:i+1]), false, op)
			round(line[i])
			start = i
		}
	}
	b.addBand(b.trace(line[start:]), false, op)
	if op.RoundCaps && len(line) > 1 {
		round(line[0])
		round(line[len(line)-1])
	}
}

// isSharp reports whether a line turns by more than 60°.
func isSharp(before, after mgl32.Vec2) bool { return before.Dot(after) < 0.5*before.Len()*after.Len() }

// addBand strokes a line with mitred joins. It is at least a pixel wide, so that none fades away.
func (b *Builder) addBand(points []mgl32.Vec2, closed bool, stroke draw.Stroke) {
	if len(points) < 2 {
		return
	}
	// Each point has a row of vertices across the line, of which the first and the last are transparent.
	core := (stroke.Width - fringe) / 2
	offsets := []float32{core + fringe, core, -core, -core - fringe}
	if core <= 0 {
		offsets = []float32{fringe, 0, -fringe}
	}
	first := b.nextIndex()
	transparent := theme.Fade(stroke.Paint, 0)
	for i, left := range b.mitres(points, closed) {
		for j, offset := range offsets {
			paint := stroke.Paint
			if j == 0 || j == len(offsets)-1 {
				paint = transparent
			}
			b.addVertex(points[i].Add(left.Mul(offset)), paint)
		}
	}
	segments := len(points) - 1
	if closed {
		segments++
	}
	row := func(i int) uint32 { return first + uint32(i%len(points)*len(offsets)) }
	for i := range segments {
		for j := range uint32(len(offsets) - 1) {
			b.addQuad(row(i)+j, row(i)+j+1, row(i+1)+j+1, row(i+1)+j)
		}
	}
}
