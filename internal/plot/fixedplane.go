package plot

import (
	"errorscape/internal/scene"
	"errorscape/internal/source/plane"
)

// ChoosesPlane reports whether a model's plane depends on one of its trained paths.
func (l *Landscape) ChoosesPlane(path int) bool {
	own := l.Scene.Paths[path]
	return l.Cut != nil && !own.Recorded && own.Start == nil && len(l.Cut.anchors) > 0 &&
		len(l.Scene.Files.Model.Checkpoints) <= 1
}

// Fixed is a model whose plane is this one, whatever its paths.
func (c *Cut) Fixed(m scene.Model) scene.Model {
	m.Directions = c.Directions
	m.Plane = scene.FixedPlane{Centre: scene.NewVector(c.At(c.Centre.X, c.Centre.Y))}
	if c.centred != nil {
		m.Plane.Steps = len(c.centred.strides)
	}
	if c.Directions == scene.DirectionsPCA {
		m.Plane.X, m.Plane.Y = scene.NewVector(c.X), scene.NewVector(c.Y)
		m.Plane.ExplainedX, m.Plane.ExplainedY, m.Plane.Straight = c.Explained[0], c.Explained[1], c.Straight
	}
	return m
}

// takeComponents takes the principal components that a scene has fixed.
func (c *Cut) takeComponents(fixed scene.FixedPlane, centre []float64) {
	c.Plane = plane.Plane{Origin: centre, X: fixed.X.Values(), Y: fixed.Y.Values()}
	c.Explained, c.Straight = [2]float64{fixed.ExplainedX, fixed.ExplainedY}, fixed.Straight
}
