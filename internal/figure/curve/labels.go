package curve

import (
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/scene"
	"errorscape/internal/teach/notation"
)

// drawStepNames names the first steps of a function's only path x₀, x₁ and so on, while they are far apart.
func (d *Drawing) drawStepNames() {
	const most = 6
	if d.isSection() || len(d.state.Order) != 1 {
		return
	}
	u, path := d.pen.Unit, d.state.Order[0]
	points := d.Plot.Paths[path].Points
	var named []mgl32.Vec2
	for step := range min(int(d.reached(path))+1, most) {
		place := d.place(points[step])
		at := place.pixel()
		crowds := func(other mgl32.Vec2) bool { return at.Sub(other).Len() < 34*u }
		if !d.holds(place) || slices.ContainsFunc(named, crowds) {
			return
		}
		named = append(named, at)
		name := d.pen.Setter(23).Set(d.stepName(step))
		outward := d.normalAt(points[step]).Mul(-1)
		// The last ones are on the ball's side of the curve.
		for _, distance := range []float32{11, 17, 24, 32, -13, -22} {
			way := outward.Mul(distance * u)
			if room := draw.Beyond(at.Add(way), way.Normalize(), name.Size()); d.placer.Claim(room) {
				d.ground(room)
				name.DrawFrom(room.Min)
				break
			}
		}
	}
}

// stepName is the variable with the step as its index. One that has an index, or is a word, leaves only the step.
func (c *Chart) stepName(step int) notation.Node {
	number := notation.Word(strconv.Itoa(step))
	if letter, isLetter := c.Plot.AxisNames[0].(notation.Letter); isLetter {
		return notation.Script{Base: letter, Sub: number}
	}
	return number
}

// drawFlags names the places of the scene's labels. A section has only those that lie on it.
func (d *Drawing) drawFlags() {
	for _, label := range d.Picture.Labels {
		value := label.At[d.axis()]
		if d.isSection() && !d.near(label) {
			continue
		}
		if foot := d.at(value, d.height(value)).pixel(); d.frame.Contains(foot) && d.drawFlag(label.Text, foot) {
			d.Labels = append(d.Labels, label)
		}
	}
}

// near reports whether a label's place is on the section, as far as the eye could tell on the surface.
func (d *Drawing) near(label scene.Label) bool {
	const nearest = 0.01
	other := d.Plot.Box.Scale(1 - d.axis())
	return mgl32.Abs(float32(other.Fraction(label.At[1-d.axis()])-other.Fraction(d.state.Section.Held))) <= nearest
}

// drawFlag puts words on a card with a pole to their foot, and reports whether there was a free place for that.
func (d *Drawing) drawFlag(words string, foot mgl32.Vec2) bool {
	p, u := d.pen, d.pen.Unit
	font := p.FontFor(words, draw.Bold, 16)
	for _, width := range []float32{320, 160} {
		text := p.Fit(font, words, mgl32.Vec2{min(width*u, 0.6*d.frame.W()), 4 * font.Pitch()})
		size := text.Size().Add(mgl32.Vec2{20 * u, 10 * u})
		for _, distance := range []float32{34, 60, 100, 150, 220} {
			for _, way := range []mgl32.Vec2{{0, -1}, {0, 1}, {-0.6, -0.8}, {0.6, -0.8}, {-0.6, 0.8}, {0.6, 0.8}} {
				card := draw.Beyond(foot.Add(way.Mul(distance*u)), way, size)
				if !d.placer.Claim(card) {
					continue
				}
				p.Line(p.Theme.Ink, 1.3*u, foot, card.Centre())
				d.keepOff(foot, card.Centre())
				p.Dot(foot, 4.4*u, theme.Highlight())
				p.Card(card, theme.Highlight(), theme.PathOutline(), 7*u, 1.1*u)
				p.DrawBlock(text, card.Centre(), draw.Centre, theme.PathOutline())
				return true
			}
		}
	}
	return false
}
