package figure

import (
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw/theme"
	"errorscape/internal/plot"
	"errorscape/internal/source"
	"errorscape/internal/teach/notation"
)

// cuts says whether the survey or the samples pass the box's floor, and whether they pass its top.
func (f *Figure) cuts() [2]bool {
	surveyed, drawn := f.Terrain.Cuts(f.Prepared.span), f.Terrain.Cut
	return [2]bool{surveyed[0] || drawn[0], surveyed[1] || drawn[1]}
}

// cutNote says at which heights the box cuts the surface off.
// The samples may show a cut that the survey missed, and count if they are there from the start and stay.
func (f *Figure) cutNote() []string {
	box := &f.Terrain.Box
	cut := box.Cuts(f.Prepared.span)
	if !f.Landscape.Living && !f.Costly() {
		cut = f.cuts()
	}
	var ends []string
	digits := 6 + int(max(math.Log10(max(-box.Z.Lo, box.Z.Hi)/(box.Z.Hi-box.Z.Lo)), 0))
	if cut[1] {
		ends = append(ends, "above\u00a0"+notation.Rounded(box.Z.Hi, digits))
	}
	if cut[0] {
		ends = append(ends, "below\u00a0"+notation.Rounded(box.Z.Lo, digits))
	}
	if ends == nil {
		return nil
	}
	return []string{"Striped grey: cut off " + strings.Join(ends, " and ") + "."}
}

// detailNote owns up to a formula that changes faster than its samples can show.
func detailNote(land *plot.Landscape, box *plot.Box) []string {
	size := land.Grid().Size()
	switch land.Resolution(box) {
	case plot.Aliased:
		return []string{"The formula is too fine for " + source.SamplesNote(size.X, size.Y) +
			", so some of this shape is false."}
	case plot.Dense:
		return []string{"Its waves are so close that they run together. Narrower ranges show them."}
	}
	return nil
}

// cutTip is how far the mark of a cut reaches past the end of the colour bar, in units.
const cutTip = 15

// cutEnds says whether the colour bar's low end has a tip, and whether its high end has one.
func (p *Painter) cutEnds() [2]bool {
	if p.figure.basins.shown != nil {
		return [2]bool{}
	}
	return p.figure.cuts()
}

// drawCutTips points the ends of a colour bar where the surface goes on beyond them, in the stripes of the cut.
// The bar runs from low along length, and reaches across from that edge.
func (p *Painter) drawCutTips(low, length, across mgl32.Vec2) {
	c, u := p.Canvas, p.layout.Unit
	for end, cut := range p.cutEnds() {
		if !cut {
			continue
		}
		ground, stripe := theme.Cut(end == 1)
		a := low.Add(length.Mul(float32(end)))
		b := a.Add(across)
		tip := a.Add(across.Mul(0.5)).Add(length.Normalize().Mul(float32(2*end-1) * cutTip * u))
		if side, reach := b.Sub(a), tip.Sub(a); side[0]*reach[1] < side[1]*reach[0] { // so that they run clockwise
			a, b = b, a
		}
		c.Polygon(ground, a, b, tip)
		for _, share := range []float32{0.35, 0.68} {
			c.Line(stripe, 1.2*u, a.Add(b.Sub(a).Mul(share)), a.Add(tip.Sub(a).Mul(share)))
		}
		c.Line(p.theme.Axis, u, a, tip, b)
	}
}
