package panel

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/typeset"
	"errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

// DrawOrigin names the hovered number on a card beside a pixel, and lists what it
// came from, since not all of that is in sight. A unit also gets its activation's curve. The hint may be empty.
func (p *Panel) DrawOrigin(c *draw.Canvas, pixel mgl32.Vec2, hint string) {
	page := p.page
	if page == nil || page.hover.quantity.Kind == quantity.None {
		return
	}
	u := page.u
	parts := originParts(page, c, hint)
	size := mgl32.Vec2{0, 12 * u}
	for _, part := range parts {
		size[0] = max(size[0], part.Width+24*u)
		size[1] += part.Height() + 7*u
	}
	q := page.hover.quantity
	spot, _ := p.At(pixel)
	charted := spot.InDiagram && spot.Parameter.Input == nn.Bias && q.OfUnit() && !page.Asking
	if charted {
		size = mgl32.Vec2{max(size[0], 310*u), size[1] + 118*u}
	}
	card := placeCard(page, pixel, size)
	c.Card(card, page.Theme.Raised, page.Theme.Faint, 7*u, u)
	card = card.Inset(12*u, 10*u)
	for _, part := range parts {
		part.DrawFrom(card.CutTop(part.Height() + 7*u).Min)
	}
	if charted {
		card.CutTop(4 * u)
		drawActivation(page, c, card, page.Sheet.Pass(q.Pattern, q.After), spot.Parameter)
	}
}

// originParts sets the card's paragraphs, from the top down.
func originParts(p *page, c *draw.Canvas, hint string) []typeset.Box {
	const maxListed = 9
	sources := slices.DeleteFunc(p.Sheet.Sources(p.hover.quantity), quantity.Quantity.Halfway)
	var listed []notation.Row
	for _, i := range notation.Shown(len(sources), maxListed) {
		if i == notation.Gap {
			listed = append(listed, notation.Row{notation.DotsAcross})
		} else {
			listed = append(listed, equationOf(p, sources[i]))
		}
	}
	setter := p.setter(16)
	setter.Canvas = c
	parts := []typeset.Box{
		setter.Set(equationOf(p, p.hover.quantity)),
		setter.Note(originPhrase(p, len(sources) > 0)),
		setter.Flow(listed, 270*p.u),
		setter.Note(hint),
	}
	return slices.DeleteFunc(parts, func(part typeset.Box) bool { return part.Width == 0 })
}

func equationOf(p *page, q quantity.Quantity) notation.Row {
	var value notation.Node = notation.Number{Value: p.Sheet.Value(q)}
	if p.isHidden(q) {
		value = notation.Word("?")
	}
	return notation.Row{p.names.Of(q), notation.Equals, value}
}

func originPhrase(p *page, hasSources bool) string {
	q := p.hover.quantity
	pattern := ""
	if !p.step.Pass.Alone && q.OfOnePattern() {
		pattern = fmt.Sprintf(", for pattern %d,", p.Sheet.Pattern(q.Pattern)+1)
	}
	switch cycle := p.Sheet.Index; {
	case hasSources:
		return "comes" + pattern + " from"
	case q.Kind == quantity.OtherRoutes:
		return "adds up" + pattern + " the routes that are not listed"
	case q.Kind == quantity.Step && (cycle == 0 || !p.Lesson.Trains(q.Parameter)):
		return "is 0, since there has been no step"
	case q.Kind == quantity.Step, q.Kind == quantity.Parameter && cycle > 0 && p.Lesson.Trains(q.Parameter):
		return fmt.Sprintf("comes from the update of cycle %d", cycle)
	default:
		return "is given" + pattern + " by the scene"
	}
}

// placeCard finds the room near a pixel that covers the fewest highlighted numbers.
func placeCard(p *page, pixel, size mgl32.Vec2) (best draw.Rect) {
	whole := p.Layout.whole
	gap := 18 * p.u
	inside := func(x, y float32) draw.Rect {
		x = max(min(x, whole.Max[0]-size[0]-gap/2), 0)
		y = max(min(y, whole.Max[1]-size[1]), 0)
		return draw.XYWH(x, y, size[0], size[1]).Snapped()
	}
	if whole.Min[0] > size[0]+gap { // beside the panel it covers none
		return inside(whole.Min[0]-size[0]-gap/2, pixel[1]-size[1]/2)
	}
	fewest := len(p.spots) + 1
	for _, card := range []draw.Rect{
		inside(pixel[0], pixel[1]+gap),
		inside(pixel[0], pixel[1]-gap-size[1]),
		inside(pixel[0]+3*gap, pixel[1]-size[1]/2),
		inside(whole.Min[0]+gap, whole.Max[1]-size[1]-3*gap),
	} {
		covered := 0
		for _, spot := range p.spots {
			if p.hover.involves(spot.Of) && spot.area.Overlaps(card) {
				covered++
			}
		}
		if covered < fewest {
			best, fewest = card, covered
		}
	}
	return best
}
