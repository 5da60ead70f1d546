package legend

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/draw/typeset"
	"errorscape/internal/figure/axes"
	"errorscape/internal/plot"
	"errorscape/internal/teach/notation"
)

// Reading is a height that a readout has, where it has several.
type Reading struct {
	Name, Value string
	// Pixel is where that height is drawn.
	Pixel mgl32.Vec2
}

// DrawReadout marks a pixel, and shows beside it the point of the surface that is there. Any readings take the place
// of its height. The card lies below and to the right, unless it would then leave bounds. A close view needs more
// digits.
func DrawReadout(a axes.Axes, bounds draw.Rect, pixel mgl32.Vec2, point plot.Point, variables, moreDigits int,
	readings ...Reading) {
	p, u := a.Pen, a.Pen.Unit
	mark := func(at mgl32.Vec2) {
		p.Disc(at, 4.5*u, theme.PathOutline())
		p.Disc(at, 3.2*u, theme.Highlight())
	}
	mark(pixel)

	font, nameRoom := p.Font(draw.Sans, numberSize), mgl32.Vec2{0.35 * bounds.W()}
	var texts []string
	var names []typeset.Box
	for axis, value := range point.Values() {
		if axis == 1 && variables == 1 || axis == 2 && len(readings) > 0 {
			continue
		}
		texts = append(texts, axes.ValueText(a.Scales[axis], value, extraDigits+moreDigits))
		names = append(names, a.Names[axis].Fitted(NameSize, nameRoom, draw.Left))
	}
	for _, reading := range readings {
		mark(reading.Pixel)
		texts = append(texts, reading.Value)
		names = append(names, p.Setter(NameSize).Name(notation.Word(reading.Name), nameRoom, draw.Left))
	}
	var nameWidth float32
	for _, name := range names {
		nameWidth = max(nameWidth, name.Width)
	}
	size := mgl32.Vec2{nameWidth + p.Widest(font, texts) + 34*u, (float32(len(texts))*rowHeight + 10) * u}
	corner := pixel.Add(mgl32.Vec2{16 * u, 16 * u})
	if above := pixel[1] - 16*u - size[1]; variables == 1 && above > bounds.Min[1] { // clear of a path from there
		corner[1] = above
	}
	for i, limit := range bounds.Max {
		if corner[i]+size[i] > limit {
			corner[i] -= size[i] + 32*u
		}
	}

	card := draw.Rect{Min: corner, Max: corner.Add(size)}.Snapped()
	p.Card(card, p.Theme.Raised, p.Theme.Rule, 7*u, u)
	card = card.Inset(Padding*u, 5*u)
	for row, text := range texts {
		middle := card.CutTop(rowHeight * u).Centre()[1]
		names[row].Draw(mgl32.Vec2{card.Min[0], middle + font.CapHeight()/2})
		p.Label(font, mgl32.Vec2{card.Max[0], middle}, draw.Right, p.Theme.Ink, text)
	}
}
