package curve

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/plot"
)

// The measures of a path's marks, in units.
const (
	markRadius  = 6
	startRadius = 7.5
	// A shorter step has no hop, and one shorter than leastArrow has no arrowhead.
	leastHop   = 14
	leastArrow = 28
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

// isOff reports whether a path's ball is not on the section.
func (d *Drawing) isOff(path int) bool {
	step := d.reached(path)
	return !d.lies(path, step, d.Plot.Paths[path].Ball(step))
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

// drawPath draws a path's marks up to the present, and the hops between them. A section has only its own.
func (d *Drawing) drawPath(path int) {
	const mostHops, latestHops = 200, 10
	run, reached := d.Plot.Paths[path], d.reached(path)
	steps := stepsUpTo(int(reached))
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
		case next == step+1 && (hops < mostHops || reached-float64(step) < latestHops):
			if d.drawHop(d.newHop(d.place(from), d.place(to)), share, d.strong(d.Plot.Number(path))) {
				hops++
			}
		}
	}
	d.drawMarks(path, steps)
}

// strong returns the style of the path with a number, for a thin line with no outline.
func (c *Chart) strong(number int) theme.Style {
	style := c.pen.PathStyle(number)
	style.Line = theme.Mix(style.Line, c.pen.Theme.Ink, 0.12)
	return style
}

// hopWidth is well below the curve's if that has the same colour.
func (c *Chart) hopWidth() float32 {
	if c.pen.Theme.Patterned {
		return 2 * c.pen.Unit
	}
	return 3 * c.pen.Unit
}

// drawHop draws a hop up to a share of its way, and reports whether it is long enough for that.
func (d *Drawing) drawHop(h hop, share float64, style theme.Style) bool {
	p, u := d.pen, d.pen.Unit
	line, cut := h.within(d.frame, share)
	if h.length() < float64(leastHop*u) || len(line) < 2 {
		return false
	}
	d.keepOff(line...)
	if share == 1 && !cut {
		line, _ = shortened(line, markRadius*u)
	}
	if line == nil {
		return false
	}
	head := min(15*u, 0.36*float32(h.length()))
	shaft, heading := shortened(line, 0.8*head)
	if share < 1 && !cut || h.length() < float64(leastArrow*u) || shaft == nil {
		p.Trace(style, 0.93*d.hopWidth(), 0, line...)
		return true
	}
	p.Trace(style, d.hopWidth(), 0, shaft...)
	p.Arrowhead(line[len(line)-1], heading, head, style.Line)
	return true
}

// drawMarks puts a dot at each step that is on the section. Crowded ones are left out.
func (d *Drawing) drawMarks(path int, steps []int) {
	p, u := d.pen, d.pen.Unit
	run, style := d.Plot.Paths[path], p.PathStyle(d.Plot.Number(path))
	taken := map[[2]int]bool{}
	last := mgl32.Vec2{-1e6, -1e6}
	for _, step := range steps {
		place := d.place(run.Points[step])
		if !d.holds(place) || !d.lies(path, float64(step), run.Points[step]) {
			continue
		}
		at, radius := place.pixel(), markRadius*u
		if step == 0 {
			radius = startRadius * u
		}
		cell := [2]int{int(at[0] / (3 * u)), int(at[1] / (3 * u))}
		switch gap := at.Sub(last).Len(); {
		case gap < 2*u || taken[cell], p.Theme.Patterned && gap < 2.2*radius:
			continue
		case gap < 1.2*radius: // whose dark edges would run together
			p.Disc(at, radius-u, style.Fill)
		default:
			p.Point(style, at, radius)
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
