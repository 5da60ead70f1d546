package panel

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/polyline"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

// Spot is something in the panel that can be pointed at.
type Spot struct {
	// Of is the number that is shown there.
	Of quantity.Quantity
	// Parameter is the weight of an edge of the diagram, or the bias of a unit, if InDiagram.
	Parameter nn.Parameter
	InDiagram bool

	area draw.Rect
	// An edge has no area, but two ends.
	from, to mgl32.Vec2
}

// At returns what the panel last drew at a pixel. Numbers lie over edges.
func (p *Panel) At(pixel mgl32.Vec2) (spot Spot, found bool) {
	if p.page == nil {
		return Spot{}, false
	}
	nearest := 6 * p.page.u
	for _, s := range slices.Backward(p.page.spots) {
		if s.area.W() > 0 && s.area.Contains(pixel) {
			return s, true
		}
		if s.from == s.to {
			continue
		}
		if distance, _ := polyline.FromChord(s.from.Vec3(0), pixel.Vec3(0), s.to.Vec3(0)); distance < nearest {
			nearest = distance
			spot, found = s, true
		}
	}
	return spot, found
}

// hover is the quantity under the pointer, which may be none, and those that it was worked out from.
type hover struct {
	quantity quantity.Quantity
	sources  map[quantity.Quantity]bool
}

func newHover(sheet *quantity.Sheet, hovered quantity.Quantity) hover {
	h := hover{quantity: hovered, sources: map[quantity.Quantity]bool{}}
	for _, source := range sheet.Sources(hovered) {
		h.sources[source] = true
	}
	return h
}

func (h hover) is(q quantity.Quantity) bool { return q.Kind != quantity.None && q == h.quantity }

// involves reports whether a quantity is the hovered one or a source of it.
func (h hover) involves(q quantity.Quantity) bool { return h.is(q) || h.sources[q] }
