package overlay

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/scene"
)

// Cover measures how much of the paths a card would hide. It takes each path whole, with its ball at the end, so that
// the answer is the same at every step.
type Cover struct {
	trails Segments
	// subjects is the balls, the feet of the flags, and what the camera looks at.
	subjects []mgl32.Vec2
	unit     float32
}

// Cover projects the paths and a scene's labels, for cards within a rectangle.
func (p Paths) Cover(labels []scene.Label, within draw.Rect) Cover {
	c := Cover{unit: p.Pen.Unit}
	addSubject := func(position mgl32.Vec3) {
		if at, inFront := p.View.Project(position); inFront {
			c.subjects = append(c.subjects, at)
		}
	}
	addSubject(p.View.Target)
	for _, label := range labels {
		addSubject(p.onSurface(label.At[0], label.At[1]))
	}
	for _, path := range p.Order {
		c.trails = slices.AppendSeq(c.trails, p.Projected(p.Plot.Trails[path].Coarse, math.MaxFloat32, within))
		if position, placed := p.Plot.BallPosition(path, float64(p.Plot.Paths[path].Steps())); placed {
			addSubject(position)
		}
	}
	return c
}

// Under returns the pixels of trail under a card. A subject there counts as a long trail.
func (c Cover) Under(card draw.Rect) (pixels float32) {
	const subjectsWorth = 1000 // units
	for _, s := range c.trails {
		pixels += s.lengthIn(card)
	}
	for _, at := range c.subjects {
		if distanceTo(card, at) < LargestBall*c.unit {
			pixels += subjectsWorth * c.unit
		}
	}
	return pixels
}
