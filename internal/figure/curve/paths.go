package curve

import (
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/plot"
)

// The measures of a path's marks, in units.
const (
	markRadius  = 4.6
	startRadius = 5.8
	// A shorter step has no hop, and one shorter than leastArrow has no arrowhead.
	leastHop   = 7
	leastArrow = 22
)

// mark is where a path starts.
type mark struct {
	path int
	at   mgl32.Vec2
}

// lies reports whether a path's point at a step is on the section, and not only over or under it in the picture.
func (d *Drawing) lies(path int, step float64, p plot.Point) bool {
	const nearest = 1e-4 // as a share of the other axis
	run := d.Plot.Paths[path]
	switch {
	case !d.isSection():
		return true
	case run.OwnHeights:
		return false
	case d.Plot.Land.Moving:
		return path == d.state.Selected && step == d.reached(path)
	}
	other := d.Plot.Box.Scale(1 - d.axis())
	return math.Abs(p.Values()[1-d.axis()]-d.state.Section.Held) <= nearest*(other.Hi-other.Lo)
}

// reached is how far a path has come.
func (d *Drawing) reached(path int) float64 {
	return min(d.state.Step, float64(d.Plot.Paths[path].Steps()))
}

// leavesSection reports whether any ball, or any step of the selected one, is off the section.
func (d *Drawing) leavesSection() bool {
	return slices.ContainsFunc(d.state.Order, func(path int) bool {
		off := func(step int) bool { return !d.lies(path, float64(step), d.Plot.Paths[path].Points[step]) }
		if step := d.reached(path); !d.lies(path, step, d.Plot.Paths[path].Ball(step)) {
			return true
		}
		return path == d.state.Selected && slices.ContainsFunc(stepsUpTo(int(d.reached(path))), off)
	})
}

// stepsUpTo lists those that are drawn. Of a long run it has the first, the latest, and some between.
func stepsUpTo(last int) (steps []int) {
	const first, latest = 1000, 20
	stride := 1
	for step := 0; step <= last; step += stride {
		steps = append(steps, step)
		if step >= first {
			stride = max(min(step/100, last-latest-step), 1)
		}
	}
	return steps
}

// drawPath draws a path's marks up to the present, and the hops between them.
// Only the selected path has those that are off the section, or they would bury it.
func (d *Drawing) drawPath(path int) {
	const mostHops, latestHops = 200, 10
	run, reached := d.Plot.Paths[path], d.reached(path)
	steps := stepsUpTo(int(reached))
	var off []point
	hops := 0
	for i, step := range steps {
		next, share := step+1, min(reached-float64(step), 1)
		if i+1 < len(steps) {
			next = steps[i+1]
		}
		if share == 0 {
			break
		}
		from, to := run.Points[step], run.Points[next]
		if d.isSection() && share < 1 { // the section moves along with the ball
			to, share = run.Ball(reached), 1
		}
		switch {
		case run.Unknown(step):
		case !d.lies(path, float64(step), from) || !d.lies(path, min(float64(next), reached), to):
			off = append(off, d.place(from), d.place(to))
		case next == step+1 && (hops < mostHops || reached-float64(step) < latestHops):
			if d.drawHop(d.newHop(d.place(from), d.place(to)), share, d.Plot.Colour(path)) {
				hops++
			}
		}
	}
	if path == d.state.Selected {
		d.drawOffSection(off, d.Plot.Colour(path))
	}
	d.drawMarks(path, steps)
}

// strong returns a path's colour for a thin line with no outline.
func (c *Chart) strong(colour color.NRGBA) color.NRGBA {
	return theme.Mix(colour, c.pen.Theme.Ink, 0.12)
}

// drawHop draws a hop up to a share of its way, and reports whether it is long enough for that.
func (d *Drawing) drawHop(h hop, share float64, colour color.NRGBA) bool {
	p, u := d.pen, d.pen.Unit
	line, cut := h.within(d.frame, share)
	if h.length() < float64(leastHop*u) || len(line) < 2 {
		return false
	}
	d.keepOff(line...)
	colour = d.strong(colour)
	if share == 1 && !cut {
		line, _ = shortened(line, markRadius*u)
	}
	if line == nil {
		return false
	}
	head := min(11*u, 0.36*float32(h.length()))
	shaft, heading := shortened(line, 0.8*head)
	if share < 1 && !cut || h.length() < float64(leastArrow*u) || shaft == nil {
		p.Jagged(colour, 2*u, line...)
		return true
	}
	p.Jagged(colour, 2.2*u, shaft...)
	p.Arrowhead(line[len(line)-1], heading, head, colour)
	return true
}

// drawOffSection joins steps that are not on the section by a faint line. It is given the two ends of each.
func (d *Drawing) drawOffSection(ends []point, colour color.NRGBA) {
	var line []mgl32.Vec2
	finish := func() {
		if len(line) > 1 {
			d.pen.Jagged(theme.Mix(colour, d.pen.Theme.Background, 0.4), 1.4*d.pen.Unit, line...)
			d.keepOff(line...)
		}
		line = nil
	}
	for pair := range slices.Chunk(ends, 2) {
		enter, leave := clip(d.frame, pair[0], pair[1])
		if !(enter <= leave) {
			continue
		}
		segment := hop{from: pair[0], to: pair[1]}
		if from := segment.at(enter).pixel(); line == nil || from.Sub(line[len(line)-1]).Len() > 0.01 {
			finish()
			line = append(line, from)
		}
		line = append(line, segment.at(leave).pixel())
	}
	finish()
}

// drawMarks puts a dot at each step that is on the section, and a ring at the others. Crowded ones are left out.
func (d *Drawing) drawMarks(path int, steps []int) {
	p, u := d.pen, d.pen.Unit
	run, colour := d.Plot.Paths[path], d.Plot.Colour(path)
	taken := map[[2]int]bool{}
	last := mgl32.Vec2{-1e6, -1e6}
	for _, step := range steps {
		at := d.place(run.Points[step]).pixel()
		solid := d.lies(path, float64(step), run.Points[step])
		if !solid && path != d.state.Selected {
			continue
		}
		radius, spacing := markRadius*u, 2*u
		if step == 0 {
			radius = startRadius * u
		}
		if !solid {
			radius, spacing = 0.8*radius, 9*u
		}
		cell := [2]int{int(at[0] / (3 * u)), int(at[1] / (3 * u))}
		if !d.frame.Contains(at) || at.Sub(last).Len() < spacing || taken[cell] {
			continue
		}
		switch {
		case !solid:
			p.Disc(at, radius, d.strong(colour))
			p.Disc(at, radius-1.4*u, p.Theme.Background)
		case at.Sub(last).Len() < 1.2*radius: // whose dark edges would run together
			p.Disc(at, radius-u, colour)
		default:
			p.Dot(at, radius, colour)
		}
		last, taken[cell] = at, true
		if step == 0 && !run.Recorded {
			d.starts = append(d.starts, mark{path: path, at: at})
		}
		if len(taken) < 100 {
			d.placer.Take(draw.Around(at, mgl32.Vec2{radius, radius}.Mul(1.6)))
		}
	}
}
