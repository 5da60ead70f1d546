package overlay

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/content"
	"errorscape/internal/figure/pen"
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
// A page always has them, since it has no table that says where each ball is.
func (p Paths) drawHeapTags(balls []ball) {
	opacity := p.Pen.Either(p.nearness(1.2, 1.25), 1)
	if p.Pen.Theme.Patterned { // in which no rim of colour tells them
		opacity = 1
	}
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
			p.Pen.Faded(opacity, func() { p.drawHeapTag(top, under, balls) })
		}
	}
}

// drawHeapTag writes "also" and some paths' balls, as the legend has them, beside a heap if there is room.
func (p Paths) drawHeapTag(top ball, paths []int, balls []ball) {
	const word = "also"
	u, font := p.Pen.Unit, p.Pen.Font(draw.Sans, p.Pen.Either(12.5, pen.LeastType))
	radius := p.Pen.Either(8, 8.8) * u
	pitch := 2*radius + 1.5*u
	lead := p.Pen.Widest(font, []string{word}) + 11*u
	size := mgl32.Vec2{lead + pitch*float32(len(paths)) + 2*u, 21 * u}
	tag, opacity := p.freePlace(placesAround(top.At, top.Radius+2.1*u*float32(len(paths)), size, u), balls)
	if opacity == 0 {
		return
	}
	p.Placer.Take(tag)
	p.Pen.Faded(opacity, func() {
		p.Pen.Fill(tag, theme.Fade(p.Pen.Theme.Panel, 0.92), size[1]/2)
		left := mgl32.Vec2{tag.Min[0], tag.Centre()[1]}
		p.Pen.Label(font, left.Add(mgl32.Vec2{7 * u, 0}), draw.Left, p.Pen.Theme.Ink, word)
		for i, path := range paths {
			p.Pen.Ball(p.Plot.Ball(path, left.Add(mgl32.Vec2{lead + pitch*(float32(i)+0.5), 0}), radius))
		}
	})
}

// placesAround returns rectangles of a size near a circle, the best first.
func placesAround(centre mgl32.Vec2, radius float32, size mgl32.Vec2, unit float32) (places []draw.Rect) {
	for _, gap := range []float32{5, 17} {
		for _, side := range []mgl32.Vec2{{0, 1}, {1, 0}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}} {
			nearest := centre.Add(side.Normalize().Mul(radius + gap*unit))
			toMiddle := mgl32.Vec2{side[0] * size[0] / 2, side[1] * size[1] / 2}
			places = append(places, draw.Around(nearest.Add(toMiddle), size))
		}
	}
	return places
}

// freePlace returns the first of some places that is clear of balls, trails and labels, and an opacity, which is 0 if
// there is none. In motion that falls to 0 before another place takes over.
func (p Paths) freePlace(places []draw.Rect, balls []ball) (place draw.Rect, opacity float32) {
	fade := 3 * p.Pen.Unit
	halfWidth := p.ribbonWidth() * p.tubeGrowth().Most / 2
	region := places[0]
	for _, place := range places {
		region = region.Union(place)
	}
	var trails Segments
	for _, path := range p.Order {
		trails = slices.AppendSeq(trails, p.DrawnTrail(path, region.Inset(-halfWidth-fade, -halfWidth-fade)))
	}
	opacity = 1
	for _, place := range places {
		clearance := min(p.Placer.Clearance(place), trails.Gap(place, halfWidth+fade)-halfWidth)
		for _, b := range balls {
			clearance = min(clearance, distanceTo(place, b.At)-b.Radius-b.halo)
		}
		if p.Fading {
			opacity = min(opacity, mgl32.Abs(clearance)/fade)
		}
		if clearance > 0 {
			return place, opacity
		}
	}
	return draw.Rect{}, 0
}

// distanceTo is 0 for a pixel inside a rectangle.
func distanceTo(r draw.Rect, pixel mgl32.Vec2) float32 {
	before, after := r.Min.Sub(pixel), pixel.Sub(r.Max)
	return mgl32.Vec2{max(before[0], after[0], 0), max(before[1], after[1], 0)}.Len()
}
