package figure

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/plot"
)

// chartPen lays a path out on the loss chart.
type chartPen struct {
	at   func(step, loss float64) mgl32.Vec2
	unit float32
}

// details reports whether a path is a model's or a file's, with steps wide enough to read anything between their ends.
func (c chartPen) details(path plot.Path) bool {
	return (path.Floats || path.Recorded) && c.at(1, 1)[0]-c.at(0, 1)[0] > 7*c.unit
}

func (c chartPen) point(path plot.Path, step int) mgl32.Vec2 {
	return c.at(float64(step), path.Points[step].Loss)
}

// lines goes from one step until another, through those of an outline, and through the losses that were computed
// between them. It breaks where those are not known.
func (c chartPen) lines(path plot.Path, outline []int, first int, until float64) (lines [][]mgl32.Vec2) {
	last := int(min(until, float64(path.Steps())))
	if first > last || path.Failed(0) {
		return nil
	}
	line := []mgl32.Vec2{c.point(path, first)}
	extend := func(point mgl32.Vec2) {
		if point.Sub(line[len(line)-1]).Len() > 1.5*c.unit {
			line = append(line, point)
		}
	}
	if !c.details(path) {
		for _, step := range outline {
			if step > first && step < last {
				extend(c.point(path, step))
			}
		}
		return append(lines, c.toBall(append(line, c.point(path, last)), path, until))
	}
	for step := first; step < path.Steps() && float64(step) < until; step++ {
		losses := path.Midway(step)
		for i, loss := range losses {
			if when := float64(step) + float64(i+1)/float64(len(losses)+1); when < until {
				extend(c.at(when, loss))
			}
		}
		if step == last { // which the ball has yet to finish
			line = c.toBall(line, path, until)
			break
		}
		if path.Unknown(step) || path.Recorded && losses == nil {
			lines = append(lines, line)
			line = nil
		}
		line = append(line, c.point(path, step+1))
	}
	return append(lines, line)
}

// toBall carries a line on to a ball that is between two steps, if its loss there is known.
func (c chartPen) toBall(line []mgl32.Vec2, path plot.Path, step float64) []mgl32.Vec2 {
	if step == math.Floor(step) || step > float64(path.Steps()) {
		return line
	}
	loss := path.Ball(step).Loss
	if math.IsNaN(loss) {
		return line
	}
	return append(line, c.at(step, loss))
}

// dots is the points of a model's or a file's path up to a step, which its line alone would not single out.
func (c chartPen) dots(path plot.Path, last int) (dots []mgl32.Vec2) {
	if !c.details(path) {
		return nil
	}
	for step := range min(last, path.Steps()) + 1 {
		if !math.IsNaN(path.Points[step].Loss) {
			dots = append(dots, c.point(path, step))
		}
	}
	return dots
}
