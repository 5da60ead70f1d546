package panel

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/teach/lesson"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

func (d *diagram) labelFont() draw.Font {
	return draw.Font{Face: draw.Sans, Size: max(0.66*d.radius, 11*d.u) * d.labelScale}
}

func (d *diagram) labelText(r reading) string {
	switch {
	case d.hidden(r.of):
		return "?"
	case r.change > 0:
		return brief(r.value) + "↑"
	case r.change < 0:
		return brief(r.value) + "↓"
	}
	return brief(r.value)
}

func (d *diagram) labelSize(text string) mgl32.Vec2 {
	return mgl32.Vec2{d.canvas.Width(d.labelFont(), text) + 7*d.u, 1.25 * d.labelFont().Size}
}

// drawLabel sets a changed parameter off in solid colour.
func (d *diagram) drawLabel(r reading, text string, place draw.Rect) {
	ground, ink := d.view.Theme.Panel, d.signColour(r.value)
	if r.change != 0 {
		ground, ink = ink, d.view.Theme.OnAccent
	}
	if d.sources[r.of] || d.isHovered(r.of) {
		ink = d.view.Theme.Ink
	}
	d.canvas.Fill(place, ground, 4*d.u)
	d.mark(r.of, place, 4*d.u)
	d.canvas.Label(d.labelFont(), place.Centre(), draw.Centre, ink, text)
	d.spots = append(d.spots, Spot{Of: r.of, Parameter: r.at, InDiagram: true, area: place})
}

func along(e edge, shares ...float32) (points []mgl32.Vec2) {
	for _, share := range shares {
		points = append(points, e.from.Add(e.to.Sub(e.from).Mul(share)))
	}
	return points
}

// silent says that a reading needs no label: a gradient of 0 goes unwritten.
func (d *diagram) silent(r reading) bool {
	return !r.lit || r.of.Kind == quantity.Gradient && r.value == 0 && !d.view.Held
}

// drawEdgeLabels writes the values on the lit edges, in the largest type in which there is room for them all.
func (d *diagram) drawEdgeLabels(edges []edge) {
	edges = slices.DeleteFunc(slices.Clone(edges), func(e edge) bool { return d.silent(e.reading) })
	free := len(d.taken)
	for _, d.labelScale = range []float32{1, 0.9, 0.8} {
		if d.placeLabels(edges) {
			for i, e := range edges {
				d.drawLabel(e.reading, d.labelText(e.reading), d.taken[free+i])
			}
			return
		}
		d.taken = d.taken[:free]
	}
	d.labelScale = 0.9
}

func (d *diagram) placeLabels(edges []edge) bool {
	for _, e := range edges {
		// Where edges cross, a label near either end is plainly its own edge's.
		shares := []float32{0.42, 0.5, 0.34, 0.6, 0.68}
		if slices.ContainsFunc(edges, func(other edge) bool {
			return other.at.Layer == e.at.Layer && (other.at.Unit-e.at.Unit)*(other.at.Input-e.at.Input) < 0
		}) {
			shares = []float32{0.3, 0.7, 0.34, 0.66, 0.38, 0.62, 0.42, 0.58}
			if e.at.Unit == e.at.Input {
				shares = append([]float32{0.5}, shares...)
			}
		}
		if _, found := d.claim(d.labelSize(d.labelText(e.reading)), along(e, shares...)...); !found {
			return false
		}
	}
	return true
}

func (d *diagram) drawBiases() {
	for l := range d.network.Layers {
		for _, unit := range d.units(l + 1) {
			r := d.read(nn.Parameter{Layer: l, Unit: unit, Input: nn.Bias})
			if d.silent(r) && !d.sources[r.of] || r.lit && d.step.Focus.Unit == lesson.All && d.crowded(l+1) {
				continue
			}
			text := "bias " + d.labelText(r)
			if r.of.Kind == quantity.Gradient {
				text = "∇" + text
			}
			if place, found := d.claim(d.labelSize(text), d.around(d.node(l+1, unit), d.labelSize(text))...); found {
				d.drawLabel(r, text, place)
			}
		}
	}
}

// drawAxisTags marks the two parameters that the surface varies.
func (d *diagram) drawAxisTags(edges []edge) {
	if !d.view.Plotted {
		return
	}
	x, y := d.view.Lesson.Scene.Plane()
	for axis, at := range []nn.Parameter{x, y} {
		font, text := d.font(draw.Bold, 9), "xy"[axis:axis+1]+" axis"
		size := mgl32.Vec2{d.canvas.Width(font, text) + 8*d.u, 13 * d.u}
		var places []mgl32.Vec2
		if i := slices.IndexFunc(edges, func(e edge) bool { return e.at == at }); i >= 0 {
			// Nothing crosses above a layer's top edge, so its tag can stand clear of the line.
			if at.Unit == 0 && at.Input == 0 {
				for _, place := range along(edges[i], 0.5, 0.42, 0.58) {
					places = append(places, place.Sub(mgl32.Vec2{0, 17 * d.u}), place.Sub(mgl32.Vec2{0, 21 * d.u}))
				}
			}
			places = append(places, along(edges[i], 0.42, 0.5, 0.6, 0.66, 0.72, 0.3)...)
		} else if at.Input == nn.Bias && slices.Contains(d.shown[at.Layer+1], at.Unit) {
			places = d.around(d.node(at.Layer+1, at.Unit), size)
		}
		if place, found := d.claim(size, places...); found {
			d.canvas.Fill(place, d.view.Theme.Muted, 6.5*d.u)
			d.canvas.Label(font, place.Centre(), draw.Centre, d.view.Theme.Panel, text)
		}
	}
}
