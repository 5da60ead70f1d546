// Package content gathers what a plot shows under one height, as far as that is known before any frame:
// its paths and their trails, its box, and the names of both.
package content

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/figure/pen"
	"errorscape/internal/picture"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/teach/lesson"
	"errorscape/internal/teach/notation"
)

// Plot is immutable, so goroutines may share it.
type Plot struct {
	Land *plot.Landscape
	// Span is the range of the heights, and Box the scales that show it.
	Span plot.Span
	Box  plot.Box

	// Paths is shared with the landscape, and Trails has a trail for each path.
	Paths  []plot.Path
	Trails []Trail
	// RacerNames is nil unless the paths are a race: they descend in different ways, or have names.
	RacerNames []string
	// LastOutcomes has those for which the legend keeps room: of the first paths, of any that fails, and of a jump.
	LastOutcomes []string

	// Series is nil unless the plot is a chart of several metrics.
	Series []plot.Series

	// Names is nil unless the source has a lesson.
	Names *lesson.Names
	// AxisNames is what x, y and the height are called.
	AxisNames [3]notation.Node
	// Equation is the surface's formula as it was understood, or nil.
	Equation notation.Row
}

// Trail is the part of a path inside the box.
type Trail struct {
	plot.Trail
	// CoarseLines holds its coarse segments.
	CoarseLines *picture.Lines
}

// MostRacers is how many racers a legend lists at once.
const MostRacers = 12

// New drapes a landscape's paths over its box, which may take a while. Names may be nil.
func New(land *plot.Landscape, span plot.Span, box plot.Box, names *lesson.Names) *Plot {
	p := &Plot{Land: land, Span: span, Box: box, Paths: land.Paths, Names: names}
	for _, trail := range box.Trails(land) {
		p.Trails = append(p.Trails, Trail{Trail: trail, CoarseLines: &picture.Lines{Segments: trail.Coarse}})
	}
	for i, path := range land.Paths {
		if i < MostRacers || path.Diverged() {
			p.LastOutcomes = append(p.LastOutcomes, string(box.Outcome(path, float64(land.Scene.LastStep()))))
		}
	}
	if slices.ContainsFunc(p.Trails, func(t Trail) bool { return t.Airborne != nil }) || p.Variables() == 1 {
		p.LastOutcomes = append(p.LastOutcomes, string(Jumping))
	}
	p.Series = box.Series(land)
	p.RacerNames = racerNames(land.Paths)
	p.AxisNames = axisNames(land, names)
	p.Equation = equationOf(land, p.AxisNames[2])
	return p
}

// Scales returns those of x, y and the height.
func (p *Plot) Scales() [3]plot.Scale { return [3]plot.Scale{p.Box.X, p.Box.Y, p.Box.Z} }

// Variables counts the axes that the height depends on.
func (p *Plot) Variables() int { return p.Land.Scene.Surface.Variables() }

// IsRace reports whether the paths are told apart by how they descend, rather than by where they start.
func (p *Plot) IsRace() bool { return p.RacerNames != nil }

// Hidden reports whether a path is switched off.
func (p *Plot) Hidden(path int) bool { return p.Land.Scene.Paths[path].Hidden }

// Number returns the number, from 1, by which the picture calls a path.
func (p *Plot) Number(path int) int { return p.Land.Scene.Paths.NumberOf(path) }

// Ball returns a path's mark.
func (p *Plot) Ball(path int, at mgl32.Vec2, radius float32) pen.Ball {
	return pen.Ball{Number: p.Number(path), At: at, Radius: radius}
}

// DrawingOrder lists the paths that a picture shows. The selected one comes last, so that no other covers it.
func (p *Plot) DrawingOrder(settings scene.Picture, selected int) (order []int) {
	if !settings.Shows(scene.PartPaths) {
		return nil
	}
	for i := range p.Paths {
		if !p.Hidden(i) && i != selected {
			order = append(order, i)
		}
	}
	if selected < len(p.Paths) && !p.Hidden(selected) {
		order = append(order, selected)
	}
	return order
}
