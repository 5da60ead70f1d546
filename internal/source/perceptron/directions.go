package perceptron

import (
	"cmp"
	"slices"

	"errorscape/internal/scene"
	"errorscape/nn"
)

// Directions implements [kind.Directions].
func (d *Definition) Directions() string {
	switch {
	case d.Surface.X.Parameter != "":
		return ""
	case !d.HasRun():
		return cmp.Or(d.Model.Directions, scene.DirectionsRandom)
	}
	return cmp.Or(d.Model.Directions, scene.DirectionsPCA)
}

// HasRun reports whether the model has several checkpoints, or is trained from its first weights.
func (d *Definition) HasRun() bool {
	return len(d.Files.Model.Checkpoints) != 1 || d.Paths.AnyFromOwnWeights()
}

// HasDirectionsFile implements [kind.Directions].
func (d *Definition) HasDirectionsFile() bool { return d.Files.Directions != nil }

// SeedShapesSurface implements [kind.Directions].
func (d *Definition) SeedShapesSurface() bool {
	checkpoints := len(d.Files.Model.Checkpoints)
	// A run of two checkpoints is a line, and its second direction is random.
	straight := checkpoints == 2 && d.Directions() == scene.DirectionsPCA
	return checkpoints == 0 || straight || d.Directions() == scene.DirectionsRandom
}

// TrainingShapesSurface implements [kind.Directions].
func (d *Definition) TrainingShapesSurface() bool {
	checkpoints := len(d.Files.Model.Checkpoints)
	return checkpoints == 0 || checkpoints == 1 && d.Directions() == scene.DirectionsPCA
}

// WithDirections implements [kind.Directions].
func (d *Definition) WithDirections(directions string) scene.Scene {
	if directions == scene.DirectionsParameters || d.Model.Directions == scene.DirectionsParameters {
		return withOtherDescent(d.Scene, directions)
	}
	s := withDirections(d.Scene, directions)
	if _, isLine := (Kind{}).Define(s, d.Files).(Interpolation); isLine {
		s = withoutPlane(s)
		s.Paths = nil
	}
	return s
}

func withDirections(s scene.Scene, directions string) scene.Scene {
	if s.Surface.Curve {
		s = withoutPlane(s)
	}
	s.Model.Directions = directions
	s.Model.Plane = scene.FixedPlane{}
	s.Surface.X, s.Surface.Y = scene.Axis{}, scene.Axis{}
	for p, path := range slices.Backward(s.Paths) {
		if path.Start != nil {
			s = scene.WithoutPath(s, p)
		}
	}
	return s
}

// withoutPlane drops what is only true of a surface, or only of a curve.
func withoutPlane(s scene.Scene) scene.Scene {
	s.Surface.X, s.Surface.Y = scene.Axis{}, scene.Axis{}
	s.Surface.Z.Range = nil
	s.Surface.Curve = false
	s.Surface.Grid = nil
	s.Picture.Labels = nil
	return s
}

// WithPlane drops the paths that start on the old plane, as [Definition.WithDirections] does.
func (d *Definition) WithPlane(x, y nn.Parameter) scene.Scene {
	s := d.WithDirections("")
	s.Surface.X.Parameter = scene.ParameterName(x)
	s.Surface.Y.Parameter = scene.ParameterName(y)
	return s
}

// FixedPlane returns the plane that the scene records. It is zero if there is none, or if the model has since been
// given another size or a run.
func (d *Definition) FixedPlane() scene.FixedPlane {
	m := d.Files.Model
	fixed := d.Model.Plane
	lacksDirections := fixed.X == "" && d.Directions() == scene.DirectionsPCA
	if len(fixed.Centre.Values()) != m.Network.Size() || len(m.Checkpoints) > 1 || lacksDirections {
		return scene.FixedPlane{}
	}
	return fixed
}
