package overlay

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/content"
)

// addHalos gives each ball a halo for those that lie on it.
func addHalos(balls []ball, unit float32) {
	for i := range balls {
		b := &balls[i]
		for _, over := range balls[i+1:] {
			b.halo += 2.1 * unit * max(0, 1-over.At.Sub(b.At).Len()/(0.57*over.Radius))
		}
		b.halo = min(b.halo, 14*unit)
	}
}

// coverOf returns the index of the uppermost ball of the heap that covers a ball's number, or else the ball's own.
func coverOf(balls []ball, i int) int {
	for j := i + 1; j < len(balls); j++ {
		b, over := &balls[i], &balls[j]
		if !over.hidden && over.At.Sub(b.At).Len() < over.Radius+over.halo+0.3*b.Radius {
			i = j
		}
	}
	return i
}

// drawHeapTags names the balls whose numbers are covered, beside each heap. The tags fade in as the camera nears.
func (p Paths) drawHeapTags(balls []ball) {
	opacity := min((p.trailGrowth(p.View.Target)-1.2)/0.05, 1)
	if !(opacity > 0) || len(p.Order) > content.MostRacers {
		return
	}
	for i, top := range balls {
		var under []int
		for j, b := range balls[:i] {
			if coverOf(balls, j) == i {
				under = append(under, b.path)
			}
		}
		if under != nil && p.inPicture(top.At, 0) {
			slices.Sort(under)
			p.Pen.Faded(opacity, func() { p.drawHeapTag(top, under) })
		}
	}
}

// drawHeapTag writes "also" and some paths' balls, as the legend has them, under a heap.
func (p Paths) drawHeapTag(top ball, paths []int) {
	const word = "also"
	u, font := p.Pen.Unit, p.Pen.Font(draw.Sans, 12.5)
	radius, pitch := 8*u, 17.5*u
	lead := p.Pen.Widest(font, []string{word}) + 11*u
	size := mgl32.Vec2{lead + pitch*float32(len(paths)) + 2*u, 21 * u}
	below := top.Radius + 2.1*u*float32(len(paths)) + 3*u + size[1]/2
	tag := draw.Around(top.At.Add(mgl32.Vec2{0, below}), size)
	p.Placer.Take(tag)
	p.Pen.Fill(tag, theme.Fade(p.Pen.Theme.Panel, 0.92), size[1]/2)
	left := mgl32.Vec2{tag.Min[0], tag.Centre()[1]}
	p.Pen.Label(font, left.Add(mgl32.Vec2{7 * u, 0}), draw.Left, p.Pen.Theme.Ink, word)
	for i, path := range paths {
		p.Pen.Ball(p.Plot.Ball(path, left.Add(mgl32.Vec2{lead + pitch*(float32(i)+0.5), 0}), radius))
	}
}
