package function

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/halftone"
	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/pen"
	"errorscape/internal/source/kernel"
)

// outputMap is what a network makes of two inputs.
type outputMap struct {
	image *image.RGBA
	// boundary has the lines that part the classes, in samples from the top left one.
	boundary [][]mgl32.Vec2
	samples  image.Point
}

func (s *Subject) newOutputMap(v view, outputs [][]float32) outputMap {
	if !s.classifies() {
		target := s.data.Targets[0]
		seen := span{target.Seen(s.output.Lo), target.Seen(s.output.Hi)}
		greys := newRamp(v.theme.Output).paint(v.size, outputs[0], seen)
		return outputMap{image: v.shown(greys, v.chart.Area.W(), halftone.Uniform(theme.ValuePattern()))}
	}
	scores := s.classScores(outputs)
	winners, margins := contest(scores)
	if s.task.Loss.Softmax || s.defersSigmoid() { // the winner's lead in probability, were it and the next alone
		for i := range margins {
			margins[i] /= 2
		}
		kernel.Tanh(margins)
	}
	ramps, patterns := make([]*ramp, len(scores)), make([]halftone.Pattern, len(scores))
	pixels := image.NewRGBA(image.Rectangle{Max: v.size})
	for i, winner := range winners {
		if winner == noClass {
			continue
		}
		if ramps[winner] == nil {
			patterns[winner] = v.theme.ClassFill(winner, 1).Pattern
			ramps[winner] = newRamp(func(sureness float32) color.NRGBA {
				return v.theme.ClassFill(winner, sureness).Colour
			})
		}
		ramps[winner].set(pixels, i, margins[i])
	}
	pixels = v.shown(pixels, v.chart.Area.W(), func(sample int) halftone.Pattern { return patterns[winners[sample]] })
	return outputMap{image: pixels, samples: v.size, boundary: traceBoundary(v.size, scores, winners)}
}

// shown returns a square map as the theme draws it at a size: as it is, or else in patterns.
func (v view) shown(colours *image.RGBA, side float32, pattern func(sample int) halftone.Pattern) *image.RGBA {
	if !v.theme.Patterned {
		return colours
	}
	const fewestLines = 14
	screen := pen.ScreenFor([2]float32{side, side}, v.unit)
	screen.Pitch = min(screen.Pitch, float32(screen.Size.X)/fewestLines)
	screen.Pattern = pattern
	return screen.Of(colours)
}

// drawScale draws the key to a map of values, as a bar from level 0 to level 1. Its colours run evenly in each half.
func drawScale(p pen.Pen, bar draw.Rect, colour func(level float32) color.NRGBA) {
	if p.Theme.Patterned {
		var fills []theme.Fill
		for level := float32(0); level <= 1; level += 0.125 {
			fills = append(fills, theme.Fill{Colour: colour(level), Pattern: theme.ValuePattern()})
		}
		p.WithUnit(min(p.Unit, bar.H()/14)).Hatch(bar, fills...)
		return
	}
	along := func(level float32) mgl32.Vec2 { return mgl32.Vec2{bar.Min[0] + level*bar.W(), bar.Min[1]} }
	for _, from := range []float32{0, 0.5} {
		p.Gradient(along(from), along(from+0.5), mgl32.Vec2{0, bar.H()}, colour(from), colour(from+0.5))
	}
}

// classScores returns a score for each class, of which the highest wins. It may change the outputs.
func (s *Subject) classScores(outputs [][]float32) [][]float32 {
	if len(outputs) > 1 {
		return outputs
	}
	only := outputs[0]
	if !s.defersSigmoid() {
		for i, output := range only {
			only[i] = 2*output - 1
		}
	}
	return [][]float32{make([]float32, len(only)), only}
}

// noClass wins where a score has overflowed.
const noClass = -1

// contest returns the first class with the highest score at each place, and its lead over the next.
func contest(scores [][]float32) (winners []int, margins []float32) {
	winners, margins = make([]int, len(scores[0])), make([]float32, len(scores[0]))
	for i := range winners {
		best, second := scores[0][i], scores[1][i]
		if second > best {
			winners[i], best, second = 1, second, best
		}
		for class := 2; class < len(scores); class++ {
			if own := scores[class][i]; own > best {
				winners[i], best, second = class, own, best
			} else if own > second {
				second = own
			}
		}
		margins[i] = best - second
		if !finite(margins[i]) {
			winners[i], margins[i] = noClass, 0
		}
	}
	return winners, margins
}

// ramp has the colours of the levels from 0 to 1.
type ramp [256]color.NRGBA

// newRamp takes opaque colours.
func newRamp(colour func(level float32) color.NRGBA) *ramp {
	var r ramp
	for i := range r {
		r[i] = colour(float32(i) / float32(len(r)-1))
	}
	return &r
}

// set colours the pixel with an index. A level that is no number leaves it clear.
func (r *ramp) set(pixels *image.RGBA, index int, level float32) {
	var c color.NRGBA
	switch {
	case level >= 1:
		c = r[len(r)-1]
	case level >= 0:
		c = r[int(level*float32(len(r)-1)+0.5)]
	case level < 0:
		c = r[0]
	}
	*(*[4]uint8)(pixels.Pix[4*index:]) = [4]uint8{c.R, c.G, c.B, c.A}
}

// paint makes an image of a grid's values, with the ramp's ends at those of a span.
func (r *ramp) paint(size image.Point, values []float32, over span) *image.RGBA {
	pixels := image.NewRGBA(image.Rectangle{Max: size})
	lo, factor := float32(over.lo), float32(1/over.length())
	for i, value := range values[:size.X*size.Y] {
		r.set(pixels, i, (value-lo)*factor)
	}
	return pixels
}

// drawSamples stretches an image so that the centres of its outer pixels lie on the edges of an area.
func drawSamples(p pen.Pen, area draw.Rect, pixels *image.RGBA) {
	cell := cellSize(area, pixels.Rect.Size())
	p.Clipped(area, func() { p.Image(area.Inset(-cell[0]/2, -cell[1]/2), pixels) })
}

func cellSize(area draw.Rect, samples image.Point) mgl32.Vec2 {
	return mgl32.Vec2{area.W() / float32(samples.X-1), area.H() / float32(samples.Y-1)}
}

func (m outputMap) draw(p pen.Pen, area draw.Rect) {
	drawSamples(p, area, m.image)
	cell := cellSize(area, m.samples)
	p.Clipped(area, func() {
		for _, line := range m.boundary {
			pixels := make([]mgl32.Vec2, len(line))
			for i, at := range line {
				pixels[i] = area.Min.Add(mgl32.Vec2{at[0] * cell[0], at[1] * cell[1]})
			}
			p.Jagged(p.Theme.Ink, 1.8*p.Unit, pixels...)
		}
	})
}
