package descent

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/plot"
)

// curve lays one path out on a chart.
type curve struct {
	chart   *chart
	path    plot.Path
	outline []int
	// detailed reports that the path has heights of its own, and steps wide enough to show what lies between them.
	detailed bool
}

func (c *chart) curve(index int) curve {
	path := c.subject.Plot.Paths[index]
	stepWidth := c.at(1, 1)[0] - c.at(0, 1)[0]
	return curve{
		chart:    c,
		path:     path,
		outline:  c.subject.Losses.outlines[index],
		detailed: (path.OwnHeights || path.Recorded) && stepWidth > 7*c.pen.Unit,
	}
}

func (c curve) point(step int) mgl32.Vec2 { return c.chart.at(float64(step), c.path.Points[step].Loss) }

// lines goes from the start until a step, and breaks where the loss is not known.
func (c curve) lines(until float64) [][]mgl32.Vec2 {
	last := int(min(until, float64(c.path.Steps())))
	switch {
	case c.path.Failed(0):
		return nil
	case c.detailed:
		return c.detailedLines(last, until)
	}
	line := []mgl32.Vec2{c.point(0)}
	for _, step := range c.outline {
		if step > 0 && step < last {
			line = c.extended(line, c.point(step))
		}
	}
	line = append(line, c.point(last))
	return [][]mgl32.Vec2{c.toBall(line, until)}
}

// detailedLines goes through every step, and through the losses that were computed between them.
func (c curve) detailedLines(last int, until float64) (lines [][]mgl32.Vec2) {
	line := []mgl32.Vec2{c.point(0)}
	for step := 0; step < c.path.Steps() && float64(step) < until; step++ {
		losses := c.path.Midway(step)
		for i, loss := range losses {
			when := float64(step) + float64(i+1)/float64(len(losses)+1)
			if when < until {
				line = c.extended(line, c.chart.at(when, loss))
			}
		}
		if step == last { // which the ball has yet to finish
			line = c.toBall(line, until)
			break
		}
		if c.path.Unknown(step) || c.path.Sparse() && losses == nil {
			lines = append(lines, line)
			line = nil
		}
		line = append(line, c.point(step+1))
	}
	return append(lines, line)
}

// extended adds a point to a line, unless it is too near the line's end to show.
func (c curve) extended(line []mgl32.Vec2, point mgl32.Vec2) []mgl32.Vec2 {
	if point.Sub(line[len(line)-1]).Len() > 1.5*c.chart.pen.Unit {
		return append(line, point)
	}
	return line
}

// toBall carries a line on to a ball that is between two steps, if its loss there is known.
func (c curve) toBall(line []mgl32.Vec2, step float64) []mgl32.Vec2 {
	if step == math.Floor(step) || step > float64(c.path.Steps()) {
		return line
	}
	if c.chart.subject.Plot.Box.Jumps(c.path, step) { // the ground under it is no loss that the path has had
		whole, share := math.Modf(step)
		from, to := c.point(int(whole)), c.point(int(whole)+1)
		return append(line, from.Add(to.Sub(from).Mul(float32(share))))
	}
	loss := c.path.Ball(step).Loss
	if math.IsNaN(loss) {
		return line
	}
	return append(line, c.chart.at(step, loss))
}

// knownPoints returns the steps of a detailed curve up to the last, which its line alone would not single out.
func (c curve) knownPoints(last int) (points []mgl32.Vec2) {
	if !c.detailed {
		return nil
	}
	for step := range min(last, c.path.Steps()) + 1 {
		if !math.IsNaN(c.path.Points[step].Loss) {
			points = append(points, c.point(step))
		}
	}
	return points
}
