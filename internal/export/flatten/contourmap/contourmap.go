// Package contourmap draws the mesh of a flat map as filled bands and lines, with no pixels and no OpenGL.
package contourmap

import (
	"slices"

	"errorscape/internal/draw"
	"errorscape/internal/picture"
)

// Lengths in line widths, at a coarseness of 1.
const (
	// A cell of a grid's mesh is from finestCell to widestCell wide.
	finestCell, widestCell = 1, 3
	// longestSide is that of a triangle of a close view.
	longestSide = 6
)

// mostPoints keeps a map well under a megabyte in a PDF. A surface that needs more is mostly noise.
const mostPoints = 120_000

// Mesh returns a surface's mesh with its colours, contours and stripes, in the picture's pixels. It lies over the
// walls, and may reach past the viewport. Mesh reports false unless the surface is a flat map.
func Mesh(s *picture.Surface) (list draw.List, isMap bool) {
	if s.View.Parallel < 1 {
		return nil, false
	}
	const coarsest = 16
	for coarseness := float32(1); ; coarseness *= 1.6 {
		list = newPainter(s, coarseness).paint()
		if countPoints(list) <= mostPoints || coarseness > coarsest {
			return list, true
		}
	}
}

// painter draws one backdrop.
type painter struct {
	*picture.Backdrop
	projection *projection
	mesh       *mesh
	// coarseness is 1 unless that would take too many points.
	coarseness float32
	// fine is for lines, and rough for the outlines of colours.
	fine, rough tolerance
}

func newPainter(s *picture.Surface, coarseness float32) *painter {
	b := &s.Backdrop
	length := coarseness * b.LineWidth
	// All have one for the rims, or lower bands would show there.
	within := func(share float32) tolerance { return tolerance{isoline: share * length, rim: 0.03 * length} }
	p := &painter{
		Backdrop:   b,
		projection: newProjection(s, 2*longestSide*length),
		coarseness: coarseness,
		fine:       within(0.03),
		rough:      within(0.25),
	}
	switch field := b.Mesh.Field; {
	case b.Mesh.Close != nil:
		p.mesh = closeMesh(&b.Mesh, s.View.Distance, p.projection, longestSide*length)
	case field.HasHoles():
		p.mesh = patchMesh(field, p.projection)
	case b.Regions != nil:
		p.mesh = gridMesh(field, p.projection, finestCell*length, widestCell*length/2)
	default:
		p.mesh = gridMesh(field, p.projection, finestCell*length, widestCell*length)
	}
	p.mesh.join()
	return p
}

func (p *painter) paint() draw.List {
	ground := p.bands
	if p.Regions != nil {
		ground = p.regions
	}
	return slices.Concat(ground(), p.contours(), p.hatching(), p.cuts(), p.outline())
}

func countPoints(list draw.List) (count int) {
	for _, op := range list {
		var shape draw.Shape
		switch op := op.(type) {
		case draw.Fill:
			shape = op.Shape
		case draw.Stroke:
			shape = op.Shape
		}
		for _, contour := range shape.(draw.Path) {
			count += len(contour.Points)
		}
	}
	return count
}
