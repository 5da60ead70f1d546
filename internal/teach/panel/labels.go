package panel

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/teach/lesson"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

// labeller writes the values of weights and biases on a diagram, in one size of type.
type labeller struct {
	d    *diagram
	font draw.Font
}

func newLabeller(d *diagram, scale float32) labeller {
	return labeller{d: d, font: draw.Font{Face: draw.Sans, Size: max(0.66*d.radius*scale, smallestText*d.u)}}
}

// drawEdgeLabels labels the lit edges in the largest type in which there is room for them all, or else none of them.
// It returns the labeller for the biases, which match.
func (d *diagram) drawEdgeLabels(edges []edge) labeller {
	edges = slices.DeleteFunc(slices.Clone(edges), func(e edge) bool { return !e.needsLabel(d.page) })
	takenBefore := len(d.taken)
	for _, attempt := range []struct {
		scale  float32
		raised bool
	}{{1, false}, {0.9, false}, {0.8, false}, {0.8, true}} {
		l := newLabeller(d, attempt.scale)
		if places, ok := l.placeOnEdges(edges, attempt.raised); ok {
			for i, e := range edges {
				l.draw(e.shownParameter, e.label(d.page), places[i])
			}
			return l
		}
		d.taken = d.taken[:takenBefore]
	}
	return newLabeller(d, 0.9)
}

func (l labeller) size(text string) mgl32.Vec2 {
	return mgl32.Vec2{l.d.canvas.Width(l.font, text) + 7*l.d.u, 1.25 * l.font.Size}
}

// placeOnEdges may raise labels over their edges, where a layer has only one and that is too short for a label.
func (l labeller) placeOnEdges(edges []edge, raised bool) (places []draw.Rect, ok bool) {
	d := l.d
	for _, e := range edges {
		size, centres := l.size(e.label(d.page)), e.along(labelShares(e, edges)...)
		if (raised || d.hangsValues()) && len(d.shown[e.at.Layer])*len(d.shown[e.at.Layer+1]) == 1 {
			size[0] -= 4 * d.u
			centres = d.placesOver(e, size)
		}
		place, found := d.claim(size, centres...)
		if !found {
			return nil, false
		}
		places = append(places, place)
	}
	return places, true
}

// placesOver returns centres for a label of a size over an edge, clear of the nodes at its ends.
func (d *diagram) placesOver(e edge, size mgl32.Vec2) (places []mgl32.Vec2) {
	for _, higher := range []float32{0, size[1] + d.u, 24 * d.u} {
		for _, point := range e.along(0.5, 0.4, 0.6) {
			places = append(places, point.Sub(mgl32.Vec2{0, d.radius + size[1]/2 + higher}))
		}
	}
	return places
}

// labelShares returns how far along an edge its label may be, the best first.
// Where edges cross, a label near either end plainly belongs to its own edge.
func labelShares(e edge, labelled []edge) []float32 {
	if !slices.ContainsFunc(labelled, e.crosses) {
		return []float32{0.42, 0.5, 0.34, 0.6, 0.68}
	}
	nearEnds := []float32{0.3, 0.7, 0.34, 0.66, 0.38, 0.62, 0.42, 0.58}
	if e.at.Unit == e.at.Input {
		return slices.Insert(nearEnds, 0, 0.5)
	}
	return nearEnds
}

// draw sets a changed parameter off in solid colour.
func (l labeller) draw(s shownParameter, text string, place draw.Rect) {
	p := l.d.page
	ground, ink := p.Theme.Panel, s.colour(p)
	if s.change != 0 {
		ground, ink = ink, p.Theme.OnAccent
	}
	if p.hover.involves(s.of) {
		ink = p.Theme.Ink
	}
	p.canvas.Fill(place, ground, 4*p.u)
	p.highlight(s.of, place, 4*p.u)
	p.canvas.Label(l.font, place.Centre(), draw.Centre, ink, text)
	p.spots = append(p.spots, Spot{Of: s.of, Parameter: s.at, InDiagram: true, area: place})
}

func (l labeller) drawBiases() {
	for column := 1; column <= l.d.lastColumn(); column++ {
		for _, unit := range l.d.units(column) {
			l.drawBias(column, unit)
		}
	}
}

func (l labeller) drawBias(column, unit int) {
	d := l.d
	bias := showParameter(d.page, biasOf(column, unit))
	wanted := bias.needsLabel(d.page) || d.hover.sources[bias.of]
	tooMany := bias.lit && d.step.Focus.Unit == lesson.All && d.isCrowded(column)
	if !wanted || tooMany {
		return
	}
	text := "bias " + bias.label(d.page)
	if bias.of.Kind == quantity.Gradient {
		text = "∇" + text
	}
	size := l.size(text)
	if place, found := d.claim(size, d.placesAround(d.node(column, unit), size)...); found {
		l.draw(bias, text, place)
	}
}

// drawAxisTag marks a parameter that the surface varies.
func (d *diagram) drawAxisTag(text string, at nn.Parameter, edges []edge) {
	font := d.font(draw.Bold, smallestText)
	size := mgl32.Vec2{d.canvas.Width(font, text) + 10*d.u, 15 * d.u}
	var places []mgl32.Vec2
	if i := slices.IndexFunc(edges, func(e edge) bool { return e.at == at }); i >= 0 {
		places = d.tagPlaces(edges[i])
	} else if at.Input == nn.Bias && slices.Contains(d.shown[at.Layer+1], at.Unit) {
		places = d.placesAround(d.node(at.Layer+1, at.Unit), size)
	}
	if place, found := d.claim(size, places...); found {
		d.canvas.Fill(place, d.Theme.Muted, 7.5*d.u)
		d.canvas.Label(font, place.Centre(), draw.Centre, d.Theme.Panel, text)
	}
}

func (d *diagram) tagPlaces(e edge) (places []mgl32.Vec2) {
	// Nothing crosses above a layer's top edge or below its bottom one, so their tags can stand clear of the line.
	var away float32
	switch {
	case e.at.Unit == 0 && e.at.Input == 0:
		away = -d.u
	case e.at.Unit == d.network.Layers[e.at.Layer].Units-1 && e.at.Input == d.network.FanIn(e.at.Layer)-1:
		away = d.u
	}
	for _, distance := range []float32{18, 24, 40} {
		for _, point := range e.along(0.5, 0.42, 0.58) {
			places = append(places, point.Add(mgl32.Vec2{0, distance * away}))
		}
	}
	return append(places, e.along(0.42, 0.5, 0.6, 0.66, 0.72, 0.3)...)
}
