package source

import (
	"errorscape/internal/files/gridfile"
	"errorscape/internal/scene"
	"errorscape/internal/source/plane"
	"errorscape/nn"
)

// Point is a place on the plane, and a height there.
type Point struct {
	X, Y, Loss float64
}

// Values returns x, y and the height, in the order of the axes.
func (p Point) Values() [3]float64 { return [3]float64{p.X, p.Y, p.Loss} }

// Tracker is the ability to supply the paths that a plot cannot run itself.
type Tracker interface {
	// Tracks has one track for each of the scene's recorded paths, in order. A source that is not [Differentiable]
	// has one for each of its other paths too. An unchanged track may be the pointer that an earlier source gave.
	Tracks() []*Track
}

// Track is a path that a source has read or has trained. Point 0 is its start.
type Track struct {
	Points []Point
	// Losses has what was minimised at each point, which need not be the height.
	Losses []float64
	// Name is empty unless a file gave it one.
	Name string
	// OwnHeights says that the heights are not taken from the surface. Projected says that the track is also known
	// to leave the plane.
	OwnHeights, Projected bool
	// Checkpoints says that the points are saved weights, and that heights between them are of interpolated weights.
	Checkpoints bool
	// Unbroken says that a track that was recorded elsewhere has every step that its optimizer took.
	Unbroken bool
	// Passages has one for each step. It is nil if the surface gives the heights between the points.
	Passages []Passage
	// Weights returns all the parameters at a step, which need not be whole, and that step. If they were not kept, it
	// returns the last before it that were. It is nil unless the source is a network's.
	Weights func(step float64) (params []float64, at float64)
	// Training is nil for a track that was recorded elsewhere.
	Training *Training
}

// Passage is what is known of the heights between two points of a track.
type Passage = gridfile.Passage

// Training is how a track was trained, which tells where it has come to rest.
type Training struct {
	Descent nn.Descent
	// Asked is the steps that it was to take, and Stop is why it took no more.
	Asked int
	Stop  nn.Stop
	// Objective is what it minimised. Its Params are the start, and its X and Y are unused.
	Objective Objective
	// Params returns the parameters after so many steps, or after the first later step that was kept.
	Params func(step int) []float64
}

// Projection is the ability of a source whose plane was chosen around a model's weights.
type Projection interface {
	Plane() Plane
	// Over returns the source as it should be computed within some ranges, which may need more precision.
	Over(x, y [2]float64) Source
	// DependsOn reports whether a scene's path had a part in choosing the plane.
	DependsOn(path scene.Path) bool
	// Fixed returns a scene's model with this plane written into it, so that no path is needed to choose it.
	Fixed(m scene.Model) scene.Model
	// Report returns lines that tell how well the model does, for users to hold against their own figures.
	Report(s scene.Scene) []string
}

// Plane describes a [Projection].
type Plane struct {
	plane.Plane
	Basis Basis
	// Centre is where the model's own weights are, at their height.
	Centre Point
	// Anchors is the places of the runs that chose the plane, but are none of the tracks.
	Anchors [][2]float64
	// Frame is as [Framed] gives it, for a [FramedBasis].
	Frame [2][2]float64
}

// Basis is what a plane's x and y measure, which decides the ranges that suit them.
type Basis int

const (
	// DirectionBasis has multiples of two directions that are about as long as the weights.
	DirectionBasis Basis = iota
	// ParameterBasis has the values of two parameters on the axes.
	ParameterBasis
	// PrincipalBasis has distances along the principal components of some runs.
	PrincipalBasis
	// FramedBasis has distances in the weights, of which the plane's Frame holds those that matter.
	FramedBasis
)
