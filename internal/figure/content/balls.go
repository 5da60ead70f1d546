package content

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/source"
)

// Jumping is said of a ball in a long jump, whose numbers are those of the point that it has left.
const Jumping plot.Outcome = "jumps from here"

// Exits lists where a path has left the plot by a step, and reports whether its ball waits at the last of them.
func (p *Plot) Exits(path int, step float64) (exits []plot.Exit, waiting bool) {
	exits = p.Trails[path].Exits
	for len(exits) > 0 && exits[len(exits)-1].Step > step {
		exits = exits[:len(exits)-1]
	}
	if len(exits) == 0 {
		return nil, false
	}
	_, inside := p.Box.Position(p.Paths[path], step)
	point := p.Paths[path].Ball(step)
	overHole := p.Box.Covers(point) && math.IsNaN(point.Loss)
	return exits, !inside && !overHole
}

// BallPosition returns the point on which a path's ball rests: on the ground, in the air during a jump, or where the
// path left the plot for as long as it is outside. It reports false if the picture has no place for the ball.
func (p *Plot) BallPosition(path int, step float64) (position mgl32.Vec3, shown bool) {
	if exits, waiting := p.Exits(path, step); waiting {
		return exits[len(exits)-1].At, true
	}
	return p.Box.Position(p.Paths[path], step)
}

// Reading returns the numbers and the words to give for a path's ball. During a jump they are of the point that it has
// left, since the ground under it is no place that the optimizer has been.
func (p *Plot) Reading(path int, step float64) (plot.Point, plot.Outcome) {
	run := p.Paths[path]
	hops := p.Variables() == 1 && step != math.Floor(step) // since a curve's every step is drawn as a hop
	if !hops && !p.Box.Jumps(run, step) {
		return run.Ball(step), p.Box.Outcome(run, step)
	}
	whole := math.Floor(step)
	from, inside := p.Box.Position(run, whole)
	to, _ := p.Box.Position(run, whole+1)
	const long = 0.1 // a shorter jump is over in a frame or two, and its words would flicker
	if inside && to.Sub(from).Len() > long {
		return run.Ball(whole), Jumping
	}
	return run.Ball(whole), p.Box.Outcome(run, whole)
}

// SectionPlace returns the place through which a section passes: a path's ball, or with no path the plane's centre.
func (p *Plot) SectionPlace(path int, step float64) plot.Point {
	if path < len(p.Paths) {
		return p.Paths[path].Ball(step)
	}
	if centre, found := p.Land.PlaneCentre(); found && p.Box.Covers(centre) {
		return centre
	}
	return plot.Point{X: p.Box.X.Value(0.5), Y: p.Box.Y.Value(0.5)}
}

// Marks returns the named places that are in the plot: the source's own, or else the weights through which the plane
// was laid, unless a path ends there.
func (p *Plot) Marks() []source.Mark {
	marks := slices.Clone(p.Land.Marks())
	endsThere := func(path scene.Path) bool { return path.Start == nil && !path.Hidden }
	centre, found := p.Land.PlaneCentre()
	if found && marks == nil && !slices.ContainsFunc(p.Land.Scene.Paths, endsThere) {
		marks = append(marks, source.Mark{Name: "the model", Point: centre})
	}
	return slices.DeleteFunc(marks, func(mark source.Mark) bool { return !p.Box.Covers(mark.Point) })
}
