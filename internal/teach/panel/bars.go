package panel

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/teach/lesson"
	"errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
)

// drawBars shows the length of the gradient by each layer's weights, on a linear scale.
// The bars share the width from left to right, so that each can stand under its layer's edges.
func drawBars(p *page, area draw.Rect, left, right float32) {
	layers := len(p.Lesson.Task.Network.Layers)
	norms := make([]float64, layers)
	for layer := range norms {
		norms[layer] = p.Sheet.Value(quantity.NormOf(layer))
	}
	font := p.font(draw.Sans, smallestText+1)
	heading := area.CutTop(16 * p.u)
	words := "Length of the gradient by each layer's weights"
	if p.canvas.Width(font, words) > heading.W() {
		words = "Gradient's length, by layer"
	}
	p.canvas.Label(font, mgl32.Vec2{heading.Min[0], heading.Centre()[1]}, draw.Left, p.Theme.Muted, words)
	symbols := area.CutBottom(22 * p.u)
	area.CutTop(16 * p.u) // for the tallest bar's number

	pitch := (right - left) / float32(layers)
	p.canvas.Line(p.Theme.Faint, p.u, mgl32.Vec2{left, area.Max[1]}, mgl32.Vec2{right, area.Max[1]})
	var taken []draw.Rect
	claim := func(place draw.Rect) bool {
		free := !slices.ContainsFunc(taken, place.Overlaps)
		if free {
			taken = append(taken, place)
		}
		return free
	}
	for i := range layers {
		layer := (i + layers - 1) % layers // the last and then the first, so that both are labelled if few can be
		x, of := left+pitch*(float32(layer)+0.5), quantity.NormOf(layer)
		text, height := barText(norms[layer], pitch/p.u), barHeight(norms[layer], slices.Max(norms), area.H(), p.u)
		if p.isHidden(of) {
			text, height = "?", 0
		}
		width := min(0.56*pitch, 38*p.u)
		bar := draw.XYWH(x-width/2, area.Max[1]-height, width, height)
		p.canvas.Fill(bar, p.Theme.Accent, min(2*p.u, height/2))

		size := mgl32.Vec2{p.canvas.Width(font, text) + 3*p.u, 14 * p.u}
		place := draw.Around(mgl32.Vec2{x, bar.Min[1] - 8*p.u}, size)
		if claim(place.Union(bar)) {
			p.highlight(of, place, 3*p.u)
			p.canvas.Label(font, place.Centre(), draw.Centre, p.Theme.Ink, text)
			p.spots = append(p.spots, Spot{Of: of, area: place.Union(bar)})
		}
		name := p.setter(16).Set(p.names.Weights(layer))
		if place := draw.Around(mgl32.Vec2{x, symbols.Centre()[1] + 2*p.u}, name.Size()); claim(place) {
			name.DrawFrom(place.Min)
		}
	}
}

// barText has two digits where the bars are far enough apart, in units.
func barText(norm float64, pitch float32) string {
	switch {
	case pitch < 50:
		return brief(norm)
	case norm >= 1e-4 && norm < 1:
		return notation.Fixed(norm, 1-int(math.Floor(math.Log10(notation.Round(norm, 2)))))
	}
	return notation.Rounded(norm, 2)
}

// barHeight leaves a sliver of any gradient that is not 0.
func barHeight(norm, largest float64, room, unit float32) float32 {
	if !(norm > 0) || math.IsInf(largest, 0) || math.IsNaN(largest) {
		return 0
	}
	return max(room*float32(norm/largest), unit)
}

// withholdsGradients reports whether a class has yet to work out what the backward pass gives.
func (p *page) withholdsGradients() bool {
	return p.Asking && (p.Held || p.step.Phase <= lesson.Backward)
}
