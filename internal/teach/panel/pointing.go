package panel

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/typeset"
	"errorscape/internal/teach/lesson"
	"errorscape/internal/teach/notation"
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

// pointing is where the numbers were last drawn, and which are marked.
type pointing struct {
	spots   []Spot
	hovered quantity.Quantity
	sources map[quantity.Quantity]bool
}

func (p *Panel) point(hovered quantity.Quantity) {
	p.pointing = pointing{spots: p.spots[:0], hovered: hovered, sources: map[quantity.Quantity]bool{}}
	for _, source := range p.view.Sheet.Sources(hovered) {
		p.sources[source] = true
	}
}

// Shows reports whether the panel last drew a step of this lesson.
func (p *Panel) Shows(l *lesson.Lesson) bool { return p.view.Lesson == l }

// At is what the panel last drew at a pixel. Numbers lie over edges.
func (p *Panel) At(pixel mgl32.Vec2) (spot Spot, found bool) {
	nearest := 6 * p.view.Layout.unit
	for _, s := range slices.Backward(p.spots) {
		if s.area.W() > 0 && s.area.Contains(pixel) {
			return s, true
		}
		if span := s.to.Sub(s.from); span.Len() > 0 {
			share := mgl32.Clamp(pixel.Sub(s.from).Dot(span)/span.Dot(span), 0, 1)
			if distance := s.from.Add(span.Mul(share)).Sub(pixel).Len(); distance < nearest {
				nearest, spot, found = distance, s, true
			}
		}
	}
	return spot, found
}

func (p *Panel) isHovered(q quantity.Quantity) bool { return q.Kind != quantity.None && q == p.hovered }

func (p *Panel) behindNumber(number notation.Number, area draw.Rect) {
	p.spots = append(p.spots, Spot{Of: number.Of, area: area})
	p.mark(number.Of, area, 3*p.view.Layout.unit)
}

// mark highlights a source, and outlines the hovered number itself.
func (p *Panel) mark(q quantity.Quantity, area draw.Rect, radius float32) {
	colours, u := p.view.Theme, p.view.Layout.unit
	if p.sources[q] {
		p.canvas.Fill(area, colours.Mark, radius)
	} else if p.isHovered(q) {
		p.canvas.Card(area, colours.Raised, colours.MarkEdge, radius, 1.5*u)
	}
}

// DrawOrigin names the hovered number on a card beside a pixel, and lists what it
// came from, since not all of that is in sight. The hint may be empty.
func (p *Panel) DrawOrigin(pixel mgl32.Vec2, hint string) {
	if p.hovered.Kind == quantity.None {
		return
	}
	const mostListed = 6
	sheet, u, setter := p.view.Sheet, p.view.Layout.unit, p.setter(16)
	equation := func(q quantity.Quantity) notation.Row {
		row := notation.Row{p.view.Lesson.Names.Of(q), notation.Equals, notation.Number{Value: sheet.Value(q)}}
		if p.hidden(q) {
			row[2] = notation.Word("?")
		}
		return row
	}
	var listed []notation.Row
	sources := slices.DeleteFunc(sheet.Sources(p.hovered), quantity.Quantity.Halfway)
	for _, i := range notation.Shown(len(sources), mostListed+3) {
		if i == notation.Gap {
			listed = append(listed, notation.Row{notation.DotsAcross})
		} else {
			listed = append(listed, equation(sources[i]))
		}
	}
	parts := []typeset.Box{setter.Set(equation(p.hovered)), setter.Note(p.origin(len(sources))), setter.Flow(listed, 270*u), setter.Note(hint)}
	parts = slices.DeleteFunc(parts, func(part typeset.Box) bool { return part.Width == 0 })

	size := mgl32.Vec2{0, 12 * u}
	for _, part := range parts {
		size = mgl32.Vec2{max(size[0], part.Width+24*u), size[1] + part.Height() + 7*u}
	}
	card := p.clearPlace(pixel, size)
	p.canvas.Card(card, p.view.Theme.Raised, p.view.Theme.Faint, 7*u, u)
	card = card.Inset(12*u, 10*u)
	for _, part := range parts {
		part.DrawFrom(card.CutTop(part.Height() + 7*u).Min)
	}
}

func (p *Panel) origin(sources int) string {
	q, cycle := p.hovered, p.view.Sheet.Index
	pattern := ""
	if !p.step.Pass.Alone && q.Pattern != quantity.Total && !slices.Contains([]quantity.Kind{quantity.Rate, quantity.Parameter, quantity.Change}, q.Kind) {
		pattern = fmt.Sprintf(", for pattern %d,", q.Pattern+1)
	}
	switch {
	case sources > 0:
		return "comes" + pattern + " from"
	case q.Kind == quantity.Parameter && cycle > 0 && p.view.Lesson.Trains(q.Parameter):
		return fmt.Sprintf("comes from the update of cycle %d", cycle)
	}
	return "is given" + pattern + " by the scene"
}

// clearPlace is room for a card near a pixel that covers the fewest marked numbers.
func (p *Panel) clearPlace(pixel, size mgl32.Vec2) (best draw.Rect) {
	whole, gap, fewest := p.view.Layout.whole, 18*p.view.Layout.unit, len(p.spots)+1
	if whole.Min[0] > size[0]+gap { // beside the panel it covers none
		return draw.XYWH(whole.Min[0]-size[0]-gap/2, max(min(pixel[1]-size[1]/2, whole.Max[1]-size[1]), 0), size[0], size[1]).Snapped()
	}
	for _, corner := range []mgl32.Vec2{
		{pixel[0], pixel[1] + gap}, {pixel[0], pixel[1] - gap - size[1]},
		{pixel[0] + 3*gap, pixel[1] - size[1]/2}, {whole.Min[0] + gap, whole.Max[1] - size[1] - 3*gap},
	} {
		card := draw.XYWH(max(min(corner[0], whole.Max[0]-size[0]-gap/2), 0), max(min(corner[1], whole.Max[1]-size[1]), 0), size[0], size[1]).Snapped()
		covered := 0
		for _, spot := range p.spots {
			if (p.sources[spot.Of] || p.isHovered(spot.Of)) && spot.area.Overlaps(card) {
				covered++
			}
		}
		if covered < fewest {
			best, fewest = card, covered
		}
	}
	return best
}
