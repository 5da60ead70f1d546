package overlay

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/content"
	"errorscape/internal/figure/pen"
)

// addHalos gives each ball a halo for those that lie on it. Up close it is a thin rim, since a tag names them.
func (p Paths) addHalos(balls []ball) {
	unit := p.Pen.Unit
	widest := (14 - 11*p.closeness()) * unit
	for i := range balls {
		b := &balls[i]
		for _, over := range balls[i+1:] {
			b.halo += 2.1 * unit * max(0, 1-over.At.Sub(b.At).Len()/(0.57*over.Radius))
		}
		b.halo = min(b.halo, widest)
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
	rim := top.Radius + 2.1*u*float32(len(paths))
	places := placesAround(top.At, rim, size, 5*u, 17*u)
	if p.closeness() > 0 { // where it stands well off, so that the paths are seen to arrive
		places = slices.Concat(placesAround(top.At, rim, size, p.closeness()*48*u, p.closeness()*96*u), places)
	}
	tag, opacity := p.freePlace(places, balls)
	if opacity == 0 {
		return
	}
	p.Placer.Take(tag)
	p.Pen.Faded(opacity, func() {
		p.drawLeader(top, tag)
		p.Pen.Card(tag, p.Pen.Theme.Panel, theme.Fade(p.Pen.Theme.Ink, 0.3*p.closeness()), size[1]/2, u)
		left := mgl32.Vec2{tag.Min[0], tag.Centre()[1]}
		p.Pen.Label(font, left.Add(mgl32.Vec2{7 * u, 0}), draw.Left, p.Pen.Theme.Ink, word)
		for i, path := range paths {
			p.Pen.Ball(p.Plot.Ball(path, left.Add(mgl32.Vec2{lead + pitch*(float32(i)+0.5), 0}), radius))
		}
	})
}

// drawLeader joins a heap to a tag that stands off from it.
func (p Paths) drawLeader(top ball, tag draw.Rect) {
	u := p.Pen.Unit
	round := tag.H() / 2
	end := mgl32.Vec2{mgl32.Clamp(top.At[0], tag.Min[0]+round, tag.Max[0]-round), tag.Centre()[1]}
	way := end.Sub(top.At).Normalize()
	from, to := top.At.Add(way.Mul(top.Radius+top.halo+2*u)), end.Sub(way.Mul(round))
	if opacity := p.closeness() * ramp(to.Sub(from).Len(), 12*u, 24*u); opacity > 0 {
		p.Pen.Line(theme.Fade(p.Pen.Theme.Plain().Line, 0.7*opacity), u, from, to)
	}
}

// placesAround returns rectangles of a size at some gaps from a circle, the best first.
func placesAround(centre mgl32.Vec2, radius float32, size mgl32.Vec2, gaps ...float32) (places []draw.Rect) {
	for _, gap := range gaps {
		for _, side := range []mgl32.Vec2{{0, 1}, {1, 0}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}} {
			nearest := centre.Add(side.Normalize().Mul(radius + gap))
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
	halfWidth := p.ribbonWidth()*p.tubeGrowth().Most/2 + 8*p.Pen.Unit*p.closeness() // with a margin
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
